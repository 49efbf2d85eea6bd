import { InputError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Task } from "./task.ts";
import { taskPlanMessages } from "./words/read.ts";

function cycleAmong(waiting: readonly Task[], lang: Locale): InputError {
  const byId = new Map(waiting.map((task) => [task.id, task]));
  const path: Task[] = [];
  let task = waiting[0];
  while (task && !path.includes(task)) {
    path.push(task);
    task = task.blockedBy.map((id) => byId.get(id)).find(Boolean);
  }
  const ids = [...path.slice(task && path.indexOf(task)), task].map((one) => one?.id).join(" → ");
  return new InputError("dependency-cycle", { ...task?.place, ...taskPlanMessages[lang].cycle(oneLine(ids, 300)) });
}

/** Every task after those that block it, and otherwise in the file's order. */
export function inDependencyOrder(tasks: readonly Task[], lang: Locale): Task[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const waiting = new Map(tasks.map((task) => [task, new Set(task.blockedBy.filter((id) => ids.has(id)))]));
  const ordered: Task[] = [];
  while (waiting.size > 0) {
    const next = tasks.find((task) => waiting.get(task)?.size === 0);
    if (!next) throw cycleAmong([...waiting.keys()], lang);
    waiting.delete(next);
    for (const blockers of waiting.values()) blockers.delete(next.id);
    ordered.push(next);
  }
  return ordered;
}

/** The tasks that this one waits for, directly or through others, in the file's order. */
export function blockersOf(task: Task, tasks: readonly Task[]): Task[] {
  const byId = new Map(tasks.map((one) => [one.id, one]));
  const ids = new Set(task.blockedBy);
  for (const id of ids) for (const next of byId.get(id)?.blockedBy ?? []) ids.add(next);
  return tasks.filter(({ id }) => ids.has(id));
}
