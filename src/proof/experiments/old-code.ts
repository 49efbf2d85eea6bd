import { commandGates } from "../../core/contract/contract.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import type { Revision } from "../../system/git/repository.ts";
import { type Entry, writeBlob } from "../../system/git/trees.ts";
import { type Evidence, experimentOn, isExcused, once } from "../evidence.ts";
import type { Trial } from "../gates/gate-runner.ts";
import { isLockfile, isManifest, mixedManifestAt } from "../gates/setup.ts";
import { resultsOf } from "../gates/suite.ts";
import { filesOf, type Results } from "../results.ts";
import { onlyAddsTests } from "../source/added-tests.ts";
import { testsOfChange } from "../source/test-files.ts";
import { roleOf } from "../yardstick/names.ts";
import { isTestMaterial, type Touched, testChoiceIn, textOf, yardstickOf } from "../yardstick/touched.ts";
import { concernedFiles, passesAlone } from "./concerned.ts";
import { probe } from "./probed-run.ts";
import { chooseTests, editWith } from "./rewritten-run.ts";

/** How the commit's new and extended tests fail on the old code. `gate` is all that a gate without ids can tell. */
export interface Bite {
  how: "fail" | "load" | "timeout" | "gate";
  tests: TestResult[];
  /** Of the run on the old code. */
  results: Results;
}

/** A test that needs a new library would fail to load on the old code for that reason alone. */
async function newDependencies({ repository, changes }: Evidence): Promise<Map<string, Entry | undefined>> {
  const edits = new Map<string, Entry | undefined>();
  for (const { path, before, after } of changes.filter(
    (change) => isLockfile(change.path) || isManifest(change.path),
  )) {
    const mixed = mixedManifestAt(path);
    if (mixed && before && after) {
      const text = mixed.withDependencies(await textOf(repository, before), await textOf(repository, after));
      edits.set(path, { mode: after.mode, oid: await writeBlob(repository, text) });
    } else edits.set(path, after);
  }
  return edits;
}

function biteIn(evidence: Evidence, old: Results, candidates: TestResult[], timedOut: boolean): Bite | undefined {
  const { before, touched } = evidence;
  const fresh = candidates.filter((test) => !isExcused(evidence, test) && before.get(test.id)?.status !== "failed");
  const failing = fresh.filter(({ id }) => old.get(id)?.status === "failed");
  // Tests that live inside a new source file are not there at all on the old code.
  const inNewSource = new Set(touched.filter((change) => change.overlay && !change.before).map(({ path }) => path));
  // A report that names no files just breaks off.
  const unloaded = fresh.filter(
    ({ id, file }) => !old.get(id) && (file === undefined || old.failedToLoad(file) || inNewSource.has(file)),
  );
  const hung = timedOut ? fresh.filter(({ id }) => !old.get(id)) : [];
  const newest = (tests: TestResult[]): TestResult[] => {
    const added = tests.filter(({ id }) => !before.get(id));
    return added.length > 0 ? added : tests;
  };
  if (failing.length > 0)
    return { how: "fail", tests: [...failing, ...unloaded.filter(({ id }) => !before.get(id))], results: old };
  if (unloaded.length > 0) return { how: "load", tests: newest(unloaded), results: old };
  return hung.length > 0 ? { how: "timeout", tests: newest(hung), results: old } : undefined;
}

/** The probed run of the change's tests, which the guards on changed code need anyway, shows that these pass alone. */
async function startsAlone(evidence: Evidence, biting: TestResult[]): Promise<boolean> {
  return (
    (await probe(evidence, await testsOfChange(evidence, biting))) !== undefined ||
    passesAlone(evidence, filesOf(biting))
  );
}

/** Where tests were only added, and pass without those beside them, the old ones are left out. */
async function withoutOldTests(evidence: Evidence, written: Touched[]): Promise<Pick<Trial, "edit" | "only">> {
  for (const change of written) if (!(await onlyAddsTests(evidence, change))) return {};
  const own = await testsOfChange(evidence, []);
  if (own.length === 0 || !(await probe(evidence, own))) return {};
  const { texts } = await chooseTests(evidence, own);
  // A source file that holds tests is the old code's here.
  return { only: own, edit: editWith(new Map([...texts].filter(([path]) => roleOf(path) === "test"))) };
}

async function tryOn(evidence: Evidence, revision: Revision, written: Touched[]): Promise<Bite | undefined> {
  const { gateRunner, after, base, contract } = evidence;
  const trial: Trial = { ...experimentOn(evidence, revision, "old-code"), code: base.commit };
  const passed = after.with("passed");
  // A new helper that no test names is of no consequence here, but a test that no runner reported may be.
  const reported = new Set(filesOf(after.tests));
  const direct = written.filter(({ path }) => reported.has(path));
  const files =
    (await concernedFiles(evidence, written, evidence.revision.commit)) ?? new Set(direct.map(({ path }) => path));
  const present = [...files].filter((file) => reported.has(file));
  const narrowed = await withoutOldTests(evidence, written);
  const run =
    present.length > 0
      ? await gateRunner.runFiles({ ...trial, ...narrowed, built: "base" }, after.reports, present)
      : undefined;
  if (run) {
    const candidates = passed.filter(({ file = "" }) => files.has(file));
    const bite = biteIn(evidence, run.results, candidates, run.timedOut);
    if (bite ? await startsAlone(evidence, bite.tests) : direct.length === written.length) return bite;
  }

  const whole = await gateRunner.runGates(trial, commandGates(contract));
  const red = whole.gates.filter(({ green }) => !green);
  if (red.length === 0) return undefined;
  const old = resultsOf(whole);
  const timedOut = red.some((gate) => gate.timedOut);
  const bite = biteIn(evidence, old, passed, timedOut);
  // With results and no failing test among them, it is a linter or a threshold that objects.
  return (
    bite ??
    (red.some(({ reports }) => reports.every(({ isOfBuild }) => isOfBuild))
      ? { how: "gate", tests: [], results: old }
      : undefined)
  );
}

/** The base's code, measured by the commit's yardstick. Undefined when no new or extended test fails there. */
export const oldCode = once(async (evidence): Promise<Bite | undefined> => {
  const { repository, gateRunner, base, revision, touched } = evidence;
  const material = touched.filter(
    (change) =>
      change.after &&
      (isTestMaterial(change) || (change.role === "script" && !change.doubtful && !evidence.after.known)),
  );
  // A build file can declare a whole test, as a command and the output that it has to give.
  const hasDeclaredTest = evidence.after.with("passed").some(({ id, file }) => !file && !evidence.before.get(id));
  const declaring = hasDeclaredTest ? touched.filter(({ path, overlay }) => overlay && testChoiceIn(path, "")) : [];
  const written = [...material, ...declaring];
  if (written.length === 0) return undefined;
  const yardstick = await yardstickOf(
    repository,
    touched.filter(({ doubtful, role }) => !doubtful || role !== "script"),
    "after",
  );
  const dependencies = await newDependencies(evidence);
  // The second try is for a commit whose fix is the new version of a library.
  for (const edits of dependencies.size > 0 ? [new Map([...yardstick, ...dependencies]), yardstick] : [yardstick]) {
    const old = await gateRunner.derive(base, edits);
    const bite = old.tree === revision.tree ? undefined : await tryOn(evidence, old, written);
    if (bite) return bite;
  }
  return undefined;
});
