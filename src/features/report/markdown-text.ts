import { indent } from "../../commands/display/lines.ts";
import { type Finding, placeOf } from "../../core/findings/finding.ts";
import { codeSpan, fenced, oneLine, plainText } from "../../core/findings/text.ts";
import { codeSpans } from "../../core/markdown/inline.ts";

/** One line of somebody's text as Markdown: its code spans stay, and nothing else in it can act, link or mention. */
export function text(raw: string): string {
  const line = oneLine(raw, 2000);
  const escaped = (piece: string): string =>
    piece
      .replace(/[\\`*[\]~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replace(/(?<!\w)@(?=\w)/g, "@&#8203;");
  let [from, result] = [0, ""];
  for (const { start, end } of codeSpans(line)) {
    result += escaped(line.slice(from, start)) + line.slice(start, end);
    from = end;
  }
  return result + escaped(line.slice(from));
}

export const code = (raw: string): string => codeSpan(oneLine(raw, 2000));
export const list = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");
export const section = (title: string, ...parts: (string | false | null)[]): string =>
  parts.some(Boolean) ? [`### ${title}`, ...parts.filter(Boolean)].join("\n\n") : "";

/** What needs nobody's attention, a click away. `summary` is our own text. */
export const folded = (summary: string, ...parts: (string | false | null)[]): string =>
  parts.some(Boolean)
    ? [`<details><summary>${summary}</summary>`, ...parts.filter(Boolean), "</details>"].join("\n\n")
    : "";

export function table(header: readonly string[], rows: readonly string[][]): string {
  const row = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length > 0 ? [row(header), row(header.map(() => "---")), ...rows.map(row)].join("\n") : "";
}

export function findingItem(finding: Finding): string {
  const headline = [finding.file && code(placeOf(finding)), text(finding.message)].filter(Boolean).join(": ");
  return finding.detail
    ? `${headline}\n\n${indent(fenced(plainText(finding.detail), finding.severity === "review" ? "diff" : "text"))}`
    : headline;
}
