// Most issues are headings, paragraphs, lists, fences and dividing lines, over which markdown-it is slow. This reads
// those alone, as CommonMark does, and gives up at the first line that might be anything else.
import { fenceOf, itemOf } from "./blocks.ts";
import type { Block } from "./outline.ts";
import { DEEPEST_NESTING, withPlainMarks } from "./tokenize.ts";

/** Anywhere in a line: a comment, a link's definition, or a character that markdown-it replaces. */
const UNUSUAL = ["<!--", "]:", "\0", "\r"];
const HEADING = /^#{1,6} (?=\s*[^\s<])(?!.*#\s*$)/s;
const RULE = /^-{3,}$/;
const OPENING_FENCE = /^```[^`]*$/;
const CLOSING_FENCE = /^ {0,3}`{3,}[ \t]*$/;
/** Indent and list marker, before text whose start can open no block. */
const LEAD = /^( *)(?:[-*+] {1,4}|(\d{1,9})[.)] {1,4})?(?=[^\s#<>|:=~_*+-]|\*{1,3}[^\s*])(?!```|\d+[.)](?:\s|$))/;
const CODE_INDENT = 4;

/** What `fullOutline` gives, or undefined. */
export function plainOutline(lines: readonly string[], firstLine: number): Block[] | undefined {
  const blocks: Block[] = [];
  /** For the document and each open list item, the column at which its content starts. */
  const columns = [0];
  const whole = lines.join("\n");
  const mayBeUnusual = UNUSUAL.some((mark) => whole.includes(mark));
  let inParagraph = false;
  for (let at = 0; at < lines.length; at += 1) {
    const written = lines[at] ?? "";
    if (written === "") {
      inParagraph = false;
      continue;
    }
    if (mayBeUnusual && UNUSUAL.some((mark) => written.includes(mark))) return undefined;
    const source = withPlainMarks(written);
    const line = firstLine + at;
    const lead = LEAD.exec(source);
    if (lead) {
      const indent = lead[1]?.length ?? 0;
      const column = lead[0].length;
      const text = source.slice(column).trimEnd();
      const open = columns.length - 1;
      let depth = open;
      while (indent < (columns[depth] ?? 0)) depth -= 1;
      if (indent - (columns[depth] ?? 0) >= CODE_INDENT || depth >= DEEPEST_NESTING) return undefined;
      const isItem = column > indent;
      // Only a list that starts at 1 can break into a paragraph.
      if (isItem && inParagraph && depth === open && (lead[2] ?? "1") !== "1") return undefined;
      if (isItem || !inParagraph) while (columns.length > depth + 1) columns.pop();
      if (isItem) {
        blocks.push(itemOf(text, line, depth));
        columns.push(column);
      } else
        blocks.push({
          kind: "text",
          text,
          line,
          depth: inParagraph ? open : depth,
          wraps: inParagraph,
          flush: indent === 0,
        });
      inParagraph = true;
      continue;
    }
    inParagraph = false;
    if (HEADING.test(source)) {
      const level = source.indexOf(" ");
      blocks.push({ kind: "heading", level, text: source.slice(level).trim(), line, depth: 0 });
    } else if (OPENING_FENCE.test(source)) {
      const start = at + 1;
      for (at = start; !CLOSING_FENCE.test(withPlainMarks(lines[at] ?? "")); at += 1)
        if (at >= lines.length || lines[at]?.includes("\r")) return undefined;
      blocks.push(fenceOf("```", source.slice(3), lines.slice(start, at), line, 0));
    } else if (/^ *$/.test(source)) continue;
    // Below text, dashes would be an underline.
    else if (!RULE.test(source) || lines[at - 1] !== "") return undefined;
    while (columns.length > 1) columns.pop();
  }
  return blocks;
}
