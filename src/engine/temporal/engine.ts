import { InputError } from "../../core/findings/errors.ts";
import { oneLine, shellWord } from "../../core/findings/text.ts";
import { git, tryGit } from "../../system/git/git.ts";
import { type Repository, remoteUrls } from "../../system/git/repository.ts";
import { type Context, warn } from "../context.ts";
import type { Event, Limits } from "../core/events.ts";
import type { EngineOptions, OpenEngine } from "../engine.ts";
import { startedEvent } from "../engine.ts";
import { type RunResult, resultOf } from "../results/result.ts";
import type { Recorder } from "../session.ts";
import { Journal } from "../store/journal.ts";
import { discard, handoverPath, journalPath, type RunPlaces } from "../store/places.ts";
import { discardRun, holding, reopening } from "../store/runs.ts";
import { unlessDiscarded, untilStopped } from "../store/stop-request.ts";
import { readNote, writeNote } from "../store/stored-note.ts";
import { unkeptWork } from "../work-tree/unkept-work.ts";
import { addressOf, type Connections, handoverSchema, WorkflowFollower } from "./follow-workflow.ts";
import { packRun } from "./handover.ts";
import { assertReachable, type Remote, remoteAt } from "./remote.ts";
import { loadTemporal, serverFailure, serverFrom } from "./server.ts";
import { temporalMessages } from "./words.ts";

const LOOK_FOR_WORKER_EVERY_MS = 10_000;

export async function remoteNamed(name: string, repository: Repository): Promise<Remote> {
  return remoteAt(await git(repository, ["remote", "get-url", "--push", "--", name]), repository.root);
}

function reporting(journal: Journal, { onProgress }: Context): Recorder {
  return {
    get state() {
      return journal.state;
    },
    record(event: Event): void {
      journal.record(event);
      onProgress?.({ type: "recorded", event, state: journal.state });
    },
  };
}

async function handOver(
  connections: Connections,
  journal: Recorder,
  places: RunPlaces,
  context: Context,
): Promise<void> {
  const { repository, remote, server } = connections;
  const input = await packRun(repository, journal.state, places);
  const handover = { ticket: input, address: addressOf(server), queue: remote.queue };
  writeNote(handoverPath(places), handover);
  const failure = await new WorkflowFollower(connections, handover, journal, places, context).follow();
  if (failure) throw failure;
}

/** Takes up a workflow that an earlier client left. True when there is nothing more to hand over. */
async function reattach(
  connections: Connections,
  journal: Recorder,
  places: RunPlaces,
  context: Context,
): Promise<boolean> {
  const handover = readNote(handoverPath(places), handoverSchema, context.lang);
  if (!handover) return false;
  const hadEnded = journal.state.ending !== undefined;
  const follower = new WorkflowFollower(connections, handover, journal, places, context);
  const failure = await follower.follow();
  if (failure && follower.sawItRun) throw failure;
  const outcome = journal.state.ending?.outcome ?? "interrupted";
  return !hadEnded && (outcome !== "interrupted" || follower.sawItRun);
}

async function goOn(
  connections: Connections,
  journal: Recorder,
  places: RunPlaces,
  limits: Limits,
  context: Context,
): Promise<void> {
  const { repository } = connections;
  if ((await reattach(connections, journal, places, context)) || journal.state.ending?.outcome === "proven") return;
  const { contracts, conversation, runId } = journal.state.start;
  const isMoved = journal.state.rebases > 0;
  if (
    contracts.length > 1 ||
    conversation ||
    isMoved ||
    (await unkeptWork(repository, places, journal.state)).length > 0
  )
    throw new InputError("run-is-local", temporalMessages[context.lang].onlyHere(runId));
  // It would be out of date by the time that anybody resumed here.
  discard(repository, [places.work, places.cleanCheckout]);
  await journal.record({ type: "resumed", limits, hint: null });
  await handOver(connections, journal, places, context);
}

function ended(repository: Repository, { state }: Journal, places: RunPlaces): RunResult {
  const result = resultOf(state, places, false);
  if (result.runId === null) discardRun(repository, places);
  return result;
}

/** A host, which may be GitHub, is written to only when a flag names it. A folder named origin needs none. */
async function remoteFor({ remote }: EngineOptions, repository: Repository): Promise<string> {
  const words = temporalMessages[repository.lang];
  const names = [...(await remoteUrls(repository)).keys()];
  if (remote !== undefined && !names.includes(remote))
    throw new InputError("no-such-remote", words.noSuchRemote(oneLine(remote), names));
  if (remote !== undefined) return remote;
  const url = names.includes("origin") && (await git(repository, ["remote", "get-url", "--push", "origin"]));
  if (url && /^(?:file:|\.{0,2}\/)/.test(url)) return "origin";
  throw new InputError("usage", words.needsRemote(names));
}

async function openConnections(
  ...[options, repository, context]: Parameters<OpenEngine>
): Promise<Connections & { notice: string }> {
  const words = temporalMessages[context.lang];
  const server = serverFrom(options.address, context);
  const findLfs = ["grep", "--quiet", "-E", "^[^#]*[[:space:]]filter=lfs", "HEAD", "--", ":(glob)**/.gitattributes"];
  if ((await tryGit(repository, findLfs)).ok) throw new InputError("usage", words.usesLfs);
  const { connect, sdk } = loadTemporal("client", context);
  const name = await remoteFor(options, repository);
  const remote = await remoteNamed(name, repository);
  await assertReachable(repository, remote);
  const refuse = (error: unknown): never => {
    throw serverFailure(error, server, context);
  };
  const workflows = await connect(sdk, server).catch(refuse);
  let [lookedAt, hadWorker] = [0, true];
  async function lookForWorker(): Promise<void> {
    if (Date.now() - lookedAt < LOOK_FOR_WORKER_EVERY_MS) return;
    lookedAt = Date.now();
    const hasWorker = await workflows.hasWorker(remote.queue);
    const command = `donewhen worker --address ${server.address} --remote ${shellWord(remote.shown)}`;
    if (hadWorker && !hasWorker) warn(context, { rule: "temporal", ...words.noWorker(remote.shown, command) });
    hadWorker = hasWorker;
  }
  await lookForWorker().catch((error) => workflows.close().then(() => refuse(error)));
  const notice = words.willTravel(name, remote.shown, server.address);
  return { repository, remote, server, workflows, lookForWorker, notice };
}

export const openTemporalEngine: OpenEngine = async (options, repository, shared) => {
  const connections = await openConnections(options, repository, shared);
  return {
    notice: connections.notice,
    isElsewhere: true,
    start(parts, start, _watch, context) {
      const event = startedEvent(parts, start);
      return holding(repository, event.runId, async (places) => {
        const journal = Journal.create(journalPath(places), event);
        context.onProgress?.({ type: "recorded", event, state: journal.state });
        await untilStopped(places, context, (own) => handOver(connections, reporting(journal, own), places, own));
        return unlessDiscarded(await ended(repository, journal, places), places);
      });
    },
    resume: (runId, limits, _watch, context) =>
      reopening(repository, runId, async (journal, places) => {
        await untilStopped(places, context, (own) => goOn(connections, reporting(journal, own), places, limits, own));
        return unlessDiscarded(await ended(repository, journal, places), places);
      }),
    close: () => connections.workflows.close(),
  };
};
