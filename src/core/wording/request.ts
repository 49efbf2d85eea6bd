// The words that an issue template or form puts there itself, and that say nothing of the work.
import { fold } from "../markdown/inline.ts";
import { sieveFor } from "./sieve/sieve.ts";
import { CUES } from "./sieve/table.ts";
import { BRACKETED, PLEDGE, REQUEST } from "./words/template.ts";

const IN_BRACKETS =
  /^(?:\(([^()]*(?:\([^()]*\)[^()]*)?)\)|\[([^[\]]*)\]|<([^<>]*)>|\{([^{}]*)\}|【([^【】]*)】)[.。]?$/;
/** Work on a document can ask for the same things as a template does. */
const NAMES_A_DOCUMENT = /readme|changelog|\bdocs?\b|\btemplate\b|\.md\b|ドキュメント|仕様書|テンプレート/;
const LONGEST = 400;
const sift = sieveFor(CUES.template);

const matches = (pattern: RegExp, text: string): boolean =>
  sift(text).includes([REQUEST, PLEDGE].indexOf(pattern)) && pattern.test(text);

/** "Describe what you expected", （どうなるはずだったかをご記入ください）. */
export function isRequest(text: string): boolean {
  if (text.length > LONGEST) return false;
  const folded = fold(text).replace(/^※ ?/, "");
  const inside = IN_BRACKETS.exec(folded)?.slice(1).find(Boolean);
  if (inside !== undefined) return BRACKETED.test(inside) || REQUEST.test(inside);
  return matches(REQUEST, folded) && !NAMES_A_DOCUMENT.test(folded);
}

/** A box that the reporter ticks about themselves: "I have searched the existing issues". */
export function isPledge(text: string): boolean {
  return text.length <= LONGEST && matches(PLEDGE, fold(text).replaceAll("’", "'"));
}
