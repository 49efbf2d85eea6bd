import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isInside } from "../../core/contract/paths.ts";
import { InputError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { DocumentSet } from "./document-set.ts";
import { matching } from "./stored/paths.ts";
import { gradeMessages } from "./words/grade.ts";

const MARKDOWN = /\.(?:md|markdown|mdx)$/i;

/** The real path of the folders, so that a document has one name. Its last part may be a link, or a glob. */
function throughLinks(path: string): string {
  const folder = dirname(path);
  if (folder === path) return path;
  return join(existsSync(folder) ? realpathSync(folder) : throughLinks(folder), basename(path));
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    lstatSync(path);
    return existsSync(path) && statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** What one `--path` names, taken from the folder that the user stands in, or else from the root. */
function pathsNamed(given: string, all: readonly string[], { root, context }: DocumentSet): string[] {
  const words = gradeMessages[context.lang];
  const refuse = (code: string, advice: { message: string }): InputError =>
    new InputError(code, { file: oneLine(given), ...advice });
  for (const from of [realpathSync(context.cwd), root]) {
    const typed = throughLinks(resolve(from, kindOf(resolve(from, given)) ? given : given.replaceAll("\\", "/")));
    const kind = kindOf(typed);
    const path = relative(root, kind === "folder" ? realpathSync(typed) : typed).replaceAll(sep, "/");
    if (!isInside(path)) throw refuse("path-outside", words.pathOutside);
    if (kind === "file" && !MARKDOWN.test(path)) throw refuse("not-markdown", words.notMarkdown);
    // A file that is named is taken even if git ignores it.
    const found = kind === "file" ? [path] : matching(all, [`./${path}`]).filter((one) => kindOf(join(root, one)));
    if (found.length > 0) return found;
    if (given.startsWith("..")) break;
  }
  throw refuse("file-not-found", words.noMatch);
}

function pathsOfTarget(name: string, { settings, context }: DocumentSet): string[] {
  const targets = new Map(Object.entries(settings.grade?.targets ?? {}));
  const entries = targets.get(name);
  if (entries) return entries;
  throw new InputError(
    "usage",
    gradeMessages[context.lang].unknownTarget(oneLine(name), [...targets.keys()].join(", ")),
  );
}

/** Several `--path`s add up, less those that start with `!`. `--target` narrows them. */
export function narrowed(
  all: string[],
  { path = [], target }: { path?: string[]; target?: string },
  documentSet: DocumentSet,
): string[] {
  if (path.length === 0)
    return matching(
      all,
      target === undefined ? (documentSet.settings.grade?.paths ?? []) : pathsOfTarget(target, documentSet),
    );
  const named = (entries: string[]): string[] => entries.flatMap((entry) => pathsNamed(entry, all, documentSet));
  const wanted = path.filter((entry) => !entry.startsWith("!"));
  const left = new Set(named(path.filter((entry) => entry.startsWith("!")).map((entry) => entry.slice(1))));
  const paths = (wanted.length > 0 ? named(wanted) : all).filter((one) => !left.has(one));
  return target === undefined ? paths : matching(paths, pathsOfTarget(target, documentSet));
}
