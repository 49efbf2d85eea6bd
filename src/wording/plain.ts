import { MASK, maskCode } from "../markdown/inline.ts";
import { LITERAL } from "./words/vocabulary.ts";

/** A criterion without its markup: NFKC, lower case, and one `LITERAL` for each code span, quotation or link. */
export interface Plain {
  text: string;
  /** For each character of `text`, where it starts and ends in the text as given. */
  starts: number[];
  ends: number[];
}

/** Stands where something was set aside. It never survives into `Plain.text`. */
const GONE = "\0";

const QUOTED =
  /!?\[[^[\]\n]{1,200}\]\([^()\s]{1,500}\)|https?:\/\/[!-'*-~]+|"[^"\n]{1,300}"|“[^“”\n]{1,300}”|‘[^‘’\n]{1,300}’|「[^「」\n]{1,300}」|『[^『』\n]{1,300}』|(?<![a-z0-9])'[^'\n]{1,100}'(?![a-z0-9])/g;
const TICK = /^[ \t]*(?:(?:[-*+>]|\d{1,3}[.)]|\(\d{1,3}\)) +|[・•●] *|\[[ x✓✔]?\](?!\() *|[✅✓✔☐☑☒□■❌⬜]\ufe0f? *)*/gm;
const ID =
  /^\0*[*[(【]{0,3}(?:(?:ac|sc|fr|nfr|req|us|dod|tc)[-_ ]?|[a-z]{1,8}-(?:[a-z]{1,8}-?)?|#)\d{1,5}(?:[.-]\d{1,4}){0,3}[a-z]?(?:[*\])】:.]{1,4} ?| (?:[-–—] )?)|\(?(?<![a-z0-9])(?:#|(?:ac|sc|fr|nfr|req|us)-)\d{1,6}(?![a-z0-9])\)?/gm;
const LABEL =
  /^\0*(?:\*\*(?!given|when|then|and\b)[^*\n]{1,60}(?::\*\*|\*\* ?:|\*\* [-–—])|【[^【】\n]{1,20}】) *(?=[^\s])/gm;
const EMPHASIS =
  /\*+|~~|(?<![a-z0-9_])_+|(?<!_)_+(?![a-z0-9_])|<\/?(?:b|i|em|strong|br)>|[\r\u200b-\u200f\ufeff]|\ufe0f/g;

function folded(given: string): Plain {
  const plain: Plain = { text: "", starts: [], ends: [] };
  // A voicing mark or an accent folds together with the letter before it.
  for (const { 0: letter, index } of given.matchAll(/.[\u0300-\u036f\u3099\u309a\uff9e\uff9f]?/gsu)) {
    const fold = letter.normalize("NFKC").toLowerCase();
    plain.text += fold;
    for (let unit = 0; unit < fold.length; unit++) {
      plain.starts.push(index);
      plain.ends.push(index + letter.length);
    }
  }
  return plain;
}

export function plainOf(given: string): Plain {
  const { text: fold, starts, ends } = folded(given);
  const drop = (match: string): string => GONE.repeat(match.length);
  const marked = maskCode(fold)
    .replace(QUOTED, (match) => MASK.repeat(match.length))
    .replace(TICK, drop)
    .replace(ID, drop)
    .replace(LABEL, drop)
    .replace(EMPHASIS, drop)
    .replace(/[^\S\n]/g, " ")
    .replace(/[–—→⇒](?! ?\d)/g, ";")
    .replaceAll("’", "'")
    .replaceAll(MASK, LITERAL);
  const plain: Plain = { text: "", starts: [], ends: [] };
  let last = "\n";
  for (let at = 0; at < marked.length; at++) {
    const letter = marked.charAt(at);
    if (letter === GONE || (letter === " " && (last === " " || last === "\n"))) continue;
    if (letter === LITERAL && last === LITERAL) plain.ends.pop();
    else {
      plain.text += letter;
      plain.starts.push(starts[at] ?? 0);
    }
    plain.ends.push(ends[at] ?? 0);
    last = letter;
  }
  plain.text = plain.text.trimEnd();
  return plain;
}
