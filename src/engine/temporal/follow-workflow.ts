import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { EnvironmentError, InputError, KnownError } from "../../core/findings/errors.ts";
import { oneLine, shellWord } from "../../core/findings/text.ts";
import { remove } from "../../system/files.ts";
import type { Repository } from "../../system/git/repository.ts";
import { type Context, warn } from "../context.ts";
import { INTERRUPTED } from "../driver.ts";
import type { Recorder } from "../session.ts";
import { handoverPath, type RunPlaces } from "../store/places.ts";
import { LocalCopy } from "./handover.ts";
import {
  heartbeatSchema,
  type ServerSettings,
  type WorkflowClient,
  type WorkflowStatus,
  workflowInputSchema,
} from "./protocol.ts";
import type { Remote } from "./remote.ts";
import { RunRef, refNameOf } from "./run-ref.ts";
import { serverFailure } from "./server.ts";
import { temporalMessages } from "./words.ts";

const LOOK_EVERY_MS = 1000;
/** How long the server or the remote may be out of reach. The run goes on meanwhile. */
const OUTAGE_MS = 5 * 60_000;
/** How long a worker gets to end its agent and keep the work. */
const STOPPING_MS = 30_000;

/** Written before anything leaves the machine, so that a client that dies finds its workflow again. `ticket` is its input. */
export const handoverSchema = z.object({ ticket: workflowInputSchema, address: z.string(), queue: z.string() });
export type Handover = z.infer<typeof handoverSchema>;

/** What the runs of one command share. */
export interface Connections {
  repository: Repository;
  remote: Remote;
  server: ServerSettings;
  workflows: WorkflowClient;
  /** Warns if no worker polls the queue. */
  lookForWorker(): Promise<void>;
}

export const addressOf = ({ address, namespace }: ServerSettings): string => `${address}/${namespace}`;

/** Follows one handover to its end, starting its workflow if the server has none. */
export class WorkflowFollower {
  /** Whether this process has seen the workflow run. */
  sawItRun = false;
  private readonly runRef: RunRef;
  private readonly localCopy: LocalCopy;
  private interruptedAt: number | undefined;

  constructor(
    private readonly connections: Connections,
    private readonly handover: Handover,
    private readonly journal: Recorder,
    private readonly places: RunPlaces,
    private readonly context: Context,
  ) {
    this.runRef = new RunRef(connections.repository, connections.remote, handover.ticket);
    this.localCopy = new LocalCopy(connections.repository, journal, places, this.runRef);
  }

  /** Returns why the run has no ending, if it has none. What it throws leaves the run with the workers. */
  async follow(): Promise<KnownError | undefined> {
    const { journal, localCopy, context, handover } = this;
    if (handover.queue !== this.connections.remote.queue) throw this.elsewhere();
    const failureCode = await this.untilClosed();
    await this.runRef.removeFromRemote().catch(() => {
      const command = `git push ${shellWord(this.connections.remote.shown)} :${refNameOf(handover.ticket)}`;
      warn(context, { rule: "temporal", ...temporalMessages[context.lang].refLeft(command) });
    });
    await localCopy.finish();
    await this.takeBack();
    if (journal.state.ending) return undefined;
    if (localCopy.failure) return new EnvironmentError(localCopy.failure.code, localCopy.failure);
    if (failureCode !== undefined)
      return new EnvironmentError("worker-failed", temporalMessages[context.lang].gaveUp(oneLine(failureCode, 40)));
    await journal.record(INTERRUPTED);
    return undefined;
  }

  private async takeBack(): Promise<void> {
    remove(handoverPath(this.places));
    await this.runRef.forget();
  }

  private elsewhere(): InputError {
    const words = temporalMessages[this.context.lang];
    return new InputError("run-is-active", words.elsewhere(this.handover.address, handoverPath(this.places)));
  }

  private async untilClosed(): Promise<string | undefined> {
    const { connections, context } = this;
    for (let reachedAt = Date.now(); ; await sleep(LOOK_EVERY_MS)) {
      try {
        const described = await connections.workflows.look(this.handover.ticket.id);
        if (await this.isOverAt(described)) return described.status === "closed" ? described.failureCode : undefined;
        reachedAt = Date.now();
      } catch (thrown) {
        if ((thrown as NodeJS.ErrnoException).syscall) throw thrown;
        const error = thrown instanceof KnownError ? thrown : serverFailure(thrown, connections.server, context);
        const mayPass = this.sawItRun && ["temporal-failed", "remote-failed"].includes(error.code);
        if (!mayPass || context.signal?.aborted || Date.now() - reachedAt > OUTAGE_MS) throw error;
        warn(context, { rule: "temporal", message: temporalMessages[context.lang].stillTrying(error.message) });
      }
    }
  }

  private async isOverAt(described: WorkflowStatus): Promise<boolean> {
    const { connections, runRef, localCopy, handover, context } = this;
    if (described.status === "running") {
      await this.whileRunning(described);
      return false;
    }
    if (described.status === "absent" && handover.address !== addressOf(connections.server)) throw this.elsewhere();
    const isOnRemote = await runRef.fetch();
    await localCopy.catchUp();
    if (described.status === "closed" || localCopy.isOver || context.signal?.aborted) return true;
    // It is new, or the server has lost it. The remote has all that a worker needs.
    if (!isOnRemote)
      await runRef.open().catch(async (error) => {
        // No worker can have it, so it must not keep the run from going on here.
        if (!this.sawItRun) await this.takeBack();
        throw error;
      });
    await connections.workflows.start(connections.remote.queue, handover.ticket);
    return false;
  }

  private async whileRunning({ isHeld, heartbeat }: Extract<WorkflowStatus, { status: "running" }>): Promise<void> {
    const { connections, localCopy, context } = this;
    const { id } = this.handover.ticket;
    this.sawItRun = true;
    if (context.signal?.aborted) {
      if (isHeld && this.interruptedAt === undefined) await connections.workflows.interrupt(id);
      this.interruptedAt ??= Date.now();
      if (!isHeld || Date.now() - this.interruptedAt > STOPPING_MS) await connections.workflows.terminate(id);
    } else if (!isHeld) await connections.lookForWorker();
    const { events = 0, doing } = heartbeatSchema.safeParse(heartbeat).data ?? {};
    if (events > localCopy.received && (await this.runRef.fetch())) await localCopy.catchUp();
    if (doing) context.onProgress?.({ type: "doing", what: doing });
  }
}
