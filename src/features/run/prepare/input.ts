import type { Context } from "../../../engine/context.ts";
import { isLoopSpec } from "../../loop/index.ts";
import type { Plan } from "../../plans/index.ts";
import { type Document, type LoadedIssue, type OpenedIssue, openWork, ownIssue, parsed } from "../../qualify/index.ts";

export type Input =
  { kind: "issue"; loaded: LoadedIssue } | { kind: "spec"; document: Document } | { kind: "plan"; plan: Plan };

/** For a caller that has read the issue already, and must get the same text again. */
export interface WithIssueAtHand extends Context {
  atHand?: OpenedIssue;
}

/** What a run starts from. A file's kind is told by its content. */
export async function openInput(
  given: string,
  root: string | undefined,
  context: WithIssueAtHand,
  reread?: (plan: Plan) => Promise<Plan>,
): Promise<Input> {
  const work = context.atHand ? { opened: context.atHand } : await openWork(given, root, context, reread);
  if ("plan" in work) return { kind: "plan", ...work };
  const { opened } = work;
  if (opened.bytes && isLoopSpec(opened.source.text)) return { kind: "spec", document: opened };
  return { kind: "issue", loaded: ownIssue(parsed(opened, context.lang), context) };
}
