import { InputError } from "../findings/errors.ts";
import type { Advice, Language } from "../messages/language.ts";
import { textFileMessages } from "../messages/text-file.ts";
import { fold } from "./inline.ts";
import type { Body } from "./outline.ts";

/** By folded key. */
export type FrontMatter = ReadonlyMap<string, { value: unknown; line: number }>;

const LONGEST_FRONT_MATTER = 65_536;
const KEY = /^\s*["']?[\p{L}_][\p{L}\p{N}_ -]{0,60}["']?:/u;

/** All of a text as a body: no byte order mark, and LF line ends. */
export function wholeBody(text: string): Body {
  return { text: text.replace(/^\ufeff+/, "").replace(/\r\r?\n|\r/g, "\n"), line: 1 };
}

const WORDS = String.raw`(?!(?:null|true|false) *(?:$|[,\]]))[a-z](?:[\w ./()'-]|:(?=\w))*`;
const QUOTED = String.raw`"[^"\\\0-\x1f]*"|'[^'\0-\x1f]*'`;
const ITEM = `(?:${QUOTED}|${WORDS})`;
const PLAIN_ENTRY = new RegExp(String.raw`^([a-z]+): (?:(${ITEM})|\[(${ITEM}(?:, ?${ITEM})*)\])$`, "i");

/**
 * Reads front matter that is only lines of `key: words`, `key: "text"` or `key: [a, "b"]`, as most is. Undefined
 * for any other, which is left to the YAML parser. That takes longer to load than an issue takes to check.
 */
export function readPlainYaml({ text, line }: Body): FrontMatter | undefined {
  const entries = new Map<string, { value: unknown; line: number }>();
  const unquoted = (item: string): string => (/^["']/.test(item) ? item.slice(1, -1) : item.trim());
  for (const [at, written] of text.split("\n").entries()) {
    if (written === "") continue;
    const [, key, one, list] = (written.length < 1000 && PLAIN_ENTRY.exec(written)) || [];
    if (!key || /^(?:null|true|false)$/i.test(key) || entries.has(fold(key))) return undefined;
    const value = one === undefined ? list?.match(new RegExp(ITEM, "gi"))?.map(unquoted) : unquoted(one);
    entries.set(fold(key), { value, line: line + at });
  }
  return entries;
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
