import type { Order, Reply, WorkflowInput } from "../protocol.ts";

export const WORKFLOW = "donewhenRun";
export const HELD = "held";

/** A worker's word that it has the run. `attempt` tells it from a late word of the worker before. */
export interface Lease {
  attempt: number;
  queue: string;
  lease: string;
}

export interface Activities {
  /** On the remote's queue. It lasts for as long as one worker has the run, and takes one of that worker's slots. */
  hold(ticket: WorkflowInput, attempt: number): Promise<void>;
  /** These two go to that worker's own queue, so that steps find its checkouts set up. */
  advance(order: Order): Promise<Reply>;
  interrupt(lease: string): Promise<void>;
}
