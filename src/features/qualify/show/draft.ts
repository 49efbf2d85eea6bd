import { oneLine, plainText } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { draftMessages } from "../words/draft.ts";

interface Changes {
  plan?: string;
  changedCriteria: { removed: string[]; added: string[] };
  droppedPlanLines: string[];
  slices: string[];
}

/** What a model wrote, for a person to check. Empty if there is nothing. */
export function renderDraft(
  { plan, changedCriteria: { removed, added }, droppedPlanLines, slices }: Changes,
  lang: Locale,
): string {
  const words = draftMessages[lang];
  const signed = (sign: string, texts: string[]): string[] => texts.map((text) => `${sign} ${oneLine(text, 1000)}`);
  const sections: [string, string[]][] = [
    [words.drafted, plan === undefined ? [] : plainText(plan).replace(/^/gm, "│ ").split("\n")],
    [words.droppedPlanLines, signed("-", droppedPlanLines)],
    [words.changedCriteria, [...signed("-", removed), ...signed("+", added)]],
    [words.slices, slices.map((slice, at) => `${at + 1}. ${oneLine(slice, 1000)}`)],
  ];
  return sections.flatMap(([title, lines]) => (lines.length > 0 ? [title, ...lines].join("\n  ") : [])).join("\n\n");
}
