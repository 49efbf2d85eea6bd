// All that passes through Temporal's server, and the interfaces that sdk/ implements or calls. The rest goes through git.
import * as z from "zod";
import { objectId } from "../../core/contract/contract.ts";
import type { Step } from "../core/decide.ts";
import type { Event } from "../core/events.ts";

/** A worker of version 1 would check no claims, so it has to refuse our runs. */
export const PROTOCOL_VERSION = 2;

/** One handover of a run to the workers: the workflow's input. A run that is resumed gets another. */
export const workflowInputSchema = z.object({
  version: z.literal([1, PROTOCOL_VERSION]),
  runId: z.string().regex(/^\d{8}-\d{6}-[0-9a-f]{4,8}$/),
  /** Names the workflow and the ref. */
  id: z.string().regex(/^\d{8}-\d{6}-[0-9a-f]{4,8}-[0-9a-f]{12}$/),
  /** The first commit on that ref. */
  opening: objectId,
  /** Decrypts the updates on that ref, and nothing else. */
  key: z.string().regex(/^[0-9a-f]{64}$/),
});
export type WorkflowInput = z.infer<typeof workflowInputSchema>;

export const stepRequestSchema = z.object({
  lease: z.string(),
  /** How many events the workflow has folded. */
  seen: z.int().nonnegative(),
  /** The kind of step to perform. Null asks only for the events that the workflow has not seen. */
  step: z.string().nullable(),
});
export type StepRequest = z.infer<typeof stepRequestSchema> & { step: Step["kind"] | null };

export interface StepReply {
  /** The next events after those seen, stripped of their text. */
  events: Event[];
  total: number;
  /** The worker takes no further step of this run. */
  hasLetGo: boolean;
}

/** What a worker reports while it has a run. https://docs.temporal.io/encyclopedia/detecting-activity-failures */
export const heartbeatSchema = z.object({
  events: z.int().nonnegative(),
  doing: z
    .enum([
      "setup",
      "gate",
      "hidden-gate",
      "repeat",
      "old-yardstick",
      "old-code",
      "falsified",
      "probed",
      "mutant",
      "agent",
      "judge",
      "examiner",
      "exam",
    ])
    .optional()
    .catch(undefined),
});
export type Heartbeat = z.infer<typeof heartbeatSchema>;

/** Why a worker gave a run up. Only the code reaches the server, since a message may quote a log. */
export interface WorkerFailure {
  code: string;
  /** Another try, or another worker, would end the same way. */
  isFinal: boolean;
}

export interface ServerSettings {
  address: string;
  namespace: string;
  isLoopback: boolean;
  apiKey: string | undefined;
  tls:
    | false
    | { serverNameOverride?: string; serverRootCACertificate?: Buffer; clientCertPair?: { crt: Buffer; key: Buffer } };
}

export interface HoldCall {
  /** The server has taken the run away, or the worker is shutting down. */
  signal: AbortSignal;
  heartbeat(heartbeat: Heartbeat): void;
  /** Tells the workflow where to send its steps. False where it could not be told. */
  offer(lease: string): Promise<boolean>;
}

/** What a worker does for each activity. Its arguments come from the server, and are not yet validated. */
export interface ActivityHandlers {
  hold(queue: string, input: unknown, call: HoldCall): Promise<WorkerFailure | undefined>;
  advance(request: unknown, signal: AbortSignal): Promise<StepReply | WorkerFailure>;
  interrupt(lease: unknown): void;
}

interface ServeOptions {
  server: ServerSettings;
  queues: string[];
  /** Runs at a time, for each queue. */
  jobs: number;
  handlers: ActivityHandlers;
  signal: AbortSignal;
  onReady(): void;
  onTrouble(text: string): void;
}

export type WorkflowStatus =
  | { status: "absent" }
  /** `heartbeat` is not yet validated. */
  | { status: "running"; isHeld: boolean; heartbeat: unknown }
  | { status: "closed"; failureCode: string | undefined };

/** The calls that a client makes to the server. */
export interface WorkflowClient {
  hasWorker(queue: string): Promise<boolean>;
  /** Does nothing if the workflow has been started already. */
  start(queue: string, input: WorkflowInput): Promise<void>;
  look(id: string): Promise<WorkflowStatus>;
  /** Lets the worker end its agent and keep the work. */
  interrupt(id: string): Promise<void>;
  terminate(id: string): Promise<void>;
  close(): Promise<void>;
}

/** The `require` that finds the SDK. */
export type Sdk = NodeJS.Require;
export type Connect = (sdk: Sdk, server: ServerSettings) => Promise<WorkflowClient>;
export type Serve = (sdk: Sdk, serving: ServeOptions) => Promise<void>;
