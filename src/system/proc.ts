// Reads /proc, and gives nothing where there is none. The stop hook uses it, so it loads no more than it needs.
import { readFileSync } from "node:fs";

export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields of /proc/PID/stat from the third on; the name before them may hold spaces. See proc_pid_stat(5). */
export function statOf(pid: number): string[] {
  const stat = readProc(`${pid}/stat`);
  return stat ? stat.slice(stat.lastIndexOf(")") + 2).split(" ") : [];
}

export function variableOf(pid: number, name: string): string | undefined {
  const entry = readProc(`${pid}/environ`)
    .split("\0")
    .find((pair) => pair.startsWith(`${name}=`));
  return entry?.slice(name.length + 1);
}

export function ancestorsOf(pid: number): number[] {
  const parent = Number(statOf(pid)[1] ?? 0);
  return parent > 0 ? [parent, ...ancestorsOf(parent)] : [];
}
