import { oneLine } from "../../../core/findings/text.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { acLine } from "./attempt.ts";

/** As agents dress the line: in a list, ticked, in bold or numbered. */
const AC_LEAD = /^[\s>*+`_\d.)-]{0,12}(?:(?:\[[xX]\]|[✓✔✅]\uFE0F?) ?[*_]{0,2})?AC(?:[ -]?\d{1,3})?[*_]{0,2}[:：]/u;
const PROVEN_BY = /PROVEN BY\b[*_:]*/gi;

/** The brief comes first, unchanged. */
export function subagentPrompt(brief: string, criteria: readonly string[], target: string | undefined): string {
  return [
    brief,
    ...(target === undefined ? [] : [`The target of this run is: ${target}`]),
    "Change no file. End your report with the lines below, each criterion as it is written there, and what you saw yourself in place of <evidence>. Leave out the line of a criterion that you could not prove, and say why.",
    `${criteria.map((criterion) => acLine(criterion, "<evidence>")).join("\n")}\n`,
  ].join("\n\n");
}

function comparable(criterion: string): string {
  return fold(criterion).replace(/[\s.。—–―-]{1,8}$/, "");
}

/** The evidence that a report gives for each criterion. The line of the prompt, sent back as it was, gives none. */
export function claimsIn(report: string, criteria: readonly string[]): (string | undefined)[] {
  const claims = new Map<string, string>();
  for (const line of report.split("\n")) {
    const lead = AC_LEAD.exec(line);
    if (!lead) continue;
    for (const mark of [...line.matchAll(PROVEN_BY)].slice(0, 3)) {
      const evidence = line.slice(mark.index + mark[0].length).trim();
      if (!isPlaceholder(evidence) && !/^none\.?$/i.test(evidence))
        claims.set(comparable(line.slice(lead[0].length, mark.index)), evidence);
    }
  }
  return criteria.map((criterion) => claims.get(comparable(oneLine(criterion, Number.POSITIVE_INFINITY))));
}
