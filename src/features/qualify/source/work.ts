// From what the user named to an issue, or to a plan of several tasks.
import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import type { Context } from "../../../engine/context.ts";
import { type Plan, planIn, planInFolder, presentName } from "../../plans/index.ts";
import { qualifyMessages } from "../words/verdict.ts";
import { openUnitsOf } from "./planned.ts";
import { documentOf, fetched, type LoadedIssue, type OpenedIssue, openDocument, ownIssue, parsed } from "./source.ts";

export type NamedWork = { opened: OpenedIssue } | { plan: Plan };

/** `root` is the folder from which a contract names files. Undefined where the plan has no such task. */
export function issueIn(plan: Plan, id: string, root: string): OpenedIssue | undefined {
  const unit = openUnitsOf(plan).find(({ task }) => task.id === id);
  const listed = plan.tasks.find((task) => task.id === id && task.isDone);
  const title = unit?.task.subject ?? listed?.title;
  if (title === undefined) return undefined;
  const planned = { plan, id, title, unit, criteria: unit?.criteria ?? listed?.criteria ?? [] };
  const file = unit?.marks?.file ?? plan.main;
  const isFileItself = plan.kind === "issue" && unit?.request === undefined;
  const document = documentOf(file, relative(root, file.path));
  if (isFileItself) return { ...document, planned };
  const name = plan.kind === "issue" ? document.name : `${document.name}#${id}`;
  return { source: { text: unit?.request ?? "", name: file.name, title }, name, planned };
}

/** What a document is. A GitHub issue is never a plan. */
export function workIn(opened: OpenedIssue, root: string | undefined, { cwd, lang }: Context): NamedWork {
  const { bytes, source } = opened;
  const plan = bytes && planIn({ ...source, bytes, path: resolve(cwd, source.name) }, lang);
  return plan ? workOf(plan, root ?? cwd) : { opened };
}

function workOf(plan: Plan, root: string): NamedWork {
  const opened = plan.kind === "issue" ? issueIn(plan, plan.tasks[0]?.id ?? "", root) : undefined;
  return opened ? { opened } : { plan };
}

/**
 * A file, a plan's folder, `PLAN#ID` for one task of a plan, `-` for standard input, or a GitHub issue by number or URL.
 * A file of that name wins. `reread` may put another version of a plan in its place.
 */
export async function openWork(
  given: string,
  root: string | undefined,
  context: Context,
  reread: (plan: Plan) => Plan | Promise<Plan> = (plan) => plan,
): Promise<NamedWork> {
  const { cwd, lang } = context;
  const isThere = (name: string): boolean => existsSync(resolve(cwd, name));
  const [, file = "", id] = (!isThere(given) && /^(.+?)#(.+)$/.exec(given)) || [];
  const name = id !== undefined && isThere(file) ? file : presentName(given, cwd);
  const inFolder = planInFolder(name, context);
  const work = inFolder
    ? { plan: inFolder }
    : workIn(await fetched(await openDocument(name, root, context), root, context), root, context);
  const found = "plan" in work ? work.plan : work.opened.planned?.plan;
  const part = found?.parts?.find(({ tasks }) => tasks[0]?.id === id);
  const plan = found?.parts && !part ? found : found && (await reread(part ?? found));
  if (name !== file || id === undefined) return plan ? workOf(plan, root ?? cwd) : work;
  const opened = plan && issueIn(plan, id, root ?? cwd);
  if (opened) return { opened };
  const ids = plan ? openUnitsOf(plan).map(({ task }) => task.id) : [];
  throw new InputError("unknown-task", {
    file,
    ...qualifyMessages[lang].noSuchTask(oneLine(id, 60), oneLine(firstOf(ids, 20), 400)),
  });
}

/** For a command that takes one issue, and acts on this repository's code. */
export function oneIssueOf(work: NamedWork, context: Context): LoadedIssue {
  if ("opened" in work) return ownIssue(parsed(work.opened, context.lang), context);
  const { main, parts, title } = work.plan;
  const example = `${parts ? title : main.name}#${openUnitsOf(work.plan)[0]?.task.id ?? "ID"}`;
  throw new InputError("not-an-issue", { file: main.name, ...qualifyMessages[context.lang].isAPlan(example) });
}
