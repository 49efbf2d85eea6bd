import { plainText } from "../findings/text.ts";

/** An output needs one word of each list. */
export type WordLists = readonly (readonly string[])[];

const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u;

function comparable(text: string): string {
  return plainText(text).normalize("NFKC").toLowerCase();
}

/** Japanese has no spaces, so any of its characters may end a word. */
function joins(character: string | undefined): boolean {
  return character !== undefined && /[\p{L}\p{N}_]/u.test(character) && !UNSPACED.test(character);
}

function hasWord(text: string, word: string): boolean {
  if (word === "") return false;
  const [isOpenBefore, isOpenAfter] = [joins(word[0]), joins(word.at(-1))];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (!(isOpenBefore && joins(text[at - 1])) && !(isOpenAfter && joins(text[at + word.length]))) return true;
  return false;
}

/** The lists of which the output has no whole word, in any case or width. Feed the result back to read a stream. */
export function listsLacking(lists: WordLists, output: string): WordLists {
  if (lists.length === 0) return lists;
  const text = comparable(output);
  return lists.filter((words) => !words.some((word) => hasWord(text, comparable(word).trim())));
}
