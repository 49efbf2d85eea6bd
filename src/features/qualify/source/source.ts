import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Outsider } from "../../../commands/consent.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import type { Context } from "../../../engine/context.ts";
import { type IssueRef, parseIssueRef } from "../../../github/address.ts";
import { decodeText, readStandardInput, STANDARD_INPUT } from "../../../system/text-file.ts";
import { type PlanFile, readPlanFile, refuseUnread } from "../../plans/index.ts";
import { type Header, type Issue, type IssueSource, parseIssue, readHeader } from "../issue/issue.ts";
import { qualifyMessages } from "../words/verdict.ts";
import { asPlanned, type Planned } from "./planned.ts";

export interface Document {
  source: IssueSource;
  /** How a contract names it: nothing of the user's machine. */
  name: string;
  /** Of a file in the repository, from its root. */
  path?: string;
  /** Of a file or standard input. */
  bytes?: Buffer;
}

/** Its text is at hand, and not parsed yet. */
export interface OpenedIssue extends Document {
  number?: number;
  /** Where a GitHub issue's comments are, unless it is known to have none. */
  thread?: Required<IssueRef>;
  outsider?: Outsider;
  /** Why GitHub says that it is not to be worked on now. */
  holds?: Finding[];
  /** The open issues that block it on GitHub, where the token may see them all. */
  blockedBy?: string[];
  /** Its repository, when that is no remote of this one. */
  foreign?: string;
  /** Where it is a task of another tool's plan. */
  planned?: Planned;
}

export interface LoadedIssue extends OpenedIssue {
  issue: Issue;
}

/** Reads a file, whatever its kind. A GitHub issue is only named. */
export async function openDocument(
  given: string,
  root: string | undefined,
  { cwd, lang }: Context,
): Promise<Document | IssueRef> {
  const path = resolve(cwd, given);
  const ref = existsSync(path) ? undefined : parseIssueRef(given);
  if (ref) return ref;
  if (given !== "-") return documentOf(readPlanFile(given, path, lang), relative(root ?? cwd, path));
  const bytes = await readStandardInput(lang);
  return {
    source: { text: decodeText(bytes, STANDARD_INPUT, lang), name: STANDARD_INPUT },
    name: STANDARD_INPUT,
    bytes,
  };
}

/** `fromRoot` leads from the repository's root to the file. */
export function documentOf({ name: given, bytes, text }: PlanFile, fromRoot: string): Document {
  const slashed = fromRoot.replaceAll("\\", "/");
  const name = slashed.replace(/^\.\.\/(?:.*\/)?/, "");
  return {
    source: { text, name: given },
    name,
    bytes,
    path: name === slashed ? name : undefined,
  };
}

export async function fetched(
  document: Document | IssueRef,
  root: string | undefined,
  context: Context,
): Promise<OpenedIssue> {
  return "source" in document ? document : (await import("./github.ts")).openOnGithub(document, root, context);
}

/** The first step of reading an issue. It throws for a document that must not be read as one. */
export function headerOf({ source, planned }: OpenedIssue, lang: Locale): Header {
  if (!planned) refuseUnread(source, lang);
  return readHeader(source, lang);
}

export function parsed(opened: OpenedIssue, lang: Locale, header = headerOf(opened, lang)): LoadedIssue {
  const { source, planned } = opened;
  const issue = parseIssue(source, lang, header);
  return { ...opened, issue: planned ? asPlanned(issue, planned) : issue };
}

export async function whichIssue(given: string | undefined, command: string, { ask, lang }: Context): Promise<string> {
  const words = qualifyMessages[lang];
  const named = given ?? (await ask?.({ id: "issue", text: words.whichIssue, options: [] }))?.value.trim();
  if (!named) throw new InputError("usage", words.noIssue(command));
  return named;
}

/** For a command that acts on this repository's code. */
export function ownIssue(loaded: LoadedIssue, { lang }: Context): LoadedIssue {
  if (loaded.foreign) throw new InputError("other-repository", qualifyMessages[lang].otherRepository(loaded.foreign));
  return loaded;
}
