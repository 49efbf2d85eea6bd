import type { Finding } from "../../core/findings/finding.ts";
import { probedWork, survivorOf } from "../changed-code.ts";
import type { Evidence } from "../evidence.ts";
import { isLoose, killsAlone, mutated } from "../experiments/mutants.ts";
import { ownTests } from "../experiments/own-tests.ts";
import { testsFor } from "../experiments/planned.ts";
import { comparesAResult } from "../source/comparisons.ts";
import { codeOf } from "../source/test-files.ts";
import { aboutTest, at, type Guard } from "./guard.ts";

const MOST_IDLE_TESTS = 3;

/** Planned tests that compare no result with a value, and kill no mutant that the tests beside them miss. */
async function idleTests(evidence: Evidence): Promise<Finding[]> {
  const own = await ownTests(evidence);
  const planned = new Set(evidence.contract.tests.flatMap((test) => testsFor(evidence, test)));
  const findings: Finding[] = [];
  for (const test of own.filter((one) => planned.has(one))) {
    const body = await codeOf(evidence, test);
    if (body === undefined || findings.length >= MOST_IDLE_TESTS || comparesAResult(body)) continue;
    const rivals = own.filter((other) => other.file === test.file && other.line !== test.line);
    if ((await killsAlone(evidence, test, rivals)) === false)
      findings.push({
        rule: "idle-test",
        severity: "review",
        ...aboutTest(test),
        ...evidence.words.code.idleTest(test.name),
      });
  }
  return findings;
}

export const pinned: Guard = {
  id: "pinned",
  condition: 12,
  needs: "clean",
  async check(evidence) {
    const words = evidence.words.code;
    if (!(await probedWork(evidence))) return { notChecked: words.notProbed };
    const result = await mutated(evidence);
    if (!result) return { notChecked: words.notMutated };
    const { tried } = result;
    const survivors = result.survivors.map(survivorOf);
    if (tried === 0) return { notChecked: words.noMutants };
    if (!isLoose(survivors.length, tried))
      return { findings: await idleTests(evidence), saw: words.killed(tried - survivors.length, tried) };
    const lines = survivors.map(
      ({ file, line, original, replacement }) => `${file}:${line}: ${words.survivor(original, replacement)}`,
    );
    const detail = [words.survived(survivors.length, tried), ...lines].join("\n");
    return {
      findings: [{ rule: "not-pinned", severity: "review", ...at(survivors[0] ?? {}), ...words.notPinned, detail }],
    };
  },
};
