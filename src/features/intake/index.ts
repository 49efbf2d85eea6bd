// What other features use of this one.
import type { Context } from "../../engine/context.ts";
import { folderNamed } from "./folder.ts";
import { interviewSchema, UNKNOWN } from "./format.ts";
import { ROWS } from "./topics.ts";
import { checkFolder } from "./validate/validate.ts";
import { intakeDocuments } from "./words/documents.ts";
import { intakeIssue } from "./write-issue.ts";

/** What a finished interview says of how things are today, in plain text with its names masked. */
export interface Background {
  /** Each is one line that starts with a label. */
  facts: string[];
  /** What is done in each step of today's procedure. */
  steps: string[];
  pain: string | undefined;
}

export async function backgroundOf(name: string, context: Context): Promise<Background> {
  // An interview that `intake issue` refuses is refused here, for the same reasons.
  await intakeIssue({ name }, context);
  const interview = interviewSchema.parse(checkFolder(folderNamed(name, context)).interview);
  const { input_spec: input, output_spec: output } = interview.intent_contract;
  const words = intakeDocuments[context.lang];
  const rowOf = (id: string): string | undefined =>
    interview.five_axes.rows.find((row) => row.name === ROWS.find((known) => known.id === id)?.name)?.content;
  const [share, pain, knowledge] = ["share", "true-pain", "knowledge-asset"].map(rowOf);
  const facts = [
    words.audience(output.audience),
    share && words.share(share),
    pain && words.pain(pain),
    words.sources(input.sources.join(words.comma)),
    words.materials(input.raw_materials.join(words.comma)),
    words.trigger(input.trigger),
    `${words.axes.output}: ${[output.sink, output.granularity].join(words.comma)}`,
    knowledge && words.knowledge(knowledge),
  ].flatMap((fact) => fact || []);
  const steps = (interview.procedure.steps ?? []).map(({ action }) => action).filter((action) => action !== UNKNOWN);
  return { facts, steps, pain };
}
