import type { Activity } from "../proof/gates/gate-context.ts";
import type { Event } from "./core/events.ts";
import type { RunState } from "./core/state.ts";

/** What a run tells whoever watches it. */
export type RunProgress =
  | { type: "doing"; what: Activity["kind"] | "agent" | "judge" | "subagent"; command?: string }
  | { type: "agent-step"; text: string }
  | { type: "recorded"; event: Event; state: RunState };
