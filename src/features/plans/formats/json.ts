// What the formats that are JSON share.
import { findNodeAtLocation, type Node } from "jsonc-parser";
import { isObject, type JsonObject, listOf, textOf } from "../../../core/contract/json.ts";
import { parseObject, treeOf } from "../../../core/contract/json-text.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { assertFewTasks } from "../read/limits.ts";
import type { Place, Source } from "../task.ts";
import { wordOf } from "../task-list.ts";
import { taskPlanMessages } from "../words/read.ts";
import { replacing, textOf as spellingOf } from "../write/json-edit.ts";
import { applyEdits, type Line, lineAt, linesOf } from "../write/text-edit.ts";
import { PRIORITIES, type Priority } from "./format.ts";

export const IS_JSON = /^\s*\{/;

export interface Entry {
  fields: JsonObject;
  /** The keys and places that lead to it from the top of its file. */
  path: (string | number)[];
  place: Place;
}

export class JsonFile {
  readonly top: JsonObject;
  private readonly tree: Node;
  private readonly lines: Line[];

  constructor(
    private readonly source: Source,
    private readonly lang: Locale,
  ) {
    this.lines = linesOf(source.text);
    const parsed = parseObject(source.text);
    if ("fault" in parsed) throw this.fault(parsed.offset, taskPlanMessages[lang].notJson(parsed.fault));
    [this.top, this.tree] = [parsed.value, treeOf(source.text)];
  }

  /** The objects of the list at `path`, whose values are `list`. */
  entries(list: unknown, path: Entry["path"]): Entry[] {
    assertFewTasks(listOf(list).length, this.source.name, this.lang);
    const nodes = findNodeAtLocation(this.tree, path)?.children ?? [];
    return listOf(list).map((fields, at) => {
      const offset = nodes[at]?.offset ?? 0;
      if (!isObject(fields)) throw this.fault(offset, taskPlanMessages[this.lang].badEntry);
      return { fields, path: [...path, at], place: { file: this.source.name, line: lineAt(this.lines, offset) } };
    });
  }

  /** The text with the text of each entry changed. None of them may hold another. */
  withEntries(entries: readonly Entry[], change: (object: string) => string): string {
    const { text } = this.source;
    const nodes = entries.flatMap(({ path }) => findNodeAtLocation(this.tree, path) ?? []);
    return applyEdits(
      text,
      nodes.map((node) => replacing(node, change(spellingOf(text, node)))),
    );
  }

  private fault(offset: number, advice: { message: string }): InputError {
    return new InputError("bad-plan", { file: this.source.name, line: lineAt(this.lines, offset), ...advice });
  }
}

export const wordsOf = (value: unknown): string[] => [value].flat().flatMap((one) => wordOf(one) ?? []);
/** Some writers give a list where the format has one text. */
export const proseIn = (value: unknown): string => [value].flat().map(textOf).filter(Boolean).join("\n").trim();

/** A word such as `high`, or a level such as `P1`, where 0 is the most urgent. */
export function priorityIn(value: unknown): Priority | undefined {
  const word = fold(wordOf(value) ?? "");
  const level = /^p?([0-4])$/.exec(word)?.[1];
  const named =
    { urgent: "critical", 緊急: "critical", 高: "high", normal: "medium", 中: "medium", 低: "low" }[word] ?? word;
  return level === undefined ? PRIORITIES.find((one) => one === named) : (PRIORITIES[Number(level)] ?? "low");
}
