import { InputError } from "../../../core/findings/errors.ts";
import type { Context } from "../../../engine/context.ts";
import { qualifyMessages } from "../words/verdict.ts";
import { type LoadedIssue, loadIssue } from "./source.ts";

/** For a command that acts on this repository's code. */
export function ownIssue(loaded: LoadedIssue, { lang }: Context): LoadedIssue {
  if (loaded.foreign) throw new InputError("other-repository", qualifyMessages[lang].otherRepository(loaded.foreign));
  return loaded;
}

export async function loadOwnIssue(given: string, root: string, context: Context): Promise<LoadedIssue> {
  return ownIssue(await loadIssue(given, root, context), context);
}
