import { isUnder } from "../core/contract/paths.ts";
import type { Finding } from "../core/findings/finding.ts";
import type { Evidence } from "./evidence.ts";

/** A test that is gone also fails as the base has it. It is listed once, as missing, with the lines that were removed. */
export function withGoneTestsOnce({ before, after }: Evidence, findings: readonly Finding[]): Finding[] {
  const missing = findings.filter(({ rule, about }) => rule === "test-missing" && about !== undefined);
  const twinOf = ({ rule, about, file }: Finding): Finding | undefined => {
    if (rule !== "behaviour-changed" || about === undefined) return undefined;
    const named = missing.find((one) => one.about === about && (one.file ?? file) === file);
    // A file or a package that does not load stands for all of its tests.
    const inside = before.ran().filter((test) => test.file !== undefined && isUnder(test.file, about));
    const areGone = inside.length > 0 && inside.every(({ id }) => !after.get(id));
    return named ?? (areGone ? missing.find((one) => isUnder(one.file ?? "", about)) : undefined);
  };
  const twins = new Map(findings.map((finding) => [finding, twinOf(finding)]));
  const details = new Map([...twins].map(([{ detail }, twin]) => [twin, detail]));
  return findings
    .filter((finding) => !twins.get(finding))
    .map((finding) => (details.get(finding) ? { ...finding, detail: details.get(finding) } : finding));
}
