// Stands in for the runs with probes and mutants. integration/runners/done/ has the real ones.
import { readFileSync } from "node:fs";
import { entryPoints } from "../../../src/proof/criteria/entry-points.ts";
import { nearCoverage, ownCoverage, wholeCoverage } from "../../../src/proof/experiments/coverage.ts";
import { changedCode } from "../../../src/proof/source/statements.ts";
import { resultsFrom } from "./evidence.js";

/**
 * `lines` says which lines each test runs, by its name. `fails(text, test)` says whether a test fails where the source
 * is this text.
 */
export function probed(lines, fails = () => false) {
  return async (evidence) => {
    const tests = evidence.after.with("passed");
    const files = [...(await changedCode(evidence)), ...(await entryPoints(evidence))];
    const ranBy = new Map();
    for (const { file, probes } of files)
      for (const { id, wrap } of probes) {
        const line = file.text.slice(0, wrap.start).split("\n").length;
        const runners = tests.filter(({ name }) => lines[name]?.some((one) => [line, file.path].includes(one)));
        if (runners.length > 0) ranBy.set(id, runners);
      }
    const coverage = Promise.resolve({ tests, ranBy, durationMs: 1, isWholeGate: false });
    for (const experiment of [ownCoverage, nearCoverage, wholeCoverage]) evidence.experiments.set(experiment, coverage);
    evidence.gateRunner.runFiles = async ({ edit }) => {
      await edit(evidence.gateRunner.root);
      const text = readFileSync(`${evidence.gateRunner.root}/${files[0].file.path}`, "utf8");
      const rows = tests.map((test) => `${fails(text, test.name) ? "failed" : "passed"} ${test.file} ${test.name}`);
      return { results: resultsFrom(rows), timedOut: false };
    };
  };
}
