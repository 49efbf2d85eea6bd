import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { fold } from "../../../core/markdown/inline.ts";
import type { Context } from "../../../engine/context.ts";
import { decodeText, readBytes } from "../../../system/text-file.ts";
import type { Source, Task, TaskPlan } from "../task.ts";
import { taskPlanMessages } from "../words/read.ts";
import { readPlan } from "./read-plan.ts";
import { isTaskList } from "./recognise.ts";

export interface PlanFile extends Source {
  /** Absolute. */
  path: string;
  bytes: Buffer;
}

export interface LoadedPlan {
  /** The file as the user named it. */
  name: string;
  plan: TaskPlan;
  markdown?: PlanFile;
  taskList?: PlanFile;
}

type Whereabouts = Pick<Context, "cwd" | "lang">;

const LIST_ENDING = /\.tasks\.json$/i;
const MARKDOWN_ENDING = /\.(?:md|markdown)$/i;

/** The names that the plan's other file may have, the usual one first. */
function partnersOf(name: string, isList: boolean): string[] {
  if (!isList) return [`${name}.tasks.json`, `${name.replace(MARKDOWN_ENDING, "")}.tasks.json`];
  const stem = name.replace(LIST_ENDING, "");
  return stem === name ? [] : [MARKDOWN_ENDING.test(stem) ? stem : `${stem}.md`];
}

function firstPresent(names: readonly string[], cwd: string): string | undefined {
  return names.find((name) => existsSync(resolve(cwd, name)));
}

function readPlanFile(name: string, { cwd, lang }: Whereabouts): PlanFile {
  const path = resolve(cwd, name);
  const bytes = readBytes(path, name, lang);
  return { name, path, bytes, text: decodeText(bytes, name, lang) };
}

/** A Markdown file with a task list beside it is a plan, whatever it holds. */
export function hasTaskList(name: string, cwd: string): boolean {
  return firstPresent(partnersOf(name, false), cwd) !== undefined;
}

/** Reads a plan from either of its files, and the other one if it lies beside it. */
export function loadTaskPlan(name: string, where: Whereabouts): LoadedPlan {
  const present = firstPresent([name, ...partnersOf(name, LIST_ENDING.test(name))], where.cwd) ?? name;
  const given = readPlanFile(present, where);
  const isList = /\.json$/i.test(present) || isTaskList(given.text);
  const partner = firstPresent(partnersOf(present, isList), where.cwd);
  const other = partner === undefined ? undefined : readPlanFile(partner, where);
  const files = isList ? { taskList: given, markdown: other } : { markdown: given, taskList: other };
  return { name, plan: readPlan(files, where.lang), ...files };
}

export function taskWithId({ name, plan }: LoadedPlan, id: string, lang: Locale): Task {
  const task =
    plan.tasks.find((one) => one.id === id) ?? plan.tasks.find((one) => fold(one.id) === fold(id).replace(/^#/, ""));
  if (task) return task;
  const ids = oneLine(
    firstOf(
      plan.tasks.map((one) => one.id),
      30,
    ),
    500,
  );
  throw new InputError("unknown-task", { file: name, ...taskPlanMessages[lang].unknownTask(oneLine(id, 60), ids) });
}
