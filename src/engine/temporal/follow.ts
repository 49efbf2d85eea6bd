import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { EnvironmentError, InputError, KnownError } from "../../core/findings/errors.ts";
import { oneLine, shellWord } from "../../core/findings/text.ts";
import { remove } from "../../system/files.ts";
import type { Repository } from "../../system/git/repository.ts";
import { type Context, warn } from "../context.ts";
import { INTERRUPTED } from "../driver.ts";
import { handoverPath, type RunPlaces } from "../places.ts";
import type { Recorder } from "../session.ts";
import { Mirror } from "./handover.ts";
import { pulseSchema, type Server, type Sighting, type Workflows, workflowInputSchema } from "./protocol.ts";
import { Relay, relayRef } from "./relay.ts";
import type { Remote } from "./remote.ts";
import { serverFailure } from "./server.ts";
import { temporalMessages } from "./words.ts";

const LOOK_EVERY_MS = 1000;
/** How long the server or the remote may be out of reach. The run goes on meanwhile. */
const OUTAGE_MS = 5 * 60_000;
/** How long a worker gets to end its agent and keep the work. */
const STOPPING_MS = 30_000;

/** Written before anything leaves the machine, so that a client that dies finds its workflow again. */
export const handoverSchema = z.object({ ticket: workflowInputSchema, address: z.string(), queue: z.string() });
export type Handover = z.infer<typeof handoverSchema>;

/** What the runs of one command share. */
export interface Link {
  repository: Repository;
  remote: Remote;
  server: Server;
  workflows: Workflows;
  /** Says so if there is none. */
  lookForWorker(): Promise<void>;
}

export const addressOf = ({ address, namespace }: Server): string => `${address}/${namespace}`;

/** Follows one handover to its end, starting its workflow if the server has none. */
export class Follower {
  /** Whether this process has seen the workflow run. */
  sawItRun = false;
  private readonly relay: Relay;
  private readonly mirror: Mirror;
  private interruptedAt: number | undefined;

  constructor(
    private readonly link: Link,
    private readonly handover: Handover,
    private readonly journal: Recorder,
    private readonly places: RunPlaces,
    private readonly context: Context,
  ) {
    this.relay = new Relay(link.repository, link.remote, handover.ticket);
    this.mirror = new Mirror(link.repository, journal, places, this.relay);
  }

  /** Returns why the run has no ending, if it has none. What it throws leaves the run with the workers. */
  async follow(): Promise<KnownError | undefined> {
    const { journal, mirror, context, handover } = this;
    if (handover.queue !== this.link.remote.queue) throw this.elsewhere();
    const setback = await this.untilClosed();
    await this.relay.removeFromRemote().catch(() => {
      const command = `git push ${shellWord(this.link.remote.shown)} :${relayRef(handover.ticket)}`;
      warn(context, { rule: "temporal", ...temporalMessages[context.lang].refLeft(command) });
    });
    await mirror.finish();
    await this.takeBack();
    if (journal.state.ending) return undefined;
    if (mirror.failure) return new EnvironmentError(mirror.failure.code, mirror.failure);
    if (setback !== undefined)
      return new EnvironmentError("worker-failed", temporalMessages[context.lang].gaveUp(oneLine(setback, 40)));
    await journal.record(INTERRUPTED);
    return undefined;
  }

  private async takeBack(): Promise<void> {
    remove(handoverPath(this.places));
    await this.relay.forget();
  }

  private elsewhere(): InputError {
    const words = temporalMessages[this.context.lang];
    return new InputError("run-is-active", words.elsewhere(this.handover.address, handoverPath(this.places)));
  }

  private async untilClosed(): Promise<string | undefined> {
    const { link, context } = this;
    for (let reachedAt = Date.now(); ; await sleep(LOOK_EVERY_MS)) {
      try {
        const sighting = await link.workflows.look(this.handover.ticket.id);
        if (await this.isOverAt(sighting)) return sighting.status === "closed" ? sighting.setback : undefined;
        reachedAt = Date.now();
      } catch (thrown) {
        if ((thrown as NodeJS.ErrnoException).syscall) throw thrown;
        const error = thrown instanceof KnownError ? thrown : serverFailure(thrown, link.server, context);
        const mayPass = this.sawItRun && ["temporal-failed", "remote-failed"].includes(error.code);
        if (!mayPass || context.signal?.aborted || Date.now() - reachedAt > OUTAGE_MS) throw error;
        warn(context, { rule: "temporal", message: temporalMessages[context.lang].stillTrying(error.message) });
      }
    }
  }

  private async isOverAt(sighting: Sighting): Promise<boolean> {
    const { link, relay, mirror, handover, context } = this;
    if (sighting.status === "running") {
      await this.attend(sighting);
      return false;
    }
    if (sighting.status === "absent" && handover.address !== addressOf(link.server)) throw this.elsewhere();
    const isOnRemote = await relay.fetch();
    await mirror.catchUp();
    if (sighting.status === "closed" || mirror.isOver || context.signal?.aborted) return true;
    // It is new, or the server has lost it. The remote has all that a worker needs.
    if (!isOnRemote)
      await relay.open().catch(async (error) => {
        // No worker can have it, so it must not keep the run from going on here.
        if (!this.sawItRun) await this.takeBack();
        throw error;
      });
    await link.workflows.start(link.remote.queue, handover.ticket);
    return false;
  }

  private async attend({ isHeld, pulse }: Extract<Sighting, { status: "running" }>): Promise<void> {
    const { link, mirror, context } = this;
    const { id } = this.handover.ticket;
    this.sawItRun = true;
    if (context.signal?.aborted) {
      if (isHeld && this.interruptedAt === undefined) await link.workflows.interrupt(id);
      this.interruptedAt ??= Date.now();
      if (!isHeld || Date.now() - this.interruptedAt > STOPPING_MS) await link.workflows.terminate(id);
    } else if (!isHeld) await link.lookForWorker();
    const { events = 0, doing } = pulseSchema.safeParse(pulse).data ?? {};
    if (events > mirror.received && (await this.relay.fetch())) await mirror.catchUp();
    if (doing) context.onProgress?.({ type: "doing", what: doing });
  }
}
