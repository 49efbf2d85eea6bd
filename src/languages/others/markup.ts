import { scanTypeScript } from "../javascript/source.ts";
import { STYLE } from "../source/syntaxes.ts";
import { past, type SourceSpan, scanTokens } from "../source/tokens.ts";

/** Adds a tag's attribute values to `spans`, and returns where the tag ends. */
function readTag(text: string, from: number, spans: SourceSpan[]): number {
  const marks = /["'<>]/g;
  marks.lastIndex = from;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === "<") return mark.index;
    if (mark[0] === ">") return marks.lastIndex;
    if (!/=\s*$/.test(text.slice(Math.max(0, mark.index - 4), mark.index))) continue;
    marks.lastIndex = past(text, marks.lastIndex, mark[0]);
    spans.push({ kind: "string", start: mark.index, end: marks.lastIndex });
  }
  return text.length;
}

/** HTML and its kin. Quotes count only inside tags; scripts and styles are read in their own languages. */
export async function scanMarkup(text: string): Promise<SourceSpan[]> {
  const openers = /<!--|<([a-z][\w:.-]*)/gi;
  const spans: SourceSpan[] = [];
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const tag = match[1]?.toLowerCase();
    if (tag === undefined) {
      openers.lastIndex = past(text, openers.lastIndex, "-->");
      spans.push({ kind: "comment", start: match.index, end: openers.lastIndex });
      continue;
    }
    const from = readTag(text, openers.lastIndex, spans);
    openers.lastIndex = from;
    if ((tag !== "script" && tag !== "style") || text[from - 2] === "/") continue;
    const closer = new RegExp(`</${tag}`, "gi");
    closer.lastIndex = from;
    const body = text.slice(from, closer.exec(text)?.index);
    for (const { kind, start, end } of tag === "script" ? await scanTypeScript(body) : scanTokens(STYLE, body)) {
      spans.push({ kind, start: from + start, end: from + end });
    }
    openers.lastIndex = from + body.length;
  }
  return spans;
}
