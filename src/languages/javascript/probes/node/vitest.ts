import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { leaveEnvironment, NARROWED } from "./environment.ts";
import { describeFailure, tidy } from "./failure.ts";
import { launchEntry, openReport, ownArguments, type ReportEntry, type Write } from "./report.ts";

/** Raw tasks have kept this shape through every major version, unlike the reporters' API. */
interface Task {
  id: string;
  name: string;
  mode: string;
  fails?: boolean;
  location?: { line: number };
  result?: { state: string; errors?: unknown[] };
  tasks?: Task[];
}

interface FileTask extends Task {
  filepath: string;
  projectName?: string;
}

interface Config {
  includeTaskLocation?: boolean;
  snapshotOptions?: { updateSnapshot: string };
}

interface Vitest {
  config: Config;
  projects?: { config: Config }[];
  state: {
    getReportedEntity?(task: Task): { location?: unknown } | undefined;
    getFiles(): FileTask[];
    getUnhandledErrors(): { VITEST_TEST_PATH?: string }[];
  };
  report(event: string, ...args: unknown[]): Promise<void>;
}

interface Sequencer {
  ctx: Vitest;
  sort(files: unknown): unknown;
}

const INFORMS_ONLY = /^(?:-[hv]|--(?:help|version|clearCache|listTags))$/;
const NO_TESTS_COMMAND = /^(?:list|init|bench|complete)$/;

const describe = (errors: unknown[] = []): string =>
  tidy(errors.map((error) => describeFailure(error, String)).join("\n"));

function entriesOf(file: FileTask, task: Task, parents: string[], lines: Map<string, number>): ReportEntry[] {
  const names = task === file ? [] : [...parents, task.name];
  const { state, errors } = task.result ?? {};
  if (task.tasks) {
    const inner = task.tasks.flatMap((child) => entriesOf(file, child, names, lines));
    return errors?.length ? [...inner, { kind: "error", file: file.filepath, message: describe(errors) }] : inner;
  }
  const status = state === "fail" ? "failed" : state === "pass" && !task.fails ? "passed" : "skipped";
  const message = status === "failed" ? describe(errors) : undefined;
  const line = task.location?.line ?? lines.get(task.id);
  return [
    { kind: "test", file: file.filepath, group: file.projectName, name: names.join(" > "), line, status, message },
  ];
}

/** Reporters print locations where tasks have them, so those that only we asked for are moved out of their sight. */
function takeLocations(vitest: Vitest, task: Task, lines: Map<string, number>): void {
  if (task.location) lines.set(task.id, task.location.line);
  delete task.location;
  const entity = vitest.state.getReportedEntity?.(task);
  if (entity?.location) entity.location = undefined;
  for (const child of task.tasks ?? []) takeLocations(vitest, child, lines);
}

/** Returns what is to be called before each event goes to the reporters. */
function follow(vitest: Vitest, write: Write, narrowed: boolean): (event: string, subject: unknown) => void {
  const configs = [vitest.config, ...(vitest.projects ?? []).map(({ config }) => config)];
  const locationsAreOurs = !configs.some((config) => config.includeTaskLocation);
  for (const config of configs) {
    config.includeTaskLocation = true;
    if (narrowed && config.snapshotOptions) config.snapshotOptions.updateSnapshot = "none";
  }
  const lines = new Map<string, number>();
  let reported = false;
  return (event, subject) => {
    if (locationsAreOurs && event === "onTestModuleCollected")
      takeLocations(vitest, (subject as { task: Task }).task, lines);
    if (locationsAreOurs && event === "onCollected")
      for (const task of (subject ?? []) as Task[]) takeLocations(vitest, task, lines);
    if (reported || (event !== "onTestRunEnd" && event !== "onFinished")) return;
    reported = true;
    const crashes = vitest.state.getUnhandledErrors();
    for (const file of vitest.state.getFiles()) {
      const entries = entriesOf(file, file, [], lines);
      // A worker that died leaves its file running for ever.
      const died = crashes.length > 0 && /^(?:run|queued)$/.test(file.result?.state ?? "run");
      for (const entry of entries) if (!died || entry.kind !== "test" || entry.status === "failed") write(entry);
      if (died) write({ kind: "error", file: file.filepath, message: describe(crashes) });
    }
    for (const crash of crashes)
      write({ kind: "error", file: crash.VITEST_TEST_PATH ?? process.cwd(), message: describe([crash]) });
  };
}

/** The bundled file that exports Vitest's main class, and the name that it has there. */
function findMainClass(dist: string): { path: string; name: string } | undefined {
  try {
    const chunks = readdirSync(join(dist, "chunks")).filter((name) => /^cli-api.*\.js$/.test(name));
    for (const path of chunks.map((name) => join(dist, "chunks", name))) {
      const source = readFileSync(path, "utf8");
      const name = /\bVitest as ([\w$]+)/.exec(source.slice(source.lastIndexOf("\nexport {")))?.[1];
      if (name) return { path, name };
    }
  } catch {}
  return undefined;
}

/** Listens where Vitest calls its reporters. A `--reporter` flag would replace those of the project's settings. */
export function probeVitest(entry: string): void {
  if (NO_TESTS_COMMAND.test(process.argv[2] ?? "") || process.argv.some((word) => INFORMS_ONLY.test(word))) return;
  const launch = launchEntry(ownArguments(entry));
  const narrowed = process.env[NARROWED] !== undefined;
  leaveEnvironment();
  const dist = join(dirname(entry), "dist");
  const main = findMainClass(dist);
  const tapped = new WeakSet<Vitest>();
  const followers = new WeakMap<Vitest, ReturnType<typeof follow>>();
  let write: Write | undefined;

  function begin(): Write {
    if (!write) {
      write = openReport("vitest", process.pid);
      write(launch);
    }
    return write;
  }

  function meet(vitest: Vitest): void {
    if (!followers.has(vitest)) followers.set(vitest, follow(vitest, begin(), narrowed));
  }

  function tap(owner: Vitest): void {
    if (tapped.has(owner)) return;
    tapped.add(owner);
    const { report } = owner;
    owner.report = function (event, ...args) {
      try {
        if (event === "onInit") meet(this);
        followers.get(this)?.(event, args[0]);
      } catch {
        // The run goes on as it would without us.
      }
      return report.call(this, event, ...args);
    };
  }

  /** Old versions keep the class to themselves, but hand its instance to the sequencer. */
  function tapThrough(sequencer: Sequencer): void {
    const { sort } = sequencer;
    sequencer.sort = function (files) {
      meet(this.ctx);
      tap(this.ctx);
      return sort.call(this, files);
    };
  }

  if (main) begin();
  import(pathToFileURL(main?.path ?? join(dist, "node.js")).href)
    .then((loaded) => (main ? tap(loaded[main.name].prototype) : tapThrough(loaded.BaseSequencer.prototype)))
    .catch(() => {});
}
