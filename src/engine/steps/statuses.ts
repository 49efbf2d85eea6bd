import { join } from "node:path";
import { oneLine } from "../../core/findings/text.ts";
import { gitFailure, tryGit } from "../../system/git/git.ts";
import { editTree, writeBlob } from "../../system/git/trees.ts";
import { type Ending, findingsOf, type RunState } from "../core/state.ts";
import { closes } from "../core/tasks.ts";
import type { Session } from "../session.ts";
import type { TaskStatus } from "./plan-format.ts";

function statusOf(state: RunState, { outcome, reason }: Ending): TaskStatus {
  const id = state.contract.task?.id ?? "";
  if (!closes(state, outcome)) return { id, status: "in_progress" };
  if (outcome === "proven") return { id, status: "completed" };
  const why = reason ?? findingsOf(state).find(({ severity }) => severity === "violation" || severity === "blocker");
  return { id, status: "completed", gateFailure: oneLine([outcome, why?.message].filter(Boolean).join(": "), 500) };
}

/**
 * Returns the tree with the plan's status file as it must be once the current task has ended. An agent's edits to that
 * file are dropped.
 */
export async function withStatus(session: Session, tree: string, ending: Ending): Promise<string> {
  const { state, gateContext, gateRunner, watch } = session;
  const { repository, baseAnalysis } = gateContext;
  const [file, frozen] = [state.contract.task?.statusFile, state.start.plan?.statuses];
  if (!file || !frozen) return tree;
  const committed = baseAnalysis.baseFiles.get(file);
  // The run's base may lack the file, or hold an older one. Any later base is ours, with the statuses so far.
  const blob = (state.base.commit !== state.start.base.commit && committed?.oid) || frozen;
  const { ok, stdout, stderr } = await tryGit(repository, ["cat-file", "blob", blob]);
  if (!ok) throw gitFailure(repository, "cat-file", stderr);
  const bytes = watch.planFormat.withStatus(stdout, file, statusOf(state, ending), repository.lang);
  const entry = { mode: committed?.mode ?? "100644", oid: await writeBlob(repository, bytes) };
  return editTree(repository, tree, new Map([[file, entry]]), join(gateRunner.scratch, "index"));
}
