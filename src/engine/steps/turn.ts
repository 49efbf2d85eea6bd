import { join } from "node:path";
import type { AgentChoice, AgentReply, Stop } from "../../agents/agent.ts";
import { stopForDenial } from "../../agents/stop.ts";
import { work } from "../../agents/work.ts";
import { nameOf } from "../../core/contract/paths.ts";
import { scopeNames } from "../../core/contract/scope.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import { withSecretsMasked } from "../../proof/committed-secrets.ts";
import type { Uncommitted } from "../../proof/evidence.ts";
import { buildFolders } from "../../proof/gates/setup.ts";
import { isWithin } from "../../system/files.ts";
import type { Revision } from "../../system/git/repository.ts";
import { commitTree, editTree } from "../../system/git/trees.ts";
import { explainDenial } from "../../system/sandbox/words.ts";
import type { Event, EventOf } from "../core/events.ts";
import type { Session } from "../session.ts";
import { claimsAfterTurn, restoreClaims, stampsOfClaims } from "../work-tree/claims-file.ts";
import { logsOf } from "../work-tree/not-work.ts";
import { changesInCheckout, strandedInCheckout, workAmong } from "../work-tree/user-checkout.ts";
import { messagesOfAgent, messagesOfHead, messagesSince } from "../work-tree/written-messages.ts";
import { costOf, isRefusal, refusal, requestFor } from "./agent-call.ts";
import { commitMessage } from "./commit-message.ts";
import { promptFor } from "./prompt.ts";

type KeptWork = Pick<EventOf<"turn-ended">, "revision" | keyof Uncommitted>;

const LONGEST_MESSAGE = 4000;

/** All the work so far, as one commit on the base. Branches and a run's ref get pushed, so it never holds a secret. */
async function commitWork(session: Session, written: string, messages: readonly string[]): Promise<Revision> {
  const { state, gateContext, identity, gateRunner } = session;
  const { repository, redactor } = gateContext;
  const { head, base, contract } = state;
  const tree = await withSecretsMasked(gateContext, written, join(gateRunner.scratch, "index"));
  if (tree === head.tree && messages.length === 0) return head;
  if (tree === base.tree) return base;
  const earlier = await messagesOfHead(repository, state);
  const message = commitMessage(contract, messages.length > 0 ? messages.map((one) => redactor.text(one)) : earlier);
  const isAsItWas = tree === head.tree && message === commitMessage(contract, earlier);
  return isAsItWas ? head : commitTree(repository, { tree, parent: base.commit, message, identity });
}

async function keepWork(session: Session): Promise<KeptWork> {
  const { state, workTree, notes, gateContext } = session;
  if (!workTree.isReady) return { revision: state.head, strandedEdits: [], claims: state.claims };
  const { tree, ...leftOut } = await workTree.snapshot(state.head.commit);
  notes.save();
  const messages = await messagesOfAgent(gateContext.repository, workTree.checkout.path, state.base.commit);
  const revision = await commitWork(session, tree, messages);
  // The secret is taken out of the work tree too, since a later turn in a shell that does not know it would commit it.
  if (revision.tree !== tree) await workTree.replace(tree, revision.tree);
  return { ...leftOut, revision, ...claimsAfterTurn(workTree.checkout.path, state, gateContext) };
}

