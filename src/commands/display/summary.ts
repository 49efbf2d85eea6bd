import { type Finding, isForReview, isLeftOut, placeOf, SANDBOX_DENIED } from "../../core/findings/finding.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Cost } from "../../engine/core/budget.ts";
import { leavesProof } from "../../engine/core/state.ts";
import type { ExplainedFinding } from "../../engine/results/agent-reasons.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { displayMessages } from "../words/display.ts";
import { renderMarkedLines } from "./changed-code.ts";
import { clipped, columns, WIDTH } from "./columns.ts";
import { findingsOfCriteria, isCountable, renderCriteria, renderTurnedGreen } from "./criteria.ts";
import { groundRows } from "./grounds.ts";
import { costText, indent, type Paint, renderAgentSaid, renderFinding, type Tone } from "./lines.ts";
import { nextCommands } from "./next.ts";

/** How much of each kind is shown, and how closely it is set. */
const AMPLE = {
  tasks: Infinity,
  criteria: 20,
  findings: 12,
  marked: 6,
  hasGaps: true,
  isTight: false,
  isOneLine: false,
};
type Room = typeof AMPLE;

/** A proven answer has 20 lines. A check leaves some for its commands and progress, and a run for its pull request. */
const MOST_LINES = { check: 14, other: 18 };

/** What a proven answer gives up, in turn, until it fits. */
const SAVINGS: readonly Partial<Room>[] = [
  { findings: 4, marked: 2 },
  { hasGaps: false },
  { findings: 2, marked: 1 },
  { marked: 0 },
  { isTight: true },
  { findings: 1, tasks: 3 },
  { isOneLine: true },
  { findings: 0, tasks: 0 },
  ...Array.from({ length: 16 }, (_, fewer) => ({ criteria: 15 - fewer })),
];

/** Its whole output is in the logs. */
const isOfACommand = ({ rule }: Finding): boolean => /^(?:gate|metric|setup|hidden)-/.test(rule);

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

function taskRows({ tasks = [] }: RunResult, lang: Locale, paint: Paint, most: number): string {
  const rows = tasks
    .slice(0, most)
    .map(({ title, outcome, setAsideOn }) => [
      outcome === "not-reached" ? paint("dim", outcome) : paint(toneOf(outcome), outcome),
      [oneLine(title, 80), setAsideOn && `(${displayMessages[lang].setAsideOn(setAsideOn)})`].filter(Boolean).join(" "),
    ]);
  return columns(rows);
}

/** All but those that are shown elsewhere: beside a criterion, or among the steps that were left out. */
function findingsToList({ outcome, violations, notes, criteria }: RunResult): ExplainedFinding[] {
  const isAboutTheAgent = outcome === "agent-error" || outcome === "interrupted";
  const beside = new Set(findingsOfCriteria(criteria.items, violations).values());
  return [...(isAboutTheAgent ? [] : violations), ...notes].filter((one) => !beside.has(one) && !isLeftOut(one));
}

function findingLines(finding: ExplainedFinding, result: RunResult, lang: Locale, paint: Paint): string {
  if (result.outcome === "proven") {
    const place = oneLine(placeOf(finding));
    const message = clipped(oneLine([place, finding.message].filter(Boolean).join(": "), 400), WIDTH + 16);
    return renderFinding({ rule: finding.rule, severity: finding.severity, message }, paint);
  }
  // An agent has had its advice. Of a change that may need no test, the next command is all there is to say.
  const withFix =
    finding.rule === SANDBOX_DENIED ||
    (result.branch === null && !(finding.rule === "no-biting-test" && isForReview(finding) && !finding.file));
  const text = renderFinding(finding, paint, { detailLines: finding.rule.startsWith("test-") ? 6 : 15, withFix });
  return finding.agentSaid ? `${text}\n${renderAgentSaid(finding.agentSaid, lang, paint)}` : text;
}

/** How a summary ends: a sentence on where the work stands, and the commands to go on with. */
interface Closing {
  aside?: string;
  next: string[];
}

function layOut(result: RunResult, lang: Locale, paint: Paint, { aside, next }: Closing, room: Room): string {
  const { labels, ...words } = displayMessages[lang];
  const { outcome, reason, violations, judged, commit, proof, logs, runId, tasks = [] } = result;
  const facts = runId !== null || proof !== null ? factsOf(result, lang) : [];
  const plain = result.isDiscarded ? words.discarded : words.outcomes[outcome];
  const meaning = result.acceptedBy ? words.acceptedBy(plainText(result.acceptedBy)) : plain;
  const findings = findingsToList(result);
  const shown = findings.slice(0, room.findings).map((finding) => findingLines(finding, result, lang, paint));
  const criteria = renderCriteria(result, lang, paint, { most: room.criteria, isOneLine: room.isOneLine });
  const marked = renderMarkedLines(result, lang, paint, room.marked);
  const left = words.notShown(
    {
      tasks: Math.max(0, tasks.length - room.tasks),
      criteria: criteria.left,
      findings: findings.length - shown.length,
      marked: marked.left,
    },
    // `verify` leaves no run to report on.
    runId === null && commit ? `donewhen report ${commit.slice(0, 12)}` : "donewhen report",
  );
  const isNamed = next.some((command) => command.includes(runId ?? "")) || runId === null;
  const rows = [
    ...groundRows(result, lang, room.isTight),
    ...(isNamed ? [] : [[labels.run, runId]]),
    ...(logs && !proof && (!judged || violations.some(isOfACommand)) ? [[labels.logs, plainText(logs)]] : []),
  ];
  const leftOut = room.isTight ? [] : result.notes.filter(isLeftOut);
  const said = lastMessageOf(result, violations, lang);
  const why = reason && plainText([reason.message, reason.fix].filter(Boolean).join("\n"));
  const body = [
    !judged && why,
    taskRows(result, lang, paint, room.tasks),
    [columns(rows), ...leftOut.map((note) => findingLines(note, result, lang, paint))].filter(Boolean).join("\n"),
    criteria.text,
    renderTurnedGreen(result, lang),
    shown.join("\n"),
    said && `${said.label}\n${paint("dim", plainText(said.text).replace(/^/gm, "  │ "))}`,
    [marked.text, left && paint("dim", left)].filter(Boolean).join("\n"),
    // What a check adds is a hint on what stands above.
    judged && why,
    aside,
  ];
  return [
    [`${paint(toneOf(outcome), outcome)}: ${meaning}`, ...facts].join(" · "),
    ...body.map((part) => part && indent(part)),
    next.length > 0 &&
      `${paint("bold", judged && outcome === "needs-review" ? words.ifRight : words.next)}${next.length > 1 ? `\n${indent(next.join("\n"))}` : `: ${next[0]}`}`,
  ]
    .filter(Boolean)
    .join(room.hasGaps ? "\n\n" : "\n");
}

export function renderSummary(result: RunResult, lang: Locale, paint: Paint, given: Partial<Closing> = {}): string {
  const closing = { ...given, next: given.next ?? nextCommands(result, lang, false) };
  if (result.outcome !== "proven") return layOut(result, lang, paint, closing, AMPLE);
  const most = result.judged ? MOST_LINES.check : MOST_LINES.other;
  let [room, text] = [AMPLE, ""];
  for (const saving of SAVINGS) {
    room = { ...room, ...saving };
    text = layOut(result, lang, paint, closing, room);
    if (text.split("\n").length <= most) break;
  }
  return text;
}
