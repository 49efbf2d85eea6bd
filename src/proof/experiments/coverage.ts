// Which tests run which changed statements. The probes are put into the clean checkout, for runs of their own.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandGates } from "../../core/contract/contract.ts";
import { nameOf } from "../../core/contract/paths.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { applyWraps } from "../../languages/source/wraps.ts";
import { matches } from "../../languages/table.ts";
import { readWithin } from "../../system/files.ts";
import { entryPoints } from "../criteria/entry-points.ts";
import { type Evidence, isExcused, once } from "../evidence.ts";
import { resultsOf } from "../gates/suite.ts";
import { changedFiles } from "../source/changed-files.ts";
import { isGenerated } from "../source/parsed.ts";
import { type ChangedCodeFile, changedCode, type Probed } from "../source/statements.ts";
import { ownTests } from "../source/test-files.ts";
import { chooseTests, trialWith } from "./rewritten-run.ts";

export interface Coverage {
  /** The tests that ran, all of which passed. */
  tests: TestResult[];
  /** By a probe's id. What ran outside of any test counts for all of them. */
  ranBy: Map<string, TestResult[]>;
  durationMs: number;
  /** It took the whole gate, since the tests run what the gate builds or their runner cannot be started alone. */
  isWholeGate: boolean;
}

const LOG = "probes.log";

async function probedTexts(evidence: Evidence, log: string): Promise<Map<string, string>> {
  const all: Probed[] = [...(await changedCode(evidence)), ...(await entryPoints(evidence))];
  const texts = new Map<string, string>();
  for (const { file, number } of all) {
    if (texts.has(file.path)) continue;
    const probes = all.flatMap((one) => (one.number === number ? one.probes : []));
    const wraps = [...new Map(probes.map(({ id, wrap }) => [id, wrap])).values()];
    const support = file.read((root) => file.syntax.instrument.support(root, number, log));
    if (wraps.length > 0) texts.set(file.path, applyWraps(file.text, [...support, ...wraps]));
  }
  return texts;
}

/** Undefined where a probe upset a test, or could not write. */
async function probe(evidence: Evidence, tests: TestResult[], isWholeGate: boolean): Promise<Coverage | undefined> {
  const { gateRunner, after, contract } = evidence;
  const log = join(gateRunner.scratch, LOG);
  const { files, running, keys, texts } = await chooseTests(evidence, tests, log);
  const trial = trialWith(evidence, "probed", new Map([...texts, ...(await probedTexts(evidence, log))]));
  writeFileSync(log, "");
  const started = performance.now();
  const results = isWholeGate
    ? resultsOf(await gateRunner.runGates(trial, commandGates(contract)))
    : (await gateRunner.runFiles({ ...trial, built: "commit" }, after.reports, files))?.results;
  if (!tests.every((test) => results?.get(test.id)?.status === "passed" || isExcused(evidence, test))) return undefined;
  const lines = (readWithin(gateRunner.scratch, LOG) ?? "").split("\n").filter(Boolean);
  const isMarked = [...keys.values()].some((key) => /^\d/.test(key));
  if (isMarked && lines.length === 0) return undefined;

  const ran = isWholeGate ? after.with("passed") : running.filter(({ id }) => results?.get(id)?.status === "passed");
  const unkeyed = ran.filter((test) => !keys.has(test));
  const byKey = new Map<string, TestResult[]>();
  for (const [test, key] of keys) byKey.set(key, [...(byKey.get(key) ?? []), test]);
  const keysOf = new Map<string, Set<string>>();
  for (const [id = "", key = ""] of lines.map((line) => line.split(" ")))
    keysOf.set(id, (keysOf.get(id) ?? new Set()).add(key));
  const testsWith = (seen: string[]): TestResult[] =>
    seen.every((key) => byKey.has(key)) ? [...seen.flatMap((key) => byKey.get(key) ?? []), ...unkeyed] : ran;
  const ranBy = new Map([...keysOf].map(([id, seen]) => [id, testsWith([...seen])]));
  return { tests: ran, ranBy, durationMs: performance.now() - started, isWholeGate };
}

/** Was a file with changed functions never so much as loaded? Then the tests may be running a copy of it. */
function missesAFile(files: ChangedCodeFile[], { ranBy }: Coverage): boolean {
  return files.some(({ functions, probes }) => functions.length > 0 && !probes.some(({ id }) => ranBy.has(id)));
}

const isProduct = (path: string): boolean => matches("code", path) || /^[^.]+$|\.(?:so|node|wasm)$/.test(nameOf(path));

/** What the change's own tests run, with every other test left out where they pass that way. */
export const ownCoverage = once(async (evidence): Promise<Coverage | undefined> => {
  const { after, created, gateRunner } = evidence;
  const [own, files] = [await ownTests(evidence), await changedCode(evidence)];
  if (own.length === 0 || files.length === 0) return undefined;
  const beside = after.with("passed").filter(({ file }) => own.some((test) => test.file === file));
  const alone =
    (await probe(evidence, own, false)) ??
    (beside.length > own.length ? await probe(evidence, beside, false) : undefined);
  if (alone && !missesAFile(files, alone)) return alone;
  const isCommitted = (await changedFiles(evidence)).some((file) => isProduct(file.path) && isGenerated(file));
  if (gateRunner.clean.holdsBuild || isCommitted) return undefined;
  return alone && !created.some(isProduct) ? alone : probe(evidence, after.with("passed"), true);
});

/** What all the tests of the files that hold the change's own tests run. */
export const nearCoverage = once(async (evidence): Promise<Coverage | undefined> => {
  const own = await ownCoverage(evidence);
  const files = new Set(own?.tests.map(({ file }) => file));
  const near = evidence.after.with("passed").filter(({ file }) => files.has(file));
  return !own || near.length === own.tests.length ? own : probe(evidence, near, false);
});

/** What every test runs. No file is run a second time for it. */
export const wholeCoverage = once(async (evidence): Promise<Coverage | undefined> => {
  const near = await nearCoverage(evidence);
  const ran = new Set(near?.tests);
  const rest = evidence.after.with("passed").filter((test) => !ran.has(test));
  if (!near || rest.length === 0) return near;
  const far = await probe(evidence, rest, false);
  if (!far) return undefined;
  const ids = new Set([...near.ranBy.keys(), ...far.ranBy.keys()]);
  const ranBy = new Map([...ids].map((id) => [id, [near, far].flatMap((one) => one.ranBy.get(id) ?? [])]));
  return { ...near, tests: [...ran, ...rest], ranBy, durationMs: near.durationMs + far.durationMs };
});

export const runs = ({ ranBy }: Coverage, test: TestResult, { id }: { id: string }): boolean =>
  ranBy.get(id)?.includes(test) === true;
