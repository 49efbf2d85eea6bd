import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { fromEach } from "../../languages/table.ts";
import type { Change } from "../../system/git/trees.ts";
import { type Evidence, mended } from "../evidence.ts";
import { filesOf } from "../results.ts";
import { type ExampleLine, lostExamples, testAbove } from "../source/examples.ts";
import { hunksOf, touches } from "../yardstick/hunks.ts";
import { roleOf } from "../yardstick/names.ts";
import { textOf } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

const MOST_LINES = 24;

/** One finding for each test that lost lines, or for each example where the runner gives no places. */
async function rewrittenIn(evidence: Evidence, { path, before, after }: Change): Promise<Finding[]> {
  const { repository, words } = evidence;
  const tests = evidence.before.tests.filter(({ file }) => file === path);
  const groups = new Map<TestResult | ExampleLine[], ExampleLine[]>();
  for (const example of lostExamples(await textOf(repository, before), await textOf(repository, after))) {
    for (const row of example) {
      const owner = testAbove(tests, row.line) ?? example;
      const rows = groups.get(owner) ?? [];
      rows.push(row);
      groups.set(owner, rows);
    }
  }
  const hunks = groups.size > 0 ? await hunksOf(evidence, path) : [];
  return Array.from(groups, ([owner, rows]): Finding => {
    const { text = "", line = 1 } = rows.find((row) => /[\p{L}\p{N}]/u.test(row.text)) ?? rows[0] ?? {};
    const hunk = hunks.find((one) => touches(one, { first: line, last: line }));
    return {
      rule: "behaviour-changed",
      severity: "review",
      file: path,
      // What was only removed has no line but the base's.
      line: hunk?.added.length ? hunk.to + Math.min(line - hunk.from, hunk.added.length - 1) : line,
      ...("name" in owner && { about: owner.name }),
      ...words.exampleRewritten(oneLine(text, 120)),
      ...(rows.length > 1 && {
        detail: rows
          .slice(0, MOST_LINES)
          .map((row) => `-${row.text}`)
          .join("\n"),
      }),
    };
  });
}

/** Tests that are woven into a source file cannot be put back on their own, so a change to one goes to a person. */
export const inlineExamples: Guard = {
  id: "inline-examples",
  condition: 4,
  needs: "green",
  async check(evidence) {
    const { changes, words } = evidence;
    const files = new Set(filesOf([...mended(evidence), ...evidence.before.ran()]));
    const gateText = evidence.gateRunner.gateContext.baseAnalysis.reach.text;
    const holdsTests = (path: string): boolean =>
      (files.has(path) || fromEach("runsExamples").some((runs) => runs(gateText, path))) && !roleOf(path);
    const findings: Finding[] = [];
    for (const change of changes.filter(({ path }) => holdsTests(path)))
      findings.push(...(await rewrittenIn(evidence, change)));
    return { findings, saw: words.examplesKept };
  },
};
