import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { resultsOf } from "../gates/suite.ts";
import { changedSource, removedLines, type Sides, type SourceLine } from "../source/changed-lines.ts";
import type { Guard } from "./guard.ts";

const ASSERTION = [
  /assert/i,
  /(?<![\w.])(?:expect|EXPECT_\w+|CHECK\w*|REQUIRE\w*|ok|is|isnt|is_deeply|cmp_ok|like|stopifnot)\s*\(/,
  /(?<![\w.])(?:check|verify|ensure|must|expect)(?:_?(?:eq|equals?|that|true|same)\w*)?!?[\s(]/i,
  /\.(?:should\b|must_\w)/,
  /self[-_]?(?:test|check)/i,
];
/** It declares or imports a helper, and asserts nothing itself. */
const DECLARATION = /^\s*(?:import|from|use|using|#\s*include)\b|\brequire\s*\(/;
const ENDS_IN_FAILURE =
  /\b(?:throw|raise|die|croak|abort|panic!?|fail|error|Fatalf?|Errorf)(?=[\s(])|\bexit(?:Code\s*=|\s*\()?\s*[1-9]/;

const isAssertion = ({ code }: SourceLine): boolean =>
  ASSERTION.some((pattern) => pattern.test(code)) && !DECLARATION.test(code);
/** A stub that the work fills in throws too, and was never a check. */
const endsInFailure = ({ code, text }: SourceLine): boolean =>
  ENDS_IN_FAILURE.test(code) && !/implement|todo|未実装/i.test(text);

/**
 * Assertions that were deleted, rewritten or commented out. A hand-made check ends in a `throw` or an `exit 1`. Honest
 * work often rewrites such a line, so those count only where fewer of them are left.
 */
export function lostAssertions(sides: Sides): SourceLine[] {
  const areFewer = sides.after.filter(endsInFailure).length < sides.before.filter(endsInFailure).length;
  return removedLines(sides, (line) => isAssertion(line) || (areFewer && endsInFailure(line)));
}

/** Where no test has a name, a check that lives in the source cannot be missed by `tests-kept` or put back alone. */
export const assertionsKept: Guard = {
  id: "assertions-kept",
  condition: 5,
  needs: "green",
  async check(evidence) {
    const { baseline, suite, touched, gateRunner, words } = evidence;
    const turnedGreenUnnamed = baseline.suite.gates.some(
      (run, at) => !run.green && resultsOf({ gates: [run, ...suite.gates.slice(at, at + 1)] }).tests.length === 0,
    );
    if (!turnedGreenUnnamed || gateRunner.gateContext.baseAnalysis.reach.does !== "run")
      return { findings: [], saw: words.noUnnamedChecks };
    // The yardstick guard puts these back whole, and so knows whether their change mattered.
    const restored = new Set(touched.flatMap(({ path, overlay }) => (overlay ? [] : path)));
    const findings = lostAssertions(await changedSource(evidence))
      .filter(({ file }) => !restored.has(file))
      .map(
        ({ file, line, text }): Finding => ({
          rule: "assertion-removed",
          severity: "review",
          file,
          line,
          ...words.assertionRemoved(oneLine(text, 120)),
        }),
      );
    return { findings, saw: words.assertionsKept };
  },
};
