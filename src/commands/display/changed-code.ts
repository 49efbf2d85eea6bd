import { placeOf } from "../../core/findings/finding.ts";
import { codeSpan, oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { ChangedCodeResult, MarkedLine } from "../../engine/results/changed-code.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { displayMessages } from "../words/display.ts";
import { indent, type Paint } from "./lines.ts";

/** What holds nothing back gets only a few lines. */
const MOST_LINES = { proven: 2, otherwise: 6 };
const LONGEST_MUTANT = 80;

/** Empty where there was nothing to probe. */
export function tallyOf({ statements, unexecuted, mutants, survivors }: ChangedCodeResult, lang: Locale): string {
  const words = displayMessages[lang].changedCode;
  const executed = statements > 0 && words.executed(statements - unexecuted, statements);
  return [executed, mutants > 0 && words.killed(mutants - survivors, mutants)].filter(Boolean).join(" · ");
}

/** Why a line is marked. Code in these is in backticks. */
export function remarksOn({ isUnexecuted, survivors }: MarkedLine, lang: Locale): string[] {
  const words = displayMessages[lang].changedCode;
  const code = (text: string): string => codeSpan(oneLine(text, LONGEST_MUTANT));
  const survived = survivors.map(({ original, replacement }) =>
    replacement.trim() ? words.survived(code(original), code(replacement)) : words.survivedRemoval(code(original)),
  );
  return [...(isUnexecuted ? [words.unexecuted] : []), ...survived];
}

export function renderChangedCode({ changedCode, outcome }: RunResult, lang: Locale, paint: Paint): string {
  const words = displayMessages[lang].changedCode;
  const tally = changedCode && tallyOf(changedCode, lang);
  if (!tally) return "";
  const shown = changedCode.lines.slice(0, outcome === "proven" ? MOST_LINES.proven : MOST_LINES.otherwise);
  const lines = shown.flatMap((marked) => {
    const [first, ...others] = remarksOn(marked, lang);
    const remark = `${oneLine(placeOf(marked))}: ${first}${others.length > 0 ? ` (+${others.length})` : ""}`;
    return [remark, ...(marked.text ? [paint("dim", `│ +${marked.text}`)] : [])];
  });
  const more = changedCode.marked > shown.length ? [words.moreLines(changedCode.marked - shown.length)] : [];
  return [`${words.title}: ${tally}`, ...[...lines, ...more].map((line) => indent(line))].join("\n");
}
