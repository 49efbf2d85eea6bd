import { join } from "node:path";
import { oneLine } from "../../core/findings/text.ts";
import { remove } from "../../system/files.ts";
import { gitFailure, tryGit } from "../../system/git/git.ts";
import type { Merged } from "../../system/git/merge.ts";
import { identityOf, messageOf, type Repository, type Revision } from "../../system/git/repository.ts";
import { commitTree, editTree, listTree, writeBlob } from "../../system/git/trees.ts";
import { temporaryFolder } from "../../system/temporary.ts";
import { type Ending, findingsOf, type RunState } from "../core/state.ts";
import { closes, taskOf } from "../core/tasks.ts";
import type { Session } from "../session.ts";
import type { PlanFormat, TaskStatus } from "./plan-format.ts";

function statusOf(state: RunState, { outcome, reason }: Ending): TaskStatus {
  const task = { id: state.contract.task?.id ?? "", marks: taskOf(state)?.marks };
  if (!closes(state, outcome)) return { ...task, status: "in_progress" };
  if (outcome === "proven") return { ...task, status: "completed" };
  const why = reason ?? findingsOf(state).find(({ severity }) => severity === "violation" || severity === "blocker");
  return {
    ...task,
    status: "completed",
    gateFailure: oneLine([outcome, why?.message].filter(Boolean).join(": "), 500),
  };
}

/** The tasks that the plan had gone past when a person signed them off. */
function acceptedIn(state: RunState): TaskStatus[] {
  return Object.entries(state.past).flatMap(([place, { acceptance, contract }]): TaskStatus[] =>
    acceptance
      ? [{ id: contract.task?.id ?? "", marks: taskOf(state, Number(place))?.marks, status: "completed" }]
      : [],
  );
}

/** The tree with `file` in place of its status file, and these statuses set in it. */
async function withStatuses(
  repository: Repository,
  format: PlanFormat,
  tree: string,
  file: { path: string; mode: string; oid: string },
  statuses: readonly TaskStatus[],
): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(repository, ["cat-file", "blob", file.oid]);
  if (!ok) throw gitFailure(repository, "cat-file", stderr);
  const bytes = statuses.reduce((text, status) => format.withStatus(text, file.path, status, repository.lang), stdout);
  const entry = { mode: file.mode, oid: await writeBlob(repository, bytes) };
  const scratch = temporaryFolder("index");
  return editTree(repository, tree, new Map([[file.path, entry]]), join(scratch, "index")).finally(() =>
    remove(scratch),
  );
}

/**
 * Returns the tree with the plan's status file as it must be once the current task has ended. An agent's edits to that
 * file are dropped.
 */
export async function withStatus(
  { state, gateContext, watch }: Session,
  tree: string,
  ending: Ending,
): Promise<string> {
  const { repository, baseAnalysis } = gateContext;
  const [path, frozen] = [state.contract.task?.statusFile, state.start.plan?.statuses];
  if (!path || !frozen) return tree;
  const committed = baseAnalysis.baseFiles.get(path);
  // The run's base may lack the file, or hold an older one. Any later base is ours, with the statuses so far.
  const oid = (state.base.commit !== state.start.base.commit && committed?.oid) || frozen;
  const statuses = [...acceptedIn(state), statusOf(state, ending)];
  return withStatuses(repository, watch.planFormat, tree, { path, oid, mode: committed?.mode ?? "100644" }, statuses);
}

/**
 * The plan's last commit, made again with the accepted tasks ticked. Their own commits cannot change, since later
 * contracts name them as their base.
 */
export async function withTicks(repository: Repository, format: PlanFormat, state: RunState): Promise<Revision> {
  const { head, contract } = state;
  const path = contract.task?.statusFile;
  const entry = path && (await listTree(repository, head.tree)).get(path);
  if (!path || !entry) return head;
  return commitTree(repository, {
    tree: await withStatuses(repository, format, head.tree, { path, ...entry }, acceptedIn(state)),
    parent: `${head.commit}^`,
    message: `${await messageOf(repository, head.commit)}\n`,
    identity: await identityOf(repository),
  });
}

/** To git, marks on neighbouring lines conflict. So a proven run's marks are made again in the file as `onto` has it. */
export async function withMarksMerged(
  repository: Repository,
  format: PlanFormat,
  state: RunState,
  merged: Pick<Merged, "tree" | "conflicts">,
  onto: Revision,
): Promise<Pick<Merged, "tree" | "conflicts">> {
  const path = state.contract.task?.statusFile;
  const entry = path && merged.conflicts.includes(path) && (await listTree(repository, onto.tree)).get(path);
  if (!path || !entry) return merged;
  const statuses = state.start.contracts.map(
    ({ contract, task }): TaskStatus => ({ id: contract.task?.id ?? "", marks: task?.marks, status: "completed" }),
  );
  const tree = await withStatuses(repository, format, merged.tree, { path, ...entry }, statuses);
  return { tree, conflicts: merged.conflicts.filter((one) => one !== path) };
}
