import { join } from "node:path";
import type { AgentChoice } from "../../agents/agent.ts";
import { work } from "../../agents/work.ts";
import { oneLine } from "../../findings/text.ts";
import { cargoTargets } from "../../proof/bench/setup.ts";
import type { Revision } from "../../system/git/repository.ts";
import { commitTree, editTree } from "../../system/git/trees.ts";
import { commitMessage } from "../commit-message.ts";
import type { Event } from "../core/events.ts";
import { promptFor } from "../prompt.ts";
import type { Session } from "../session.ts";
import { changesInCheckout, strandedInCheckout, workAmong } from "../user-checkout.ts";
import { isRefusal, refusal, requestFor } from "./agent-call.ts";

/** All the work so far, as one commit on the base. */
async function revisionOf({ state, workshop, identity }: Session, tree: string): Promise<Revision> {
  const { head, base, contract } = state;
  const known = [head, base].find((revision) => revision.tree === tree);
  const commit = { tree, parent: base.commit, message: commitMessage(contract), identity };
  return known ?? commitTree(workshop.repository, commit);
}

async function keepWork(session: Session): Promise<{ revision: Revision; strandedEdits: string[] }> {
  const { state, workTree, notes } = session;
  if (!workTree.isReady) return { revision: state.head, strandedEdits: [] };
  const { tree, strandedEdits } = await workTree.snapshot(state.head.commit);
  notes.save();
  return { revision: await revisionOf(session, tree), strandedEdits };
}

/** An agent that only repeats its prompt has said nothing. */
function blockedBy(text: string, prompt: string): string | null {
  const lines = [...text.matchAll(/^[ \t>*_#`-]*BLOCKED[*_` ]*[:：][*_` ]*(.*)$/gm)].filter(
    ([line]) => !prompt.includes(line),
  );
  const last = lines.at(-1);
  return last ? oneLine(last[1] || text.slice(last.index + last[0].length) || "BLOCKED", 1000) : null;
}

const lastLineOf = (text: string): string => oneLine(text.trimEnd().split("\n").at(-1) ?? "");

export async function takeTurn(session: Session, worker: AgentChoice): Promise<Event> {
  const { workTree, notes, watch } = session;
  if (!workTree.isReady) {
    const { head, published } = session.state;
    await workTree.create(head.commit, published?.branch ?? "", (await session.prover()).baseline.byProducts);
    notes.restore();
  }
  watch.signal?.throwIfAborted();
  const turn = session.state.turns + 1;
  await session.record({ type: "turn-started", turn });
  watch.onProgress?.({ type: "doing", what: "agent" });
  const request = requestFor(session, promptFor(session.state, notes.read()), workTree.checkout.path, `turn-${turn}`);
  const reply = await work(worker, request);
  const kept = await keepWork(session);
  const { stop, costUsd, text } = reply;
  if (isRefusal(stop)) return refusal(stop, costUsd, session.state, kept.revision);
  const detail = stop.kind === "failed" ? stop.detail : lastLineOf(text);
  return {
    type: "turn-ended",
    turn,
    stop: stop.kind,
    detail,
    blocked: blockedBy(text, request.prompt),
    costUsd,
    ...kept,
  };
}

/** A conversation has tried to stop, with `text` as its last message. Its work is what the user's checkout holds. */
export async function endConversationTurn(session: Session, text: string): Promise<Event> {
  const { state, workshop, bench } = session;
  const { repository, survey, redactor } = workshop;
  const { base, contract, start } = state;
  const { byProducts } = (await session.prover()).baseline;
  const changes = await changesInCheckout(repository, base.commit, [
    ...byProducts,
    ...cargoTargets(survey.baseFiles.keys()),
  ]);
  const edits = new Map(
    workAmong(changes, start.conversation?.found ?? {}, contract).map(({ path, after }) => [path, after]),
  );
  const tree = await editTree(repository, base.tree, edits, join(bench.scratch, "index"));
  const said = redactor.text(text);
  return {
    type: "turn-ended",
    turn: state.turns,
    stop: "done",
    detail: lastLineOf(said),
    blocked: blockedBy(said, promptFor(state, "")),
    costUsd: null,
    revision: await revisionOf(session, tree),
    strandedEdits: await strandedInCheckout(repository, base.commit, start.conversation?.found ?? {}),
  };
}

/** The turn that the run died in still counts, once, and its cost is unknown. */
export async function recoverTurn(session: Session): Promise<Event> {
  const turn = session.state.turns;
  return {
    type: "turn-ended",
    turn,
    stop: "interrupted",
    detail: "",
    blocked: null,
    costUsd: null,
    ...(await keepWork(session)),
  };
}
