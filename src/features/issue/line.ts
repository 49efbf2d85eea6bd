// An answer as one line of Markdown, which can open no block and hide nothing after it.
import { codeSpan, plainText } from "../../core/findings/text.ts";
import { maskCode, matchesOf, unwrapLines } from "../../core/markdown/inline.ts";

const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))/;
const ITEM_OR_HEADING = /^(?:[-*+] +(?:\[[ xX]\] +)?|#{2,6} +|・)(?=\S)/;

/** Fenced code becomes a code span for each line, and the items of a list are parted by semicolons. */
function joined(answer: string): string {
  const parts: string[] = [];
  let fence: { marks: string; from: number } | undefined;
  let followsHeading = false;
  const lines = plainText(answer)
    .trim()
    .split(/[\n\u2028\u2029]/);
  for (const [at, line] of lines.entries()) {
    const text = line.trim();
    const marks = FENCE.exec(text)?.[0];
    if (text === "") continue;
    if (fence && marks === text && text.startsWith(fence.marks)) fence = undefined;
    else if (fence) parts.push(`${parts.length > fence.from ? "⏎ " : ""}${codeSpan(line.replace(/\\$/, "\\ "))}`);
    else if (marks && at < lines.length - 1 && !/\s/.test(text.slice(marks.length).trim()))
      fence = { marks, from: parts.length };
    else {
      const mark = ITEM_OR_HEADING.exec(text)?.[0] ?? "";
      const last = parts.at(-1);
      if ((mark || followsHeading) && last && !/[.,:;。、：]$/.test(last)) parts[parts.length - 1] = `${last};`;
      parts.push(text.slice(mark.length));
      followsHeading = mark.startsWith("#");
    }
  }
  return unwrapLines(parts);
}

/** For text that follows something else on its line. */
export function inline(answer: string): string {
  const text = joined(answer);
  const comments = new Set(matchesOf(maskCode(text), /<!--/g).map(({ index }) => index));
  return text.replace(/<!--/g, (opening, at: number) => (comments.has(at) ? "<\\!--" : opening));
}

/** For text that starts its line. No backslash escapes a full-width mark, so that one becomes an entity. */
export function paragraph(answer: string): string {
  return inline(answer)
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2")
    .replace(/^(?:[#<>[+_~=|-]|\*(?![*]?[^\s*])|`(?=``+[^`]*$))/, "\\$&")
    .replace(/^＃/, "&#xFF03;");
}
