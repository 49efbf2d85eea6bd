import type { Token } from "markdown-it";
import { InputError } from "../findings/errors.ts";
import type { Locale } from "../locale.ts";
import { textFileMessages } from "../words/text-file.ts";
import { withoutComments } from "./inline.ts";
import { DEEPEST_NESTING, tokenize } from "./tokenize.ts";

export interface Located {
  /** As written: emphasis, escapes and code spans stay. */
  text: string;
  /** Counts from 1, in the file as given. */
  line: number;
}

/**
 * An outline is flat, and prose has a block for each line, because fields and labels are lines.
 * `depth` is the number of list items round the block. Quotes, comments and indented code are left out.
 */
export type Block = Located & { depth: number } & (
    | { kind: "heading"; level: number }
    /** The first line of a list item, without its marker and checkbox. */
    | { kind: "item"; checked?: boolean }
    /** `wraps`: it goes on from the line above. `flush`: it is not indented, though it may wrap a list item. */
    | { kind: "text"; wraps: boolean; flush: boolean }
    /** A row of a table's body. */
    | { kind: "row" }
    | { kind: "fence"; language: string }
  );

export interface Body {
  /** With LF line ends. */
  text: string;
  /** The number of its first line in the file. */
  line: number;
}

/** So that a fault on the last of them is still found within a second. */
const MOST_LINES = 200_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: text copied from a terminal has them
const COLOUR_CODE = /\x1b\[[\d;]{0,40}m/g;
const NO_BREAK_SPACE = /[\u00a0\u2007\u202f]/g;
const LAYOUT_TAG = /<\/?(?:a|br|center|details|div|hr|img|ol|p|picture|source|sub|ul|video)(?:\s[^<>]*)?\/?>/gi;
const HTML_HEADING = /^<h([1-6])(?:\s[^<>]*)?>(.*)<\/h\1>$/i;

/** What a line of prose says, once tags that only lay it out are set aside. */
function visible(line: string): string {
  const text = line.trim();
  if (!text.startsWith("<")) return text;
  const rest = text.replace(LAYOUT_TAG, "").trim();
  const summary = /^<summary>(.*)<\/summary>$/i.exec(rest)?.[1];
  if (summary !== undefined) return `**${summary.replace(/<\/?(?:b|strong)>|\*\*/gi, "").trim()}**`;
  return rest === "" ? "" : text;
}

const CHECKBOX = /^[[［]([ \u3000xXｘ✓]?)[\]］](?![([:])\s*/;

/** `text` is what follows the marker. */
function itemOf(text: string, line: number, depth: number): Block {
  const box = CHECKBOX.exec(text);
  if (!box) return { kind: "item", text, line, depth };
  return { kind: "item", text: text.slice(box[0].length), line, depth, checked: Boolean(box[1]?.trim()) };
}

/** `info` follows the opening `marks` on their line, and `below` are the lines up to the fence's end. */
function fenceOf(marks: string, info: string, below: readonly string[], line: number, depth: number): Block {
  const text = below.filter((code) => !code.trimStart().startsWith(marks)).join("\n");
  const [language = ""] = info.trim().toLowerCase().split(/\s/, 1);
  return { kind: "fence", language, text, line, depth };
}

class Outliner {
  readonly blocks: Block[] = [];
  private depth = 0;

  constructor(
    private readonly lines: readonly string[],
    private readonly firstLine: number,
  ) {}

  read(token: Token, before: Token | undefined): void {
    const [start = 0, end = 0] = token.map ?? [];
    const place = { line: this.firstLine + start, depth: this.depth };
    if (token.type === "list_item_open") {
      this.blocks.push({ kind: "item", text: "", ...place });
      this.depth += 1;
    } else if (token.type === "list_item_close") {
      this.depth -= 1;
    } else if (token.type === "fence") {
      this.blocks.push(fenceOf(token.markup, token.info, this.lines.slice(start + 1, end), place.line, place.depth));
    } else if (token.type === "tr_open" && before?.type !== "thead_open") {
      const text = withoutComments(this.lines[start] ?? "").trim();
      if (/[^|\s]/.test(text)) this.blocks.push({ kind: "row", text: text.replace(/^\||\|$/g, "").trim(), ...place });
    } else if (token.type === "html_block" && token.content.trimStart().startsWith("<!--")) {
      // The added end closes a comment that was left open.
      this.prose(withoutComments(`${token.content}<!---->`), start);
    } else if (token.type === "inline" && before?.type === "paragraph_open") {
      this.prose(withoutComments(token.content), start);
    } else if (token.type === "inline" && before?.type === "heading_open") {
      this.heading(withoutComments(token.content), start, Number(before.tag.slice(1)));
    }
  }

  /** An underline makes a heading of a whole paragraph, but its writer meant the last line. */
  private heading(content: string, start: number, level: number): void {
    const lines = content.split("\n");
    const text = visible(lines.pop() ?? "");
    this.prose(lines.join("\n"), start);
    const line = this.firstLine + start + lines.length;
    if (this.blocks.at(-1)?.line === line) this.prose(text, start + lines.length);
    else if (text) this.blocks.push({ kind: "heading", level, text, line, depth: 0 });
  }

  private prose(content: string, start: number): void {
    let wraps = false;
    for (const [offset, raw] of content.split("\n").entries()) {
      const text = visible(raw);
      if (!text) continue;
      const line = this.firstLine + start + offset;
      const last = this.blocks.at(-1);
      const heading = HTML_HEADING.exec(text);
      if (last?.kind === "item" && last.line === line) {
        this.blocks[this.blocks.length - 1] = itemOf(text, line, last.depth);
      } else if (heading) {
        this.blocks.push({ kind: "heading", level: Number(heading[1]), text: heading[2] ?? "", line, depth: 0 });
      } else {
        const flush = !/^\s/.test(this.lines[start + offset] ?? "");
        this.blocks.push({ kind: "text", text, line, depth: this.depth, wraps, flush });
      }
      wraps = !heading;
    }
  }
}

export function outline(body: Body, name: string, lang: Locale): Block[] {
  const lines = body.text.replace(COLOUR_CODE, "").replace(NO_BREAK_SPACE, " ").split("\n");
  if (lines.length > MOST_LINES)
    throw new InputError("too-large", { file: name, ...textFileMessages[lang].tooManyLines(MOST_LINES) });
  const outliner = new Outliner(lines, body.line);
  const tooDeep = (index: number): InputError =>
    new InputError("too-deep", {
      file: name,
      line: body.line + index,
      ...textFileMessages[lang].tooDeep(DEEPEST_NESTING),
    });
  let quotes = 0;
  let before: Token | undefined;
  for (const token of tokenize(lines, tooDeep)) {
    if (token.tag === "blockquote") quotes += token.nesting;
    if (quotes === 0) outliner.read(token, before);
    before = token;
  }
  return outliner.blocks;
}

/** The blocks that follow `blocks[index]`, for as long as they pass the test. */
export function following(blocks: readonly Block[], index: number, belongs: (block: Block) => boolean): Block[] {
  const taken: Block[] = [];
  for (let next = blocks[index + 1]; next && belongs(next); next = blocks[index + 1 + taken.length]) taken.push(next);
  return taken;
}

export function isProse(block: Block): boolean {
  return block.kind === "text" || block.kind === "item";
}
