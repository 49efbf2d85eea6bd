import type { Selection } from "../../features/grade/options.ts";
import type { Finding } from "../../findings/finding.ts";
import { rowOf } from "../../grade/document.ts";
import { faultsOf } from "../../grade/validate.ts";
import type { Context } from "../context.ts";
import { type Listing, problemsOf, withSelection } from "./select.ts";

export interface ValidateResult extends Listing {
  valid: boolean;
  findings: Finding[];
}

export function gradeValidate(options: Selection, context: Context): Promise<ValidateResult> {
  return withSelection(options, context, (selected, shelf) => {
    const documents = [...selected];
    const findings = documents.flatMap((document) => faultsOf(document, context.lang));
    const valid = findings.length === 0 && shelf.problems.length === 0;
    return { valid, documents: documents.map(rowOf), findings, ...problemsOf(shelf) };
  });
}
