// What the system says of its processes: through /proc where there is one, and else through `ps`.
import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { readProc, statOf } from "./proc.ts";
import { queryProcess } from "./spawn.ts";

export interface ProcessTable {
  /** `birth` tells a process from a later one with the same id. Undefined where the system does not say. */
  lookUp(pid: number): { birth: string; isZombie: boolean } | undefined;
  /** The processes whose environment holds this text, but for the spared ones. */
  carrying(text: string, spared: ReadonlySet<number>): number[];
  /** Empty where a listing would cost more than it saves. */
  list(): number[];
  /** Process ids mean the same to all who get the same answer. */
  scope(): string;
}

const fromProc: ProcessTable = {
  lookUp(pid) {
    const { 0: state, 19: birth } = statOf(pid);
    return birth === undefined ? undefined : { birth, isZombie: state === "Z" };
  },
  carrying: (text, spared) =>
    fromProc.list().filter((pid) => !spared.has(pid) && readProc(`${pid}/environ`).includes(text)),
  list: () => readdirSync("/proc").map(Number).filter(Number.isInteger),
  scope: () =>
    readProc("sys/kernel/hostname") + (existsSync("/proc/self/ns/pid") ? readlinkSync("/proc/self/ns/pid") : ""),
};

/** Empty where `ps` cannot run, as in a sandbox. It words a time by the zone and the locale, so both are fixed. */
function ps(...args: string[]): string {
  const env = { PATH: process.env.PATH, TZ: "UTC0", LC_ALL: "C" };
  const { exitCode, stdout } = queryProcess({ command: "ps", args, env }, 10_000);
  return exitCode === 0 ? stdout : "";
}

const fromPs: ProcessTable = {
  lookUp(pid) {
    const [, state = "", started] =
      /^\s*(\S+)\s+(\w{3} .+ \d{4})/.exec(ps("-o", "stat=", "-o", "lstart=", "-p", `${pid}`)) ?? [];
    const time = Date.parse(`${started} UTC`);
    return time ? { birth: `${time / 1000}`, isZombie: state.startsWith("Z") } : undefined;
  },
  carrying: (text, spared) =>
    ps("xeww")
      .split("\n")
      .filter((row) => row.includes(text))
      .map((row) => Number(/^\s*(\d+) /.exec(row)?.[1]))
      .filter((pid) => pid > 1 && !spared.has(pid)),
  list: () => [],
  scope: () => "",
};

export const processTable: ProcessTable = existsSync("/proc/self/stat") ? fromProc : fromPs;
