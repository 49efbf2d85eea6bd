import { slugOf } from "../../core/contract/slug.ts";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { identityNamed, type Repository } from "../../system/git/repository.ts";
import { decide } from "../core/decide.ts";
import type { Event } from "../core/events.ts";
import { fold, initialState } from "../core/fold.ts";
import type { RunState } from "../core/state.ts";
import { stepper } from "../driver.ts";
import type { Recorder, Watch } from "../session.ts";
import { discard, placesOf, type RunPlaces } from "../store/places.ts";
import { endJobsOf } from "../store/runs.ts";
import type { WorkflowInput } from "./protocol.ts";
import { RecordFiles } from "./record-files.ts";
import type { RemoteClone } from "./remote-clone.ts";
import { RunRef, refNameOf } from "./run-ref.ts";
import type { RunUpdate } from "./run-update.ts";
import { temporalMessages } from "./words.ts";

/** The reason of an abort that ends the run. On any other, the run goes on with another worker. */
export const USER_INTERRUPTED = new DOMException("The run was interrupted", "AbortError");

type WorkerWatch = Watch & { signal: AbortSignal };

/** A run on the worker that has it now. Its journal is the ref on the remote. */
export class WorkerRun implements Recorder {
  readonly events: Event[];
  state: RunState;
  private readonly records: RecordFiles;
  private readonly places: RunPlaces;
  private take: ReturnType<typeof stepper> | undefined;

  private constructor(
    private readonly clone: RemoteClone,
    private readonly copy: Repository,
    private readonly runRef: RunRef,
    private readonly sender: NonNullable<RunUpdate["sender"]>,
    updates: RunUpdate[],
    start: RunState["start"],
    private readonly watch: WorkerWatch,
  ) {
    this.events = updates.flatMap(({ events }) => events);
    this.state = this.events.reduce(fold, initialState(start));
    this.places = placesOf(copy, start.runId);
    discard(copy, Object.values(this.places));
    this.records = new RecordFiles(this.places);
    for (const { records } of updates) this.records.unpack(records);
  }

  static async open(clone: RemoteClone, input: WorkflowInput, watch: WorkerWatch): Promise<WorkerRun> {
    const copy = await clone.open(input.opening.length === 40 ? "sha1" : "sha256");
    const words = temporalMessages[copy.lang];
    const runRef = new RunRef(copy, clone.remote, input);
    if (!(await runRef.fetch())) throw new EnvironmentError("ref-gone", words.refGone(refNameOf(input)));
    const updates = await runRef.read();
    const [sender, start] = [updates[0]?.sender, updates[0]?.events[0]];
    if (!sender || start?.type !== "started" || start.runId !== input.runId)
      throw new EnvironmentError("bad-parcel", words.badUpdate(refNameOf(input)));
    // The worker that died may have been on this machine.
    await endJobsOf(input.runId, copy);
    return new WorkerRun(clone, copy, runRef, sender, updates, start, watch);
  }

  async record(event: Event): Promise<void> {
    const { signal } = this.watch;
    if (event.type === "stopped" && event.outcome === "interrupted" && signal.reason !== USER_INTERRUPTED)
      throw signal.reason;
    await this.runRef.send({ events: [event], records: this.records.pack("ends") });
    this.events.push(event);
    this.state = fold(this.state, event);
  }

  /** The workflow chose `kind` from stripped events. The same `decide` gives the step in full. */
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
    this.take ??= stepper(this.clone.checkoutFor(copy, places, state.contract, sender), this, places, {
      ...watch,
      workersCheckout: this.clone.checkout,
      identity: identityNamed(sender.name, sender.email),
    });
    await this.take(step);
  }

  /** Tells the client why the run cannot go on. */
  fail(failure: RunUpdate["failure"]): Promise<void> {
    return this.runRef.send({ events: [], records: this.records.pack("ends"), failure });
  }

  async tidy(): Promise<void> {
    discard(this.copy, Object.values(this.places));
    await this.runRef.forget();
  }
}
