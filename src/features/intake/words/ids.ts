// What an interview's words are keyed by.

export const TIERS = ["novice", "intermediate", "expert"] as const;
export const DEPTHS = ["light", "standard", "detailed"] as const;
export const REVIEWS = ["accept-as-is", ...DEPTHS] as const;
export const FREQUENCIES = ["realtime", "daily", "weekly", "monthly", "event", "ondemand"] as const;
export const FORMATS = ["bullet", "table", "prose", "document", "message", "dashboard", "other"] as const;
export const STEP_FIELDS = ["action", "input", "output", "tool", "frequency"] as const;

export type Tier = (typeof TIERS)[number];
export type Depth = (typeof DEPTHS)[number];
export type Review = (typeof REVIEWS)[number];
export type Frequency = (typeof FREQUENCIES)[number];
export type Format = (typeof FORMATS)[number];
type StepField = (typeof STEP_FIELDS)[number];

export type SlotId =
  | `PB-IN-${"SOURCES" | "RAWMAT" | "TRIGGER" | "FREQ"}`
  | `PB-OUT-${"SINK" | "FORMAT" | "GRANULARITY" | "AUDIENCE" | "CADENCE"}`;
export type AxisId = "share" | "true-pain" | "knowledge-asset";
export type TopicId = SlotId | AxisId;
export type OverviewId = `overview.${"steps" | "participants" | "frequency"}`;
export type ProcedureId = `step.${StepField | "more"}` | OverviewId;
export type QuestionId = TopicId | ProcedureId | "review";
