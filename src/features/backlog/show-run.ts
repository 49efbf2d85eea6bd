import { columns } from "../../commands/display/columns.ts";
import { costText } from "../../commands/display/lines.ts";
import { toneOf } from "../../commands/display/summary.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { displayMessages } from "../../commands/words/display.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { Context, Progress } from "../../engine/context.ts";
import { isOutage } from "../../engine/results/failure.ts";
import { exitCodeOfRun } from "../run/index.ts";
import { LiveTable } from "./live-table.ts";
import type { BacklogRunOptions } from "./options.ts";
import { type BacklogResult, backlogRun, type ListedIssue } from "./run.ts";
import { backlogMessages } from "./words.ts";

function exitCodeOf({ outcome, ...issue }: ListedIssue): number {
  if (outcome === "done") return EXIT.yes;
  if (issue.pullRequestError || isOutage(issue.error)) return EXIT.environment;
  return issue.error?.code === "untrusted-issue" ? EXIT.person : exitCodeOfRun({ outcome });
}

/** Where the work is, and why it is not proven. */
function detailsOf(issue: ListedIssue, { lang }: Terminal): string {
  const { outcome, branch, runId, reason, violations, pullRequest, pullRequestError, turns, ...cost } = issue;
  if (issue.isDiscarded) return displayMessages[lang].discarded;
  const [fault] = violations;
  // A finding's fix is written for the agent, where one has worked.
  const found = fault && { message: fault.message, fix: runId ? undefined : (reason?.message ?? fault.fix) };
  const why = outcome === "proven" ? pullRequestError : runId ? (reason ?? found) : (found ?? reason);
  const place = [branch, (turns > 0 || cost.knownCostUsd > 0) && costText(cost, lang), pullRequest];
  const next = outcome !== "proven" && runId ? backlogMessages[lang].forDetails(`donewhen status ${runId}`) : undefined;
  const lines = [place.filter(Boolean).join(" · "), why?.message, why?.fix ?? next];
  return lines.flatMap((line) => (line ? oneLine(line, 500) : [])).join("\n");
}

function render({ issues: all, land, ...cost }: BacklogResult, terminal: Terminal): string {
  const { lang, paint } = terminal;
  const words = backlogMessages[lang];
  if (all.length === 0) return words.noIssues;
  const issues = all.filter(({ outcome }) => outcome !== "done");
  const done = all.flatMap(({ outcome, ref }) => (outcome === "done" ? oneLine(ref) : []));
  const rows = issues.flatMap((one) =>
    one.outcome === "done"
      ? []
      : [[paint(toneOf(one.outcome), one.outcome), oneLine(one.ref), detailsOf(one, terminal)]],
  );
  const proven = issues.filter(({ outcome }) => outcome === "proven").length;
  const isUnfinished = issues.some((issue) => exitCodeOf(issue) === EXIT.environment);
  const tally = words.provenOf(proven, issues.length, costText(cost, lang));
  const hasPulls = issues.some(({ pullRequest }) => pullRequest);
  const ending = [tally, isUnfinished && words.runAgain, land && !hasPulls && words.toLand(land)];
  const earlier = done.length > 0 && words.doneBefore(done.length, firstOf(done));
  return [earlier, columns(rows), issues.length > 0 && ending.filter(Boolean).join("\n")].filter(Boolean).join("\n\n");
}

export function showRun(result: BacklogResult, terminal: Terminal): Shown {
  const exitCode = result.issues.reduce((worst: number, issue) => Math.max(worst, exitCodeOf(issue)), EXIT.yes);
  return { text: render(result, terminal), exitCode };
}

export async function runWithTable(
  values: BacklogRunOptions,
  context: Context,
  terminal?: Terminal,
): Promise<BacklogResult> {
  const table = terminal && new LiveTable(terminal);
  const warned = new Set<string>();
  const onProgress = (progress: Progress): void => {
    if (progress.type === "proposal") table?.hide();
    // A warning about the flags or the settings comes once for each issue.
    const isGeneral = progress.type === "warning" && progress.finding.line === undefined;
    const key = isGeneral ? `${progress.finding.file} ${progress.finding.message}` : "";
    if (isGeneral && warned.has(key)) return;
    warned.add(key);
    context.onProgress?.(progress);
  };
  try {
    return await backlogRun(values, { ...context, onProgress }, (row, rows) => table?.show(row, rows));
  } finally {
    table?.hide();
  }
}
