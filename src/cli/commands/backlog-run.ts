import { type BacklogResult, backlogRun } from "../../api/backlog/run.ts";
import type { BacklogRunOptions, IssueResult } from "../../api/backlog/ticket.ts";
import type { Progress } from "../../api/context.ts";
import { isOutage } from "../../api/failure.ts";
import { oneLine } from "../../findings/text.ts";
import { backlogMessages } from "../../messages/backlog.ts";
import { columns, costText } from "../../render/lines.ts";
import { toneOf } from "../../render/summary.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { LiveTable } from "../live-table.ts";
import { showResult } from "../result.ts";

function exitCodeOf(issue: IssueResult, front: Front): number {
  if (issue.pullRequestError || isOutage(issue.error)) return EXIT.environment;
  return issue.error?.code === "untrusted-issue" ? EXIT.person : showResult(issue, front).exitCode;
}

/** Where the work is, and why it is not proven. */
function detailsOf(issue: IssueResult, { lang }: Front): string {
  const { outcome, branch, runId, reason, violations, pullRequest, pullRequestError, turns, ...cost } = issue;
  const [fault] = violations;
  // A finding's fix is written for the agent, where one has worked.
  const found = fault && { message: fault.message, fix: runId ? undefined : (reason?.message ?? fault.fix) };
  const why = outcome === "proven" ? pullRequestError : runId ? (reason ?? found) : (found ?? reason);
  const place = [branch, (turns > 0 || cost.knownCostUsd > 0) && costText(cost, lang), pullRequest];
  const next = outcome !== "proven" && runId ? backlogMessages[lang].forDetails(`donewhen status ${runId}`) : undefined;
  const lines = [place.filter(Boolean).join(" · "), why?.message, why?.fix ?? next];
  return lines.flatMap((line) => (line ? oneLine(line, 500) : [])).join("\n");
}

function render({ issues, ...cost }: BacklogResult, front: Front): string {
  const { lang, paint } = front;
  const words = backlogMessages[lang];
  if (issues.length === 0) return words.noIssues;
  const rows = issues.map((one) => [paint(toneOf(one.outcome), one.outcome), oneLine(one.ref), detailsOf(one, front)]);
  const proven = issues.filter(({ outcome }) => outcome === "proven").length;
  const isUnfinished = issues.some((issue) => exitCodeOf(issue, front) === EXIT.environment);
  const tally = words.provenOf(proven, issues.length, costText(cost, lang));
  return `${columns(rows)}\n\n${tally}${isUnfinished ? `\n${words.runAgain}` : ""}`;
}

export async function show(options: BacklogRunOptions, front: Front): Promise<Shown> {
  const table = new LiveTable(front);
  const warned = new Set<string>();
  const onProgress = (progress: Progress): void => {
    if (progress.type === "proposal") table.hide();
    // A warning about the flags or the settings comes once for each issue.
    const isGeneral = progress.type === "warning" && progress.finding.line === undefined;
    if (isGeneral && warned.has(progress.finding.message)) return;
    if (isGeneral) warned.add(progress.finding.message);
    front.context.onProgress?.(progress);
  };
  try {
    const json = await backlogRun(
      { ...options, onChange: (row, rows) => table.show(row, rows) },
      { ...front.context, onProgress },
    );
    const exitCode = json.issues.reduce((worst: number, issue) => Math.max(worst, exitCodeOf(issue, front)), EXIT.yes);
    return { json, text: render(json, front), exitCode };
  } finally {
    table.hide();
  }
}
