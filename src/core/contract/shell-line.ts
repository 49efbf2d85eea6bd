import { shellWord } from "../findings/text.ts";

const QUOTED = /'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\[\s\S]|`[^`]*`|\$\{[^{}]*\}|[<>]&|&>|(?<!\S)#.*/g;
const BRACKET =
  /[()]|(?<=^|[;&|\n(]\s{0,40}|\b(?:then|do|else)\s{1,40})(?:[{}]|(?:if|for|while|until|fi|done)(?![^\s;&|)]))/g;
const CLOSING = /^(?:[)}]|fi|done)$/;

/** The line with all that is quoted or inside brackets blanked out. Offsets stay. */
function topLevel(line: string): string {
  const plain = line.replace(QUOTED, (quoted) => (/^(?:#|\\\n)/.test(quoted) ? " " : "_").repeat(quoted.length));
  let masked = "";
  let depth = 0;
  for (const { 0: bracket, index } of plain.matchAll(BRACKET)) {
    if (depth === 0) masked += plain.slice(masked.length, index);
    depth = Math.max(0, depth + (CLOSING.test(bracket) ? -1 : 1));
    if (depth === 0) masked = masked.padEnd(index + bracket.length, "_");
  }
  return depth === 0 ? masked + plain.slice(masked.length) : masked.padEnd(line.length, "_");
}

/** The parts between these operators, each with the operator that follows it. */
export function partsOf(line: string, operators: RegExp): { text: string; next: string }[] {
  const masked = topLevel(line);
  const parts: { text: string; next: string }[] = [];
  let from = 0;
  for (const { 0: next, index } of [...masked.matchAll(operators), { 0: "", index: line.length }]) {
    if (masked.slice(from, index).trim()) parts.push({ text: line.slice(from, index).trim(), next });
    from = index + next.length;
  }
  return parts;
}

/** A path as one word, which no program takes for an option. */
export function pathWord(path: string): string {
  return shellWord(path.startsWith("-") ? `./${path}` : path);
}
