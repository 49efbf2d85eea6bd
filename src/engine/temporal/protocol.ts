// All that passes through Temporal's server, and the two ends that `temporal/` connects. The rest goes through git.
import * as z from "zod";
import { objectId } from "../../core/contract/contract.ts";
import type { Step } from "../core/decide.ts";
import type { Event } from "../core/events.ts";

export const PROTOCOL_VERSION = 1;

/** One handover of a run to the workers: the workflow's input. A run that is resumed gets another. */
export const workflowInputSchema = z.object({
  version: z.literal(PROTOCOL_VERSION),
  runId: z.string().regex(/^\d{8}-\d{6}-[0-9a-f]{4,8}$/),
  /** Names the workflow and the ref. */
  id: z.string().regex(/^\d{8}-\d{6}-[0-9a-f]{4,8}-[0-9a-f]{12}$/),
  /** The first commit on that ref. */
  opening: objectId,
  /** Opens what is on that ref, and nothing else. */
  key: z.string().regex(/^[0-9a-f]{64}$/),
});
export type WorkflowInput = z.infer<typeof workflowInputSchema>;

export const orderSchema = z.object({
  lease: z.string(),
  /** How many events the workflow has folded. */
  seen: z.int().nonnegative(),
  /** Null asks only for the events that it has not. */
  step: z.string().nullable(),
});
export type Order = z.infer<typeof orderSchema> & { step: Step["kind"] | null };

export interface Reply {
  /** Outlines of the next events after those seen. */
  events: Event[];
  total: number;
  /** The worker takes no further step of this run. */
  hasLetGo: boolean;
}

/** A heartbeat. */
export const pulseSchema = z.object({
  events: z.int().nonnegative(),
  doing: z
    .enum(["setup", "gate", "hidden-gate", "repeat", "old-yardstick", "old-code", "falsified", "agent", "judge"])
    .optional()
    .catch(undefined),
});
export type Pulse = z.infer<typeof pulseSchema>;

/** Why a worker gave a run up. Only the code reaches the server, since a message may quote a log. */
export interface Setback {
  code: string;
  /** Another try, or another worker, would end the same way. */
  isFinal: boolean;
}

export interface Server {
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
  pulse(pulse: Pulse): void;
  /** Tells the workflow where to send its steps. False where it could not be told. */
  offer(lease: string): Promise<boolean>;
}

/** A worker, as the server calls it. What it is given is not yet validated. */
export interface Host {
  hold(queue: string, ticket: unknown, call: HoldCall): Promise<Setback | undefined>;
  advance(order: unknown, signal: AbortSignal): Promise<Reply | Setback>;
  interrupt(lease: unknown): void;
}

interface Serving {
  server: Server;
  queues: string[];
  /** Runs at a time, for each queue. */
  jobs: number;
  host: Host;
  signal: AbortSignal;
  onReady(): void;
  onTrouble(text: string): void;
}

export type Sighting =
  | { status: "absent" }
  /** `pulse` is not yet validated. */
  | { status: "running"; isHeld: boolean; pulse: unknown }
  | { status: "closed"; setback: string | undefined };

/** The server, as a client calls it. */
export interface Workflows {
  hasWorker(queue: string): Promise<boolean>;
  /** Does nothing where it has been started. */
  start(queue: string, ticket: WorkflowInput): Promise<void>;
  look(id: string): Promise<Sighting>;
  /** Lets the worker end its agent and keep the work. */
  interrupt(id: string): Promise<void>;
  terminate(id: string): Promise<void>;
  close(): Promise<void>;
}

/** The `require` that finds the SDK. */
export type Sdk = NodeJS.Require;
export type Connect = (sdk: Sdk, server: Server) => Promise<Workflows>;
export type Serve = (sdk: Sdk, serving: Serving) => Promise<void>;
