import { detectedAgent } from "../../agents/parent.ts";
import { consentMessages } from "../../commands/words/consent.ts";
import { InputError, NeedsPersonError } from "../../core/findings/errors.ts";
import { type Context, inRepository } from "../../engine/context.ts";
import type { Event } from "../../engine/core/events.ts";
import { fold } from "../../engine/core/fold.ts";
import { withoutLanding } from "../../engine/core/rebase.ts";
import { holdsPastTask } from "../../engine/core/tasks.ts";
import { adoptLanding } from "../../engine/landing/adopt.ts";
import { withSource } from "../../engine/results/changed-code.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import { standingsOf } from "../../engine/results/standings.ts";
import { acceptTasks } from "../../engine/steps/accept-tasks.ts";
import { writeProof } from "../../engine/steps/conclude.ts";
import { rememberAccepted } from "../../engine/store/accepted-reviews.ts";
import { findRun, reopening } from "../../engine/store/runs.ts";
import { discardWorkTree } from "../../engine/work-tree/unkept-work.ts";
import { isInWorker, isInWorkerOn } from "../../engine/worker-mark.ts";
import { tipOf } from "../../system/git/branches.ts";
import { identityOf } from "../../system/git/repository.ts";
import { planFormat } from "../plans/index.ts";
import { refuseSecondArming } from "./conversation/arming.ts";
import { driveToEnd } from "./drive-to-end.ts";
import { warnOfKept } from "./kept-work-trees.ts";

/** A person signs off what was held for review. A plan then goes on with its next task. */
export function accept({ run }: { run: string }, context: Context): Promise<RunResult> {
  const words = consentMessages[context.lang];
  const agent = isInWorker(context.env) ? "donewhen" : detectedAgent(context.env);
  if (agent) return Promise.reject(new NeedsPersonError("self-approval", words.acceptInAgent(agent)));
  return inRepository(context, async (repository) => {
    if (isInWorkerOn(repository)) throw new NeedsPersonError("self-approval", words.acceptInAgent("donewhen"));
    return reopening(repository, findRun(repository, run).id, async (journal, places) => {
      // A landing that was held for review is what there is to sign off.
      if (journal.state.ending?.outcome === "needs-review") await adoptLanding(repository, journal);
      const state = withoutLanding(journal.state);
      const result = resultOf(state, places, false);
      if (result.acceptedBy || (state.acceptance && !holdsPastTask(state))) return result;
      // In a plan, another task's failure may be the run's outcome while these wait.
      const isAtRest = (state.ending?.outcome ?? "interrupted") !== "interrupted";
      if ((state.halt ?? result).outcome !== "needs-review" && !(isAtRest && holdsPastTask(state)))
        throw new InputError("not-in-review", words.notInReview(result.outcome));
      const tip = result.branch === null ? undefined : await tipOf(repository, result.branch);
      if (tip && tip !== state.published?.commit)
        throw new InputError("branch-moved", words.branchMoved(result.branch ?? ""));
      const { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email } = await identityOf(repository);
      const acceptance = { by: `${name} <${email}>`, at: new Date().toISOString() };
      for (const { outcome, assessment, contract } of standingsOf(state))
        if (outcome === "needs-review" && assessment)
          await rememberAccepted(assessment, { contract, isMoved: false }, acceptance, repository);
      // Proofs come first: a journal that says accepted always has one that does.
      if (state.start.plan) {
        if (state.start.conversation) refuseSecondArming(repository, state.start.runId);
        journal.record(await acceptTasks(repository, places, planFormat, state, acceptance));
        return driveToEnd(journal, places, {}, repository, context);
      }
      const event: Event = { type: "accepted", acceptance };
      if (state.assessment) await writeProof(repository, places, fold(state, event), state.assessment);
      journal.record(event);
      warnOfKept(await discardWorkTree(repository, places, journal.state), context);
      return withSource(resultOf(journal.state, places, false), state.contract, repository);
    });
  });
}
