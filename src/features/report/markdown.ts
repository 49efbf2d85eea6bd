import { remarksOn, tallyOf } from "../../commands/display/changed-code.ts";
import { findingsOfCriteria, testLine, verdictOf } from "../../commands/display/criteria.ts";
import { judgedText } from "../../commands/display/grounds.ts";
import { indent } from "../../commands/display/lines.ts";
import { factsOf, lastMessageOf } from "../../commands/display/summary.ts";
import { displayMessages } from "../../commands/words/display.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { type Finding, isForReview, isLeftOut, isNote, isViolation, placeOf } from "../../core/findings/finding.ts";
import { fenced, oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Cost } from "../../engine/core/budget.ts";
import { keyOf, leavesProof } from "../../engine/core/state.ts";
import type { ExplainedFinding } from "../../engine/results/agent-reasons.ts";
import { oneForEachCause } from "../../engine/results/causes.ts";
import type { ChangedCodeResult } from "../../engine/results/changed-code.ts";
import { type CriterionResult, criteriaOf, turnedGreenOf } from "../../engine/results/criteria.ts";
import type { RunResult } from "../../engine/results/result.ts";
import type { Assessment, GateRecord, GateRunRecord } from "../../proof/assessment.ts";
import type { Proof } from "../../proof/proof-file.ts";
import { sandboxMessages } from "../../system/sandbox/words.ts";
import { checksPassed, criteriaToFold, limitsOf } from "./contents.ts";
import { examSection } from "./exam.ts";
import { code, findingItem, folded, list, section, table, text } from "./markdown-text.ts";
import { reportMessages } from "./words/markdown.ts";

export interface ReportSubject extends Pick<Proof, "turns" | "approval" | "acceptance">, Cost {
  lastMessage?: string | null;
  judged?: RunResult["judged"];
  /** Of a run, these have the agent's reasons. */
  findings: ExplainedFinding[];
  outcome: RunResult["outcome"];
  contract: Contract;
  assessment: Assessment | undefined;
  changedCode: ChangedCodeResult | null;
}

type Words = (typeof reportMessages)["en"];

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

/** Empty for a proof from before there was a sandbox. */
export function sandboxText(assessment: Pick<Proof, "sandbox"> | undefined, lang: Locale): string {
  const { label, names } = sandboxMessages[lang];
  return assessment?.sandbox ? `${label}: ${names[assessment.sandbox]}` : "";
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
  const output = gates.map(({ excerpt }) => excerpt && fenced(plainText(excerpt)));
  return gates.every(({ green }) => green)
    ? folded(`✅ ${words.gatesPassed(gates.length)}`, table(words.gateColumns, rows), ...output)
    : section(words.gates, table(words.gateColumns, rows), folded(words.output, ...output));
}

function agentQuote({ agentSaid }: ExplainedFinding, lang: Locale): string {
  return agentSaid ? `\n\n  > ${displayMessages[lang].agentReason} “${text(agentSaid)}”` : "";
}

function criteriaSection(subject: ReportSubject, reviews: readonly ExplainedFinding[], lang: Locale): string {
  const words = reportMessages[lang];
  const { items } = criteriaOf([subject]);
  const findings = findingsOfCriteria(items, reviews);
  const itemOf = (item: CriterionResult): string => {
    const [verdict, finding] = [text(verdictOf(item, lang)), findings.get(item)];
    const box = item.status === "proven" ? "[x]" : "[ ]";
    const line = `${box} ${item.id}: ${text(item.text)} — ${item.status === "open" ? `**${verdict}**` : verdict}`;
    const detail = finding?.detail ? `\n\n${indent(fenced(plainText(finding.detail)))}` : "";
    return line + detail + (finding ? agentQuote(finding, lang) : "");
  };
  const hidden = criteriaToFold(items);
  const tests = list(turnedGreenOf([subject]).map((test) => text(testLine(test))));
  return section(
    words.criteria,
    list(items.filter((item) => !hidden.includes(item)).map(itemOf)),
    folded(`✅ ${words.criteriaProven(hidden.length)}`, list(hidden.map(itemOf))),
    tests && displayMessages[lang].turnedGreen,
    tests,
  );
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
  return rows.length > 0 ? section(words.title, tallyOf(changedCode, lang), fenced(rows.join("\n"), "diff"), more) : "";
}

