import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { AgentReply, AgentRequest, Stop } from "../../agents/agent.ts";
import { agentEnvironment } from "../../languages/environment.ts";
import type { Revision } from "../../system/git/repository.ts";
import { withAccess } from "../../system/sandbox/open.ts";
import { budgetOf, type Cost } from "../core/budget.ts";
import type { Event, EventOf } from "../core/events.ts";
import type { RunState } from "../core/state.ts";
import type { Session } from "../session.ts";

const FIRST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 30 * 60_000;
/** A usage limit that resets later than this is not waited for, and is left to `resume`. */
const FURTHEST_RESET_MS = 8 * 3_600_000;

export function requestFor(session: Session, prompt: string, root: string, label: string): AgentRequest {
  const { gateContext, state, watch, places, identity } = session;
  const scratch = join(places.work, "scratch");
  const folder = join(root, state.contract.folder);
  for (const path of [scratch, folder]) mkdirSync(path, { recursive: true });
  // Only the worker works in the work tree. Whoever is sent to another checkout is there to read.
  const access = root === session.workTree.checkout.path ? "write" : "read";
  return {
    sandbox: withAccess(gateContext.sandbox, access, [root]),
    prompt: gateContext.redactor.text(prompt),
    folder,
    scratch,
    log: gateContext.newLog(label),
    env: { ...agentEnvironment(gateContext.env, gateContext.repository.root, root), ...identity },
    redactor: gateContext.redactor,
    lang: gateContext.repository.lang,
    timeoutMs: state.limits.turnTimeoutS * 1000,
    budgetUsd: budgetOf(state).leftUsd,
    signal: watch.signal,
    onStep: watch.verbose ? (text) => watch.onProgress?.({ type: "agent-step", text }) : undefined,
  };
}

/** The part of a reply that goes into an event. */
export function costOf({ costUsd, costIsEstimate }: AgentReply): Cost {
  return { costUsd, ...(costIsEstimate && { costIsEstimate }) };
}

type Refusal = Extract<Stop, { kind: "rate-limit" | "unusable" }>;

export function isRefusal(stop: Stop): stop is Refusal {
  return stop.kind === "rate-limit" || stop.kind === "unusable";
}

/** The event for a reply that is the provider's refusal, and not the agent's work. */
export function refusal(stop: Refusal, cost: Cost, state: RunState, revision: Revision): EventOf<"turned-away"> {
  // A request that was refused before any work is not charged.
  const refused = {
    type: "turned-away",
    revision,
    ...cost,
    ...(revision.tree === state.head.tree && { costUsd: cost.costUsd ?? cost.knownCostUsd ?? 0 }),
  } as const;
  if (stop.kind === "unusable") return { ...refused, reason: { message: stop.detail, fix: stop.fix }, until: null };
  const backOff = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 3 ** state.refusals);
  // A provider that keeps saying "in a second" is not taken at its word for ever.
  const waitMs = state.refusals < 3 ? (stop.retryAfterMs ?? backOff) : Math.max(stop.retryAfterMs ?? 0, backOff);
  return {
    ...refused,
    reason: { message: stop.detail },
    until: waitMs > FURTHEST_RESET_MS ? null : Date.now() + waitMs,
  };
}

/** The event for a judge or subagent that never got to answer, and is to be asked again. */
export function unanswered(stop: Stop, cost: Cost, state: RunState): Event | undefined {
  if (isRefusal(stop)) return refusal(stop, cost, state, state.head);
  if (stop.kind !== "interrupted" && stop.kind !== "budget") return undefined;
  return { type: "turned-away", reason: { message: stop.kind }, until: 0, ...cost, revision: state.head };
}
