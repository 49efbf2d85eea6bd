import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Settings } from "../../commands/settings/schema.ts";
import { readSettings, settingsFileIn } from "../../commands/settings/settings.ts";
import { InputError } from "../../core/findings/errors.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Context } from "../../engine/context.ts";
import { findRepository } from "../../system/git/find-repository.ts";
import { gitList } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { readTextWithin } from "../../system/text-file.ts";
import { type GradedDocument, readDocument } from "./document.ts";
import { type GradeRecord, parseRecord, recordPath } from "./stored/record.ts";

const LARGEST_RECORD_MIB = 32;
const NEVER_WALKED = new Set([".git", ".donewhen", "node_modules"]);

/** Where the documents are: a git repository, or else a plain folder. */
export interface DocumentSet {
  root: string;
  repository: Repository | undefined;
  settings: Settings;
  context: Context;
  /** Files that could not be used. Each is named here, and the others go on. */
  problems: Finding[];
}

/** With no git to say where the root is, it is the nearest folder that has settings or grades. */
function markedRoot(folder: string): string | undefined {
  if (settingsFileIn(folder) || existsSync(join(folder, ".donewhen"))) return folder;
  return dirname(folder) === folder ? undefined : markedRoot(dirname(folder));
}

export async function openDocumentSet(context: Context): Promise<DocumentSet> {
  const { cwd, env, lang } = context;
  const repository = await findRepository(cwd, env, lang);
  const root = realpathSync.native(repository?.root ?? markedRoot(realpathSync(cwd)) ?? cwd);
  return { root, repository, settings: readSettings({ root, lang }), context, problems: [] };
}

function walk(root: string, prefix: string): string[] {
  try {
    return readdirSync(join(root, prefix), { withFileTypes: true }).flatMap((entry) => {
      if (!entry.isDirectory()) return /\.md$/i.test(entry.name) ? prefix + entry.name : [];
      return NEVER_WALKED.has(entry.name) ? [] : walk(root, `${prefix}${entry.name}/`);
    });
  } catch (error) {
    if (prefix === "") throw error;
    // As git does, with a folder that it may not read.
    return [];
  }
}

/** Every `.md` that git does not ignore. A file in conflict is listed more than once. */
export async function allPaths({ root, repository }: DocumentSet): Promise<string[]> {
  if (!repository) return walk(root, "");
  const untracked = ["--others", "--exclude-standard", "--exclude=/.donewhen/"];
  return gitList(repository, ["ls-files", "-z", "--cached", ...untracked, "--", "*.[mM][dD]"]);
}

/** Runs `body`. Bad input becomes one of the set's problems. */
export function orProblem<Result>(documentSet: DocumentSet, body: () => Result): Result | undefined {
  try {
    return body();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    documentSet.problems.push({ rule: error.code, severity: "violation", ...error.problem });
    return undefined;
  }
}

export function loadRecord({ root, context: { lang } }: DocumentSet, path: string): GradeRecord | undefined {
  const file = recordPath(path);
  // Failing to open a file costs far more than asking first.
  if (!existsSync(`${root}/${file}`)) return undefined;
  const text = readTextWithin(root, file, lang, LARGEST_RECORD_MIB);
  return text === undefined ? undefined : parseRecord(text, file, lang);
}

/** Undefined for a file that is gone, though git still lists it. */
export function loadDocument(documentSet: DocumentSet, path: string): GradedDocument | undefined {
  const { lang } = documentSet.context;
  const text = readTextWithin(documentSet.root, path, lang);
  return text === undefined ? undefined : readDocument(path, text, loadRecord(documentSet, path), lang);
}
