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

export function renderChangedCode(
  { changedCode, outcome, violations, notes }: RunResult,
  lang: Locale,
  paint: Paint,
): string {
  const words = displayMessages[lang].changedCode;
  if (!changedCode) return "";
  // A review that lists a line has been shown already.
  const unlisted = changedCode.lines.filter(
    (line) => ![...violations, ...notes].some(({ detail }) => detail?.includes(`\n${placeOf(line)}:`)),
  );
  const shown = unlisted.slice(0, outcome === "proven" ? MOST_LINES.proven : MOST_LINES.otherwise);
  const lines = shown.flatMap((marked) => {
    const [first, ...others] = remarksOn(marked, lang);
    const remark = `${oneLine(placeOf(marked))}: ${first}${others.length > 0 ? ` (+${others.length})` : ""}`;
    return [remark, ...(marked.text ? [paint("dim", `│ +${marked.text}`)] : [])];
  });
  const left = changedCode.marked - changedCode.lines.length + unlisted.length - shown.length;
  const body = indent([...lines, ...(left > 0 ? [words.moreLines(left)] : [])].join("\n"));
  const heading = `${words.title}: ${tallyOf(changedCode, lang)}`.trimEnd();
  return body ? `${heading}\n${body}` : changedCode.mutants > 0 ? heading : "";
}
