// Adds values to a JSON file by inserting text, so that every byte of the user's stays, comments too.
import { getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { isObject } from "../../../core/contract/json.ts";
import { childOf } from "../../../core/contract/json-text.ts";

export interface Addition {
  path: readonly string[];
  /** A list's items are added to the list that is there. */
  value: unknown;
  /** Whether the value at the path, or for a list one of its items, does what ours would. */
  isMetBy(present: unknown): boolean;
}

/** The file's new text and what it gains, or why there is none. */
export type Outcome = { text: string; gained: string } | "unchanged" | "kept" | "invalid" | "layout";

export const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

function inOneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inOneLine).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, one]) => `"${key}": ${inOneLine(one)}`);
  return `{ ${members.join(", ")} }`;
}

/** A tab is one level. */
function memberLines([key, ...below]: readonly string[], value: unknown): string[] {
  const within = (open: string, lines: string[], close: string): string[] => [
    `"${key}": ${open}`,
    ...lines.map((line) => `\t${line}`),
    close,
  ];
  if (below.length > 0) return within("{", memberLines(below, value), "}");
  return Array.isArray(value) ? within("[", value.map(inOneLine), "]") : [`"${key}": ${inOneLine(value)}`];
}

/** A member goes first. An item goes last, since Codex knows the hooks that the user trusts by their places in the list. */
function inserted(text: string, parent: Node, depth: number, lines: string[]): string {
  const [lineEnd, level] = [lineEndOf(text), /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "];
  const added = lines.map((line) => lineEnd + level.repeat(depth + 1) + line.replaceAll("\t", level)).join("");
  const last = parent.children?.at(-1);
  if (last && parent.type === "array") {
    const end = last.offset + last.length;
    return `${text.slice(0, end)},${added}${text.slice(end)}`;
  }
  const at = parent.offset + 1;
  const tail = last ? "," : parent.length === 2 ? lineEnd + level.repeat(depth) : "";
  return text.slice(0, at) + added + tail + text.slice(at);
}

function treeOf(text: string, allowsComments: boolean): Node | undefined {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { disallowComments: !allowsComments });
    return errors.length === 0 ? tree : undefined;
  } catch {
    // Nested deeper than the parser can recurse.
    return undefined;
  }
}

function withOne(
  text: string,
  { path, value, isMetBy }: Addition,
  allowsComments: boolean,
): { text: string } | Exclude<Outcome, object> {
  let node = treeOf(text, allowsComments);
  for (const [depth, key] of path.entries()) {
    if (node?.type !== "object") return "invalid";
    const child = childOf(node, key);
    if (!child) return { text: inserted(text, node, depth, memberLines(path.slice(depth), value)) };
    node = child;
  }
  if (!node) return "invalid";
  if (!Array.isArray(value)) return isMetBy(getNodeValue(node)) ? "unchanged" : "kept";
  if (node.type !== "array") return "invalid";
  if (node.children?.some((item) => isMetBy(getNodeValue(item)))) return "unchanged";
  return { text: inserted(text, node, path.length, value.map(inOneLine)) };
}

/** A file with these alone. */
export function freshJson(additions: readonly Addition[]): string {
  return additions.reduceRight((text, addition) => {
    const outcome = withOne(text, addition, false);
    return typeof outcome === "string" ? text : outcome.text;
  }, "{}\n");
}

export function addToJson(before: string, additions: readonly Addition[], allowsComments: boolean): Outcome {
  if (before.trim() === "") return { text: freshJson(additions) + before, gained: freshJson(additions) };
  const made: Addition[] = [];
  let [text, isKept] = [before, false];
  for (const addition of additions.toReversed()) {
    const outcome = withOne(text, addition, allowsComments);
    if (outcome === "invalid") return outcome;
    isKept ||= outcome === "kept";
    if (typeof outcome === "string") continue;
    text = outcome.text;
    made.unshift(addition);
  }
  if (made.length > 0) return { text, gained: freshJson(made) };
  return isKept ? "kept" : "unchanged";
}
