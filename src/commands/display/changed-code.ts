import { placeOf } from "../../core/findings/finding.ts";
import { codeSpan, oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { ChangedCodeResult, MarkedLine } from "../../engine/results/changed-code.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { displayMessages } from "../words/display.ts";
import { clipped, WIDTH } from "./columns.ts";
import type { Paint } from "./lines.ts";

const LONGEST_MUTANT = 80;

/** Empty where no mutant was tried. */
export function tallyOf({ mutants, survivors }: ChangedCodeResult, lang: Locale): string {
  return mutants > 0 ? displayMessages[lang].changedCode.killed(mutants - survivors, mutants) : "";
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

/** The marked lines that no finding lists: at most `most` of them, and how many are left. */
export function renderMarkedLines(
  { changedCode, violations, notes }: RunResult,
  lang: Locale,
  paint: Paint,
  most: number,
): { text: string; left: number } {
  const { lines = [], marked = 0 } = changedCode ?? {};
  const unlisted = lines.filter(
    (line) => ![...violations, ...notes].some(({ detail }) => detail?.includes(`\n${placeOf(line)}:`)),
  );
  const shown = unlisted.slice(0, most);
  const rows = shown.flatMap((one) => {
    const [first, ...others] = remarksOn(one, lang);
    const remark = `${oneLine(placeOf(one))}: ${first}${others.length > 0 ? ` (+${others.length})` : ""}`;
    const source = one.text ? [paint("dim", clipped(`  │ +${one.text}`, WIDTH - 2))] : [];
    return [`${paint("dim", "·")} ${clipped(remark, WIDTH + 16)}`, ...source];
  });
  return { text: rows.join("\n"), left: marked - lines.length + unlisted.length - shown.length };
}
