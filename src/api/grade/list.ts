import type { ListOptions } from "../../features/grade/options.ts";
import { rowOf } from "../../grade/document.ts";
import type { Context } from "../context.ts";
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
  return withSelection(options, context, async (selected, shelf) => {
    if (!options.verbose) return { documents: Array.from(selected, rowOf), ...problemsOf(shelf) };
    const { placedFindingsOf } = await import("../../grade/comments.ts");
    const documents = [...selected];
    return {
      documents: documents.map(rowOf),
      findings: documents.flatMap(placedFindingsOf),
      failures: failuresOf(documents),
      ...problemsOf(shelf),
    };
  });
}
