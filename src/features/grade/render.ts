import { type Paint, renderFinding, type Tone } from "../../commands/display/lines.ts";
import type { Terminal } from "../../commands/terminal.ts";
import { type Finding, placeOf } from "../../core/findings/finding.ts";
import { plainText } from "../../core/findings/text.ts";
import type { GradeRow } from "./document.ts";
import { type RubricSeverity, type RubricVerdict, VERDICTS } from "./rubric.ts";
import type { PlacedFailure, PlacedFinding } from "./select.ts";
import { gradeMessages } from "./words/grade.ts";

const TONES: Readonly<Record<RubricVerdict | RubricSeverity, Tone>> = {
  pass: "good",
  "needs-work": "warn",
  fail: "bad",
  blocker: "bad",
  major: "warn",
  minor: "bold",
  note: "dim",
};

/** A file's name may hold anything. */
export function safe(text: string): string {
  return /[\p{Cc}\p{Cf}]/u.test(text) ? plainText(text).replace(/[\t\n]/g, " ") : text;
}

/** The path comes last, so that no column has to be measured, however many rows there are. */
export function renderRows(rows: readonly GradeRow[], { lang, paint }: Terminal): string {
  const words = gradeMessages[lang];
  const lines = rows.map(({ path, verdict, score, findings, stale }) => {
    const name = verdict ? paint(TONES[verdict], verdict.padEnd(10)) : paint("dim", words.ungradedCell);
    const numbers = `${String(score ?? "-").padStart(5)}  ${String(findings ?? "-").padStart(8)}`;
    return `${name}  ${numbers}  ${safe(path)}${stale ? paint("warn", words.staleMark) : ""}`;
  });
  return rows.length > 0 ? `${paint("dim", words.header)}\n${lines.join("\n")}` : "";
}

/** A failed attempt leaves the earlier grade in its row, so the tally alone could read as all well. */
export function renderTally(rows: readonly GradeRow[], failures: readonly PlacedFailure[], { lang }: Terminal): string {
  const words = gradeMessages[lang];
  const count = (holds: (row: GradeRow) => boolean | null): number => rows.filter(holds).length;
  const parts: [string, number][] = [
    ...VERDICTS.map((name): [string, number] => [name, count(({ verdict }) => verdict === name)]),
    [words.ungradedCell.trim(), count(({ verdict }) => verdict === null)],
    [words.staleWord, count(({ stale }) => stale)],
  ];
  if (rows.length === 0) return words.nothingSelected;
  const present = parts.filter(([, number]) => number > 0);
  return words.tally(rows.length, present) + (failures.length > 0 ? ` · ${words.failures(failures.length)}` : "");
}

/** A fix that the finding above has already given is not said again. */
export function renderFindings(findings: readonly PlacedFinding[], { paint }: Terminal): string {
  const lines = findings.map((finding, at) => {
    const { severity, message, fix, rule } = finding;
    const headline = `${safe(placeOf(finding))}: ${paint(TONES[severity], severity)} ${safe(message)} ${paint("dim", `[${safe(rule)}]`)}`;
    return fix && fix !== findings[at - 1]?.fix ? `${headline}\n  ${paint("dim", safe(fix))}` : headline;
  });
  return lines.join("\n");
}

export function failuresAsFaults(failures: readonly PlacedFailure[], { lang }: Terminal): Finding[] {
  return failures.map(({ path, by, reason }) => ({
    rule: "judge",
    severity: "violation",
    file: path,
    ...gradeMessages[lang].attemptFailed(by, reason),
  }));
}

export function renderFaults(faults: readonly Finding[], paint: Paint): string {
  return faults
    .map((fault, at) => renderFinding(fault, paint, { withFix: fault.fix !== faults[at + 1]?.fix }))
    .join("\n");
}
