import { gradePlan } from "../../api/grade/plan.ts";
import type { Selection } from "../../api/grade/select.ts";
import { plainText } from "../../findings/text.ts";
import { gradeMessages } from "../../messages/grade.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { withRefusal } from "./grade-limit.ts";
import { safe, sayProblems } from "./grade-text.ts";

export async function show(options: Selection, front: Front): Promise<Shown> {
  const json = await gradePlan(options, front.context);
  await sayProblems(json, front);
  // One prompt is printed alone, so that it can be piped to a judge.
  const heading = (path: string): string => (json.plans.length > 1 ? `==> ${safe(path)} <==\n` : "");
  const text = json.plans.map(({ path, prompt }) => heading(path) + plainText(prompt)).join("\n");
  const shown = { json, text: text || gradeMessages[front.lang].nothingSelected, exitCode: EXIT.yes };
  return json.plans.length > 0 ? shown : withRefusal(shown);
}
