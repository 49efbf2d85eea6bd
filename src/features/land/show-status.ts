import { columns } from "../../commands/display/columns.ts";
import { costText, indent, type Tone } from "../../commands/display/lines.ts";
import { renderSummary, toneOf } from "../../commands/display/summary.ts";
import type { Terminal } from "../../commands/terminal.ts";
import { displayMessages } from "../../commands/words/display.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Advice } from "../../core/locale.ts";
import type { MergeState } from "../../engine/landing/merge-state.ts";
import type { RunStatus } from "./status.ts";
import { landMessages } from "./words.ts";

const MOST_ROWS = 20;
const TONES: Readonly<Record<MergeState, Tone>> = { merged: "dim", clean: "good", conflicts: "warn" };

const linesOf = (advice: Advice | null): string[] =>
  [advice?.message, advice?.fix].flatMap((line) => (line ? oneLine(line, 500) : []));

export function renderOne(run: RunStatus, { lang, paint }: Terminal): string {
  const words = landMessages[lang];
  const { merge, landing, obstacle, outcome, next } = run;
  // The usual advice on a proven run is to land it alone.
  const isUsual = outcome !== "proven" || merge === null || next[0] === `donewhen land ${run.runId}`;
  const isOwnAdvice = merge === "merged" || landing !== null || !isUsual || (merge === null && next.length > 0);
  const said = [merge && words.merge[merge], landing && words.lastLanding(landing)].filter(Boolean).join(" ");
  return renderSummary(run, lang, paint, {
    next: isOwnAdvice ? next : undefined,
    aside: [said, ...linesOf(obstacle)].filter(Boolean).join("\n"),
  });
}

/** One command for each run that waits for the user. A check is answered by the next one, so it waits for nobody. */
function commandsFor(runs: readonly RunStatus[], land: string | null | undefined): string[] {
  const first = runs.flatMap(({ judged, next }) => (!judged && next.find((one) => one.startsWith("donewhen"))) || []);
  const [tidying, further] = [
    first.filter((one) => / clean$/.test(one)),
    first.filter((one) => / (?:accept|resume) /.test(one)),
  ];
  return [...new Set([...(land ? [land] : []), ...further, ...tidying])];
}

export function renderList(
  runs: readonly RunStatus[],
  land: string | null | undefined,
  { lang, paint }: Terminal,
): string {
  const words = displayMessages[lang];
  if (runs.length === 0) return words.noRuns;
  const shown = runs.slice(0, MOST_ROWS);
  const rows = shown.map(({ runId, outcome, merge, turns, branch, title, ...cost }) => [
    runId ?? "",
    paint(toneOf(outcome), outcome),
    merge === null ? "-" : paint(TONES[merge], merge),
    words.turns(turns),
    costText(cost, lang),
    branch === null ? "-" : oneLine(branch, 70),
    oneLine(title, 50),
  ]);
  const older = runs.length > MOST_ROWS ? `\n${words.olderRuns(runs.length - MOST_ROWS)}` : "";
  const next = commandsFor(shown, land);
  const obstacles = shown.flatMap(({ runId, obstacle }) =>
    obstacle ? [[runId ?? "", linesOf(obstacle).join("\n")]] : [],
  );
  return [
    columns(rows) + older,
    columns(obstacles),
    next.length > 0 && `${paint("bold", words.next)}\n${indent(next.join("\n"))}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
