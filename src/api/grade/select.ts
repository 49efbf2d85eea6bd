import type { Selection } from "../../features/grade/options.ts";
import type { Finding } from "../../findings/finding.ts";
import type { Document, Row } from "../../grade/document.ts";
import type { Failure } from "../../grade/record.ts";
import type { GradeFinding } from "../../grade/rubric.ts";
import { selector } from "../../grade/selection.ts";
import { type Context, withFiles } from "../context.ts";
import { workingOn } from "../file-lock.ts";
import { allPaths, loadDocument, openShelf, orProblem, type Shelf } from "./shelf.ts";

export interface Listing {
  /** Sorted by path. */
  documents: Row[];
  /** Files that could not be read, in whole or in part. Absent when there is none. */
  problems?: Finding[];
}

export type PlacedFinding = GradeFinding & { file: string };

export type PlacedFailure = Failure & { path: string };

export function failuresOf(documents: readonly Document[]): PlacedFailure[] {
  return documents.flatMap(({ path, failure }) => (failure ? { path, ...failure } : []));
}

export function problemsOf({ problems }: Shelf): Pick<Listing, "problems"> {
  return problems.length > 0 ? { problems } : {};
}

function* read(
  shelf: Shelf,
  paths: readonly string[],
  isSelected: (document: Document) => boolean,
): Generator<Document> {
  for (const path of paths) {
    const document = orProblem(shelf, () => loadDocument(shelf, path));
    const broken = document?.front.broken;
    // Named even when it is not selected, since the grade that would select it may be in there.
    if (broken) shelf.problems.push({ rule: "bad-front-matter", severity: "advice", file: path, ...broken });
    if (document && isSelected(document)) yield document;
  }
}

/** Keeps other commands from grading these documents. `paths` are from the root. */
export function holdingDocuments<Result>(
  paths: readonly string[],
  { root, settings, context }: Shelf,
  body: () => Promise<Result>,
): Promise<Result> {
  return workingOn(paths, { ...context, cwd: root }, body, settings.grade?.frontMatter ? "" : "grade");
}

/**
 * The one selection of all five commands. Documents come sorted by path, each read when it is reached.
 * With `hold`, none is read until no other command can grade it, so a filter sees the newest grade.
 */
export async function withSelection<Result>(
  selection: Selection & { hold?: boolean },
  context: Context,
  body: (documents: Iterable<Document>, shelf: Shelf) => Result | Promise<Result>,
): Promise<Result> {
  const isSelected = selector(selection, context.lang);
  return withFiles(context, async () => {
    const shelf = await openShelf(context);
    let paths = await allPaths(shelf);
    if (selection.path?.length || selection.target !== undefined || shelf.settings.grade?.paths)
      paths = (await import("./named-paths.ts")).narrowed(paths, selection, shelf);
    const readAll = async (): Promise<Result> => body(read(shelf, [...new Set(paths)].sort(), isSelected), shelf);
    return selection.hold ? holdingDocuments(paths, shelf, readAll) : readAll();
  });
}
