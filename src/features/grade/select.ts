import { workingOn } from "../../commands/file-lock.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { type Context, withFiles } from "../../engine/context.ts";
import type { GradedDocument, GradeRow } from "./document.ts";
import { allPaths, type DocumentSet, loadDocument, openDocumentSet, orProblem } from "./document-set.ts";
import type { Selection } from "./options.ts";
import type { GradeFinding } from "./rubric.ts";
import { selector } from "./selection.ts";
import type { GradingFailure } from "./stored/record.ts";

export interface Listing {
  /** Sorted by path. */
  documents: GradeRow[];
  /** Files that could not be read, in whole or in part. Absent when there is none. */
  problems?: Finding[];
}

export type PlacedFinding = GradeFinding & { file: string };

export type PlacedFailure = GradingFailure & { path: string };

export function failuresOf(documents: readonly GradedDocument[]): PlacedFailure[] {
  return documents.flatMap(({ path, failure }) => (failure ? { path, ...failure } : []));
}

export function problemsOf({ problems }: DocumentSet): Pick<Listing, "problems"> {
  return problems.length > 0 ? { problems } : {};
}

function* read(
  documentSet: DocumentSet,
  paths: readonly string[],
  isSelected: (document: GradedDocument) => boolean,
): Generator<GradedDocument> {
  for (const path of paths) {
    const document = orProblem(documentSet, () => loadDocument(documentSet, path));
    const broken = document?.front.broken;
    // Named even when it is not selected, since the grade that would select it may be in there.
    if (broken) documentSet.problems.push({ rule: "bad-front-matter", severity: "advice", file: path, ...broken });
    if (document && isSelected(document)) yield document;
  }
}

/** Keeps other commands from grading these documents. `paths` are from the root. */
export function holdingDocuments<Result>(
  paths: readonly string[],
  { root, settings, context }: DocumentSet,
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
  body: (documents: Iterable<GradedDocument>, documentSet: DocumentSet) => Result | Promise<Result>,
): Promise<Result> {
  const isSelected = selector(selection, context.lang);
  return withFiles(context, async () => {
    const documentSet = await openDocumentSet(context);
    let paths = await allPaths(documentSet);
    if (selection.path?.length || selection.target !== undefined || documentSet.settings.grade?.paths)
      paths = (await import("./named-paths.ts")).narrowed(paths, selection, documentSet);
    const readAll = async (): Promise<Result> =>
      body(read(documentSet, [...new Set(paths)].sort(), isSelected), documentSet);
    return selection.hold ? holdingDocuments(paths, documentSet, readAll) : readAll();
  });
}
