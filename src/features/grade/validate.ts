import type { Finding } from "../../core/findings/finding.ts";
import type { Context } from "../../engine/context.ts";
import { rowOf } from "./document.ts";
import type { Selection } from "./options.ts";
import { type Listing, problemsOf, withSelection } from "./select.ts";
import { faultsOf } from "./stored/faults.ts";

export interface ValidateResult extends Listing {
  valid: boolean;
  findings: Finding[];
}

export function gradeValidate(options: Selection, context: Context): Promise<ValidateResult> {
  return withSelection(options, context, (selected, documentSet) => {
    const documents = [...selected];
    const findings = documents.flatMap((document) => faultsOf(document, context.lang));
    const valid = findings.length === 0 && documentSet.problems.length === 0;
    return { valid, documents: documents.map(rowOf), findings, ...problemsOf(documentSet) };
  });
}
