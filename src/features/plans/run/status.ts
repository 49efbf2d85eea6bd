import { isDeepStrictEqual } from "node:util";
import { InputError, KnownError } from "../../../core/findings/errors.ts";
import type { Context } from "../../../engine/context.ts";
import type { LoadedPlan } from "../read/plan-files.ts";
import type { Task } from "../task.ts";
import { withStatus } from "../task-list.ts";
import { taskPlanMessages } from "../words/read.ts";
import { rewritePlan } from "../write/save-plan.ts";
import { type GateReport, statusAfter } from "./schedule.ts";

/** A result is not written onto a task that someone has given another how since it was read. */
export async function record(task: Task, report: GateReport, loaded: LoadedPlan, context: Context): Promise<void> {
  const change = statusAfter(report);
  if (!change || !loaded.taskList) return;
  const howOf = (one: Task | undefined): unknown =>
    one && [one.criteria, one.mechanism, one.scope, one.evidenceWords, one.brief];
  await rewritePlan(
    loaded,
    ({ plan, taskList, name }) => {
      if (!taskList || !isDeepStrictEqual(howOf(plan.tasks.find(({ id }) => id === task.id)), howOf(task)))
        throw new InputError("changed-meanwhile", { file: name, ...taskPlanMessages[context.lang].taskGone(task.id) });
      return { taskList: { ...taskList, text: withStatus(taskList, task.id, change, new Date(), context.lang) } };
    },
    context,
  );
}

/** A gate that came to no result stays open, though its own subagent or command marked it as done. */
export async function keepOpen(task: Task, loaded: LoadedPlan, context: Context): Promise<void> {
  if (!task.isOpen || !loaded.taskList || task.mechanism.kind === "inspect") return;
  try {
    await rewritePlan(
      loaded,
      ({ plan, taskList }) => {
        if (!taskList || plan.tasks.find(({ id }) => id === task.id)?.isOpen !== false) return {};
        const text = withStatus(taskList, task.id, { status: "in_progress" }, new Date(), context.lang);
        return { taskList: { ...taskList, text } };
      },
      context,
    );
  } catch (error) {
    // What ended the run is the error to show.
    if (!(error instanceof KnownError)) throw error;
  }
}
