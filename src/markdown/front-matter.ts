import { isMap, isScalar, LineCounter, parseDocument } from "yaml";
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

function readYaml(source: string, firstLine: number, name: string, lang: Language): FrontMatter {
  const lineCounter = new LineCounter();
  const broken = (offset: number, reason: string): InputError =>
    new InputError("bad-front-matter", {
      file: name,
      line: lineAt(offset),
      ...textFileMessages[lang].frontMatterBroken(reason),
    });
  const lineAt = (offset: number): number => firstLine + lineCounter.linePos(offset).line - 1;
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) throw broken(error.pos[0], error.message);
  if (!isMap(document.contents)) throw broken(0, 'Expected "key: value", with a space after the colon');

  const entries = new Map<string, { value: unknown; line: number }>();
  for (const { key, value } of document.contents.items) {
    if (!isScalar(key)) continue;
    try {
      entries.set(fold(String(key.value)), { value: value?.toJS(document), line: lineAt(key.range[0]) });
    } catch (cause) {
      // Aliases are resolved only now.
      throw broken(key.range[0], (cause as Error).message);
    }
  }
  return entries;
}

/** A document may also open with a rule, so `---` starts front matter only when a key comes next. */
export function splitFrontMatter(text: string, name: string, lang: Language): { frontMatter: FrontMatter; body: Body } {
  const whole = wholeBody(text);
  const none = { frontMatter: new Map(), body: whole };
  const lines = whole.text.split("\n");
  const open = lines.findIndex((line) => line.trim() !== "");
  if (lines[open]?.trim() !== "---") return none;
  const close = lines.findIndex((line, index) => index > open && /^(?:---|\.\.\.)\s*$/.test(line));
  const inside = lines.slice(open + 1, close < 0 ? undefined : close);
  const body = { text: lines.slice(close + 1).join("\n"), line: close + 2 };
  if (close === open + 1) return { ...none, body };
  if (!KEY.test(inside.find((line) => !/^\s*(?:#|$)/.test(line)) ?? "")) return none;

  const messages = textFileMessages[lang];
  const refuse = (advice: Advice): InputError =>
    new InputError("bad-front-matter", { file: name, line: open + 1, ...advice });
  if (close < 0 && !KEY.test(inside[0] ?? "")) return none;
  if (close < 0) throw refuse(messages.frontMatterOpen());
  const source = inside.join("\n").replaceAll("\u00a0", " ");
  if (source.length > LONGEST_FRONT_MATTER) throw refuse(messages.frontMatterTooLarge(LONGEST_FRONT_MATTER));
  return { frontMatter: readYaml(source, open + 2, name, lang), body };
}
