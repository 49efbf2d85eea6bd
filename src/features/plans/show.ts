import { columns, indent, renderFinding } from "../../commands/display/lines.ts";
import { EXIT, messageOf } from "../../commands/exit-codes.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { EnvironmentError, InputError } from "../../core/findings/errors.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { oneLine, plainText, shellWord } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { GateCheck, GateList } from "./list.ts";
import type { GateOptions } from "./options.ts";
import type { GateRunResult } from "./run/run.ts";
import { type GateReport, isCleared } from "./run/schedule.ts";
import { describeScope } from "./scope.ts";
import type { GateSpecified } from "./specify/specify.ts";
import { gateListMessages } from "./words/list.ts";
import { gateRunMessages } from "./words/run.ts";
import { gateSpecifyMessages } from "./words/specify.ts";

const MARKS = { failed: ["bad", "✗"], waiting: ["warn", "?"], skipped: ["dim", "·"] } as const;

const isBlocker = ({ severity }: Finding): boolean => severity === "blocker";
const paragraphs = (...parts: (string | false)[]): string => parts.filter(Boolean).join("\n\n");

/** The line that says which gate command comes next. */
function nextLine(command: "specify" | "run", plan: string, id: string | undefined, lang: Locale): string {
  const operands = [plan, ...(id === undefined ? [] : [id])].map((word) => shellWord(oneLine(word, 1000)));
  return gateSpecifyMessages[lang].next(`donewhen gate ${command} ${operands.join(" ")}`);
}

export function showList({ tasks, findings }: GateList, { lang, paint }: Terminal, { plan }: GateOptions): Shown {
  const words = gateListMessages[lang];
  const rows = tasks.map(({ id, status, userGate, needsSpecification, subject }) => [
    oneLine(id, 40),
    oneLine(status, 24),
    needsSpecification ? words.unspecified : userGate ? words.gate : "",
    oneLine(subject),
  ]);
  const gates = tasks.filter(({ userGate }) => userGate);
  const open = gates.filter(({ isOpen }) => isOpen);
  const unspecified = open.find(({ needsSpecification }) => needsSpecification);
  const isStopped = !unspecified && findings.some(isBlocker);
  const next = open.length > 0 && !isStopped && nextLine(unspecified ? "specify" : "run", plan, unspecified?.id, lang);
  const text = paragraphs(
    columns([words.heads, ...rows]),
    findings.map((finding) => renderFinding(finding, paint, { withFix: true })).join("\n"),
    [words.tally(tasks.length, gates.length, open.length), next].filter(Boolean).join("\n"),
  );
  return { text, exitCode: EXIT.yes };
}

export function showCheck({ tasks, findings }: GateCheck, { lang, paint }: Terminal, asked: GateOptions): Shown {
  const words = gateListMessages[lang];
  const rendered = (finding: Finding): string => renderFinding(finding, paint, { withFix: true });
  const lines = tasks.flatMap(({ id, subject, known, findings: reasons }) => [
    `${oneLine(id)}  ${oneLine(subject)} — ${known ? paint("good", words.known) : paint("bad", words.unknown)}`,
    ...reasons.map((reason) => indent(rendered(reason))),
  ]);
  const unknown = tasks.find(({ known }) => !known);
  const next = nextLine(unknown ? "specify" : "run", asked.plan, unknown?.id ?? asked.task, lang);
  const isStopped = findings.some(isBlocker);
  const last = !isStopped && (tasks.length > 0 ? next : words.noOpenGate);
  return {
    text: paragraphs(lines.join("\n"), findings.map(rendered).join("\n"), last),
    exitCode: unknown || isStopped ? EXIT.no : EXIT.yes,
  };
}

export function showSpecified(result: GateSpecified, { lang, paint }: Terminal, { plan }: GateOptions): Shown {
  const words = gateSpecifyMessages[lang];
  const { labels } = gateRunMessages[lang];
  const { id, subject, specification, written } = result;
  const { criteria, mechanism, brief, scope, failurePolicy } = specification;
  const rows = [
    ...criteria.map((criterion, at) => [at === 0 ? words.rows.outcome : "", oneLine(criterion)]),
    [words.rows.mechanism, oneLine(mechanism)],
    ...(brief === undefined ? [] : [[labels.brief, oneLine(brief)]]),
    [labels.scope, oneLine(describeScope(scope)) + (scope.kind === "custom" ? words.ownScope : "")],
    [labels.policy, failurePolicy],
  ];
  const lines = [
    `${paint("good", "✓")} ${words.specified(oneLine(id), oneLine(subject))}`,
    indent(columns(rows)),
    "",
    written.length > 0 ? words.wrote(oneLine(written.join(", "), 1000)) : words.unchanged,
    nextLine("run", plan, id, lang),
  ];
  return { text: lines.join("\n"), exitCode: EXIT.yes };
}

function renderGate(gate: GateReport, plan: string, { lang, paint }: Terminal): string {
  const words = gateRunMessages[lang];
  const { id, subject, result, evidence, reason = "", output, policy, findings = [] } = gate;
  if (result === "passed") return [`Gate: ${oneLine(subject, 1000)}`, ...evidence].join("\n");
  const [tone, mark] = MARKS[result];
  const details = [
    plainText(reason),
    ...(output ? output.split("\n").map((line) => paint("dim", `│ ${line}`)) : []),
    ...findings.map((finding) => renderFinding(finding, paint, { withFix: true })),
    ...(findings.length > 0 ? [nextLine("specify", plan, id, lang)] : []),
    ...(policy ? [words.afterFailure[policy]] : []),
  ];
  return `${paint(tone, mark)} ${words.headline(words.results[result], oneLine(id), oneLine(subject))}\n${indent(details.join("\n"))}`;
}

function exitCodeOf({ gates, halt }: GateRunResult): number {
  if (halt instanceof EnvironmentError) return EXIT.environment;
  if (halt instanceof InputError) return EXIT.usage;
  if (gates.some((gate) => gate.result === "failed" && !isCleared(gate))) return EXIT.no;
  return gates.every(isCleared) ? EXIT.yes : EXIT.person;
}

export function showRun(run: GateRunResult, terminal: Terminal, { plan }: GateOptions): Shown {
  const words = gateRunMessages[terminal.lang];
  const { gates, halt } = run;
  const tally = Object.entries(words.results).flatMap(([result, word]) => {
    const count = gates.filter((gate) => gate.result === result).length;
    return count > 0 ? [words.count(count, word)] : [];
  });
  const text = paragraphs(
    ...gates.map((gate) => renderGate(gate, plan, terminal)),
    plainText([halt && messageOf(halt), halt?.problem.fix].filter(Boolean).join("\n")),
    tally.join(" · ") || gateListMessages[terminal.lang].noOpenGate,
  );
  return { text, exitCode: exitCodeOf(run) };
}
