import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { wholeBody } from "../../../core/markdown/front-matter.ts";
import { withoutComments } from "../../../core/markdown/inline.ts";
import type { Located } from "../../../core/markdown/outline.ts";
import { isNamed } from "../../../core/markdown/sections.ts";
import { tokenize } from "../../../core/markdown/tokenize.ts";
import { tidied } from "../hearing.ts";
import { listedIn } from "../standing.ts";
import { isList, JOINER, ROWS } from "../topics.ts";
import type { TopicId } from "../words/ids.ts";
import { intakeMessages } from "../words/notices.ts";
import { PICTURE_MARK } from "./picture.ts";

export const OPEN_MARK = /[[［][?？][\]］]/;
export const PROCEDURE_NAME = "現状手順";
/** Of what a person wrote. Each character of it is searched for names. */
const LONGEST_PROSE = 100_000;

const NAMES = [...ROWS.map(({ name }) => name), PROCEDURE_NAME];
const TIGHT_HEADING = new RegExp(`^([#＃]{1,6})(?=${NAMES.join("|")})`);
const MARKER = /^(?:[-*+－＊](?:\s+|$)|-(?=[^ -~])|[・･•●]\s*|\d{1,3}[.)]\s+)/;
const LAYOUT = /^(?:[-*_=\s]+|(?:```|~~~)[\w`~]*)$/;

/** `count` lines from `line`. */
export interface Lines {
  line: number;
  count: number;
}

/** From its heading up to the next one of any level, as other tools read it. */
export interface SheetSection extends Lines {
  /** Its lines that say something, without their list markers. */
  texts: Located[];
  isOpen: boolean;
}

export interface Sheet {
  file: string;
  lines: string[];
  axes: Map<TopicId, SheetSection>;
  procedure?: SheetSection;
  json?: Lines & { text: string };
  picture?: Lines;
}

export const covers = ({ line, count }: Lines, at: number): boolean => at >= line && at < line + count;

function textsOf(lines: readonly string[], firstLine: number): Located[] {
  return withoutComments(lines.join("\n"))
    .split("\n")
    .map((text, at) => ({ text: text.trim(), line: firstLine + at }))
    .filter(({ text }) => !LAYOUT.test(text))
    .map(({ text, line }) => ({ text: text.replace(MARKER, ""), line }))
    .filter(({ text }) => text !== "");
}

/** A sheet in Shift_JIS has `&#8212;` for a character that it cannot hold. */
function withoutReferences(text: string): string {
  return text.replace(/&#(\d{3,6});/g, (_, code: string) => String.fromCodePoint(Number(code)));
}

/** Do these lines of the sheet say what the other files have for the axis? */
export function agrees(id: TopicId, lines: readonly string[], content: string): boolean {
  const reading = (raw: readonly string[]): string => {
    const text = textsOf(raw, 1)
      .map((one) => tidied(withoutReferences(one.text)))
      .join(JOINER);
    return isList(id) ? listedIn(text).join(JOINER) : text;
  };
  return !lines.some((line) => OPEN_MARK.test(withoutComments(line))) && reading(lines) === reading([`- ${content}`]);
}

export const bodyOf = (lines: readonly string[], { line, count }: Lines): string[] =>
  lines.slice(line, line + count - 1);

function blocksOf(lines: readonly string[]): {
  headings: (Located & { level: number })[];
  fences: (Lines & { text: string; info: string })[];
} {
  // What an answer starts with must not be read as Markdown, and a last heading shows that everything above it was closed.
  const plain = lines.map((line) =>
    line.startsWith("- ") && !/<!--|-->/.test(line) ? "- x" : line.replace(TIGHT_HEADING, "$1 "),
  );
  const tokens = tokenize([...plain, "", "#"]);
  const headings = tokens.flatMap(({ type, level, map, tag, markup }, at) => {
    const text = withoutComments(tokens[at + 1]?.content ?? "");
    // A rule under an answer would make a heading of it.
    const isMeant = markup.startsWith("#") || NAMES.includes(text);
    return type === "heading_open" && level === 0 && isMeant && map
      ? [{ text, line: map[0] + 1, level: Number(tag[1]) }]
      : [];
  });
  const fences = tokens.flatMap(({ type, map, info }) => {
    if (type !== "fence" || !map) return [];
    const [start, end] = map;
    return [
      {
        line: start + 1,
        count: end - start,
        info: info.trim().toLowerCase(),
        text: withoutReferences(lines.slice(start + 1, end - 1).join("\n")),
      },
    ];
  });
  return { headings, fences };
}

/** The characters that cannot be in a fence of ours. */
function leastProseIn(lines: readonly string[]): number {
  let count = 0;
  let isFenced = false;
  for (const line of lines) {
    isFenced = isFenced ? !/^\s*(?:`{3,}|~{3,})\s*$/.test(line) : /(?:```|~~~)\s*(?:json|mermaid)/i.test(line);
    if (!isFenced) count += line.length;
  }
  return count;
}

export function readSheet(text: string, file: string, lang: Locale): Sheet {
  const words = intakeMessages[lang];
  const lines = text === "" ? [] : wholeBody(text).text.replace(/\n$/, "").split("\n");
  const tooLong = (): InputError => new InputError("too-large", { file, ...words.sheetTooLong(LONGEST_PROSE) });
  // Parsing so much would take seconds. Each line is at least a character.
  if (lines.length > LONGEST_PROSE || leastProseIn(lines) > LONGEST_PROSE) throw tooLong();
  const { headings, fences } = blocksOf(lines);
  if (headings.at(-1)?.line !== lines.length + 2) {
    const line = fences.find((fence) => covers(fence, lines.length + 2))?.line ?? headings.at(-1)?.line;
    throw new InputError("bad-sheet", { file, line, ...words.sheetUnclosed });
  }
  function sectionNamed(name: string): SheetSection | undefined {
    const pattern = new RegExp(`^${name}$`);
    const named = headings.filter((heading) => isNamed(heading, pattern));
    // The title is the interview's name, which may be that of an axis.
    const heading = named.find(({ level }) => level > 1) ?? named.find(({ line }) => line > 1);
    if (!heading) return undefined;
    const end = Math.min(headings[headings.indexOf(heading) + 1]?.line ?? 0, lines.length + 1);
    const range = { line: heading.line, count: end - heading.line };
    const texts = textsOf(bodyOf(lines, range), heading.line + 1);
    return { ...range, texts, isOpen: texts.length === 0 || texts.some((one) => OPEN_MARK.test(one.text)) };
  }
  const axes = new Map<TopicId, SheetSection>();
  for (const { id, name } of ROWS) {
    const section = sectionNamed(name);
    if (section) axes.set(id, section);
  }
  const procedure = sectionNamed(PROCEDURE_NAME);
  const json = procedure && fences.find((fence) => fence.info === "json" && covers(procedure, fence.line));
  const picture = fences.find((fence) => fence.info === "mermaid" && fence.text.includes(PICTURE_MARK));
  if (text.length - (json?.text.length ?? 0) - (picture?.text.length ?? 0) > LONGEST_PROSE) throw tooLong();
  return { file, lines, axes, procedure, json, picture };
}

/** Is this line a person's own, and not a heading of the format or a block that we write? */
export function isProse({ axes, procedure, json, picture }: Sheet, line: number): boolean {
  const isHeading = [...axes.values(), procedure].some((section) => section?.line === line);
  return !isHeading && ![json, picture].some((block) => block && covers(block, line));
}
