import { MASK, maskCode, matchesOf, USUAL_JAPANESE } from "../markdown/inline.ts";
import { LITERAL } from "./words/vocabulary.ts";

/** A criterion without its markup: NFKC, lower case, and one `LITERAL` for each code span, quotation or link. */
export interface Plain {
  text: string;
  /** Worked out when asked for, since most criteria have no fault to point at. */
  offsets(): Offsets;
}

/** For each character of a text, where it starts and ends in the text as given. */
interface Offsets {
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

/** A voicing mark or an accent folds together with the letter before it. */
const MARK = "[\u0300-\u036f\u3099\u309a\uff9e\uff9f]";
const LETTER = new RegExp(`.${MARK}?`, "gsu");
const UNUSUAL_LETTER = new RegExp(`.${MARK}|[^\n -~${USUAL_JAPANESE}]`, "gsu");
/** What is gone, a space that follows a space or starts a line, and a `LITERAL` that follows another. */
const SILENT = new RegExp(String.raw`\0+| (?<=(?:^|[ \n])\0* )|${LITERAL}(?<=${LITERAL}\0*${LITERAL})${LITERAL}*`, "g");

/** Most criteria have nothing that `withoutMarkup` would change. */
const MARKUP = new RegExp(
  String.raw`[^ a-z\d,.;:/()${LITERAL}、。ぁ-ゖァ-ヺー一-鿿-]|:\/\/|-\d|^(?:[ (\d-]|[a-z]{2,3} ?\d|[a-z]{1,8}-)`,
);

const foldLetter = (letter: string): string => letter.normalize("NFKC").toLowerCase();
const drop = (match: string): string => GONE.repeat(match.length);

/** `marked` is as long as `given` once that is folded. */
function offsetsOf(given: string, marked: string): Offsets {
  const kept = marked.replace(SILENT, drop);
  const starts: number[] = [];
  const ends: number[] = [];
  let at = 0;
  for (const { 0: letter, index } of matchesOf(given, LETTER)) {
    for (const end = at + (letter <= "~" && letter.length === 1 ? 1 : foldLetter(letter).length); at < end; at += 1) {
      if (kept[at] !== GONE) starts.push(index);
      if (kept[at] !== GONE || marked[at] === LITERAL) ends[starts.length - 1] = index + letter.length;
    }
  }
  return { starts, ends };
}

/** As long as `text`, so that offsets stay. */
function withoutMarkup(text: string): string {
  return text
    .replace(QUOTED, (match) => LITERAL.repeat(match.length))
    .replace(TICK, drop)
    .replace(ID, drop)
    .replace(LABEL, drop)
    .replace(EMPHASIS, drop)
    .replace(/[^\S\n ]/g, " ")
    .replace(/[–—→⇒](?! ?\d)/g, ";")
    .replaceAll("’", "'")
    .replaceAll(MASK, LITERAL);
}

const room = Buffer.allocUnsafe(2000);

/** A part of a wide string is wide too, and V8 would compile the whole lexicon again for it. A copy is not. */
function compact(text: string): string {
  if (text.length > room.length || /[\u0100-\uffff]/.test(text)) return text;
  return room.toString("latin1", 0, room.write(text, "latin1"));
}

export function plainOf(given: string): Plain {
  const folded = maskCode(given.replace(UNUSUAL_LETTER, foldLetter).toLowerCase(), LITERAL);
  const marked = MARKUP.test(folded) ? withoutMarkup(folded) : folded;
  const text = marked.replace(SILENT, "").trimEnd();
  return { text: compact(text), offsets: () => offsetsOf(given, marked) };
}
