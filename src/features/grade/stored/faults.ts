import type { Finding } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import { type GradedDocument, isStale } from "../document.ts";
import { isLater } from "../grade.ts";
import { type Counts, countsOf, type GradeFinding, SEVERITIES } from "../rubric.ts";
import { gradeMessages } from "../words/grade.ts";
import { bareBody } from "./comments.ts";

function spell(counts: Counts | undefined): string {
  return counts ? SEVERITIES.map((severity) => `${severity} ${counts[severity]}`).join(", ") : "-";
}

/** Why the document's grade cannot be relied on. */
export function faultsOf(document: GradedDocument, lang: Locale): Finding[] {
  const words = gradeMessages[lang];
  const { path: file, grade, own, record, front, failure } = document;
  if (!grade) return [{ rule: "ungraded", severity: "violation", file, ...words.ungraded(failure?.reason) }];
  const faults: Finding[] = isStale(document) ? [{ rule: "stale", severity: "violation", file, ...words.stale }] : [];
  // A grade that is kept in both places has to add up in both.
  const copies: [Counts | undefined, GradeFinding[]][] = [];
  if (grade === record?.grade) copies.push([grade.counts, record.findings]);
  if (own && !isLater(grade.at, own.at)) copies.push([own.counts, bareBody(front.body).findings]);
  const [said, found] =
    copies.map(([counts, list]) => [spell(counts), spell(countsOf(list))]).find(([one, other]) => one !== other) ?? [];
  if (said && found)
    faults.push({ rule: "counts-differ", severity: "violation", file, ...words.countsDiffer(said, found) });
  return faults;
}
