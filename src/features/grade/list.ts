import type { Context } from "../../engine/context.ts";
import { rowOf } from "./document.ts";
import type { ListOptions } from "./options.ts";
import {
  failuresOf,
  type Listing,
  type PlacedFailure,
  type PlacedFinding,
  problemsOf,
  withSelection,
} from "./select.ts";

export type ListResult = Listing & { findings?: PlacedFinding[]; failures?: PlacedFailure[] };

export function gradeList(options: ListOptions, context: Context): Promise<ListResult> {
  return withSelection(options, context, async (selected, documentSet) => {
    if (!options.verbose) return { documents: Array.from(selected, rowOf), ...problemsOf(documentSet) };
    const { placedFindingsOf } = await import("./stored/comments.ts");
    const documents = [...selected];
    return {
      documents: documents.map(rowOf),
      findings: documents.flatMap(placedFindingsOf),
      failures: failuresOf(documents),
      ...problemsOf(documentSet),
    };
  });
}
