import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { InputError } from "../findings/errors.ts";
import { qualifyMessages } from "../messages/qualify.ts";
import { type Issue, type IssueSource, parseIssue } from "../qualify/issue.ts";
import { type IssueRef, parseIssueRef } from "../system/github-address.ts";
import { decodeText, readBytes, readStandardInput, STANDARD_INPUT } from "../system/text-file.ts";
import type { Context } from "./context.ts";

export interface LoadedIssue {
  issue: Issue;
  source: IssueSource;
  /** How a contract names it: nothing of the user's machine. */
  name: string;
  /** Of a file in the repository, from its root. */
  path?: string;
  /** Of a file or standard input. */
  bytes?: Buffer;
  number?: number;
  /** Where a GitHub issue's comments are, unless it is known to have none. */
  thread?: Required<IssueRef>;
  /** Set when its author is not one of the repository's own people. */
  outsider?: { author: string; digest: string };
  /** Its repository, when that is no remote of this one. */
  foreign?: string;
}

/** A file, `-` for standard input, or a GitHub issue by number or URL. A file of that name wins. */
export async function loadIssue(given: string, root: string | undefined, context: Context): Promise<LoadedIssue> {
  const { cwd, lang } = context;
  const path = resolve(cwd, given);
  const ref = existsSync(path) ? undefined : parseIssueRef(given);
  if (ref) return (await import("./issue-github.ts")).loadFromGithub(ref, root, context);
  const shown = given === "-" ? STANDARD_INPUT : given;
  const bytes = given === "-" ? await readStandardInput(lang) : readBytes(path, given, lang);
  const source = { text: decodeText(bytes, shown, lang), name: shown };
  const fromRoot = relative(root ?? cwd, path).replaceAll("\\", "/");
  const name = given === "-" ? shown : fromRoot.replace(/^\.\.\/(?:.*\/)?/, "");
  return { issue: parseIssue(source, lang), source, name, bytes, path: name === fromRoot ? name : undefined };
}

export async function whichIssue(given: string | undefined, command: string, { ask, lang }: Context): Promise<string> {
  const words = qualifyMessages[lang];
  const named = given ?? (await ask?.({ id: "issue", text: words.whichIssue, options: [] }))?.value.trim();
  if (!named) throw new InputError("usage", words.noIssue(command));
  return named;
}
