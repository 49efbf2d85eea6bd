import type { Block } from "./outline.ts";

const CHECKBOX = /^[[［]([ \u3000xXｘ✓]?)[\]］](?![([:])\s*/;

/** `text` is what follows the marker. */
export function itemOf(text: string, line: number, depth: number): Block {
  const box = CHECKBOX.exec(text);
  if (!box) return { kind: "item", text, line, depth };
  return { kind: "item", text: text.slice(box[0].length), line, depth, checked: Boolean(box[1]?.trim()) };
}

/** `info` follows the opening `marks` on their line, and `below` are the lines up to the fence's end. */
export function fenceOf(marks: string, info: string, below: readonly string[], line: number, depth: number): Block {
  const text = below.filter((code) => !code.trimStart().startsWith(marks)).join("\n");
  const [language = ""] = info.trim().toLowerCase().split(/\s/, 1);
  return { kind: "fence", language, text, line, depth };
}
