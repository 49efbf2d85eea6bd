import type { Node } from "jsonc-parser";
import { isObject, type JsonObject } from "../../core/contract/json.ts";
import { childOf, parseObject, treeOf } from "../../core/contract/json-text.ts";
import { InputError } from "../../core/findings/errors.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import { assertFewTasks } from "./read/limits.ts";
import { labelOf } from "./read/sections.ts";
import type { Source } from "./task.ts";
import { taskPlanMessages } from "./words/read.ts";
import { replacing, textOf, withChanged, withKey, withoutKey } from "./write/json-edit.ts";
import { applyEdits, lineAt, linesOf } from "./write/text-edit.ts";

export interface TaskEntry {
  id: string;
  subject: string;
  planTask: string | undefined;
  description: string;
  fields: JsonObject;
  node: Node;
  line: number;
  descriptionLine: number;
}

/** An id or a name, which a file may give as a number. */
export function wordOf(value: unknown): string | undefined {
  return typeof value === "number" || typeof value === "string" ? String(value).trim() || undefined : undefined;
}

export function entriesOf({ name, text }: Source, lang: Locale): TaskEntry[] {
  const words = taskPlanMessages[lang];
  const lines = linesOf(text);
  const refuse = (offset: number, advice: Advice): InputError =>
    new InputError("bad-plan", { file: name, line: lineAt(lines, offset), ...advice });
  const parsed = parseObject(text);
  if ("fault" in parsed) throw refuse(parsed.offset, words.notJson(parsed.fault));
  const { tasks } = parsed.value;
  if (Array.isArray(tasks)) assertFewTasks(tasks.length, name, lang);
  const list = childOf(treeOf(text), "tasks");
  if (!list || !Array.isArray(tasks)) throw refuse(list?.offset ?? 0, words.noTaskList);
  return (list.children ?? []).map((node, at): TaskEntry => {
    const fields: unknown = tasks[at];
    if (!isObject(fields)) throw refuse(node.offset, words.badEntry);
    const description = childOf(node, "description") ?? node;
    if (typeof (fields.description ?? "") !== "string") throw refuse(description.offset, words.badDescription);
    const subject = wordOf(fields.subject) ?? wordOf(fields.title) ?? wordOf(fields.name) ?? "";
    const planTask = wordOf(fields.planTask);
    return {
      id: wordOf(fields.id) ?? wordOf(fields.nativeId) ?? planTask ?? labelOf(subject)?.number ?? String(at + 1),
      subject,
      planTask,
      description: String(fields.description ?? ""),
      fields,
      node,
      line: lineAt(lines, node.offset),
      descriptionLine: lineAt(lines, description.offset),
    };
  });
}

/** The task list's text with the text of one entry changed, and the top `lastUpdated` set to `now`. */
export function withEntry(
  source: Source,
  id: string,
  change: (entry: string) => string,
  now: Date,
  lang: Locale,
): string {
  const node = entriesOf(source, lang).find((entry) => entry.id === id)?.node;
  if (!node) throw new InputError("unknown-task", { file: source.name, ...taskPlanMessages[lang].taskGone(id) });
  const edited = applyEdits(source.text, [replacing(node, change(textOf(source.text, node)))]);
  return withKey(edited, "lastUpdated", now.toISOString());
}

export interface StatusChange {
  status: "completed" | "in_progress";
  /** Why a `log-continue` gate failed. Without it, an earlier reason goes. */
  gateFailure?: string;
}

/** The text of a `.tasks.json` with one task's status set. No other byte changes, but for `lastUpdated`. */
export function withStatus(source: Source, id: string, change: StatusChange, now: Date, lang: Locale): string {
  const { status, gateFailure } = change;
  const edit = (entry: string): string => {
    const set = withKey(entry, "status", status);
    if (gateFailure !== undefined) return withKey(set, "gateFailure", gateFailure);
    return withChanged(withoutKey(set, "gateFailure"), "metadata", "object", (one) => withoutKey(one, "gateFailure"));
  };
  return withEntry(source, id, edit, now, lang);
}
