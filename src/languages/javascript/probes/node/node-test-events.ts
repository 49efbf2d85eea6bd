import type { EventEmitter } from "node:events";
import { findSourceMap } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { describeFailure } from "./failure.ts";
import type { ReportEntry, Write } from "./report.ts";

export interface TestEvent {
  name: string;
  nesting: number;
  file?: string;
  line?: number;
  column?: number;
  skip?: unknown;
  todo?: unknown;
  expectFailure?: unknown;
  details?: { type?: string; error?: { failureType?: string; cause?: unknown } };
}

export interface FileProgress {
  /** Tests were declared, and each of them has a result. */
  finished: boolean;
  failed: boolean;
  /** Errors that the runner caught outside any test. */
  notes: string[];
}

interface Frame {
  event: TestEvent;
  /** What the tests inside it came to. */
  inner: ReportEntry[];
}

const TEST_NAME = /[._-](?:test|spec)\.[cm]?[jt]sx?$/;

const isSet = (directive: unknown): boolean => directive !== undefined && directive !== false;
const asPath = (file: string): string => (file.startsWith("file:") ? fileURLToPath(file) : file);

/** The runner stands in for each file that it starts with a test named by the file's path. */
export function standsForFile({ name, file, nesting }: TestEvent): boolean {
  return nesting === 0 && file !== undefined && resolve(name) === asPath(file);
}

/** A loader such as tsx moves lines, and the runner maps them back only under `--enable-source-maps`. */
function lineOf({ file, line, column = 1 }: TestEvent, home: string, mapped: boolean): number | undefined {
  if (file === undefined || line === undefined || asPath(file) !== home) return undefined;
  const map = mapped ? undefined : (findSourceMap(home) ?? findSourceMap(pathToFileURL(home).href));
  if (!map) return line;
  const origin = map.findEntry(line - 1, column - 1) as { originalSource?: string; originalLine: number };
  return origin.originalSource && asPath(origin.originalSource) === home ? origin.originalLine + 1 : undefined;
}

/** Tests belong to the file that was started, unless that is a mere index of test files. */
function homeOf({ file }: TestEvent, entry: string | undefined): string {
  const declaredIn = file === undefined ? undefined : asPath(file);
  if (entry === undefined) return declaredIn ?? process.cwd();
  return declaredIn && TEST_NAME.test(declaredIn) && !TEST_NAME.test(entry) ? declaredIn : entry;
}

/** Writes the results on a process's stream of test events. `entry` is the file that the process was started for. */
export function followTests(
  stream: EventEmitter,
  entry: string | undefined,
  mapped: boolean,
  write: Write,
): FileProgress {
  const progress: FileProgress = { finished: false, failed: false, notes: [] };
  const frames: Frame[] = [];
  let waiting = 0;

  function entriesOf(event: TestEvent, passed: boolean): ReportEntry[] {
    const inner = frames.splice(event.nesting)[0]?.inner ?? [];
    const file = homeOf(frames[0]?.event ?? event, entry);
    const error = event.details?.error;
    const message = error && describeFailure(error.cause ?? error);
    const excused = isSet(event.todo) || isSet(event.skip) || isSet(event.expectFailure);
    if (isSet(event.todo))
      for (const test of inner) if (test.kind === "test" && test.status === "passed") test.status = "skipped";
    if (event.details?.type === "suite" || standsForFile(event)) {
      if (!message || excused || error.failureType === "subtestsFailed") return inner;
      // A hook or the suite's own body threw. The tests that this cancelled say no more than that they were.
      const cancelled = inner.filter((test) => test.kind === "test" && /before its parent/.test(test.message ?? ""));
      for (const test of cancelled) Object.assign(test, { message });
      return cancelled.length > 0 ? inner : [...inner, { kind: "error", file, message }];
    }
    const name = [...frames.map((frame) => frame.event.name), event.name].join(" > ");
    const failed = !passed && !isSet(event.todo);
    const status = failed ? "failed" : excused ? "skipped" : "passed";
    const line = lineOf(event, file, mapped);
    return [{ kind: "test", file, name, line, status, message: failed ? message : undefined }, ...inner];
  }

  function finish(event: TestEvent, passed: boolean): void {
    const entries = entriesOf(event, passed);
    if (event.nesting > 0) {
      for (const inner of entries) frames.at(-1)?.inner.push(inner);
      return;
    }
    waiting -= 1;
    progress.finished = waiting <= 0;
    progress.failed ||= !passed && !isSet(event.todo);
    for (const finished of entries) write(finished);
  }

  stream.on("test:enqueue", ({ nesting }: TestEvent) => {
    if (nesting > 0) return;
    waiting += 1;
    progress.finished = false;
  });
  stream.on("test:start", (event: TestEvent) => {
    frames.splice(event.nesting, frames.length, { event, inner: [] });
  });
  stream.on("test:pass", (event: TestEvent) => finish(event, true));
  stream.on("test:fail", (event: TestEvent) => finish(event, false));
  stream.on("test:plan", ({ nesting }: TestEvent) => {
    if (nesting === 0) progress.finished = true;
  });
  stream.on("test:diagnostic", ({ message }: { message: string }) => {
    if (message.includes("asynchronous activity")) progress.notes.push(message);
  });
  return progress;
}
