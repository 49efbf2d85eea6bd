import type { Context } from "../../../engine/context.ts";
import { isLoopSpec } from "../../loop/index.ts";
import { hasTaskList, isTaskPlan } from "../../plans/index.ts";
import { type Document, fetched, type LoadedIssue, openDocument, ownIssue, parsed } from "../../qualify/index.ts";

type Input = { kind: "issue"; loaded: LoadedIssue } | { kind: "spec"; document: Document } | { kind: "plan" };

/** What a run starts from. A file's kind is told by its content, and a plan may have only its task list. */
export async function openInput(given: string, root: string, context: Context): Promise<Input> {
  if (hasTaskList(given, context.cwd)) return { kind: "plan" };
  const document = await openDocument(given, root, context);
  if ("source" in document && isLoopSpec(document.source.text)) return { kind: "spec", document };
  if ("source" in document && isTaskPlan(document.source.text)) return { kind: "plan" };
  return { kind: "issue", loaded: ownIssue(parsed(await fetched(document, root, context), context.lang), context) };
}
