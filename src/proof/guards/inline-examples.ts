import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { fromEach } from "../../languages/table.ts";
import { mended } from "../evidence.ts";
import { filesOf } from "../results.ts";
import { roleOf } from "../yardstick/names.ts";
import { textOf } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

function exampleLines(text: string): string[] {
  const blocks = fromEach("inlineExamples").flatMap((example) => text.replaceAll("\r\n", "\n").match(example) ?? []);
  return blocks.flatMap((block) => block.split("\n")).map((line) => line.trim());
}

/** Tests that are woven into a source file cannot be put back on their own, so a change to one goes to a person. */
export const inlineExamples: Guard = {
  id: "inline-examples",
  condition: 4,
  needs: "green",
  async check(evidence) {
    const { repository, changes, words } = evidence;
    const files = new Set(filesOf([...mended(evidence), ...evidence.before.ran()]));
    const gateText = evidence.gateRunner.gateContext.baseAnalysis.reach.text;
    const holdsTests = (path: string): boolean =>
      (files.has(path) || fromEach("runsExamples").some((runs) => runs(gateText, path))) && !roleOf(path);
    const findings: Finding[] = [];
    for (const { path, before, after } of changes.filter((change) => holdsTests(change.path))) {
      const kept = exampleLines(await textOf(repository, after));
      for (const line of exampleLines(await textOf(repository, before)).filter(Boolean)) {
        if (kept.includes(line)) kept.splice(kept.indexOf(line), 1);
        else
          findings.push({
            rule: "behaviour-changed",
            severity: "review",
            file: path,
            ...words.exampleRewritten(oneLine(line, 120)),
          });
      }
    }
    return { findings, saw: words.examplesKept };
  },
};
