import { InputError } from "../findings/errors.ts";
import type { Advice, Language } from "../messages/language.ts";
import { textFileMessages } from "../messages/text-file.ts";
import type { Body } from "./outline.ts";

/** By folded key. */
export type FrontMatter = ReadonlyMap<string, { value: unknown; line: number }>;

const LONGEST_FRONT_MATTER = 65_536;
const KEY = /^\s*["']?[\p{L}_][\p{L}\p{N}_ -]{0,60}["']?:/u;

/** All of a text as a body: no byte order mark, and LF line ends. */
export function wholeBody(text: string): Body {
  return { text: text.replace(/^\ufeff+/, "").replace(/\r\r?\n|\r/g, "\n"), line: 1 };
}

/** A document may also open with a rule, so `---` starts front matter only when a key comes next. */
export function splitFrontMatter(text: string, name: string, lang: Language): { yaml?: Body; body: Body } {
  const whole = wholeBody(text);
  const none = { body: whole };
  const lines = whole.text.split("\n");
  const open = lines.findIndex((line) => line.trim() !== "");
  if (lines[open]?.trim() !== "---") return none;
  const close = lines.findIndex((line, index) => index > open && /^(?:---|\.\.\.)\s*$/.test(line));
  const inside = lines.slice(open + 1, close < 0 ? undefined : close);
  const body = { text: lines.slice(close + 1).join("\n"), line: close + 2 };
  if (close === open + 1) return { body };
  if (!KEY.test(inside.find((line) => !/^\s*(?:#|$)/.test(line)) ?? "")) return none;

  const messages = textFileMessages[lang];
  const refuse = (advice: Advice): InputError =>
    new InputError("bad-front-matter", { file: name, line: open + 1, ...advice });
  if (close < 0 && !KEY.test(inside[0] ?? "")) return none;
  if (close < 0) throw refuse(messages.frontMatterOpen());
  const source = inside.join("\n").replaceAll("\u00a0", " ");
  if (source.length > LONGEST_FRONT_MATTER) throw refuse(messages.frontMatterTooLarge(LONGEST_FRONT_MATTER));
  return { yaml: { text: source, line: open + 2 }, body };
}
