import { columns, indent, type Tone } from "../../commands/display/lines.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { placeOf } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import { isOutage } from "../../engine/results/failure.ts";
import { qualifyMessages } from "../qualify/index.ts";
import type { BacklogCheck, CheckedIssue } from "./check.ts";
import { byPriority } from "./priority.ts";
import { backlogMessages } from "./words.ts";

const VERDICTS: readonly [CheckedIssue["verdict"], Tone][] = [
  ["build-ready", "good"],
  ["needs-split", "warn"],
  ["needs-fix", "bad"],
  ["needs-plan", "bad"],
  ["unreadable", "bad"],
];
const MOST_BLOCKERS = 5;

function rowOf({ ref, title, priority, blockers, error }: CheckedIssue): string[] {
  if (error)
    return [oneLine(placeOf({ file: ref, line: error.line })), oneLine(`${error.message} ${error.fix ?? ""}`, 400)];
  const rules = firstOf([...new Set(blockers.map(({ rule }) => rule))], 3);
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
      .map(rowOf);
    return rows.length > 0
      ? `${paint(tone, verdict)} (${rows.length}): ${meanings[verdict]}\n${indent(columns(rows))}`
      : [];
  });
  const common = commonBlockers
    .slice(0, MOST_BLOCKERS)
    .map(({ rule, issues: count, example }) => [
      words.issues(count),
      rule,
      oneLine(`${placeOf(example)}: ${example.message}`, 140),
    ]);
  const ready = issues.filter(({ verdict }) => verdict === "build-ready").length;
  return [
    ...tables,
    ...(common.length > 0 ? [`${paint("bold", words.commonBlockers)}\n${indent(columns(common))}`] : []),
    words.readyOf(ready, issues.length) +
      (issues.some(({ verdict }) => verdict === "needs-plan") ? `\n${words.withoutPlan}` : ""),
  ].join("\n\n");
}

export function showCheck(checked: BacklogCheck, terminal: Terminal): Shown {
  const isReady = checked.issues.every(({ verdict }) => verdict === "build-ready");
  const failed = checked.issues.some(({ error }) => isOutage(error)) ? EXIT.environment : EXIT.no;
  return { text: terminal.wantsJson ? "" : renderBacklog(checked, terminal), exitCode: isReady ? EXIT.yes : failed };
}
