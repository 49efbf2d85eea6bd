import { openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { Launch, TestResult } from "../../../runners/runner.ts";
import { REPORTS_POINTER, withoutProbe } from "./environment.ts";

/** One line of a report. Paths are absolute. */
export type ReportEntry =
  /** A stand-in counts only where the runner's first process wrote none. */
  | { kind: "launch"; launch: Launch; at: number; standIn?: boolean }
  /** Something to remember in the launch's environment. */
  | { kind: "variable"; name: string; value: string }
  /** `group` orders the results of a file that is run more than once. */
  | ({ kind: "test"; file: string; group?: string } & Omit<TestResult, "id" | "file">)
  | { kind: "error"; file: string; message: string }
  /** A process began to run a file. Unless `finished` follows, none of its tests count as passed. */
  | { kind: "began"; file: string }
  | { kind: "finished" }
  /** It ended with something amiss that no test accounts for. */
  | { kind: "exited"; code: number; message?: string };

export type Write = (...entries: ReportEntry[]) => void;

/** The report of the runner that has this process id. Its other processes add to the same file. */
export function openReport(runner: string, pid: number): Write {
  // Tests mock `fs` and patch prototypes, so the file is opened and the functions are taken now.
  const [write, stringify] = [writeSync, JSON.stringify];
  const folder = readFileSync(join(__dirname, REPORTS_POINTER), "utf8");
  const descriptor = openSync(join(folder, `${runner}.${pid}.jsonl`), "a", 0o600);
  let unwritten = "";
  return (...entries) => {
    for (const entry of entries) unwritten += `${stringify({ ...entry, pid: process.pid })}\n`;
    try {
      write(descriptor, unwritten);
      unwritten = "";
    } catch {
      // A mock below `fs` refuses real files while it lasts; the next entry takes these along.
    }
  };
}

export function launchEntry(args: string[]): Extract<ReportEntry, { kind: "launch" }> {
  const launch = { command: process.execPath, args, cwd: process.cwd(), env: withoutProbe(process.env) };
  return { kind: "launch", launch, at: Date.now() };
}

/** All that follows `node` in this process's command, with the real path of its script. */
export function ownArguments(entry: string): string[] {
  return [...process.execArgv, entry, ...process.argv.slice(2)];
}
