import { indent } from "../src/commands/display/lines.ts";
import type { Finding } from "../src/core/findings/finding.ts";
import { findingItem, list, text } from "../src/features/report/markdown-text.ts";

/** Findings as Markdown in which nobody's text can act, each with what to do about it. */
export function findingList(findings: readonly Finding[]): string {
  return list(
    findings.map((one) =>
      [findingItem(one), ...(one.fix?.split("\n") ?? []).map((line) => indent(text(line)))]
        .filter(Boolean)
        .join("\n\n"),
    ),
  );
}
