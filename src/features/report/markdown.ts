import { remarksOn, tallyOf } from "../../commands/display/changed-code.ts";
import { testLine, verdictOf } from "../../commands/display/criteria.ts";
import { factsOf, lastMessageOf } from "../../commands/display/summary.ts";
import { displayMessages } from "../../commands/words/display.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { type Finding, isForReview, placeOf } from "../../core/findings/finding.ts";
import { fenced, oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Cost } from "../../engine/core/budget.ts";
import { keyOf, leavesProof } from "../../engine/core/state.ts";
import type { ExplainedFinding } from "../../engine/results/agent-reasons.ts";
import type { ChangedCodeResult } from "../../engine/results/changed-code.ts";
import { criteriaOf, turnedGreenOf } from "../../engine/results/criteria.ts";
import type { RunResult } from "../../engine/results/result.ts";
import type { Assessment, GateRecord, GateRunRecord } from "../../proof/assessment.ts";
import type { Proof } from "../../proof/proof-file.ts";
import { code, findingItem, list, section, table, text } from "./markdown-text.ts";
import { reportMessages } from "./words/markdown.ts";

export interface ReportSubject extends Pick<Proof, "turns" | "approval" | "acceptance">, Cost {
  lastMessage?: string | null;
  /** Of a run, these have the agent's reasons. */
  findings: ExplainedFinding[];
  outcome: RunResult["outcome"];
  contract: Contract;
  assessment: Assessment | undefined;
  changedCode: ChangedCodeResult | null;
}

type Words = (typeof reportMessages)["en"];

const STATUS_MARKS = { passed: "✅", failed: "❌", review: "👀" } as const;

/** How a gate ended, its tests, and its time. */
export function gateFacts(run: GateRunRecord, words: Words): string {
  const { timedOut, exitCode, value, status, tests, durationMs } = run;
  const result = timedOut ? words.timedOut : ((value ?? status)?.toString() ?? words.exit(exitCode));
  const counts = tests && words.tests(tests.passed, tests.failed, tests.skipped);
  return [result, counts, `${(durationMs / 1000).toFixed(1)} s`].filter(Boolean).join(" · ");
}

function gateCell(run: GateRunRecord | null, words: Words): string {
  return run ? `${run.green ? "✅" : "❌"} ${gateFacts(run, words)}` : "";
}

export function approvalText({ by, insideAgent }: Proof["approval"], words: Words): string {
  return [words.approvedBy[by], insideAgent && words.insideAgent(insideAgent)].filter(Boolean).join(", ");
}

function gatesSection(gates: GateRecord[], words: Words): string {
  const rows = gates.map((gate) => [
    gate.hidden ? `${words.hiddenGate} ${code(gate.command.slice(0, 19))}` : code(gate.command),
    gateCell(gate.onBase, words),
    gateCell(gate, words),
  ]);
  const output = gates.map(({ excerpt }) => excerpt && fenced(plainText(excerpt))).filter(Boolean);
  const folded =
    output.length > 0 && [`<details><summary>${words.output}</summary>`, ...output, "</details>"].join("\n\n");
  return section(words.gates, table(words.gateColumns, rows), folded);
}

function criteriaSection(subject: ReportSubject, lang: Locale): string {
  const words = reportMessages[lang];
  const items = criteriaOf([subject]).items.map((item) => {
    const verdict = text(verdictOf(item, lang));
    const box = item.status === "proven" ? "[x]" : "[ ]";
    return `${box} ${item.id}: ${text(item.text)} — ${item.status === "open" ? `**${verdict}**` : verdict}`;
  });
  const tests = list(turnedGreenOf([subject]).map((test) => text(testLine(test))));
  return section(words.criteria, list(items) || words.noCriteria, tests && displayMessages[lang].turnedGreen, tests);
}

/** The marked lines as a diff, where a line that begins with `!` says why. */
function changedCodeSection(changedCode: ChangedCodeResult | null, lang: Locale): string {
  if (!changedCode) return "";
  const words = displayMessages[lang].changedCode;
  const { lines, marked } = changedCode;
  const rows = lines.flatMap((line) => [
    `@@ ${oneLine(placeOf(line))} @@`,
    ...(line.text ? [`+ ${line.text}`] : []),
    ...remarksOn(line, lang).map((remark) => `! ${remark}`),
  ]);
  const more = marked > lines.length && words.moreLines(marked - lines.length);
  return section(words.title, tallyOf(changedCode, lang), rows.length > 0 && fenced(rows.join("\n"), "diff"), more);
}

function reviewItem(finding: ExplainedFinding, lang: Locale): string {
  const said = finding.agentSaid && `  > ${displayMessages[lang].agentReason} “${text(finding.agentSaid)}”`;
  return [findingItem(finding), said].filter(Boolean).join("\n\n");
}

