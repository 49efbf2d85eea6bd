import { isForReview } from "../../core/findings/finding.ts";
import { oneLine, plainText, shellWord } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Cost } from "../../engine/core/budget.ts";
import { leavesProof } from "../../engine/core/state.ts";
import type { ExplainedFinding } from "../../engine/results/agent-reasons.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { displayMessages } from "../words/display.ts";
import { renderChangedCode } from "./changed-code.ts";
import { columns } from "./columns.ts";
import { isCountable, renderCriteria } from "./criteria.ts";
import { costText, indent, type Paint, renderFinding, type Tone } from "./lines.ts";

const MOST_FINDINGS = 12;

export function toneOf(outcome: RunResult["outcome"]): Tone {
  if (outcome === "proven") return "good";
  return ["needs-review", "blocked", "running", "waiting", "armed", "interrupted"].includes(outcome) ? "warn" : "bad";
}

/** Turns, cost and how many criteria have evidence. */
export function factsOf(
  { turns, criteria, ...cost }: Pick<RunResult, "turns" | "criteria"> & Cost,
  lang: Locale,
): string[] {
  const words = displayMessages[lang];
  const spent = turns > 0 ? [words.turns(turns), costText(cost, lang)] : [];
  return isCountable(criteria) ? [...spent, words.criteriaChecked(criteria.checked, criteria.total)] : spent;
}

/**
 * The end of the agent's message, unless it is shown already: a `BLOCKED` line or a crash is the run's reason, and a
 * review may have the agent's words beside it.
 */
export function lastMessageOf(
  { outcome, lastMessage }: { outcome: RunResult["outcome"]; lastMessage?: string | null },
  findings: readonly ExplainedFinding[],
  lang: Locale,
): { label: string; text: string } | undefined {
  const words = displayMessages[lang];
  if (!lastMessage || outcome === "blocked" || outcome === "agent-error") return undefined;
  if (!leavesProof(outcome)) return { label: words.lastMessage, text: lastMessage };
  const isNeeded = findings.some((finding) => isForReview(finding) && !finding.agentSaid);
  return isNeeded ? { label: words.agentReason, text: lastMessage } : undefined;
}

function taskRows({ tasks = [] }: RunResult, lang: Locale, paint: Paint): string {
  const rows = tasks.map(({ title, outcome, setAsideOn }) => [
    outcome === "not-reached" ? paint("dim", outcome) : paint(toneOf(outcome), outcome),
    [oneLine(title, 80), setAsideOn && `(${displayMessages[lang].setAsideOn(setAsideOn)})`].filter(Boolean).join(" "),
  ]);
  return columns(rows);
}

function nextCommands(result: RunResult, lang: Locale, isInCheckout: boolean): string[] {
  const words = displayMessages[lang];
  const { runId, branch, turns, knownCostUsd, tasks } = result;
  // The first unproven task gives a plan its outcome, but the last is where it goes on.
  const last = tasks?.findLast((task) => task.outcome !== "proven" && task.outcome !== "not-reached")?.outcome;
  const outcome = last === undefined || last === "not-reached" ? result.outcome : last;
  const saysWhatNext = tasks || result.reason?.fix || result.violations.some(({ rule }) => rule === "no-plan");
  if (outcome === "not-ready") return saysWhatNext ? [] : [words.notReadyNext];
  if (runId === null) return [];
  const look = branch ? [`git show ${shellWord(branch)}`] : [];
  const merge = branch && !isInCheckout ? [`git merge ${shellWord(branch)}`] : [];
  const [resume, report] = [`donewhen resume ${runId}`, `donewhen report ${runId}`];
  const steer = `${resume} --hint "${words.hintPlaceholder}"`;
  const commands: Partial<Record<RunResult["outcome"], string[]>> = {
    proven: [...look, ...merge, report],
    "needs-review": [
      ...look,
      `donewhen accept ${runId}`,
      ...(branch && !tasks?.every(({ isClosed }) => isClosed) ? [steer] : []),
    ],
    refused: tasks ? [report, resume] : [report],
    stalled: [...look, steer],
    blocked: [...look, steer],
    "max-turns": [...look, `${resume} --max-turns ${turns + 10}`],
    budget: [...look, knownCostUsd > 0 ? `${resume} --max-budget ${Math.ceil(knownCostUsd * 2)}` : resume],
    "agent-error": [resume],
    interrupted: [resume],
    armed: ["donewhen disarm"],
  };
  return commands[outcome] ?? [];
}

/** `isInCheckout`: the user has the work already, so there is nothing to merge. */
export function renderSummary(result: RunResult, lang: Locale, paint: Paint, isInCheckout = false): string {
  const { labels, ...words } = displayMessages[lang];
  const { outcome, reason, violations, notes, branch, commit, proof, logs, runId } = result;
  const facts = runId !== null || proof !== null ? factsOf(result, lang) : [];
  const meaning = result.acceptedBy ? words.acceptedBy(plainText(result.acceptedBy)) : words.outcomes[outcome];
  const headline = [`${paint(toneOf(outcome), outcome)}: ${meaning}`, ...facts].join(" · ");
  // A fix that a guard gives is written for the agent. A person who has no agent at work needs it too.
  const withFix = branch === null;
  const isAboutTheAgent = outcome === "agent-error" || outcome === "interrupted";
  const findings: ExplainedFinding[] = [...(isAboutTheAgent ? [] : violations), ...notes];
  const shown = findings.slice(0, MOST_FINDINGS).map((finding) => {
    const text = renderFinding(finding, paint, { detailLines: 15, withFix });
    const { agentSaid } = finding;
    return agentSaid ? `${text}\n  ${paint("dim", words.agentReason)} “${oneLine(agentSaid, 400)}”` : text;
  });
  const rows = [
    [labels.run, runId],
    branch ? [labels.branch, `${branch} (${commit?.slice(0, 12)})`] : [labels.commit, commit?.slice(0, 12)],
    [labels.proof, proof],
    [labels.logs, proof ? null : logs],
    [labels.notChecked, result.notChecked.join(", ")],
  ].flatMap(([label, value]) => (label && value ? [[label, plainText(value)]] : []));
  const said = lastMessageOf(result, violations, lang);
  const next = nextCommands(result, lang, isInCheckout);
  return [
    headline,
    indent(taskRows(result, lang, paint)),
    reason && indent(plainText([reason.message, reason.fix].filter(Boolean).join("\n"))),
    indent(renderCriteria(result, lang, paint)),
    indent([...shown, ...(findings.length > shown.length ? [`(+${findings.length - shown.length})`] : [])].join("\n")),
    said && indent(`${said.label}\n${paint("dim", plainText(said.text).replace(/^/gm, "  │ "))}`),
    indent(renderChangedCode(result, lang, paint)),
    indent(columns(rows)),
    next.length > 0 && `${paint("bold", words.next)}\n${indent(next.join("\n"))}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
