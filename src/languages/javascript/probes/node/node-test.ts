import type { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { leaveEnvironment, NARROWED } from "./environment.ts";
import { describeFailure, tidy } from "./failure.ts";
import { type FileProgress, followTests, standsForFile, type TestEvent } from "./node-test-events.ts";
import { launchEntry, openReport, type Write } from "./report.ts";
import { watchEmitters } from "./watch-emitters.ts";

const RUNNER = "node-test";
const IMPORTS_THE_RUNNER = /(?:from|import|require)[\s(]{0,20}["']node:test["']/;
/** How long a failed test's open server may keep a narrowed run waiting. */
const LINGER_MS = 3000;
/** How long a test may go on in a narrowed run after an error that nothing caught, as in a server's handler. */
const STALL_MS = 15_000;

type Timers = [typeof setTimeout, typeof clearTimeout];

const hasFlag = (flag: RegExp): boolean => flag.test(`${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS ?? ""}`);

/**
 * Calls back with the stream that `node:test` makes for its reporters. Listening there, inside each file's own
 * process, leaves the runner's arguments and output alone, and tells which file a test was run for.
 */
function onTestsStream(found: (stream: EventEmitter) => void): void {
  const { Readable } = require("node:stream") as typeof import("node:stream");
  const stop = watchEmitters(Readable.prototype, (emitter) => {
    if (emitter.constructor?.name !== "TestsStream") return;
    stop();
    found(emitter);
  });
}

/** This runner has no time limit of its own, and a failed test often skips the step that would let its process end. */
function exitWhenStuck(stream: EventEmitter, progress: FileProgress, [later, cancel]: Timers): void {
  let timer: NodeJS.Timeout | undefined;
  const exitIn = (delay: number | undefined): void => {
    cancel(timer);
    if (delay) timer = later(() => process.exit(1), delay).unref();
  };
  for (const event of ["test:enqueue", "test:complete", "test:pass", "test:fail"])
    stream.on(event, () => exitIn(progress.finished && progress.failed ? LINGER_MS : undefined));
  for (const event of ["uncaughtExceptionMonitor", "unhandledRejection"]) process.on(event, () => exitIn(STALL_MS));
}

/** Reports one process's tests, and how it ended. `begin` is called once the process is known to be a test file's. */
function followProcess(entry: string | undefined, begin: () => Write, isTestFile: () => boolean): void {
  const mapped = hasFlag(/--enable-source-maps/);
  const timers: Timers | undefined = process.env[NARROWED] ? [setTimeout, clearTimeout] : undefined;
  let write: Write | undefined;
  let progress: FileProgress | undefined;
  let startsFiles = false;
  let crash: unknown;

  onTestsStream((stream) => {
    const report: Write = (...entries) => write?.(...entries);
    stream.once("test:enqueue", (event: TestEvent) => {
      // A script that calls `run()`: the processes that it starts report for themselves.
      startsFiles = entry !== undefined && standsForFile(event);
      if (!startsFiles) write = begin();
    });
    progress = followTests(stream, entry, mapped, report);
    if (timers) exitWhenStuck(stream, progress, timers);
  });
  process.on("uncaughtExceptionMonitor", (error) => {
    crash = error;
  });
  process.on("exit", (code) => {
    if (startsFiles || !(write || isTestFile())) return;
    const declaredTests = write !== undefined;
    const finished = declaredTests ? progress?.finished : code === 0;
    write ??= begin();
    if (finished) write({ kind: "finished" });
    if (finished && (code === 0 || progress?.failed)) return;
    const notes = tidy(progress?.notes.join("\n") ?? "");
    write({ kind: "exited", code, message: notes || (crash === undefined ? undefined : describeFailure(crash)) });
  });
}

/** `node --test`, which starts a process for each file unless it is told not to. */
export function probeTestCommand(): void {
  const write = openReport(RUNNER, process.pid);
  write(launchEntry([...process.execArgv, "--", ...process.argv.slice(1)]));
  if (!hasFlag(/test-isolation[= ]none/)) return;
  write({ kind: "began", file: process.cwd() });
  followProcess(
    undefined,
    () => write,
    () => true,
  );
  leaveEnvironment();
}

/** A file that `node --test` or `run()` started. */
export function probeStartedFile(entry: string): void {
  const write = openReport(RUNNER, process.ppid);
  // A runner that is built on `run()` has written no launch, so this one stands in.
  write(
    { ...launchEntry([...process.execArgv, "--test", "--", entry]), standIn: true },
    { kind: "began", file: entry },
  );
  followProcess(
    entry,
    () => write,
    () => true,
  );
  leaveEnvironment();
}

/** Any script of the project's, which may turn out to declare tests. */
export function probeScript(entry: string): void {
  const launch = launchEntry([...process.execArgv, "--", ...process.argv.slice(1)]);
  const begin = (): Write => {
    const write = openReport(RUNNER, process.pid);
    write(launch, { kind: "began", file: entry });
    leaveEnvironment();
    return write;
  };
  followProcess(entry, begin, () => {
    try {
      return IMPORTS_THE_RUNNER.test(readFileSync(entry, "utf8"));
    } catch {
      return false;
    }
  });
}