function lastWords(subject: ReportSubject, reviews: readonly ExplainedFinding[], lang: Locale): string {
  const said = lastMessageOf(subject, reviews, lang);
  return said ? `${said.label}\n\n${fenced(plainText(said.text))}` : "";
}

/** A sign-off makes notes of the run's findings, and a pull request still shows what was held. */
function withReasons({ findings: explained }: ReportSubject, findings: readonly Finding[]): ExplainedFinding[] {
  const reasons = new Map(explained.map((finding) => [keyOf(finding) + finding.line, finding.agentSaid]));
  return findings.map((one) => ({ ...one, agentSaid: reasons.get(keyOf(one) + one.line) }));
}

function body(subject: ReportSubject, assessment: Assessment, lang: Locale): string[] {
  const words = reportMessages[lang];
  const { labels } = displayMessages[lang];
  const { contract, changedCode, outcome, acceptance } = subject;
  // A check's own findings lack the reviews that were signed off in earlier work.
  const findings =
    subject.judged && !acceptance ? subject.findings : withReasons(subject, oneForEachCause(assessment.findings));
  const reviews = findings.filter(isForReview);
  const beside = new Set(findingsOfCriteria(criteriaOf([subject]).items, reviews).values());
  const itemsOf = (some: ExplainedFinding[]): string =>
    list(some.map((one) => findingItem(one) + agentQuote(one, lang)));
  const given = (label: string, values: readonly string[]): string[] =>
    values.length > 0 ? [`${label}: ${values.map(code).join(", ")}`] : [];
  const seen = checksPassed(subject).map(text);
  const notes = findings.filter((one) => isNote(one) && !isLeftOut(one)).map(findingItem);
  const listed = [...given(labels.setup, assessment.setup), ...notes];
  return [
    section(words.faults, itemsOf(findings.filter(isViolation))),
    section(words.review, itemsOf(reviews.filter((one) => !beside.has(one)))),
    criteriaSection(subject, reviews, lang),
    leavesProof(outcome) ? lastWords(subject, reviews, lang) : "",
    acceptance ? text(words.acceptedBy(acceptance.by, acceptance.at)) : "",
    examSection(assessment.exam, lang),
    changedCodeSection(changedCode, lang),
    section(
      words.limits,
      list([
        ...limitsOf(subject, lang).map(text),
        ...given(labels.carry, contract.carry),
        ...given(labels.knownFailures, contract.knownFailures),
      ]),
    ),
    gatesSection(assessment.gates, words),
    folded(`✅ ${words.checksPassed(seen.length)}`, list(seen), seen.length > 0 && words.neverChecked),
    folded(`${words.listed} (${listed.length})`, list(listed)),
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
  const { outcome, contract, assessment, approval, judged } = subject;
  const facts = factsOf({ ...subject, criteria: criteriaOf([subject]) }, lang);
  // Uncommitted work is judged as a commit that nobody else has.
  const isShared = !judged?.uncommitted;
  const range = `${code(contract.base.slice(0, 12))} → ${isShared ? code(assessment?.commit.slice(0, 12) ?? "…") : words.uncommitted}`;
  const hasProof = leavesProof(outcome);
  const { outcomes, acceptedBy } = displayMessages[lang];
  const meaning =
    outcome === "proven" && subject.acceptance ? text(acceptedBy(subject.acceptance.by)) : outcomes[outcome];
  return `${[
    `## ${text(contract.title)}`,
    [`**${outcome}**: ${meaning}`, ...facts].join(" · "),
    judged && `${displayMessages[lang].labels.lookedAt}: ${text(judgedText(judged, lang))}`,
    contract.goal !== contract.title && `${displayMessages[lang].labels.goal}: ${text(contract.goal)}`,
    !hasProof && lastWords(subject, [], lang),
    ...(assessment ? body(subject, assessment, lang) : [words.notYetChecked]),
    "---",
    [range, text(approvalText(approval, words)), sandboxText(assessment, lang)].filter(Boolean).join(" · "),
    hasProof && isShared && `${words.repeat} ${code(`donewhen verify ${assessment?.commit}`)}`,
  ]
    .filter(Boolean)
    .join("\n\n")}\n`;
}
