import { type ApplyOptions, gradeApply } from "../../api/grade/apply.ts";
import { gradeMessages } from "../../messages/grade.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { paragraphs, renderRows, sayProblems } from "./grade-text.ts";

export async function show(options: ApplyOptions, front: Front): Promise<Shown> {
  const json = await gradeApply(options, front.context);
  const words = gradeMessages[front.lang];
  await sayProblems(json, front);
  const summary = (options.dryRun ? words.wouldStore : words.stored)(json.documents.length);
  return { json, text: paragraphs(renderRows(json.documents, front), summary), exitCode: EXIT.yes };
}
