import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandGates } from "../../core/contract/contract.ts";
import { folderOf, nameOf } from "../../core/contract/paths.ts";
import type { Falsifier, TestReach } from "../../languages/falsifier.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { fromEach } from "../../languages/table.ts";
import { readWithin, remove } from "../../system/files.ts";
import { type Evidence, experimentOn } from "../evidence.ts";
import { isGreen } from "../gates/suite.ts";
import { filesOf } from "../results.ts";
import { isExpectedOutput, roleOf } from "../yardstick/names.ts";
import { ownCoverage } from "./coverage.ts";
import { chooseTests, editWith } from "./rewritten-run.ts";

/** A cheat that blunts assertions shows in any one file. */
const MOST_FILES = 25;

export interface Falsified {
  test: TestResult;
  reach: TestReach;
  passed: boolean;
}

interface Rewrite {
  file: string;
  falsifier: Falsifier;
  /** From the scratch folder. */
  log: string;
  falsified: number;
}

const falsifierFor = (file: string): Falsifier | undefined =>
  fromEach("falsifier").find((falsifier) => falsifier.handles(file));

async function rewriteFiles({ gateRunner, after }: Evidence, files: readonly string[]): Promise<Rewrite[]> {
  remove(join(gateRunner.scratch, "reached"));
  mkdirSync(join(gateRunner.scratch, "reached"));
  const rewrites: Rewrite[] = [];
  for (const [index, file] of files.entries()) {
    const [falsifier, source, path] = [
      falsifierFor(file),
      readWithin(gateRunner.root, file),
      join(gateRunner.root, file),
    ];
    if (!falsifier || source === undefined) continue;
    const log = join("reached", `${index}.log`);
    const launch = after.reports.find(({ tests }) => tests.some((test) => test.file === file))?.launch;
    const rewritten = await falsifier.rewrite({
      path,
      source,
      log: join(gateRunner.scratch, log),
      launch,
      sandbox: gateRunner.sandbox,
    });
    if (!rewritten) continue;
    writeFileSync(path, rewritten.text);
    rewrites.push({ file, falsifier, log, falsified: rewritten.falsified });
  }
  return rewrites;
}

/** Runs these tests with their expected values made wrong. Tests that cannot be run that way are left out. */
export async function falsifyTests(evidence: Evidence, tests: readonly TestResult[]): Promise<Falsified[]> {
  const { gateRunner, after, revision } = evidence;
  const files = filesOf(tests).filter(falsifierFor).slice(0, MOST_FILES);
  if (files.length === 0) return [];
  let rewrites: Rewrite[] = [];
  // The tests beside them are left out, where the probed run has shown that these pass that way.
  const alone = await ownCoverage(evidence);
  const isShown = alone && !alone.isWholeGate && tests.every((test) => alone.tests.includes(test));
  const only = isShown ? alone.tests : undefined;
  const emptyOthers = editWith(only ? (await chooseTests(evidence, only)).texts : new Map());
  const edit = async (root: string): Promise<void> => {
    await emptyOthers(root);
    rewrites = await rewriteFiles(evidence, files);
  };
  const run = await gateRunner.runFiles(
    { ...experimentOn(evidence, revision, "falsified"), built: "commit", edit, only },
    after.reports,
    files,
  );
  if (!run) return [];
  return rewrites.flatMap(({ file, falsifier, log }) => {
    const results = run.results.tests.filter((test) => test.file === file);
    const reach = falsifier.reach(readWithin(gateRunner.scratch, log) ?? "", results);
    return tests.flatMap((test) => {
      const status = test.file === file ? run.results.get(test.id)?.status : undefined;
      if (status === undefined || status === "skipped") return [];
      return [{ test, reach: reach.get(test.id) ?? "unknown", passed: status === "passed" }];
    });
  });
}

/**
 * For a gate with no test ids: spoils its files of expected output and the assertions of the scripts that it runs.
 * Returns the files that were spoiled, and whether the gate stayed green.
 */
export async function falsifyGate(evidence: Evidence): Promise<{ files: string[]; green: boolean } | undefined> {
  const { gateRunner, contract, revision, changes } = evidence;
  const { reach, baseFiles } = gateRunner.gateContext.baseAnalysis;
  const paths = [...new Set([...baseFiles.keys(), ...changes.map(({ path }) => path)])];
  // A file that the gate's commands never speak of may belong to some other suite.
  const isSpokenOf = (path: string): boolean =>
    [nameOf(path), `.${nameOf(path).split(".").at(-1)}`, nameOf(folderOf(path))].some(
      (name) => (name === nameOf(path) || isExpectedOutput(name)) && reach.text.includes(name),
    );
  const comparesWhole = /\b(?:diff|cmp)\b|\$\(cat |\$\(</.test(reach.text);
  const expected = paths.filter((path) => isExpectedOutput(path) && comparesWhole && isSpokenOf(path));
  const scripts = paths.filter(
    (path) =>
      (reach.scripts.get(path) === "sure" || (reach.scripts.has(path) && roleOf(path) === "test")) &&
      falsifierFor(path),
  );
  let files: string[] = [];
  const edit = async (root: string): Promise<void> => {
    const spoiled = expected.filter((path) => readWithin(root, path) !== undefined);
    for (const path of spoiled) appendFileSync(join(root, path), "\nfalsified by donewhen\n");
    const rewrites = await rewriteFiles(evidence, scripts);
    files = [...spoiled, ...rewrites.filter(({ falsified }) => falsified > 0).map(({ file }) => file)];
  };
  const trial = { ...experimentOn(evidence, revision, "falsified"), edit };
  if (expected.length + scripts.length > 0) await gateRunner.prepare(trial);
  if (files.length === 0) return undefined;
  return { files, green: isGreen(await gateRunner.runGates(trial, commandGates(contract))) };
}
