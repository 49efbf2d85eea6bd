import { resolve } from "node:path";
import type { Locale } from "../../core/locale.ts";
import { toCriterion } from "../../core/markdown/criteria.ts";
import { wholeBody } from "../../core/markdown/front-matter.ts";
import type { Context } from "../../engine/context.ts";
import { decodeText, readStandardInput, readTextFile, STANDARD_INPUT } from "../../system/text-file.ts";
import { readCriterion } from "./issue/criterion.ts";
import { qualifyMessages } from "./words/verdict.ts";

export interface CheckedCriterion {
  text: string;
  verifiable: boolean;
  reason: string;
  line: number;
  /** The words at fault, as offsets into `text`. */
  span?: { start: number; end: number };
  fix?: string;
}

const MARKER = /^(?:[-*+]\s+|\d{1,3}[.)]\s+|・)?(?:\[[ xX]\]\s*)?/;

/** Checks one criterion a line, from a file or else standard input. Blank lines are skipped. */
export async function criteria({ file = "-" }: { file?: string }, { cwd, lang }: Context): Promise<CheckedCriterion[]> {
  const input =
    file === "-"
      ? decodeText(await readStandardInput(lang), STANDARD_INPUT, lang)
      : readTextFile(resolve(cwd, file), file, lang);
  return checkCriteria(wholeBody(input).text.split("\n"), lang);
}

export function checkCriteria(lines: readonly string[], lang: Locale): CheckedCriterion[] {
  const words = qualifyMessages[lang];
  return lines.flatMap((written, at): CheckedCriterion[] => {
    const [text, line] = [written.trim(), at + 1];
    if (text === "") return [];
    const lead = MARKER.exec(text)?.[0].length ?? 0;
    const criterion = toCriterion({ text: text.slice(lead), line });
    const { fault } = readCriterion(criterion, lang);
    const { manual } = criterion;
    if (!fault) return [{ text, verifiable: true, reason: manual ? words.decidedBy(manual) : words.verifiable, line }];
    const span = { start: lead + fault.start, end: lead + fault.end };
    return [{ text, verifiable: false, reason: fault.message, line, span, fix: fault.fix }];
  });
}
