import type { Body } from "../../../core/markdown/outline.ts";
import type { Splice } from "../../../core/markdown/splice.ts";
import type { StoredGrade } from "../grade.ts";

/** Where `specdojo.grade` stands in the file, or would. */
export interface GradePlace {
  line: number;
  count: number;
  indent: string;
  lacksParent: boolean;
}

const indentOf = (line: string): number => line.search(/[^ ]|$/);
const isEntry = (line: string): boolean => !/^\s*(?:#|$)/.test(line);

/** The index after the last line that belongs to the key at `start`. Blank lines and comments after that are not its. */
function endOfValue(lines: readonly string[], start: number): number {
  const indent = indentOf(lines[start] ?? "");
  let end = start + 1;
  for (let at = end; at < lines.length; at += 1) {
    const line = lines[at] ?? "";
    if (!isEntry(line)) continue;
    if (indentOf(line) <= indent && !/^\s*\}/.test(line)) break;
    end = at + 1;
  }
  return end;
}

/** Goes by indentation alone, so whoever writes there has to read the result back. */
export function gradePlace(yaml: Body): GradePlace {
  const lines = yaml.text === "" ? [] : yaml.text.split("\n");
  const parent = lines.findIndex((line) => /^["']?specdojo["']? *:(?:\s|$)/.test(line));
  if (parent < 0) return { line: yaml.line + lines.length, count: 0, indent: "  ", lacksParent: true };
  const end = endOfValue(lines, parent);
  const indent = " ".repeat(indentOf(lines.slice(parent + 1, end).find(isEntry) ?? "  "));
  const key = new RegExp(`^${indent}["']?grade["']? *:(?:\\s|$)`);
  const start = lines.findIndex((line, at) => at > parent && at < end && key.test(line));
  if (start < 0) return { line: yaml.line + end, count: 0, indent, lacksParent: false };
  return { line: yaml.line + start, count: endOfValue(lines, start) - start, indent, lacksParent: false };
}

function flow(values: object): string {
  const pairs = Object.entries(values).map(([key, value]) => `${key}: ${value}`);
  return `{ ${pairs.join(", ")} }`;
}

function scalar(value: unknown): string {
  const isPlain = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w.-]*$|^(?=.*[acdf])[\da-f]{64}$/i;
  return isPlain.test(String(value)) ? String(value) : JSON.stringify(value);
}

/** In the layout that specdojo writes and Prettier leaves alone. */
function gradeLines(grade: StoredGrade): string[] {
  const entries = Object.entries(grade).flatMap(([key, value]) => {
    if (key === "findings") return `${key}: ${flow(value)}`;
    if (typeof value !== "object") return `${key}: ${scalar(value)}`;
    return [`${key}:`, ...Object.entries<object>(value).map(([id, scores]) => `  ${id}: ${flow(scores)}`)];
  });
  return ["grade:", ...entries.map((line) => `  ${line}`)];
}

export function gradeSplice(yaml: Body | undefined, grade: StoredGrade): Splice {
  const { line, count, indent, lacksParent } = gradePlace(yaml ?? { text: "", line: 1 });
  const lines = [...(lacksParent ? ["specdojo:"] : []), ...gradeLines(grade).map((text) => indent + text)];
  return { line, count, lines: yaml ? lines : ["---", ...lines, "---"] };
}
