import * as z from "zod";
import { mapProcedure, procedureSchema } from "./format.ts";
import { knownNameSchema } from "./mask/known.ts";
import { Masker } from "./mask/mask.ts";
import { TOPIC_IDS } from "./topics.ts";
import { DEPTHS, FORMATS, FREQUENCIES, REVIEWS } from "./words/ids.ts";

export const STATE_VERSION = 1;

/** Masked, and with its wishes cut. It goes into the sheet as it is, so it has to be one plain line. */
const text = z.string().regex(/^\P{Cc}+$/u);
const choice = z.enum<readonly string[]>([...FREQUENCIES, ...FORMATS]);

const answered = {
  id: z.enum(TOPIC_IDS),
  text,
  /** As it was put, without examples and hints. */
  question: z.string().min(1),
  /** Why the answer is abstract. */
  flag: z.string().min(1).optional(),
};

/** Each holds the verdict on its answer, so a change to the word lists cannot alter an interview that is under way. */
const entrySchema = z.discriminatedUnion("kind", [
  /** For a slot or axis. `choice` is what the words were read as, and `isPicked` says that they are an option. */
  z.object({ kind: z.literal("answer"), ...answered, choice: choice.optional(), isPicked: z.boolean().optional() }),
  z.object({ kind: z.literal("stands"), id: z.string() }),
  z.object({ kind: z.literal("step"), id: z.string(), text }),
  z.object({ kind: z.literal("more"), isMore: z.boolean() }),
  z.object({ kind: z.literal("strike") }),
  z.object({ kind: z.literal("review"), review: z.enum(REVIEWS) }),
  // The rest come from sheet.md, as somebody edited it.
  z.object({ kind: z.literal("written"), ...answered }),
  z.object({ kind: z.literal("written-procedure"), procedure: procedureSchema }),
  z.object({ kind: z.literal("reopened"), id: z.string() }),
]);

export const stateSchema = z.object({
  version: z.literal(STATE_VERSION),
  depth: z.enum(DEPTHS),
  answers: z.array(entrySchema),
  names: z.array(knownNameSchema),
});

export type InterviewEntry = z.infer<typeof entrySchema>;
/** All else about an interview is a fold over `answers`. */
export type State = z.infer<typeof stateSchema>;

export const NEW_STATE: State = { version: STATE_VERSION, depth: "standard", answers: [], names: [] };

/** Adds entries. A name that the masker has just learnt may stand bare in an earlier answer, and goes there too. */
export function extended(state: State, entries: readonly InterviewEntry[], masker = new Masker(state.names)): State {
  const answers = [...state.answers, ...entries];
  if (masker.names.length === state.names.length) return { ...state, answers };
  const mask = (text: string): string => masker.mask(text);
  const masked = answers.map((entry): InterviewEntry => {
    if (entry.kind === "written-procedure") return { ...entry, procedure: mapProcedure(entry.procedure, mask) };
    return "text" in entry ? { ...entry, text: mask(entry.text) } : entry;
  });
  return { ...state, answers: masked, names: masker.names };
}
