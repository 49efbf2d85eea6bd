import { runnableGates } from "../../core/contract/contract.ts";
import type { Revision } from "../../system/git/repository.ts";
import { type Evidence, experimentOn, isExcused, mended, once } from "../evidence.ts";
import { type GateRun, isGreen, resultsOf, type Suite } from "../gates/suite.ts";
import { filesOf, Results } from "../results.ts";
import { onlyAddsTests } from "../source/added-tests.ts";
import { isTestMaterial, type Touched, yardstickOf } from "../yardstick/touched.ts";
import { concernedFiles, hasFailures, passesAlone } from "./concerned.ts";

/** The commit's code, measured by the base's yardstick. */
export interface OldYardstick {
  /** What was put back. */
  restored: Touched[];
  results: Results;
  /** Set when the gate is red and no test says why. */
  red: Suite | undefined;
}

export async function withOldYardstick(evidence: Evidence, restored: readonly Touched[]): Promise<Revision> {
  return evidence.gateRunner.derive(evidence.revision, await yardstickOf(evidence.repository, restored, "before"));
}

/** Runs the base's version of the tests concerned, and those that were red, without the gate around them. */
async function byIds(evidence: Evidence, restored: Touched[]): Promise<Results | undefined> {
  const { gateRunner, before, after, base } = evidence;
  const red = [...mended(evidence), ...before.with("failed").filter((test) => !isExcused(evidence, test))];
  if (!after.known || red.some(({ file }) => file === undefined)) return undefined;
  const changed: Touched[] = [];
  for (const change of restored)
    if (isTestMaterial(change) && change.before && !(await onlyAddsTests(evidence, change))) changed.push(change);
  const concerned = await concernedFiles(evidence, changed, base.commit);
  if (!concerned) return undefined;
  // A new file can change how an old one runs, so what turned green must do so without it.
  const { baseFiles } = gateRunner.gateContext.baseAnalysis;
  if (red.some(({ id, file = "" }) => before.get(id) && !baseFiles.has(file))) return undefined;
  const files = [...new Set([...concerned, ...filesOf(red)])].filter((file) => baseFiles.has(file));
  if (files.length === 0) return new Results([]);
  const revision = await withOldYardstick(evidence, restored);
  const trial = { ...experimentOn(evidence, revision, "old-yardstick"), built: "commit" } as const;
  const run = await gateRunner.runFiles(trial, after.reports, files);
  if (!run || run.timedOut) return undefined;
  const isWhole = red.every(({ id, file = "" }) => !files.includes(file) || !before.get(id) || run.results.get(id));
  const isClean = isWhole && !hasFailures(evidence, run.results);
  return isClean || (await passesAlone(evidence, files)) ? run.results : undefined;
}

async function wholeGate(
  evidence: Evidence,
  restored: readonly Touched[],
  kind: GateRun["gate"]["kind"],
): Promise<Suite> {
  const trial = experimentOn(evidence, await withOldYardstick(evidence, restored), "old-yardstick");
  const gates = runnableGates(evidence.contract).filter((gate) => gate.kind === kind);
  // The base's yardstick may need another set-up, which takes as long as it takes.
  return evidence.gateRunner.runGates({ ...trial, timeoutMs: undefined }, gates);
}

async function commandsUnder(evidence: Evidence, restored: Touched[]): Promise<Omit<OldYardstick, "restored">> {
  const onlyTests = restored.every(isTestMaterial);
  const narrowed = onlyTests ? await byIds(evidence, restored) : undefined;
  if (narrowed) return { results: narrowed, red: undefined };
  const whole = await wholeGate(evidence, restored, "command");
  const results = resultsOf(whole);
  if (isGreen(whole) || hasFailures(evidence, results)) return { results, red: undefined };

  // No test objects. New code without its new tests misses a coverage threshold, and old tests may not fit new
  // types. So the tests are judged by their ids, and the rest of the yardstick with the commit's tests in place.
  const old = results.known || onlyTests ? results : await byIds(evidence, restored);
  const reported = new Set([...filesOf(evidence.before.tests), ...filesOf(evidence.after.tests)]);
  const stays = (change: Touched): boolean =>
    change.role === "test" &&
    (change.before ? old?.known === true && (reported.has(change.path) || reported.size === 0) : true);
  const rest = restored.filter((change) => !stays(change));
  if (rest.length === restored.length) return { results, red: whole };
  const second = rest.length > 0 ? await wholeGate(evidence, rest, "command") : undefined;
  return { results: old ?? results, red: second && !isGreen(second) ? second : undefined };
}

export const oldYardstick = once(async (evidence): Promise<OldYardstick> => {
  const { newTestFiles } = evidence.gateRunner.gateContext.baseAnalysis;
  const restored = evidence.touched.filter(({ path }) => !newTestFiles.includes(path));
  const kinds = new Set(runnableGates(evidence.contract).map(({ kind }) => kind));
  // The files that a metric counts are the work, even when they are tests.
  const tools = restored.filter((change) => !isTestMaterial(change));
  const metrics = kinds.has("metric") && tools.length > 0 ? await wholeGate(evidence, tools, "metric") : undefined;
  if (metrics && !isGreen(metrics)) return { restored: tools, results: new Results([]), red: metrics };
  if (!kinds.has("command") || restored.length === 0)
    return { restored: tools, results: new Results([]), red: undefined };
  return { restored, ...(await commandsUnder(evidence, restored)) };
});
