import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentChoice } from "../agents/agent.ts";
import { slugOf } from "../core/contract/slug.ts";
import { InputError } from "../core/findings/errors.ts";
import type { Assessment } from "../proof/assessment.ts";
import type { Uncommitted } from "../proof/evidence.ts";
import { signatureOf } from "../proof/signature.ts";
import { createBranch, moveBranch } from "../system/git/branches.ts";
import type { Repository } from "../system/git/repository.ts";
import { redactedJson } from "../system/redact.ts";
import { budgetOf } from "./core/budget.ts";
import { decide, type Step } from "./core/decide.ts";
import type { Event } from "./core/events.ts";
import { carriedAtHand } from "./core/rebase.ts";
import { type RunState, sandboxAfter } from "./core/state.ts";
import { goesPast } from "./core/tasks.ts";
import { conflictFindings } from "./landing/conflicts.ts";
import { stopForRedTip } from "./landing/red-tip.ts";
import { type Recorder, Session, type Watch } from "./session.ts";
import { briefSubagent } from "./steps/brief.ts";
import { carry } from "./steps/carry.ts";
import { writeProof } from "./steps/conclude.ts";
import { endTask } from "./steps/end-task.ts";
import { askExaminer, examine } from "./steps/examiner.ts";
import { askJudge } from "./steps/judge.ts";
import { afterMove } from "./steps/moved-command.ts";
import { endConversationTurn, recoverTurn, startConversationTurn, takeTurn } from "./steps/turn.ts";
import { recallAccepted } from "./store/accepted-reviews.ts";
import { handoverPath, type RunPlaces } from "./store/places.ts";
import { engineMessages } from "./words.ts";
import { setWorkTreeAside } from "./work-tree/unkept-work.ts";

type Work = Exclude<Step, { kind: "rest" }>;

function present<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error("decide() chose a step that the run has nothing for");
  return value;
}

/** A branch that somebody has checked out or moved is theirs, so the run goes on under the next free name. */
export async function publish(repository: Repository, state: RunState): Promise<Event> {
  const { published, head, contract, start } = state;
  const moved = published && (await moveBranch(repository, published.branch, published.commit, head.commit));
  const branch = moved
    ? published.branch
    : await createBranch(repository, slugOf(start.plan?.title ?? contract.title), head.commit, start.runId);
  return { type: "published", branch, commit: head.commit };
}

async function eventOf(
  type: "checked" | "examined",
  assessment: Assessment,
  { state, gateContext }: Session,
): Promise<Event> {
  // A first run's work is new to the user. A check's, or work that was only moved, may have been signed off.
  const reviewed = { contract: state.contract, isMoved: state.rebases > 0 };
  const mayBeAccepted = state.start.subject !== null || reviewed.isMoved;
  const acceptedBefore = mayBeAccepted && (await recallAccepted(assessment, reviewed, gateContext.repository));
  return { type, assessment, signature: signatureOf(assessment), ...(acceptedBefore && { acceptedBefore }) };
}

async function check(session: Session, uncommitted: Uncommitted): Promise<Event> {
  const { state, watch, gateContext } = session;
  const prover = await session.prover();
  const found = await prover.prove(state.head, uncommitted);
  const claims = redactedJson((await watch.pair?.(found)) ?? {}, gateContext.redactor);
  const paired = Object.keys(claims).length > 0 ? await prover.prove(state.head, { ...uncommitted, claims }) : found;
  const open = await conflictFindings(gateContext.repository, state.conflicts ?? [], state.head.tree);
  const findings = [...open, ...paired.findings, ...(state.start.notes ?? [])];
  const assessment = { ...paired, findings, sandbox: sandboxAfter(state, session.mechanism) };
  return eventOf("checked", assessment, session);
}

