import { columns } from "../../commands/display/columns.ts";
import { costText, renderFinding, type Tone } from "../../commands/display/lines.ts";
import { toneOf } from "../../commands/display/summary.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import { exitCodeOfRun } from "../run/index.ts";
import type { LandedRun, LandResult } from "./land.ts";
import { landMessages } from "./words.ts";

const MOST_FINDINGS = 4;

const nameOf = ({ branch, runId }: LandedRun): string => oneLine(branch ?? runId, 70);

function standingOf({ outcome }: LandedRun): { tone: Tone; exitCode: number } {
  if (outcome === "landed" || outcome === "merged") return { tone: "good", exitCode: EXIT.yes };
  if (outcome === "conflict" || outcome === "armed") return { tone: "bad", exitCode: EXIT.no };
  return { tone: toneOf(outcome), exitCode: exitCodeOfRun({ outcome }) };
}

/** A line for a person who watches the queue. */
export function renderEnd(run: LandedRun, { paintAside }: Terminal): string {
  return `${nameOf(run)} · ${paintAside(standingOf(run).tone, run.outcome)}`;
}

function detailsOf(run: LandedRun, { paint }: Terminal): string {
  const { commit, reason, violations = [], next = [] } = run;
  const findings = violations
    .slice(0, MOST_FINDINGS)
    .map((finding) => renderFinding(finding, paint, { detailLines: 3 }));
  const said = [reason?.message, reason?.fix].flatMap((line) => (line ? oneLine(line, 500) : []));
  const head = [nameOf(run), commit?.slice(0, 12)].filter(Boolean).join(" · ");
  return [head, ...said, ...findings, ...next].join("\n");
}

export function showLanding({ branch, runs, ...cost }: LandResult, terminal: Terminal): Shown {
  const { lang, paint } = terminal;
  const words = landMessages[lang];
  if (runs.length === 0) return { text: words.nothingToLand, exitCode: EXIT.yes };
  const rows = runs.map((run) => [paint(standingOf(run).tone, run.outcome), detailsOf(run, terminal)]);
  const hasSpent = cost.costUsd !== 0;
  const count = (outcome: LandedRun["outcome"]): number => runs.filter((run) => run.outcome === outcome).length;
  const [landed, merged] = [count("landed"), count("merged")];
  const tally = [
    merged < runs.length && words.tally(landed, runs.length - merged, plainText(branch)),
    merged > 0 && words.mergedBefore(merged),
    hasSpent && words.spent(costText(cost, lang)),
  ];
  const lines = [tally.filter(Boolean).join(" "), landed > 0 && words.afterLanding];
  return {
    text: `${columns(rows)}\n\n${lines.filter(Boolean).join("\n")}`,
    exitCode: runs.reduce((worst: number, run) => Math.max(worst, standingOf(run).exitCode), EXIT.yes),
  };
}
