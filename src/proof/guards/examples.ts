import { examplesIn } from "../../core/contract/examples.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { findExample } from "../experiments/quoted-examples.ts";
import { isTestMaterial } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

/** The agent does not choose an easier exam than the one that the criteria quote. */
export const examples: Guard = {
  id: "examples",
  condition: 6,
  needs: "green",
  async check(evidence) {
    const { contract, newTests, words, touched } = evidence;
    if (newTests === "no") return { notChecked: words.noNewTestsAsked };
    const quoted = [contract.goal, ...contract.criteria].flatMap(examplesIn).filter(({ inputs }) => inputs.length > 0);
    const distinct = [...new Map(quoted.map((example) => [example.call, example])).values()];
    if (distinct.length === 0) return { notChecked: words.noExamples };
    const file = touched.find((change) => isTestMaterial(change) && change.after)?.path;
    const findings: Finding[] = [];
    for (const example of distinct) {
      if (await findExample(evidence, example)) continue;
      findings.push({
        rule: "example-untested",
        severity: "review",
        about: example.call,
        ...(file ? { file } : {}),
        ...words.exampleUntested(example.call),
      });
    }
    return { findings, saw: words.examplesTested(distinct.length) };
  },
};
