import { columns } from "../../commands/display/columns.ts";
import { indent, type Tone } from "../../commands/display/lines.ts";
import type { Terminal } from "../../commands/terminal.ts";
import { placeOf } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { qualifyMessages } from "../qualify/index.ts";
import type { BacklogCheck, CheckedIssue } from "./check.ts";
import { byPriority } from "./priority.ts";
import { backlogMessages } from "./words.ts";

const VERDICTS: readonly [Exclude<CheckedIssue["verdict"], "done">, Tone][] = [
  ["build-ready", "good"],
  ["needs-split", "warn"],
  ["needs-fix", "bad"],
  ["needs-plan", "bad"],
  ["unreadable", "bad"],
];
const MOST_BLOCKERS = 5;

function rowOf({ ref, title, priority, verdict, runnable, blockers, error }: CheckedIssue, lang: Locale): string[] {
  if (error)
    return [oneLine(placeOf({ file: ref, line: error.line })), oneLine(`${error.message} ${error.fix ?? ""}`, 400)];
  const runs = runnable && verdict !== "build-ready" ? backlogMessages[lang].runsAsItIs : "";
  const rules = [runs, firstOf([...new Set(blockers.map(({ rule }) => rule))], 3)].filter(Boolean).join("; ");
  return [oneLine(ref), priority ?? "-", oneLine(title ?? "", 60) + (rules && `  (${rules})`)];
}

export function renderBacklog({ issues, commonBlockers }: BacklogCheck, { lang, paint }: Terminal): string {
  const words = backlogMessages[lang];
  if (issues.length === 0) return words.noIssues;
  const meanings = { ...qualifyMessages[lang].verdicts, unreadable: words.unreadable };
  const tables = VERDICTS.flatMap(([verdict, tone]) => {
    const rows = issues
      .filter((issue) => issue.verdict === verdict)
      .sort(byPriority)
      .map((issue) => rowOf(issue, lang));
    const allRun = verdict === "needs-fix" && issues.every((issue) => issue.verdict !== verdict || issue.runnable);
    return rows.length > 0
      ? `${paint(tone, verdict)} (${rows.length}): ${allRun ? qualifyMessages[lang].runsAllTheSame : meanings[verdict]}\n${indent(columns(rows))}`
      : [];
  });
  const common = commonBlockers
    .slice(0, MOST_BLOCKERS)
    .map(({ rule, issues: count, example }) => [
      words.issues(count),
      rule,
      oneLine(`${placeOf(example)}: ${example.message}`, 140),
    ]);
  const ready = issues.filter(({ runnable }) => runnable).length;
  const done = issues.flatMap(({ verdict, ref }) => (verdict === "done" ? oneLine(ref) : []));
  return [
    ...(done.length > 0 ? [words.doneBefore(done.length, firstOf(done))] : []),
    ...tables,
    ...(common.length > 0 ? [`${paint("bold", words.commonBlockers)}\n${indent(columns(common))}`] : []),
    words.readyOf(ready, issues.length - done.length) +
      (issues.some(({ verdict, runnable }) => ["needs-plan", "build-ready"].includes(verdict) && !runnable)
        ? `\n${words.withoutPlan}`
        : ""),
  ].join("\n\n");
}