/** The reason for which the agent says that it is blocked. Words that only repeat its prompt do not count. */
function blockedBy(text: string, prompt: string): string | null {
  const lines = [...text.matchAll(/^[ \t>*_#`-]*BLOCKED[*_` ]*[:：][*_` ]*(.*)$/gm)].filter(
    ([line]) => !prompt.includes(line),
  );
  const last = lines.at(-1);
  return last ? oneLine(last[1] || text.slice(last.index + last[0].length) || "BLOCKED", 1000) : null;
}

/** An agent's reason is at the end of its message, though often not on the very last line. */
function endOf(message: string): Pick<EventOf<"turn-ended">, "detail" | "said"> {
  const text = plainText(message.trimEnd().slice(-4 * LONGEST_MESSAGE)).trim();
  const detail = oneLine(text.split("\n").at(-1) ?? "");
  const said =
    text.length > LONGEST_MESSAGE ? `…${text.slice(-LONGEST_MESSAGE).replace(/^[\udc00-\udfff]/, "")}` : text;
  return said === detail ? { detail } : { detail, said };
}

/** A denial ends nothing where the agent got some work done, or only strayed into the user's checkout. */
function stopOf({ state, gateContext: { repository } }: Session, reply: AgentReply, { revision }: KeptWork): Stop {
  const isAstray = reply.denied !== undefined && isWithin(reply.denied.path, repository.root);
  return isAstray || revision.tree !== state.head.tree ? reply.stop : stopForDenial(reply, repository.lang);
}

export async function takeTurn(session: Session, worker: AgentChoice): Promise<Event> {
  const { workTree, notes, watch } = session;
  if (!workTree.isReady) {
    const { head, published } = session.state;
    await workTree.create(head.commit, published?.branch ?? "", (await session.prover()).baseline.byProducts);
    restoreClaims(workTree.checkout.path, session.state);
    notes.restore();
  }
  watch.signal?.throwIfAborted();
  const turn = session.state.turns + 1;
  await session.record({ type: "turn-started", turn, sandbox: session.mechanism });
  watch.onProgress?.({ type: "doing", what: "agent" });
  const request = requestFor(session, promptFor(session.state, notes.read()), workTree.checkout.path, `turn-${turn}`);
  const reply = await work(worker, request);
  const kept = await keepWork(session);
  const { text, complaint = "" } = reply;
  const denied = reply.denied && explainDenial(reply.denied, session.gateContext.repository.lang);
  const stop = stopOf(session, reply, kept);
  if (isRefusal(stop)) return { ...refusal(stop, costOf(reply), session.state, kept.revision), claims: kept.claims };
  return {
    type: "turn-ended",
    turn,
    stop: stop.kind,
    ...(stop.kind === "failed" ? { detail: stop.detail } : endOf(text || complaint)),
    blocked: blockedBy(text, request.prompt),
    denied,
    ...costOf(reply),
    ...kept,
  };
}

/** Whatever claims the checkout holds before a contract's first turn were made for other criteria. */
export function startConversationTurn({ state, gateContext, mechanism }: Session): Event {
  const staleClaims = state.lastTurn ? undefined : stampsOfClaims(gateContext.repository.root, state.contract);
  return { type: "turn-started", turn: state.turns + 1, staleClaims, sandbox: mechanism };
}

/** A conversation has tried to stop, with `text` as its last message. Its work is what the user's checkout holds. */
export async function endConversationTurn(session: Session, text: string): Promise<Event> {
  const { state, gateContext, gateRunner } = session;
  const { repository, baseAnalysis, redactor } = gateContext;
  const { base, contract, start } = state;
  const { byProducts } = (await session.prover()).baseline;
  const changes = await changesInCheckout(repository, base.commit, [
    ...byProducts.filter((path) => !scopeNames(contract, path)),
    ...buildFolders(baseAnalysis.baseFiles.keys()),
  ]);
  const edits = new Map(
    workAmong(changes, start.conversation?.found ?? {}, contract)
      .filter(({ path, before }) => before || !logsOf(contract).includes(nameOf(path)))
      .map(({ path, after }) => [path, after]),
  );
  const tree = await editTree(repository, base.tree, edits, join(gateRunner.scratch, "index"));
  const said = redactor.text(text);
  return {
    type: "turn-ended",
    turn: state.turns,
    stop: "done",
    ...endOf(said),
    blocked: blockedBy(said, promptFor(state, "")),
    costUsd: null,
    revision: await commitWork(session, tree, await messagesSince(repository, base.commit)),
    strandedEdits: await strandedInCheckout(repository, base.commit, start.conversation?.found ?? {}),
    ...claimsAfterTurn(repository.root, state, gateContext),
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
