import { EventEmitter } from "node:events";
import { resolve } from "node:path";
import { leaveEnvironment, MOCHA_SUPPORT } from "./environment.ts";
import { describeFailure } from "./failure.ts";
import { launchEntry, openReport, ownArguments, type ReportEntry, type Write } from "./report.ts";
import { lineOfTitles } from "./title-lines.ts";
import { watchEmitters } from "./watch-emitters.ts";

/** A test or a hook. Under `--parallel` it is a worker's copy, with fewer fields. */
interface Runnable {
  type?: string;
  title: string;
  file?: string;
  __mocha_id__?: string;
  titlePath(): string[];
  ctx?: { currentTest?: Partial<Runnable> };
}

interface Suite extends EventEmitter {
  root?: boolean;
  file?: string;
  tests: { file?: string }[];
  suites: Suite[];
}

type Test = Extract<ReportEntry, { kind: "test" }>;

const INFORMS_ONLY = /^(?:-[hV]|--(?:help|version|list-\w+))$/;

function followRun(runner: EventEmitter, write: Write): void {
  // A test that has passed may still fail, so results are written at the end.
  const tests = new Map<unknown, Test>();
  const titles = new Map<unknown, string[]>();
  const fileOf = ({ file }: Runnable): string => resolve(file ?? "");
  function record(test: Runnable, status: Test["status"], message?: string): void {
    const key = test.__mocha_id__ ? `${test.file} ${test.__mocha_id__}` : test;
    if (tests.get(key)?.status === "failed") return;
    const [file, path] = [fileOf(test), test.titlePath()];
    tests.set(key, { kind: "test", file, name: path.join(" > "), status, message });
    titles.set(key, path);
  }
  runner.on("pass", (test: Runnable) => record(test, "passed"));
  runner.on("pending", (test: Runnable) => record(test, "skipped"));
  runner.on("fail", (failed: Runnable, error: unknown) => {
    const message = describeFailure(error);
    if (failed.type === "test") return record(failed, "failed", message);
    // A hook, or an error outside any test: the tests that it cuts off have no results.
    write({ kind: "error", file: fileOf(failed), message: `${failed.title}\n${message}` });
    const current = failed.ctx?.currentTest;
    if (current?.titlePath && /^"(?:before|after) each"/.test(failed.title))
      record(current as Runnable, "failed", message);
  });
  runner.prependOnceListener("end", () => {
    for (const [key, test] of tests) write({ ...test, line: lineOfTitles(test.file, titles.get(key) ?? []) });
    write({ kind: "finished" });
  });
}

/** Listens to Mocha's own events, so that its reporter stays as it is. */
export function probeMocha(entry: string): void {
  // Mocha starts Node again when it is given flags for Node, and the first process has the launch.
  const respawned = entry.endsWith("cli.js");
  if (process.argv[2] === "init" || process.argv.some((word) => INFORMS_ONLY.test(word))) return;
  const write = openReport("mocha", respawned ? process.ppid : process.pid);
  const launch = { ...launchEntry(ownArguments(entry)), standIn: respawned };
  write(launch);
  const met = new WeakSet<EventEmitter>();
  const support: string[] = [];
  let loading: string | undefined;
  let thrown: unknown;
  let phase: "loading" | "running" | "ended" = "loading";

  function followLoading(root: Suite): void {
    const printer: { error(...words: unknown[]): void } = globalThis.console;
    const { error } = printer;
    const count = (): number => root.tests.length + root.suites.length;
    let before = 0;
    // Mocha catches what a file throws as it loads, and only prints it.
    const noteError = (...words: unknown[]): void => {
      thrown = words.findLast((word) => word instanceof Error) ?? words.at(-1);
      error(...words);
    };
    root.on("pre-require", (_: unknown, file: string | null) => {
      if (!file) return;
      leaveEnvironment();
      [loading, before] = [resolve(file), count()];
      if (printer.error === error) printer.error = noteError;
    });
    root.on("post-require", () => {
      if (loading && count() === before) support.push(loading);
      [loading, thrown] = [undefined, undefined];
      if (printer.error === noteError) printer.error = error;
    });
  }

  const stop = watchEmitters(EventEmitter.prototype, (emitter) => {
    const kind = emitter.constructor?.name;
    if (met.has(emitter)) return;
    if (kind === "Suite" && (emitter as Suite).root) {
      met.add(emitter);
      followLoading(emitter as Suite);
    }
    if (!/^(?:ParallelBuffered)?Runner$/.test(kind) || !("failures" in emitter)) return;
    stop();
    leaveEnvironment();
    phase = "running";
    if (support.length > 0) write({ kind: "variable", name: MOCHA_SUPPORT, value: JSON.stringify(support) });
    write({ kind: "began", file: process.cwd() });
    followRun(emitter, write);
    emitter.prependOnceListener("end", () => {
      phase = "ended";
    });
  });
  process.on("uncaughtExceptionMonitor", (error) => {
    thrown = error;
  });
  process.on("exit", (code) => {
    if (phase === "ended" || (phase === "loading" && !loading)) return;
    if (loading) write({ kind: "began", file: loading });
    write({ kind: "exited", code, message: thrown === undefined ? undefined : describeFailure(thrown) });
  });
}
