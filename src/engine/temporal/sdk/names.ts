import type { StepReply, StepRequest, WorkflowInput } from "../protocol.ts";

export const WORKFLOW = "donewhenRun";
export const HELD = "held";

/** The signal by which a worker says that it has the run. `attempt` tells it from a late signal of an earlier worker. */
export interface WorkerClaim {
  attempt: number;
  queue: string;
  /** The id under which that worker keeps the run. */
  lease: string;
}

export interface Activities {
  /** It is sent to the remote's queue. It lasts for as long as one worker has the run, and takes one of that worker's slots. */
  hold(input: WorkflowInput, attempt: number): Promise<void>;
  /** These two go to that worker's own queue, so that steps find its checkouts set up. */
  advance(request: StepRequest): Promise<StepReply>;
  interrupt(lease: string): Promise<void>;
}
