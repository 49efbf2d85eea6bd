import { InputError } from "../findings/errors.ts";
import type { Advice, Locale } from "../locale.ts";
import { textFileMessages } from "../words/text-file.ts";
import type { Body } from "./outline.ts";

/** By folded key. */
export type FrontMatter = ReadonlyMap<string, { value: unknown; line: number }>;

export const LONGEST_FRONT_MATTER = 65_536;
/** What a Japanese keyboard types after a key. */
const WIDE_COLON = /^([\w-]{1,60})：[ \u3000]*/gm;
const OPENING = /^\s*---[^\S\n]*(?:\n|$)/;
const CLOSING = /\n(?:---|\.\.\.)[^\S\n]*(?:\n|$)/g;
const FIRST_ENTRY = /^[^\S\n]*[^\s#].*/m;

/** All of a text as a body: no byte order mark, and LF line ends. */
export function wholeBody(text: string): Body {
  const unmarked = text.startsWith("\ufeff") ? text.replace(/^\ufeff+/, "") : text;
  return { text: unmarked.includes("\r") ? unmarked.replace(/\r\r?\n|\r/g, "\n") : unmarked, line: 1 };
}

/** The line ends before `offset`. */
export function breaksBefore(text: string, offset: number): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}

/** What stands between an opening `---` and its partner, whatever it is. With no partner there is no `body`. */
export function betweenRules({ text }: Body): { inside: Body; body?: Body } | undefined {
  const from = OPENING.exec(text)?.[0].length;
  if (from === undefined) return undefined;
  const line = breaksBefore(text, from - 1) + 2;
  CLOSING.lastIndex = from - 1;
  const closing = CLOSING.exec(text);
  if (!closing) return { inside: { text: text.slice(from), line } };
  return {
    inside: { text: text.slice(from, closing.index), line },
    body: { text: text.slice(CLOSING.lastIndex), line: breaksBefore(text, closing.index) + 3 },
  };
}

/** A document may also open with a rule, so `---` surely starts front matter only when a key comes next. */
export function isFrontMatter(inside: Body, isClosed: boolean): boolean {
  const entry = (isClosed ? FIRST_ENTRY : /.*/).exec(inside.text)?.[0] ?? "";
  return /^\s*["']?[\p{L}_][\p{L}\p{N}_ -]{0,60}["']?:/u.test(entry);
}

export function splitFrontMatter(text: string, name: string, lang: Locale): { yaml?: Body; body: Body } {
  const whole = wholeBody(text);
  const { inside: written, body } = betweenRules(whole) ?? {};
  const inside = written && { ...written, text: written.text.replace(WIDE_COLON, "$1: ") };
  if (inside && body?.line === inside.line + 1) return { body };
  if (!inside || !isFrontMatter(inside, body !== undefined)) return { body: whole };

  const messages = textFileMessages[lang];
  const refuse = (advice: Advice): InputError =>
    new InputError("bad-front-matter", { file: name, line: inside.line - 1, ...advice });
  if (!body) throw refuse(messages.frontMatterOpen());
  if (inside.text.length > LONGEST_FRONT_MATTER) throw refuse(messages.frontMatterTooLarge(LONGEST_FRONT_MATTER));
  return { yaml: { text: inside.text.replaceAll("\u00a0", " "), line: inside.line }, body };
}
