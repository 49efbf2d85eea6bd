// A plan in a backlog: each of its units is an issue, and so is each task that is done.
import { InputError } from "../../core/findings/errors.ts";
import type { Context } from "../../engine/context.ts";
import { isPlain, type Plan } from "../plans/index.ts";
import { issueIn, type NamedWork, type OpenedIssue, openUnitsOf } from "../qualify/index.ts";
import { backlogMessages } from "./words.ts";

export interface Opened {
  ref: string;
  opened: OpenedIssue;
}

function issuesOf(plan: Plan, root: string | undefined, { cwd, lang }: Context): Opened[] {
  const units = openUnitsOf(plan);
  // A user gate, a request or a subagent is checked only in a run of the whole plan.
  if (plan.faults?.length || !units.every(({ task }) => isPlain(task)))
    throw new InputError("not-an-issue", backlogMessages[lang].notAnIssue);
  const done = plan.tasks.filter(({ isDone }) => isDone).map(({ id }) => id);
  return [...new Set([...done, ...units.map(({ task }) => task.id)])].flatMap((id) => {
    const opened = issueIn(plan, id, root ?? cwd);
    return opened ? { ref: `${plan.main.name}#${id}`, opened } : [];
  });
}

/** Any file of a spec's folder stands for the folder, so `seen` holds the plans that have been given already. */
export function expanded(
  ref: string,
  work: NamedWork,
  seen: Set<string>,
  root: string | undefined,
  context: Context,
): Opened[] {
  const issues = "plan" in work ? issuesOf(work.plan, root, context) : [{ ref, ...work }];
  return issues.filter(({ opened: { planned } }) => {
    const key = planned && `${planned.plan.main.path}#${planned.id}`;
    return key === undefined || (!seen.has(key) && seen.add(key));
  });
}
