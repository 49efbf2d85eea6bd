import * as z from "zod";
import { pathOf, ROWS, SLOT_IDS } from "./topics.ts";
import { FORMATS, FREQUENCIES, TIERS } from "./words/ids.ts";

// The files that other tools read and write too. Their keys are not ours to choose.

/** What the procedure has where nothing was told. */
export const UNKNOWN = "unknown";

const text = z.string().refine((value) => value.trim() !== "");
const axis = z.enum(["output", "source", "share", "true-pain", "knowledge-asset"]);
const origin = z.enum(["direct_answer", "probe", "inferred"]);
const frequency = z.enum(FREQUENCIES);

const step = z.strictObject({ action: text, input: text, output: text, tool: text, frequency: text });
const overview = z.strictObject({ step_count_estimate: text, participants: text, frequency: text });

export const procedureSchema = z.discriminatedUnion("mode", [
  z.strictObject({
    mode: z.literal("detailed"),
    steps: z.array(step).min(1),
    difficulty_flag: z.boolean().optional(),
    overview: overview.optional(),
  }),
  z.strictObject({
    mode: z.literal("overview_fallback"),
    difficulty_flag: z.literal(true),
    overview,
    steps: z.array(step).optional(),
  }),
]);

const fiveAxes = z.strictObject({
  rows: z.array(
    z.strictObject({
      name: z.enum(ROWS.map(({ name }) => name)),
      content: text,
      depth: z.enum(["shallow", "standard", "deep"]),
      must: z.boolean().optional(),
    }),
  ),
  pipeline: z.strictObject({
    ingest: text,
    analysis: text,
    storage: text,
    retrieval: text,
    update: z.enum(["on-demand", "daily", "weekly", "monthly"]),
  }),
});

const slotStatus = z.strictObject({ filled: z.literal(true), source: origin, probe_ids: z.array(text).optional() });

const logEntry = z.strictObject({
  probe_id: z
    .string()
    .regex(/^PB-[A-Z]+-[A-Z]+$/)
    .optional(),
  target_slot: z.enum(SLOT_IDS.map(pathOf)).optional(),
  qid: z
    .string()
    .regex(/^Q[0-9]{2}$/)
    .optional(),
  axis: axis.optional(),
  answer_source: origin.optional(),
  question_text: text,
  selected_option: z.string(),
  raw_answer: text,
  normalized_answer: text,
});

/** Of a finished interview. */
export const interviewSchema = z.strictObject({
  filled_ratio: z.literal(1),
  five_axes_complete: z.literal(true),
  unresolved: z.array(z.unknown()).max(0),
  pending_probes: z.array(z.unknown()).max(0),
  needs_excavation: z.boolean(),
  abstract_answers: z.array(z.strictObject({ axis, answer: text, reason: text })),
  five_axes: fiveAxes,
  intent_contract: z.strictObject({
    input_spec: z.strictObject({
      sources: z.array(text).min(1),
      raw_materials: z.array(text).min(1),
      trigger: text,
      frequency,
    }),
    output_spec: z.strictObject({
      sink: text,
      format: z.enum(FORMATS),
      granularity: text,
      audience: text,
      cadence: frequency,
    }),
    slot_status: z.strictObject(Object.fromEntries(SLOT_IDS.map((id) => [pathOf(id), slotStatus]))),
  }),
  qa_log: z.array(logEntry).min(1),
  procedure: procedureSchema,
});

export const sheetJsonSchema = z.strictObject({ five_axes: fiveAxes, procedure: procedureSchema });
export const profileSchema = z.object({ vocabulary_tier: z.enum(TIERS) });

export type ProcedureStep = z.infer<typeof step>;
export type Overview = z.infer<typeof overview>;
export type Procedure = z.infer<typeof procedureSchema>;
export type Interview = z.infer<typeof interviewSchema>;

/** The procedure with each of its texts changed. */
export function mapProcedure(procedure: Procedure, change: (text: string) => string): Procedure {
  const changed = <Fields extends Record<string, string>>(fields: Fields): Fields =>
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value)])) as Fields;
  return {
    ...procedure,
    ...(procedure.steps && { steps: procedure.steps.map(changed) }),
    ...(procedure.overview && { overview: changed(procedure.overview) }),
  };
}
