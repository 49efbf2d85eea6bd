// The only file that starts processes. Most callers want `runJob`, which adds a time limit, a log and cleaning up.
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { Readable } from "node:stream";
import type { Environment } from "./redact.ts";
import { confined } from "./sandbox/confine.ts";
import type { Policy } from "./sandbox/policy.ts";

export type Child = ChildProcessWithoutNullStreams;

export interface Program {
  /** A shell line; with `args`, a program that is started without a shell. */
  command: string;
  args?: readonly string[];
  cwd?: string;
  env?: Environment;
  /** Standard input, which is closed after it. */
  input?: string | Buffer | Readable;
  /** Without it, the program can reach all that the user can. */
  sandbox?: Policy;
}

export interface ProcessOutput {
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
  stdout: Buffer;
  stderr: string;
}

/**
 * Starts a program in a process group of its own, so that Ctrl-C does not reach it and we can end it with its children.
 * Node throws some failures to start, such as a file where the folder should be, and emits the others as `error`.
 * See https://nodejs.org/api/child_process.html#optionsdetached
 */
export function startProcess({ cwd, input, sandbox, ...program }: Program): Child {
  const { command, args, env } = sandbox ? confined(program, sandbox) : program;
  const child = spawn(command, args ?? [], { cwd, env, detached: true, shell: !args });
  // A program that never reads its input closes the pipe while we write to it.
  child.stdin.on("error", () => {});
  if (input instanceof Readable) input.pipe(child.stdin);
  else child.stdin.end(input);
  return child;
}

/** Waits for a started program, and returns all that it wrote. It rejects if the program could not be started. */
export function outputOf(child: Child, timeoutMs?: number): Promise<ProcessOutput> {
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  let timedOut = false;
  const timeOut = (): void => {
    timedOut = true;
    // The whole group is ended, since a helper such as git's `ssh` would hold the pipes open.
    try {
      if (child.pid !== undefined) process.kill(-child.pid);
    } catch {
      child.kill();
    }
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const timer = timeoutMs ? setTimeout(timeOut, timeoutMs) : undefined;
  child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (exitCode) => {
      clearTimeout(timer);
      resolve({ exitCode, timedOut, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() });
    });
  });
}

/** Blocks until a short query such as `ps` ends, for code that cannot await. `exitCode` is null if it could not start. */
export function queryProcess(
  { command, args, cwd, env }: Omit<Program, "input" | "sandbox"> & { args: readonly string[] },
  timeoutMs?: number,
): { exitCode: number | null; stdout: string } {
  const options = { cwd, env, timeout: timeoutMs, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY } as const;
  const { status, stdout } = spawnSync(command, args, options);
  return { exitCode: status, stdout: stdout ?? "" };
}
