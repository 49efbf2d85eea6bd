// jsonc-parser's own edits either reformat the neighbouring lines or ignore the layout. These copy it.
import { isDeepStrictEqual } from "node:util";
import type { Node } from "jsonc-parser";
import { childOf, propertiesNamed, treeOf } from "../../../core/contract/json-text.ts";
import { applyEdits, type TextEdit, type TextRevision } from "./text-edit.ts";

export type JsonValue = string | boolean | readonly JsonValue[];

function endOf({ offset, length }: Node): number {
  return offset + length;
}

export function textOf(text: string, node: Node): string {
  return text.slice(node.offset, endOf(node));
}

export function replacing(node: Node, text: string): TextEdit {
  return { start: node.offset, end: endOf(node), text };
}

/** Three backticks are escaped, since other readers end a metadata fence at the first that they meet. */
function printed(value: JsonValue): string {
  if (typeof value === "object") return `[${value.map(printed).join(", ")}]`;
  return JSON.stringify(value).replace(/`{3,}/g, (ticks) => "\\u0060".repeat(ticks.length));
}

/** Adds a last member, set off as the one before it is. */
function appending(text: string, parent: Node, member: string): TextEdit {
  const last = parent.children?.at(-1);
  if (!last) return { start: parent.offset + 1, end: parent.offset + 1, text: member };
  const before = text.slice(0, last.offset);
  const gap = before.slice(before.trimEnd().length);
  const lineEnd = gap.search(/\r?\n[ \t]*$/);
  const isTight = gap === "" && parent.children?.length !== 1;
  const lead = lineEnd >= 0 ? gap.slice(lineEnd) : isTight ? "" : " ";
  return { start: endOf(last), end: endOf(last), text: `,${lead}${member}` };
}

/** An object's text with one key set. A value that is already right keeps its spelling. */
export function withKey(object: string, key: string, value: JsonValue): string {
  const tree = treeOf(object);
  const present = propertiesNamed(tree, key).flatMap((property) => property.children?.[1] ?? []);
  if (present.length === 0) return applyEdits(object, [appending(object, tree, `${printed(key)}: ${printed(value)}`)]);
  const outdated = present.filter((node) => !isDeepStrictEqual(JSON.parse(textOf(object, node)), value));
  return applyEdits(
    object,
    outdated.map((node) => replacing(node, printed(value))),
  );
}

export function withoutKey(object: string, key: string): string {
  const tree = treeOf(object);
  const members = tree.children ?? [];
  const doomed = new Set(propertiesNamed(tree, key));
  const lastKept = members.findLastIndex((member) => !doomed.has(member));
  const edits = members.flatMap((member, at): TextEdit[] => {
    if (!doomed.has(member)) return [];
    const [before, after] = [members[at - 1], members[at + 1]];
    // A member takes the comma after it along; those at the end take the one before.
    if (at < lastKept && after) return [{ start: member.offset, end: after.offset, text: "" }];
    return [{ start: before ? endOf(before) : member.offset, end: endOf(member), text: "" }];
  });
  return applyEdits(object, edits);
}

/** An object's text with an item added to the list under `key`. */
export function withItem(object: string, key: string, item: string): string {
  const list = childOf(treeOf(object), key);
  if (list?.type !== "array")
    return withKey(object, key, list?.type === "string" && list.value !== item ? [list.value, item] : [item]);
  if (list.children?.some(({ value }) => value === item)) return object;
  return applyEdits(object, [appending(object, list, printed(item))]);
}

export function hasKey(object: string, key: string): boolean {
  return childOf(treeOf(object), key) !== undefined;
}

/** An object's text with the text of one value changed, if that value is of the given type. */
export function withChanged(object: string, key: string, type: Node["type"], change: (text: string) => string): string {
  const node = childOf(treeOf(object), key);
  return node?.type === type ? applyEdits(object, [replacing(node, change(textOf(object, node)))]) : object;
}

/** Where each character of a string's value, and then its end, stands between the quotes of its JSON literal. */
function offsetsIn(spelling: string): number[] {
  const offsets: number[] = [];
  for (let at = 0; at <= spelling.length; at += spelling[at] !== "\\" ? 1 : spelling[at + 1] === "u" ? 6 : 2)
    offsets.push(at);
  return offsets;
}

function editSpelling(spelling: string, { start, end, text }: TextEdit): string {
  const offsets = offsetsIn(spelling);
  return spelling.slice(0, offsets[start]) + JSON.stringify(text).slice(1, -1) + spelling.slice(offsets[end]);
}

/** Applies revisions of a string's value to its JSON literal, so that the escapes outside their edits stay as they are. */
export function reviseLiteral(literal: string, revisions: readonly TextRevision[]): string {
  const spelling = literal.slice(1, -1);
  const offsets = offsetsIn(spelling);
  const edits = revisions.map((revision): TextEdit => {
    const [start = spelling.length, end = spelling.length] = [offsets[revision.start], offsets[revision.end]];
    return { start, end, text: revision.edits.reduce(editSpelling, spelling.slice(start, end)) };
  });
  return `"${applyEdits(spelling, edits)}"`;
}
