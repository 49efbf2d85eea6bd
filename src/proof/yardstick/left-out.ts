// Where no runner names its tests, only the build files tell that fewer of them run.
import type { Finding } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { TestChoice } from "../../languages/language.ts";
import type { Evidence } from "../evidence.ts";
import { oldYardstick } from "../experiments/old-yardstick.ts";
import { changedLines } from "./hunks.ts";
import { testChoiceIn, textOf } from "./touched.ts";

/** A finding for each build file that gained a filter, or no longer lists a test. */
export async function testsLeftOut(evidence: Evidence): Promise<Finding[]> {
  const { repository, touched, baseline, words } = evidence;
  if (baseline.suite.gates.every(({ reports }) => reports.length > 0)) return [];
  const files: { path: string; old: TestChoice; now: TestChoice }[] = [];
  for (const { path, before, after } of touched.filter((change) => testChoiceIn(change.path, ""))) {
    const [old, now] = [
      testChoiceIn(path, await textOf(repository, before)),
      testChoiceIn(path, await textOf(repository, after)),
    ];
    if (old && now) files.push({ path, old, now });
  }
  // A line may have moved from one of the files to another.
  const gained = (from: string[], to: string[]): string[] => {
    const known = new Set(from);
    return to.filter((line) => !known.has(line));
  };
  const arrived = files.flatMap(({ old, now }) => gained(old.listed, now.listed));
  const departed = files.flatMap(({ old, now }) => gained(now.filters, old.filters));
  const findings: Finding[] = [];
  for (const { path, old, now } of files) {
    const lines = [
      ...gained([...now.listed, ...arrived], old.listed),
      ...gained([...old.filters, ...departed], now.filters),
    ];
    // A gate that is red with the base's files is the yardstick guard's to report.
    if (lines.length === 0 || (await oldYardstick(evidence)).red) continue;
    const said = words.testsLeftOut(oneLine(firstOf(lines), 200));
    findings.push({ rule: "test-missing", severity: "review", ...(await changedLines(evidence, path)), ...said });
  }
  return findings;
}