async function perform(session: Session, step: Work): Promise<Event> {
  const { state, watch, gateContext, places } = session;
  const agent = (choice: AgentChoice | null | undefined): AgentChoice =>
    afterMove(present(choice), gateContext.repository);
  switch (step.kind) {
    case "run-baseline":
      return {
        type: "baseline",
        ...(await session.prover()).baseVerdict(),
        digest: session.baselineDigest,
        sandbox: session.mechanism,
      };
    case "carry":
      return carry(session, present(carriedAtHand(state)));
    case "publish":
      return publish(gateContext.repository, state);
    case "take-turn":
      if (state.start.conversation) return startConversationTurn(session);
      return takeTurn(session, agent(state.start.worker));
    case "recover-turn":
      return state.start.conversation ? endConversationTurn(session, present(watch.lastMessage)) : recoverTurn(session);
    case "wait":
      await sleep(Math.max(0, step.until - Date.now()), undefined, { signal: watch.signal });
      return { type: "waited" };
    case "check":
      return check(session, step.uncommitted);
    case "brief":
      return briefSubagent(session, agent(state.start.worker), present(state.assessment));
    case "judge":
      return askJudge(session, agent(state.start.judge), present(state.assessment));
    case "set-exam":
      return askExaminer(session, agent(state.start.examiner));
    case "sit-exam":
      return eventOf(
        "examined",
        await examine(session, present(state.assessment), present(state.exams[state.current])),
        session,
      );
    case "conclude":
      await writeProof(gateContext.repository, places, state, present(state.assessment));
      return { type: "stopped", outcome: step.outcome, reason: null };
    case "end-task":
      if (goesPast(state, step.outcome)) await setWorkTreeAside(gateContext.repository, places, state);
      return endTask(session, step);
    case "stop": {
      const isUncountable = step.outcome === "budget" && budgetOf(state).isUncountable;
      const reason = isUncountable ? engineMessages[gateContext.repository.lang].budgetUncountable : step.reason;
      return { type: "stopped", outcome: step.outcome, reason };
    }
  }
}

export const INTERRUPTED: Event = { type: "stopped", outcome: "interrupted", reason: null };
/** These take no time, and leave an interrupted run tidy. */
const DONE_EVEN_SO: readonly Step["kind"][] = ["publish", "recover-turn", "conclude", "end-task"];

async function next(session: Session, step: Work): Promise<Event> {
  const { signal } = session.watch;
  if (signal?.aborted && !DONE_EVEN_SO.includes(step.kind)) return INTERRUPTED;
  try {
    return (await stopForRedTip(session, step)) ?? (await perform(session, step));
  } catch (error) {
    if (signal?.aborted && (error === signal.reason || (error as Error).name === "AbortError")) return INTERRUPTED;
    throw error;
  }
}

/** Performs and records a run's steps, and keeps the folders that they share from one to the next. */
export function stepper(
  repository: Repository,
  journal: Recorder,
  places: RunPlaces,
  watch: Watch,
): (step: Work) => Promise<void> {
  let session: Session | undefined;
  return async (step) => {
    if (session?.gateContext.contract !== journal.state.contract)
      session = await Session.open(repository, journal, places, watch);
    await session.record(await next(session, step));
    const attempt = step.kind === "check" && session.workTree.isReady && session.state.attempts.at(-1);
    if (attempt) session.notes.addAttempt(attempt);
  };
}

export function refuseHandedOver(places: RunPlaces, { lang }: Repository): void {
  const handover = handoverPath(places);
  if (existsSync(handover)) throw new InputError("run-is-active", engineMessages[lang].handedOver(handover));
}

/** Does what `decide` says, one recorded event at a time, until the run has ended or it is a conversation's turn. */
export async function drive(repository: Repository, journal: Recorder, places: RunPlaces, watch: Watch): Promise<void> {
  refuseHandedOver(places, repository);
  const take = stepper(repository, journal, places, watch);
  let hasStopped = watch.lastMessage !== undefined;
  for (let step = decide(journal.state); step.kind !== "rest"; step = decide(journal.state)) {
    if (step.kind === "recover-turn" && journal.state.start.conversation) {
      if (!hasStopped) return;
      hasStopped = false;
    }
    await take(step);
  }
}
