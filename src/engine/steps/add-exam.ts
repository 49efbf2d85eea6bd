import { InputError } from "../../core/findings/errors.ts";
import { isViolation } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { entriesOf, withHelpers } from "../../proof/exam/sit.ts";
import { commitTree, listTree } from "../../system/git/trees.ts";
import type { Event } from "../core/events.ts";
import { leavesProof } from "../core/state.ts";
import type { Session } from "../session.ts";
import { engineMessages } from "../words.ts";
import { messagesOfHead } from "../work-tree/written-messages.ts";
import { commitMessage } from "./commit-message.ts";

/** Makes the exam part of the run's commit. It is tried first, so that a branch which had a proof keeps one. */
export async function addExam(session: Session): Promise<Event> {
  const { state, gateContext, gateRunner, identity } = session;
  const { repository } = gateContext;
  const { start, ending, assessment, head, base, contract, claims } = state;
  const words = engineMessages[repository.lang];
  if (!start.worker || start.plan) throw new InputError("no-exam", words.examNeedsBranch(start.runId));
  const { files = [], tests = [] } = (leavesProof(ending?.outcome) && !state.beforeLanding && assessment?.exam) || {};
  const present = await listTree(repository, head.tree);
  const has = (path: string, status: string): boolean =>
    tests.some((one) => one.file === path && one.status === status);
  const passing = files.filter(({ path }) => has(path, "passed") && !has(path, "failed") && !present.has(path));
  // Where every file loads, one that has no test is a helper, though nothing may name it.
  const isSure = tests.every(({ status, why }) => status !== "dropped" || why === "passes-on-base");
  const helpers = files.filter(({ path }) => isSure && !present.has(path) && !tests.some(({ file }) => file === path));
  const sound = passing.flatMap((file) => [...withHelpers(file, files), ...helpers]);
  if (sound.length === 0) throw new InputError("no-exam", words.noExamToAdd(start.runId));

  const { tree } = await gateRunner.derive(head, await entriesOf(gateContext, sound));
  const message = commitMessage(contract, await messagesOfHead(repository, state));
  const revision = await commitTree(repository, { tree, parent: base.commit, message, identity });
  const fault = (await (await session.prover()).prove(revision, { claims })).findings.find(isViolation);
  if (fault) throw new InputError("exam-not-added", words.examNotAdded(oneLine(fault.message, 300), start.runId));
  return { type: "exam-added", revision };
}
