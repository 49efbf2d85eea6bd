import type { Context } from "../../engine/context.ts";
import { createRedactor } from "../../system/redact.ts";
import { promptFor } from "./judges/prompt.ts";
import type { Selection } from "./options.ts";
import { type Listing, problemsOf, withSelection } from "./select.ts";

export type GradePlanResult = { plans: { path: string; prompt: string }[] } & Pick<Listing, "problems">;

export function gradePlan(options: Selection, context: Context): Promise<GradePlanResult> {
  const { text: redact } = createRedactor(context.env);
  return withSelection(options, context, (selected, documentSet) => ({
    plans: Array.from(selected, (one) => ({ path: one.path, prompt: promptFor(one, context.lang, redact) })),
    ...problemsOf(documentSet),
  }));
}
