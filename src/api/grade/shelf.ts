import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../findings/errors.ts";
import type { Finding } from "../../findings/finding.ts";
import { type Document, readDocument } from "../../grade/document.ts";
import { type GradeRecord, parseRecord, recordPath } from "../../grade/record.ts";
import { findRepository } from "../../system/git/find-repository.ts";
import { gitList } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { readTextWithin } from "../../system/text-file-quick.ts";
import type { Context } from "../context.ts";
import { settingsFileIn } from "../settings/file.ts";
import type { Settings } from "../settings/schema.ts";

const LARGEST_RECORD_MIB = 32;
const NEVER_WALKED = new Set([".git", ".donewhen", "node_modules"]);

/** Where the documents are: a git repository, or else a plain folder. */
export interface Shelf {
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

export async function openShelf(context: Context): Promise<Shelf> {
  const { cwd, env, lang } = context;
  const repository = await findRepository(cwd, env, lang);
  const root = repository?.root ?? markedRoot(realpathSync(cwd)) ?? realpathSync(cwd);
  const settings = settingsFileIn(root) ? (await import("../settings/settings.ts")).readSettings({ root, lang }) : {};
  return { root, repository, settings, context, problems: [] };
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
export async function allPaths({ root, repository }: Shelf): Promise<string[]> {
  if (!repository) return walk(root, "");
  const untracked = ["--others", "--exclude-standard", "--exclude=/.donewhen/"];
  return gitList(repository, ["ls-files", "-z", "--cached", ...untracked, "--", "*.[mM][dD]"]);
}

/** Runs `body`. Bad input becomes one of the shelf's problems. */
export function orProblem<Result>(shelf: Shelf, body: () => Result): Result | undefined {
  try {
    return body();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    shelf.problems.push({ rule: error.code, severity: "violation", ...error.problem });
    return undefined;
  }
}

export function loadRecord({ root, context: { lang } }: Shelf, path: string): GradeRecord | undefined {
  const file = recordPath(path);
  // Failing to open a file costs far more than asking first.
  if (!existsSync(`${root}/${file}`)) return undefined;
  const text = readTextWithin(root, file, lang, LARGEST_RECORD_MIB);
  return text === undefined ? undefined : parseRecord(text, file, lang);
}

/** Undefined for a file that is gone, though git still lists it. */
export function loadDocument(shelf: Shelf, path: string): Document | undefined {
  const { lang } = shelf.context;
  const text = readTextWithin(shelf.root, path, lang);
  return text === undefined ? undefined : readDocument(path, text, loadRecord(shelf, path), lang);
}
