import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { wholeBody } from "../../../core/markdown/front-matter.ts";
import { type Block, outline } from "../../../core/markdown/outline.ts";
import { nameOf } from "../../../core/markdown/sections.ts";
import type { SectionName } from "../terms.ts";
import { loopCheckMessages } from "../words/check.ts";

/** From one line up to, and not including, another. Both count from 1. */
export interface Range {
  line: number;
  end: number;
}

export interface SpecSection extends Range {
  name: SectionName;
  /** The heading as written. */
  text: string;
}

export interface Layout {
  lines: string[];
  blocks: Block[];
  title: { name: string; line: number } | undefined;
  sections: SpecSection[];
}

const PREFIXES: readonly (readonly [SectionName, RegExp])[] = [
  ["goal", /^end ?goal/],
  ["termination", /^termination/],
  ["gates", /^verification/],
  ["feedback", /^feedback/],
  ["state", /^state(?![a-z])/],
  ["context", /^context/],
  ["errors", /^error/],
  ["cost", /^cost/],
  ["adversary", /^(?:optional\W{1,3})?adversarial/],
  ["human", /^human gate/],
  ["howToRun", /^how to run(?: it)?$|^実行プリミティブ/],
];
const MOST_LINES = 5000;
const TITLE = /^[^\p{L}\p{N}]{0,8}loop[ -]?spec[*_]{0,3} ?(?:$|[:(—–]|- )(.*)/iu;
const WRAPPER = /^(`{3,}|~{3,})\s*(?:(?:markdown|md)\s*)?$/i;

/** A spec that is copied from a chat comes with the code block that it was shown in. */
function unwrapped(lines: string[]): string[] {
  const first = lines.findIndex((line) => line.trim() !== "");
  const last = lines.findLastIndex((line) => line.trim() !== "");
  const fence = WRAPPER.exec(lines[first] ?? "")?.[1];
  if (!fence || lines[last]?.trim() !== fence) return lines;
  return lines.map((line, at) => (at === first || at === last ? "" : line));
}

/** Where the title and the known sections are. A section runs to the next known heading, or one of its own level. */
export function layoutOf(text: string, file: string, lang: Locale): Layout {
  const lines = unwrapped(wholeBody(text).text.split("\n"));
  if (lines.length > MOST_LINES)
    throw new InputError("too-large", { file, ...loopCheckMessages[lang].tooManyLines(MOST_LINES) });
  const blocks = outline({ text: lines.join("\n"), line: 1 }, file, lang);
  const sections: SpecSection[] = [];
  let title: Layout["title"];
  let open: { section: SpecSection; level: number } | undefined;
  for (const block of blocks) {
    if (block.kind !== "heading") continue;
    const named = title ? null : TITLE.exec(block.text.normalize("NFKC"));
    if (named) title = { name: named[1]?.trim() ?? "", line: block.line };
    const heading = nameOf(block.text);
    const name = named ? undefined : PREFIXES.find(([, prefix]) => prefix.test(heading))?.[0];
    const isPartOfGoal = open?.section.name === "goal" && open.level > 1 && block.level > open.level;
    if (isPartOfGoal) continue;
    if (open && (name || block.level <= open.level)) {
      open.section.end = block.line;
      open = undefined;
    }
    if (!name) continue;
    open = { section: { name, text: block.text, line: block.line, end: lines.length + 1 }, level: block.level };
    sections.push(open.section);
  }
  return { lines, blocks, title, sections };
}

export function sectionNamed({ sections }: Layout, name: SectionName): SpecSection | undefined {
  return sections.find((section) => section.name === name);
}

export function holds({ line, end }: Range, at: number): boolean {
  return at >= line && at < end;
}

/** A code block's lines as the file has them. The outline's copy has its odd spaces evened out. */
export function fenceContent({ lines }: Layout, fence: Block): string[] {
  const indent = /^ */.exec(lines[fence.line - 1] ?? "")?.[0].length ?? 0;
  const margin = new RegExp(`^ {0,${indent}}`);
  const content = fence.text === "" ? [] : lines.slice(fence.line, fence.line + fence.text.split("\n").length);
  return content.map((line) => line.replace(margin, ""));
}
