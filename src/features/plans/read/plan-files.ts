import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { fold } from "../../../core/markdown/inline.ts";
import type { Context } from "../../../engine/context.ts";
import { decodeText, readBytes } from "../../../system/text-file.ts";
import type { Source, Task, TaskPlan } from "../task.ts";
import { taskPlanMessages } from "../words/read.ts";
import { isTaskList } from "./recognise.ts";

export interface PlanFile extends Source {
  /** Absolute. */
  path: string;
  bytes: Buffer;
}

export interface LoadedPlan {
  /** The file as the user named it. */
  name: string;
  plan: Pick<TaskPlan, "tasks" | "unplaced">;
  markdown?: PlanFile;
  taskList?: PlanFile;
}

export type Whereabouts = Pick<Context, "cwd" | "lang">;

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

export function readPlanFile(name: string, path: string, lang: Locale): PlanFile {
  const bytes = readBytes(path, name, lang);
  return { name, path, bytes, text: decodeText(bytes, name, lang) };
}

export function partnerOf(
  name: string,
  isList: boolean,
  read: (name: string) => PlanFile | undefined,
): PlanFile | undefined {
  return partnersOf(name, isList).map(read).find(Boolean);
}

/** The name of a plan's other file where the named one is absent, since either stands for both. */
export function presentName(name: string, cwd: string): string {
  return firstPresent([name, ...partnersOf(name, LIST_ENDING.test(name))], cwd) ?? name;
}

/** Reads a plan from either of its files, and the other one if it lies beside it. */
export function planFilesOf(
  given: PlanFile,
  read: (name: string) => PlanFile | undefined,
): Pick<LoadedPlan, "markdown" | "taskList"> {
  const isList = /\.json$/i.test(given.name) || isTaskList(given.text);
  const other = partnerOf(basename(given.path), isList, read);
  return isList ? { taskList: given, markdown: other } : { markdown: given, taskList: other };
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
