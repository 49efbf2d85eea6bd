import type { Selection } from "../../api/grade/select.ts";
import { gradeValidate } from "../../api/grade/validate.ts";
import { gradeMessages } from "../../messages/grade.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { withRefusal } from "./grade-limit.ts";
import { paragraphs, renderFaults } from "./grade-text.ts";

export async function show(options: Selection, front: Front): Promise<Shown> {
  const json = await gradeValidate(options, front.context);
  const words = gradeMessages[front.lang];
  const faults = [...(json.problems ?? []), ...json.findings];
  const allWell = json.documents.length > 0 ? words.allCurrent(json.documents.length) : words.nothingSelected;
  const text = json.valid
    ? allWell
    : paragraphs(await renderFaults(faults, front), words.notCurrent(new Set(faults.map(({ file }) => file)).size));
  return withRefusal({ json, text, exitCode: json.valid ? EXIT.yes : EXIT.no });
}
