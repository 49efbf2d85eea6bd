import type { AgentChoice } from "../../agents/agent.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { Budget } from "../../engine/core/budget.ts";
import type { Limits } from "../../engine/core/events.ts";
import type { RunState } from "../../engine/core/state.ts";

const TICKED = /^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+)\[[xX]\]/gm;

/** The same for the same issue with the same words. Its labels, its ticks and the base commit play no part. */
export function issueKey({ title, issue }: Pick<Contract, "title" | "issue">): string {
  return digestOf({
    issue: issue?.number ?? issue?.name,
    title,
    text: issue?.text.replace(TICKED, "$1[ ]").trim(),
  }).slice(-32);
}

/** What a run is held to, and by whom. */
export interface Asked {
  contract: Contract;
  worker: AgentChoice | null;
  judge: AgentChoice | null;
  examiner?: AgentChoice;
}

type Terms = Omit<Contract, "version" | "base" | "issue" | "title" | "task" | "examiner"> & Omit<Asked, "contract">;

/** The issue's key has settled its name, its text and its task. Every other field counts, those of later releases too. */
function termsOf({ contract, worker, judge, examiner }: Asked): Terms {
  const { version: _version, base: _base, issue: _issue, title: _title, task: _task, ...terms } = contract;
  return { ...terms, worker, judge, examiner };
}

const isSame = (a: unknown, b: unknown): boolean => digestOf([a]) === digestOf([b]);
const hasAll = (all: readonly unknown[], some: readonly unknown[]): boolean =>
  some.every((one) => all.some((other) => isSame(one, other)));

/** Where a proof under other terms still shows all that is asked now. A field that is not here has to be equal. */
const IS_NO_EASIER: { [Key in keyof Terms]?: (then: Terms, now: Terms) => boolean } = {
  worker: () => true,
  judge: (_, now) => now.judge === null,
  examiner: (_, now) => now.examiner === undefined,
  verifier: (_, now) => now.verifier === null,
  gates: (then, now) => hasAll(then.gates, now.gates),
  hiddenGates: (then, now) => hasAll(then.hiddenGates, now.hiddenGates),
  knownFailures: (then, now) => hasAll(now.knownFailures, then.knownFailures),
  carry: (then, now) => hasAll(now.carry, then.carry),
  passEnv: (then, now) => hasAll(now.passEnv, then.passEnv),
  scope: (then, now) => now.scope.length === 0 || (then.scope.length > 0 && hasAll(now.scope, then.scope)),
  mode: (then, now) => ["fix", "auto"].includes(now.mode) && ["fix", "auto", "new-tests"].includes(then.mode),
};

/** The fields for which an earlier run cannot stand for what is asked today. */
export function changedTerms({ contract, start, ending }: RunState, today: Asked): string[] {
  const [then, now] = [termsOf({ ...start, contract }), termsOf(today)];
  const isProven = ending?.outcome === "proven";
  return (Object.keys({ ...then, ...now }) as (keyof Terms)[]).filter(
    (key) => !isSame(then[key], now[key]) && !(isProven && IS_NO_EASIER[key]?.(then, now)),
  );
}

/** A run that stalled, or waits for a person, would only spend again on the same thing. */
export function canGoOn(state: RunState, limits: Limits): boolean {
  const { ending, turns } = state;
  const hasMoney = new Budget(limits, state).leftUsd > 0;
  if (!ending) return true;
  if (ending.outcome === "budget") return hasMoney;
  if (ending.outcome === "max-turns") return turns < limits.maxTurns && hasMoney;
  return ending.outcome === "interrupted" || ending.outcome === "agent-error";
}
