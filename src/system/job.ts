import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { HeadAndTail, LineBatcher, LogFile } from "./capture.ts";
import { note, noteGroup } from "./ledger.ts";
import { processTable } from "./process-table.ts";
import { askToEnd, killGroup, killMarked, withMark } from "./processes.ts";
import type { Environment, Redactor } from "./redact.ts";
import { type Denial, denialIn } from "./sandbox/denial.ts";
import { type Child, type Program, startProcess } from "./spawn.ts";

type StreamName = "stdout" | "stderr";

export interface Job extends Program {
  cwd: string;
  env: Environment;
  timeoutMs: number;
  signal?: AbortSignal;
  /** The file that gets all output. */
  log?: string;
  redactor?: Redactor;
  /** Gets each line as the program wrote it, not redacted. */
  onLine?: (line: string, stream: StreamName) => void;
  /** Asks the program to end in its own way, and returns for how many milliseconds the signal is held back. */
  windDown?: () => number;
}

export interface JobResult {
  /** Null when a signal ended it; 127 when it could not be started. */
  exitCode: number | null;
  timedOut: boolean;
  aborted: boolean;
  durationMs: number;
  /** Both streams, redacted. The middle of long output is left out here and in `stdout`; the log has it. */
  output: string;
  stdout: string;
  logDigest: string;
  /** A path that the output names, and that the sandbox kept the program from. */
  denied?: Denial;
}

/** Agent CLIs end their own commands on SIGTERM, which takes them up to 3 s. */
const GRACE_MS = 4000;
const SHELL_GRACE_MS = 1000;
/** How long a process that escaped us may keep the pipes open. */
const DRAIN_MS = 1000;
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

function notStarted({ message }: Error, log: LogFile): JobResult {
  log.write(Buffer.from(message));
  return {
    exitCode: 127,
    timedOut: false,
    aborted: false,
    durationMs: 0,
    output: message,
    stdout: "",
    logDigest: log.close(),
  };
}

async function supervise(job: Job): Promise<JobResult> {
  const began = performance.now();
  const log = new LogFile(job.log);
  const kept = { all: new HeadAndTail(), stdout: new HeadAndTail() };
  const mark = randomUUID();
  const older = processTable.list();
  const forgetMark = note("mark", mark);
  let child: Child;
  try {
    child = startProcess({ ...job, env: withMark(job.env, mark) });
  } catch (error) {
    return notStarted(error as Error, log);
  }
  const timers: NodeJS.Timeout[] = [];
  let timedOut = false;
  let failure: unknown;
  const forgetGroup = noteGroup(child.pid);

  function stop(): void {
    if (job.windDown) timers.push(setTimeout(terminate, job.windDown()));
    else terminate();
  }

  function terminate(): void {
    const { pid } = child;
    if (pid === undefined) return;
    // Only the program itself is signalled, since Gemini CLI orphans its commands when its whole group is.
    // A shell does not pass the signal on, so its whole group gets it.
    askToEnd(pid, { isWholeGroup: !job.args, isInNamespace: job.sandbox?.mechanism === "bubblewrap" });
    timers.push(setTimeout(() => killGroup(pid), job.args ? GRACE_MS : SHELL_GRACE_MS));
  }

  function follow(stream: Readable, name: StreamName): Promise<void> {
    const redact = job.redactor?.stream();
    const batcher = new LineBatcher((lines) => {
      if (failure) return;
      try {
        const clean = redact ? redact(lines) : lines;
        log.write(clean);
        kept.all.push(clean);
        if (name === "stdout") kept.stdout.push(clean);
        if (job.onLine)
          for (const line of lines
            .toString()
            .replace(/\r?\n$/, "")
            .split(/\r?\n/))
            job.onLine(line, name);
      } catch (error) {
        failure = error;
        stop();
      }
    });
    stream.on("data", (chunk: Buffer) => batcher.push(chunk));
    return new Promise((closed) => stream.on("close", () => closed(batcher.flush())));
  }

  const drained = Promise.all([follow(child.stdout, "stdout"), follow(child.stderr, "stderr")]);
  const timeOut = (): void => {
    timedOut = true;
    stop();
  };
  timers.push(setTimeout(timeOut, Math.min(job.timeoutMs, LONGEST_TIMER_MS)));
  job.signal?.addEventListener("abort", stop);
  if (job.signal?.aborted) stop();

  const exitCode = await once(child, "exit").then(
    () => child.exitCode,
    (error: Error) => {
      kept.all.push(Buffer.from(`${error.message}\n`));
      return 127;
    },
  );
  const durationMs = Math.round(performance.now() - began);
  job.signal?.removeEventListener("abort", stop);
  for (const timer of timers) clearTimeout(timer);
  if (child.pid !== undefined) killGroup(child.pid);
  await killMarked(mark, older);
  forgetGroup();
  forgetMark();
  const giveUp = setTimeout(() => {
    child.stdout.destroy();
    child.stderr.destroy();
  }, DRAIN_MS);
  await drained;
  for (const timer of [giveUp, ...timers]) clearTimeout(timer);
  const logDigest = log.close();
  if (failure) throw failure;
  const aborted = job.signal?.aborted ?? false;
  return { exitCode, timedOut, aborted, durationMs, output: kept.all.text(), stdout: kept.stdout.text(), logDigest };
}

/**
 * Runs a program to its end, and leaves none of its descendants running. If we are killed, the next command ends them.
 * It throws only when the log cannot be written.
 */
export async function runJob(job: Job): Promise<JobResult> {
  const result = await supervise(job);
  // A file that is not executable is refused in the same words.
  const denied = job.sandbox && result.exitCode !== 126 && denialIn(result.output, job.sandbox);
  return denied ? { ...result, denied } : result;
}