function lastWords(subject: ReportSubject, reviews: readonly ExplainedFinding[], lang: Locale): string {
  const said = lastMessageOf(subject, reviews, lang);
  return said ? `${said.label}\n\n${fenced(plainText(said.text))}` : "";
}

function reviewSection(subject: ReportSubject, { findings }: Assessment, lang: Locale): string {
  const words = reportMessages[lang];
  const { outcome, acceptance, findings: explained } = subject;
  // A sign-off makes notes of the run's findings, and a pull request still shows what was held.
  const reasons = new Map(explained.map((finding) => [keyOf(finding) + finding.line, finding.agentSaid]));
  const reviews = findings
    .filter(isForReview)
    .map((one) => ({ ...one, agentSaid: reasons.get(keyOf(one) + one.line) }));
  return section(
    words.review,
    list(reviews.map((review) => reviewItem(review, lang))),
    leavesProof(outcome) && lastWords(subject, reviews, lang),
    acceptance && text(words.acceptedBy(acceptance.by, acceptance.at)),
  );
}

function body(subject: ReportSubject, assessment: Assessment, lang: Locale): string[] {
  const words = reportMessages[lang];
  const { labels } = displayMessages[lang];
  const { contract, changedCode } = subject;
  const { guards, findings, gates, setup } = assessment;
  const findingsOf = (wanted: Finding["severity"]): string =>
    list(findings.filter(({ severity }) => severity === wanted).map(findingItem));
  const unchecked = criteriaOf([subject]).items.filter(({ status }) => status !== "proven").length;
  const given = (label: string, values: readonly string[]): string[] =>
    values.length > 0 ? [`${label}: ${values.map(code).join(", ")}`] : [];
  const skipped = guards.filter(({ status }) => status === "not-checked");
  const reasons = [...new Set(skipped.map(({ detail }) => detail))];
  const idsWith = (reason: string): string =>
    skipped.flatMap(({ id, detail }) => (detail === reason ? code(id) : [])).join(", ");
  const guardRows = guards.flatMap(({ id, status, detail }) =>
    status === "not-checked" ? [] : [[STATUS_MARKS[status], code(id), text(detail)]],
  );
  return [
    section(words.faults, findingsOf("violation")),
    reviewSection(subject, assessment, lang),
    criteriaSection(subject, lang),
    changedCodeSection(changedCode, lang),
    gatesSection(gates, words),
    section(words.guards, table(words.guardColumns, guardRows)),
    section(
      words.notChecked,
      list([
        ...(unchecked > 0 ? [words.criterionUnchecked(unchecked)] : []),
        ...reasons.map((reason) => `${idsWith(reason)}: ${text(reason)}`),
        words.neverChecked,
      ]),
    ),
    section(
      words.listed,
      [
        list([
          ...given(labels.setup, setup),
          ...given(labels.carry, contract.carry),
          ...given(labels.knownFailures, contract.knownFailures),
        ]),
        findingsOf("note"),
      ]
        .filter(Boolean)
        .join("\n"),
    ),
  ];
}

/** What stands above the reports of a plan's tasks. */
export function renderOverview(result: RunResult, lang: Locale): string {
  const { title, outcome, tasks = [] } = result;
  const items = tasks.map(
    (task) => `[${task.outcome === "proven" ? "x" : " "}] ${text(task.title)}: **${task.outcome}**`,
  );
  const headline = [`**${outcome}**: ${displayMessages[lang].outcomes[outcome]}`, ...factsOf(result, lang)].join(" · ");
  return `# ${text(title)}\n\n${headline}\n\n${list(items)}\n`;
}

/** A run or a proof as Markdown for a pull request. */
export function renderReport(subject: ReportSubject, lang: Locale): string {
  const words = reportMessages[lang];
  const { outcome, contract, assessment, approval } = subject;
  const facts = factsOf({ ...subject, criteria: criteriaOf([subject]) }, lang);
  const range = `${code(contract.base.slice(0, 12))} → ${code(assessment?.commit.slice(0, 12) ?? "…")}`;
  const hasProof = leavesProof(outcome);
  return `${[
    `## ${text(contract.title)}`,
    [`**${outcome}**: ${displayMessages[lang].outcomes[outcome]}`, ...facts].join(" · "),
    contract.goal !== contract.title && `${displayMessages[lang].labels.goal}: ${text(contract.goal)}`,
    !hasProof && lastWords(subject, [], lang),
    ...(assessment ? body(subject, assessment, lang) : [words.notYetChecked]),
    "---",
    [range, text(approvalText(approval, words))].join(" · "),
    hasProof && `${words.repeat} ${code(`donewhen verify ${assessment?.commit}`)}`,
  ]
    .filter(Boolean)
    .join("\n\n")}\n`;
}
