import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "./redact.ts";

/** Every descendant inherits its marks, even one that has left the process group or lost its parent. */
const MARKS = "DONEWHEN_MARKS";
const HAS_PROC = existsSync("/proc/self/stat");

export function withMark(env: Environment, mark: string): Environment {
  return { ...env, [MARKS]: `${env[MARKS] ?? ""}<${mark}>` };
}

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields of /proc/PID/stat from the third on; the name before them may hold spaces. */
function statOf(pid: number): string[] {
  const stat = readProc(pid, "stat");
  return stat ? stat.slice(stat.lastIndexOf(")") + 2).split(" ") : [];
}

export function listProcesses(): number[] {
  return HAS_PROC ? readdirSync("/proc").map(Number).filter(Number.isInteger) : [];
}

/** Tells one process from a later one with the same id. Undefined when it is not running. */
export function birthOf(pid: number): string | undefined {
  if (HAS_PROC) {
    const stat = statOf(pid);
    return stat[0] === "Z" ? undefined : stat[19];
  }
  if (process.platform === "win32") return signal(pid, 0) ? "running" : undefined;
  return spawnSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim() || undefined;
}

export function variableOf(pid: number, name: string): string | undefined {
  const entry = readProc(pid, "environ")
    .split("\0")
    .find((pair) => pair.startsWith(`${name}=`));
  return entry?.slice(name.length + 1);
}

export function ancestorsOf(pid: number): number[] {
  const parent = Number(statOf(pid)[1] ?? 0);
  return parent > 0 ? [parent, ...ancestorsOf(parent)] : [];
}

export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

export function killGroup(leader: number): void {
  if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"]);
  else signal(-leader, "SIGKILL");
}

/** Ends every process that carries the mark, and returns once they are gone. `older` ones cannot carry it. */
export async function killMarked(mark: string, older: ReadonlySet<number> = new Set()): Promise<void> {
  const spared = new Set([process.pid, ...older]);
  for (let round = 0; round < 200; round += 1) {
    const marked = listProcesses().filter((pid) => !spared.has(pid) && variableOf(pid, MARKS)?.includes(`<${mark}>`));
    if (marked.length === 0) return;
    // A child that emptied its environment has no mark, but is still in its parent's group.
    for (const pid of marked) if (!signal(-pid, "SIGKILL")) signal(pid, "SIGKILL");
    await sleep(10);
  }
}
