import { InputError } from "../findings/errors.ts";
import { runMessages } from "../messages/run.ts";
import type { Context } from "./context.ts";
import { type LoadedIssue, loadIssue } from "./issue-source.ts";

/** For a command that acts on this repository's code. */
export async function loadOwnIssue(given: string, root: string, context: Context): Promise<LoadedIssue> {
  const loaded = await loadIssue(given, root, context);
  if (loaded.foreign)
    throw new InputError("other-repository", runMessages[context.lang].otherRepository(loaded.foreign));
  return loaded;
}
