import { slugOf } from "../../core/contract/slug.ts";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { identityNamed, type Repository } from "../../system/git/repository.ts";
import { decide } from "../core/decide.ts";
import type { Event } from "../core/events.ts";
import { fold, initialState } from "../core/fold.ts";
import type { RunState } from "../core/state.ts";
import { stepper } from "../driver.ts";
import { discard, placesOf, type RunPlaces } from "../places.ts";
import { endJobsOf } from "../runs.ts";
import type { Recorder, Watch } from "../session.ts";
import type { WorkflowInput } from "./protocol.ts";
import { Records } from "./records.ts";
import { Relay, relayRef } from "./relay.ts";
import type { RemoteClone } from "./remote-clone.ts";
import type { RunUpdate } from "./run-update.ts";
import { temporalMessages } from "./words.ts";

/** The reason of an abort that ends the run. On any other, the run goes on with another worker. */
export const USER_INTERRUPTED = new DOMException("The run was interrupted", "AbortError");

type HeldWatch = Watch & { signal: AbortSignal };

/** A run on the worker that has it now. Its journal is the relay. */
export class HeldRun implements Recorder {
  readonly events: Event[];
  state: RunState;
  private readonly records: Records;
  private readonly places: RunPlaces;
  private take: ReturnType<typeof stepper> | undefined;

  private constructor(
    private readonly clone: RemoteClone,
    private readonly copy: Repository,
    private readonly relay: Relay,
    private readonly sender: NonNullable<RunUpdate["sender"]>,
    updates: RunUpdate[],
    start: RunState["start"],
    private readonly watch: HeldWatch,
  ) {
    this.events = updates.flatMap(({ events }) => events);
    this.state = this.events.reduce(fold, initialState(start));
    this.places = placesOf(copy, start.runId);
    discard(copy, Object.values(this.places));
    this.records = new Records(this.places);
    for (const { records } of updates) this.records.unpack(records);
  }

  static async takeUp(clone: RemoteClone, ticket: WorkflowInput, watch: HeldWatch): Promise<HeldRun> {
    const copy = await clone.open(ticket.opening.length === 40 ? "sha1" : "sha256");
    const words = temporalMessages[copy.lang];
    const relay = new Relay(copy, clone.remote, ticket);
    if (!(await relay.fetch())) throw new EnvironmentError("ref-gone", words.refGone(relayRef(ticket)));
    const updates = await relay.read();
    const [sender, start] = [updates[0]?.sender, updates[0]?.events[0]];
    if (!sender || start?.type !== "started" || start.runId !== ticket.runId)
      throw new EnvironmentError("bad-parcel", words.badUpdate(relayRef(ticket)));
    // The worker that died may have been on this machine.
    await endJobsOf(ticket.runId, copy);
    return new HeldRun(clone, copy, relay, sender, updates, start, watch);
  }

  async record(event: Event): Promise<void> {
    const { signal } = this.watch;
    if (event.type === "stopped" && event.outcome === "interrupted" && signal.reason !== USER_INTERRUPTED)
      throw signal.reason;
    await this.relay.send({ events: [event], records: this.records.pack("ends") });
    this.events.push(event);
    this.state = fold(this.state, event);
  }

  /** The workflow chose `kind` from outlines. The same `decide` gives the step in full. */
  async perform(kind: string): Promise<void> {
    const { state, sender, places, copy, watch } = this;
    const step = decide(state);
    if (step.kind !== kind || step.kind === "rest")
      throw new EnvironmentError("other-version", temporalMessages[sender.lang].otherVersion);
    // The branch is made in the user's repository, which may have to give it another name.
    if (step.kind === "publish") {
      const branch = state.published?.branch ?? `donewhen/${slugOf(state.contract.title)}`;
      return this.record({ type: "published", branch, commit: state.head.commit });
    }
    this.take ??= stepper(this.clone.standIn(copy, places, state.contract, sender), this, places, {
      ...watch,
      identity: identityNamed(sender.name, sender.email),
    });
    await this.take(step);
  }

  /** Tells the client why the run cannot go on. */
  fail(failure: RunUpdate["failure"]): Promise<void> {
    return this.relay.send({ events: [], records: this.records.pack("ends"), failure });
  }

  async tidy(): Promise<void> {
    discard(this.copy, Object.values(this.places));
    await this.relay.forget();
  }
}
