import type { Selection } from "../../features/grade/options.ts";
import { promptFor } from "../../grade/prompt.ts";
import { createRedactor } from "../../system/redact.ts";
import type { Context } from "../context.ts";
import { type Listing, problemsOf, withSelection } from "./select.ts";

export type PlanResult = { plans: { path: string; prompt: string }[] } & Pick<Listing, "problems">;

export function gradePlan(options: Selection, context: Context): Promise<PlanResult> {
  const { text: redact } = createRedactor(context.env);
  return withSelection(options, context, (selected, shelf) => ({
    plans: Array.from(selected, (one) => ({ path: one.path, prompt: promptFor(one, context.lang, redact) })),
    ...problemsOf(shelf),
  }));
}
