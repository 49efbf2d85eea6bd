import { obtainApproval } from "../../../commands/consent.ts";
import { InputError } from "../../../core/findings/errors.ts";
import { firstOf, plainText } from "../../../core/findings/text.ts";
import { type Context, inRepository, warn } from "../../../engine/context.ts";
import { type RunResult, resultOf } from "../../../engine/results/result.ts";
import { promptFor } from "../../../engine/steps/prompt.ts";
import { findRun, reopening } from "../../../engine/store/runs.ts";
import { changesInCheckout, foundIn, foundInSubmodules, workAmong } from "../../../engine/work-tree/user-checkout.ts";
import { begin } from "../drive-to-end.ts";
import type { RunOptions } from "../options.ts";
import { checkSandbox, prepareRun, withDraftCost, withSoundGates } from "../prepare/prepare.ts";
import { armMessages } from "../words/arm.ts";
import { armedIn, ownerOf, refuseAgentsSandbox, refuseSecondArming, unsetArmed } from "./arming.ts";

/** The plugin and `init` give the stop hook a day. One check may run the gates several times. */
const LONGEST_GATE_TIMEOUT_S = 4 * 3600;

export interface ArmResult extends RunResult {
  /** The contract, as the conversation is to read it. Null unless it is armed. */
  instructions: string | null;
}

/** Starts a run whose worker is a conversation in this checkout. The Stop hook takes it from there. */
export function arm(given: RunOptions, context: Context): Promise<ArmResult> {
  return inRepository(context, async (repository) => {
    const words = armMessages[context.lang];
    refuseSecondArming(repository);
    refuseAgentsSandbox(repository);
    const prepared = await prepareRun(given, repository, context, true);
    if ("outcome" in prepared) return { ...prepared, instructions: null };
    const { parts, start, proposal, request, options, watch } = prepared;
    if (start.limits.gateTimeoutS > LONGEST_GATE_TIMEOUT_S)
      throw new InputError("usage", words.gateTimeoutTooLong(LONGEST_GATE_TIMEOUT_S));
    await checkSandbox(prepared, context);
    const changes = await changesInCheckout(repository, start.base.commit);
    const found = { ...foundIn(changes), ...(await foundInSubmodules(repository, start.base.commit)) };
    const taken = new Set(workAmong(changes, found, parts[0].contract));
    const left = changes.filter((change) => !taken.has(change)).map(({ path }) => plainText(path));
    if (left.length > 0) warn(context, { rule: "uncommitted", ...words.leftOut(firstOf(left)) });
    const approval = await obtainApproval(proposal, options, repository, context, request.outsider);
    const sound = await withSoundGates(prepared, repository, context);
    // A person may have taken long to answer.
    refuseSecondArming(repository);
    const result = await begin(
      sound.parts,
      { ...sound.start, approval, conversation: { found } },
      watch,
      repository,
      context,
    );
    const state = result.outcome === "armed" && result.runId !== null && findRun(repository, result.runId).state;
    const { session, within } = ownerOf(context.env);
    if (state && !session && !within) warn(context, { rule: "conversation", ...words.nextConversation });
    return { ...withDraftCost(result, request, context.lang), instructions: state ? promptFor(state, "") : null };
  });
}

/** Lets the conversation go. Its run ends `interrupted`, and `resume` arms it again. */
export function disarm(context: Context): Promise<{ disarmed: RunResult | null }> {
  return inRepository(context, async (repository) => {
    const armed = armedIn(repository);
    if (!armed) return { disarmed: null };
    // First, so that a damaged journal cannot keep a conversation held.
    unsetArmed(context.env, armed.runId);
    return reopening(repository, armed.runId, async (journal, places) => {
      if (!journal.state.ending) journal.record({ type: "stopped", outcome: "interrupted", reason: null });
      return { disarmed: resultOf(journal.state, places, false) };
    });
  });
}
