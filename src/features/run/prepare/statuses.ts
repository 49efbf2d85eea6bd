// The file in which a run marks what it has proven.
import { existsSync, realpathSync } from "node:fs";
import { STATUS_FILE } from "../../../core/contract/contract.ts";
import { isInside } from "../../../core/contract/paths.ts";
import { type Context, warn } from "../../../engine/context.ts";
import { pathFrom } from "../../../system/files.ts";
import { askGit, git } from "../../../system/git/git.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { marksOf, type Unit } from "../../plans/index.ts";
import type { LoadedIssue } from "../../qualify/index.ts";
import { runMessages } from "../words/input.ts";
import type { Part, Request } from "./request.ts";

/** Its path from the root, where a commit can hold it. */
export async function statusFileOf(unit: Unit | undefined, repository: Repository): Promise<string | null> {
  const file = unit?.marks?.file.path;
  const path = file && existsSync(file) ? pathFrom(repository.root, realpathSync(file)) : undefined;
  if (path === undefined || !isInside(path) || !STATUS_FILE.test(path)) return null;
  return (await askGit(repository, ["check-ignore", "--", path])) ? null : path;
}

/** The status file as the user has it now, kept as a blob. */
export async function frozenStatuses(
  path: string,
  base: string,
  repository: Repository,
  context: Context,
): Promise<string> {
  const blob = await git(repository, ["hash-object", "-w", "--", path]);
  if (blob !== (await askGit(repository, ["rev-parse", "--verify", "--quiet", `${base}:${path}`])))
    warn(context, { rule: "statuses", ...runMessages[context.lang].statusesUncommitted(path) });
  return blob;
}

/** An issue that another tool keeps is run as a plan of one task, so that it is marked there once it is proven. */
export async function withMarks(
  request: Request,
  { planned }: LoadedIssue,
  base: string,
  repository: Repository,
  context: Context,
): Promise<Request> {
  const unit = planned?.unit;
  const statusFile = request.refusal ? null : await statusFileOf(unit, repository);
  if (!planned || !unit || !statusFile) return request;
  const [{ work }] = request.parts;
  const part: Part = {
    work: { ...work, task: { id: planned.id, since: base, statusFile } },
    task: { blockedBy: [], onFailure: "stop-plan", briefs: [], marks: marksOf(planned.plan, unit, context.lang) },
  };
  const statuses = await frozenStatuses(statusFile, base, repository, context);
  return { ...request, parts: [part], plan: { title: work.title, statuses } };
}
