import { type GradeRunOptions, type GradeRunResult, gradeRun } from "../../api/grade/run.ts";
import { firstOf } from "../../findings/text.ts";
import { displayMessages } from "../../messages/display.ts";
import { gradeMessages } from "../../messages/grade.ts";
import { dollars } from "../../render/lines.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { withRefusal } from "./grade-limit.ts";
import {
  failuresAsFaults,
  paragraphs,
  renderFaults,
  renderFindings,
  renderRows,
  renderTally,
  safe,
  sayProblems,
} from "./grade-text.ts";

function exitCodeOf({ documents, failures, stopped, problems = [] }: GradeRunResult): number {
  if (failures.length > 0 || (stopped && stopped.reason !== "budget")) return EXIT.environment;
  const isUnread = problems.some(({ severity }) => severity === "violation");
  return stopped || isUnread || documents.some(({ verdict }) => verdict !== "pass") ? EXIT.no : EXIT.yes;
}

function renderRecheck({ rechecked, disagreements = [] }: GradeRunResult, { lang }: Front): string | undefined {
  const words = gradeMessages[lang];
  const lines = disagreements.map(
    ({ path, first, second }) => `  ${safe(path)}: ${words.opinion(first)} → ${words.opinion(second)}`,
  );
  return rechecked && [words.rechecked(rechecked.length, disagreements.length), ...lines].join("\n");
}

async function render(result: GradeRunResult, front: Front): Promise<string> {
  const words = gradeMessages[front.lang];
  const { documents, failures, stopped, costUsd } = result;
  const faults = failuresAsFaults(failures, front);
  if (stopped) {
    const message = words.left(stopped.message, stopped.left.length, firstOf(stopped.left));
    faults.push({ rule: "judge", severity: "violation", message, fix: stopped.fix });
  }
  const cost = costUsd === null ? displayMessages[front.lang].costUnknown : costUsd > 0 && dollars(costUsd);
  return paragraphs(
    renderFindings(result.findings, front),
    renderRows(documents, front),
    renderRecheck(result, front),
    await renderFaults(faults, front),
    (documents.length > 0 || !stopped) && [renderTally(documents, failures, front), cost].filter(Boolean).join(" · "),
  );
}

export async function show(options: GradeRunOptions & { json?: boolean }, front: Front): Promise<Shown> {
  const json = await gradeRun(options, front.context);
  await sayProblems(json, front);
  const shown = { json, text: options.json ? "" : await render(json, front), exitCode: exitCodeOf(json) };
  return shown.exitCode === EXIT.environment ? shown : withRefusal(shown);
}
