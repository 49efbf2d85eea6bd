import { setTimeout as sleep } from "node:timers/promises";
import { readProc, statOf } from "./proc.ts";
import { processTable } from "./process-table.ts";
import type { Environment } from "./redact.ts";

/** Every descendant inherits its marks, even one that has left the process group or lost its parent. */
const MARKS = "DONEWHEN_MARKS";
const UNKNOWN_BIRTH = "unknown";
const MOST_ROUNDS = 200;
const PAUSE_MS = 10;

/** Only a process that is `dead` loses its locks and files, and only one that is `alive` is signalled by its id. */
export type Liveness = "alive" | "dead" | "unknown";

export function withMark(env: Environment, mark: string): Environment {
  return { ...env, [MARKS]: `${env[MARKS] ?? ""}<${mark}>` };
}

/** Tells one process from a later one with the same id. */
export function birthOf(pid: number): string {
  return processTable.lookUp(pid)?.birth ?? UNKNOWN_BIRTH;
}

export function livenessOf(pid: number, birth: string): Liveness {
  if (!Number.isInteger(pid) || pid <= 0) return "dead";
  try {
    process.kill(pid, 0);
  } catch (error) {
    // EPERM is the answer for a process of another user, or outside our sandbox. See kill(2).
    if ((error as NodeJS.ErrnoException).code !== "EPERM") return "dead";
  }
  const found = processTable.lookUp(pid);
  if (found?.isZombie) return "dead";
  if (!found || birth === UNKNOWN_BIRTH) return "unknown";
  return found.birth === birth ? "alive" : "dead";
}

function signal(pid: number, name: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Bubblewrap passes no signal on, and takes all down with it if it gets one. So those inside it are signalled. */
export function askToEnd(leader: number, how: { isWholeGroup: boolean; isInNamespace: boolean }): void {
  const inside = (how.isInNamespace ? processTable.list() : [])
    .map((pid) => ({ pid, stat: statOf(pid) }))
    .filter(({ pid, stat }) => pid !== leader && Number(stat[2]) === leader);
  // The namespace's first process is bubblewrap's own, and the second is the program.
  const program = inside.find(({ pid }) => /^NSpid:.*\t2$/m.test(readProc(`${pid}/status`)));
  if (!program) signal(how.isWholeGroup ? -leader : leader, "SIGTERM");
  else for (const { pid } of how.isWholeGroup ? inside : [program]) signal(pid, "SIGTERM");
}

export function killGroup(leader: number): boolean {
  return signal(-leader, "SIGKILL");
}

/** Ends the group of a process that is not our child, unless its id has gone to another since. */
export async function killGroupOf(leader: number, birth: string): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS && leader > 1 && livenessOf(leader, birth) === "alive"; round += 1) {
    if (!killGroup(leader)) return;
    await sleep(PAUSE_MS);
  }
}

/** Ends every process that carries the mark, and returns once they are gone. `older` ones cannot carry it. */
export async function killMarked(mark: string, older: readonly number[] = []): Promise<void> {
  const spared = new Set([process.pid, ...older]);
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const marked = processTable.carrying(`<${mark}>`, spared);
    if (marked.length === 0) return;
    // A child that emptied its environment has no mark, but is still in its parent's group.
    for (const pid of marked) if (!killGroup(pid)) signal(pid, "SIGKILL");
    await sleep(PAUSE_MS);
  }
}
