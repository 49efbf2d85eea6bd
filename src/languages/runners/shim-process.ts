import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Readable } from "node:stream";
import { LineBatcher } from "../../system/capture.ts";
import type { Environment } from "../../system/redact.ts";
import type { ProbeRecord } from "./records.ts";

/** Names the reports folder. A runner takes it out of its tests' environment, so what they start reports nothing. */
export const REPORTS = "DONEWHEN_REPORTS";
export const SHIM_FOLDER = "donewhen-shims-";

const PROBE_FOLDER = /donewhen-(?:shims|node-probe)-/;
/** How long a process that a test left running may keep the output open. */
const DRAIN_MS = 1000;

/** The call that a shim passed on: the real program, its arguments and the caller's environment. */
export function shimmedCall(): { real: string; args: string[]; env: Environment } {
  const [real = "", ...args] = process.argv.slice(2);
  const { DONEWHEN_NODE_OPTIONS: options, ...env } = process.env;
  // A reader such as `grep -q` may leave early.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return { real, args, env: { ...env, ...(options && { NODE_OPTIONS: options }) } };
}

export function withoutProbes({ [REPORTS]: _, ...env }: Environment): Environment {
  const folders = env.PATH?.split(delimiter).filter((folder) => !PROBE_FOLDER.test(folder));
  const options = env.NODE_OPTIONS?.replace(/ ?--require "[^"]*"/g, (flag) => (PROBE_FOLDER.test(flag) ? "" : flag));
  return { ...env, PATH: folders?.join(delimiter), NODE_OPTIONS: options || undefined };
}

/** A file of this start of a runner, in the reports folder. */
export function reportFile(runner: string, env: Environment, ending: string): string {
  return join(env[REPORTS] ?? "", `${runner}-${Date.now()}-${process.pid}.${ending}`);
}

/** Notes the launch, and returns what adds further records. */
export function openRecords(
  runner: string,
  args: string[],
  env: Environment,
  command = runner,
): (records: ProbeRecord[]) => void {
  const file = reportFile(runner, env, "jsonl");
  const add = (records: ProbeRecord[]): void =>
    appendFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""), { mode: 0o600 });
  add([{ launch: { command, args, cwd: process.cwd(), env } }]);
  return add;
}

/** Hands over each line as bytes, with its line end. */
export function eachLine(stream: Readable, take: (line: Buffer) => void): void {
  const batcher = new LineBatcher((lines) => {
    for (let start = 0; start < lines.length; ) {
      const end = lines.indexOf("\n", start) + 1 || lines.length;
      take(lines.subarray(start, end));
      start = end;
    }
  });
  stream.on("data", (chunk: Buffer) => batcher.push(chunk)).on("close", () => batcher.flush());
}

/** Waits for the program and its output, calls `finish`, and ends this process as the program ended. */
export async function endLike(child: ChildProcess, finish?: (failed: boolean) => unknown): Promise<void> {
  const signals = ["SIGTERM", "SIGINT", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, () => child.kill(signal));
  const closed = new Promise((done) => child.on("close", done));
  await once(child, "exit");
  const giveUp = setTimeout(() => {
    setImmediate(() => [child.stdout, child.stderr].map((stream) => stream?.destroy()));
  }, DRAIN_MS);
  await closed;
  clearTimeout(giveUp);
  process.exitCode = child.exitCode ?? 1;
  try {
    await finish?.(child.exitCode !== 0);
  } catch {
    // Results that could not be noted are missing from the report. The gate's own verdict stands.
  }
  for (const signal of signals) process.removeAllListeners(signal);
  const { signalCode } = child;
  if (signalCode) process.once("beforeExit", () => process.kill(process.pid, signalCode));
}

export function passThrough(real: string, args: string[], env: Environment): Promise<void> {
  return endLike(spawn(real, args, { env, stdio: "inherit" }));
}
