import { costText } from "../../commands/display/lines.ts";
import { EXIT, jsonOf } from "../../commands/exit-codes.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { InputError } from "../../core/findings/errors.ts";
import { firstOf, plainText } from "../../core/findings/text.ts";
import type { ListResult } from "./list.ts";
import type { ApplyOptions } from "./options.ts";
import type { gradePlan } from "./plan.ts";
import { failuresAsFaults, renderFaults, renderFindings, renderRows, renderTally, safe } from "./render.ts";
import type { GradeRunResult } from "./run.ts";
import type { Listing } from "./select.ts";
import type { gradeValidate } from "./validate.ts";
import { gradeMessages } from "./words/grade.ts";

type Problems = Pick<Listing, "problems">;

const paragraphs = (...parts: (string | undefined | false)[]): string => parts.filter(Boolean).join("\n\n");

/** They go to standard error, so that they are seen when the answer is piped. */
function sayProblems({ problems }: Problems, { say, paintAside }: Terminal): void {
  if (problems) say(renderFaults(problems, paintAside));
}

/** A file past a limit is bad input, as in every command, though the answer for the others stands. */
function withRefusal(result: Problems, shown: Shown): Shown {
  const past = result.problems?.find(({ rule }) => rule === "too-large" || rule === "too-deep");
  if (!past) return shown;
  const error = new InputError(past.rule, { ...past, fix: past.fix ?? "" });
  return { ...shown, json: { ...result, ...jsonOf(error) }, exitCode: EXIT.usage };
}

export function showList(result: ListResult, terminal: Terminal): Shown {
  const { documents, findings = [], failures = [] } = result;
  sayProblems(result, terminal);
  const text = terminal.wantsJson
    ? ""
    : paragraphs(
        renderRows(documents, terminal),
        renderFindings(findings, terminal),
        renderFaults(failuresAsFaults(failures, terminal), terminal.paint),
        renderTally(documents, failures, terminal),
      );
  const shown = { text, exitCode: EXIT.yes };
  return documents.length > 0 ? shown : withRefusal(result, shown);
}

export function showPlans(result: Awaited<ReturnType<typeof gradePlan>>, terminal: Terminal): Shown {
  const { plans } = result;
  sayProblems(result, terminal);
  // One prompt is printed alone, so that it can be piped to a judge.
  const heading = (path: string): string => (plans.length > 1 ? `==> ${safe(path)} <==\n` : "");
  const text = plans.map(({ path, prompt }) => heading(path) + plainText(prompt)).join("\n");
  const shown = { text: text || gradeMessages[terminal.lang].nothingSelected, exitCode: EXIT.yes };
  return plans.length > 0 ? shown : withRefusal(result, shown);
}

export function showApplied(result: Listing, terminal: Terminal, { dryRun }: ApplyOptions): Shown {
  const words = gradeMessages[terminal.lang];
  sayProblems(result, terminal);
  const summary = (dryRun ? words.wouldStore : words.stored)(result.documents.length);
  return { text: paragraphs(renderRows(result.documents, terminal), summary), exitCode: EXIT.yes };
}

export function showValidation(result: Awaited<ReturnType<typeof gradeValidate>>, { lang, paint }: Terminal): Shown {
  const words = gradeMessages[lang];
  const { valid, documents, findings, problems = [] } = result;
  const faults = [...problems, ...findings];
  const allWell = documents.length > 0 ? words.allCurrent(documents.length) : words.nothingSelected;
  const text = valid
    ? allWell
    : paragraphs(renderFaults(faults, paint), words.notCurrent(new Set(faults.map(({ file }) => file)).size));
  return withRefusal(result, { text, exitCode: valid ? EXIT.yes : EXIT.no });
}

function exitCodeOf({ documents, failures, stopped, problems = [] }: GradeRunResult): number {
  if (failures.length > 0 || (stopped && stopped.reason !== "budget")) return EXIT.environment;
  const isUnread = problems.some(({ severity }) => severity === "violation");
  return stopped || isUnread || documents.some(({ verdict }) => verdict !== "pass") ? EXIT.no : EXIT.yes;
}

function renderRecheck({ rechecked, disagreements = [] }: GradeRunResult, { lang }: Terminal): string | undefined {
  const words = gradeMessages[lang];
  const lines = disagreements.map(
    ({ path, first, second }) => `  ${safe(path)}: ${words.opinion(first)} → ${words.opinion(second)}`,
  );
  return rechecked && [words.rechecked(rechecked.length, disagreements.length), ...lines].join("\n");
}

function renderRun(result: GradeRunResult, terminal: Terminal): string {
  const { documents, failures, stopped } = result;
  const faults = failuresAsFaults(failures, terminal);
  if (stopped) {
    const message = gradeMessages[terminal.lang].left(stopped.message, stopped.left.length, firstOf(stopped.left));
    faults.push({ rule: "judge", severity: "violation", message, fix: stopped.fix });
  }
  const cost = result.costUsd !== 0 && costText(result, terminal.lang);
  return paragraphs(
    renderFindings(result.findings, terminal),
    renderRows(documents, terminal),
    renderRecheck(result, terminal),
    renderFaults(faults, terminal.paint),
    (documents.length > 0 || !stopped) &&
      [renderTally(documents, failures, terminal), cost].filter(Boolean).join(" · "),
  );
}

export function showRun(result: GradeRunResult, terminal: Terminal): Shown {
  sayProblems(result, terminal);
  const shown = { text: terminal.wantsJson ? "" : renderRun(result, terminal), exitCode: exitCodeOf(result) };
  return shown.exitCode === EXIT.environment ? shown : withRefusal(result, shown);
}
