import { join } from "node:path";
import { withSecretsMasked } from "../../proof/committed-secrets.ts";
import { applyOnto } from "../../system/git/merge.ts";
import { messageOf } from "../../system/git/repository.ts";
import { commitTree, editTree, listTree } from "../../system/git/trees.ts";
import type { CarriedWork, Event } from "../core/events.ts";
import { conflictFindings, conflictsIn } from "../landing/conflicts.ts";
import type { Session } from "../session.ts";
import { commitMessage } from "./commit-message.ts";

/** A plan's statuses are written anew when the task ends, so they are no part of the work. */
async function withoutStatuses({ state, gateContext, gateRunner }: Session, work: CarriedWork): Promise<string> {
  const file = state.contract.task?.statusFile;
  if (!file) return work.commit;
  const before = (await listTree(gateContext.repository, work.base)).get(file);
  return editTree(gateContext.repository, work.commit, new Map([[file, before]]), join(gateRunner.scratch, "index"));
}

/** Puts work from an earlier base on the contract's own, as one commit with the same message. */
export async function carry(session: Session, work: CarriedWork): Promise<Event> {
  const { state, gateContext, gateRunner, identity } = session;
  const { repository } = gateContext;
  const { base, contract } = state;
  const merged = await applyOnto(repository, { ...work, commit: await withoutStatuses(session, work) }, base.commit);
  const tree = await withSecretsMasked(gateContext, merged.tree, join(gateRunner.scratch, "index"));
  const message = commitMessage(contract, [await messageOf(repository, work.commit)]);
  const revision =
    tree === base.tree ? base : await commitTree(repository, { tree, parent: base.commit, message, identity });
  // Old markers must not pass for lines that only look like one, so the earlier record of a file stands.
  const added = (await conflictsIn(repository, merged)).filter(
    ({ path }) => !work.conflicts.some((old) => old.path === path && old.lookalikes !== null),
  );
  const conflicts = [...work.conflicts, ...added];
  return { type: "carried", revision, conflicts, findings: await conflictFindings(repository, conflicts, tree) };
}
