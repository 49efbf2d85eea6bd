import { gradeList, type ListOptions } from "../../api/grade/list.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { withRefusal } from "./grade-limit.ts";
import {
  failuresAsFaults,
  paragraphs,
  renderFaults,
  renderFindings,
  renderRows,
  renderTally,
  sayProblems,
} from "./grade-text.ts";

export async function show(options: ListOptions & { json?: boolean }, front: Front): Promise<Shown> {
  const json = await gradeList(options, front.context);
  const { documents, findings = [], failures = [] } = json;
  await sayProblems(json, front);
  const text = options.json
    ? ""
    : paragraphs(
        renderRows(documents, front),
        renderFindings(findings, front),
        failures.length > 0 && (await renderFaults(failuresAsFaults(failures, front), front)),
        renderTally(documents, failures, front),
      );
  const shown = { json, text, exitCode: EXIT.yes };
  return documents.length > 0 ? shown : withRefusal(shown);
}
