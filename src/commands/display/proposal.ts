import type { AgentChoice } from "../../agents/agent.ts";
import { describeAgent } from "../../agents/choose.ts";
import { criterionId } from "../../core/contract/claims.ts";
import { type Contract, runnableGates } from "../../core/contract/contract.ts";
import { describeGate } from "../../core/contract/metric.ts";
import type { SandboxTerms } from "../../core/contract/sandbox.ts";
import { codeSpan, oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Assignments, Limits } from "../../engine/core/events.ts";
import type { SetupStep } from "../../languages/language.ts";
import { sandboxMessages } from "../../system/sandbox/words.ts";
import { consentMessages } from "../words/consent.ts";
import { displayMessages } from "../words/display.ts";
import { columns, packed, WIDTH } from "./columns.ts";
import { dollars, indent } from "./lines.ts";

type Part = Assignments[0];

/** Everything that a yes allows. */
export interface Proposal {
  /** For a task plan, this is its first task's contract. */
  contract: Contract;
  plan?: { title: string; parts: Assignments };
  /** In place of the contract's base, where work that is not done yet will be added to it. */
  base?: string;
  setup: SetupStep[];
  /** The files in which the gates were found, where nobody named them. */
  sources?: string[];
  /** The addresses that submodules may be fetched from. */
  submodules?: string[];
  /** The commit to be judged, where there is no agent. */
  commit?: string;
  worker?: AgentChoice | null;
  judge?: AgentChoice | null;
  examiner?: AgentChoice;
  limits?: Limits;
  sandbox: SandboxTerms | undefined;
  /** The commands run on workers, which may be other machines. */
  isElsewhere?: boolean;
  /** What will confine them, ready to show. */
  confinement?: string[];
  notify?: string;
  /** What a model added to the issue, ready to show. */
  draft?: string;
}

/** A command is shown whole. What a terminal would act on, or hide, is spelled out. */
export function visible(command: string): string {
  return command.replace(/[^\P{Cc}\n]|\p{Cf}/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

type Row = string[];

const each = (label: string, values: readonly (string | false | null | undefined)[]): Row[] =>
  values.flatMap((value) => value || []).map((value, at) => [at === 0 ? label : "", value]);
const joined = (label: string, values: readonly string[]): Row[] => each(label, [plainText(values.join(", "))]);

/** What is asked for, and how that is checked. */
function workRows({ contract, task }: Part, lang: Locale): Row[] {
  const { labels, noAgentTurn } = displayMessages[lang];
  const { gates, mode } = contract;
  const runnable = runnableGates(contract);
  const shown = (isMetric: boolean): string[] =>
    runnable.filter(({ kind }) => (kind === "metric") === isMetric).map((gate) => visible(describeGate(gate)));
  const evidence = runnable.flatMap((gate) => (gate.kind !== "metric" && gate.evidenceWords) || []);
  return [
    ...each(labels.goal, [contract.goal !== contract.title && oneLine(contract.goal, 300)]),
    ...each(
      labels.criteria,
      contract.criteria.map((criterion, at) => `${criterionId(at)} ${oneLine(criterion)}`),
    ),
    ...each(
      labels.tests,
      contract.tests.map(({ id, statement }) => oneLine(`${id} ${statement}`)),
    ),
    ...each(labels.rubric, contract.rubric?.map((line) => oneLine(line)) ?? []),
    ...each(labels.gate, shown(false)),
    ...each(labels.metric, shown(true)),
    ...each(labels.evidence, [...new Set(evidence.map((words) => oneLine(words.join(" / "))))]),
    ...each(labels.subagent, task?.briefs.map(({ prompt }) => visible(prompt.trim())) ?? []),
    ...each(
      labels.person,
      gates.map((gate) => gate.kind === "human" && oneLine(gate.what)),
    ),
    ...each(labels.mode, [(mode === "new-tests" || mode === "refactor") && mode, mode === "gate-only" && noAgentTurn]),
    ...joined(labels.scope, contract.scope),
    ...each(labels.onFailure, [task?.onFailure !== "stop-plan" && task?.onFailure]),
  ];
}

/** What all of a run's contracts share. */
function runRows(proposal: Proposal, lang: Locale): Row[] {
  const {
    contract,
    setup,
    submodules = [],
    commit,
    worker,
    judge,
    examiner,
    limits,
    notify,
    sources = [],
    confinement = [],
  } = proposal;
  const { labels, ...words } = displayMessages[lang];
  const { folder, secrets = [] } = contract;
  const steps = setup.map((step) =>
    visible(step.folder === folder ? step.command : `${step.command}  (${step.folder || "."})`),
  );
  return [
    ...joined(labels.foundIn, sources),
    ...each(labels.hidden, contract.hiddenGates.map(visible)),
    ...each(labels.base, [proposal.base ?? contract.base.slice(0, 12)]),
    ...each(labels.commit, [commit?.slice(0, 12)]),
    ...each(labels.folder, [plainText(folder)]),
    ...each(consentMessages[lang].submodules, submodules.map(visible)),
    ...each(labels.setup, steps.length === 0 && contract.setup === null ? [words.noSetup] : [...new Set(steps)]),
    ...joined(labels.knownFailures, contract.knownFailures),
    ...joined(labels.carry, contract.carry),
    ...joined(labels.passEnv, [...contract.passEnv, ...secrets.map(({ name, reference }) => `${name} (${reference})`)]),
    ...each(labels.statuses, [limits && plainText(contract.task?.statusFile ?? "")]),
    ...each(labels.agent, [worker && visible(describeAgent(worker))]),
    ...each(labels.judge, [judge && visible(describeAgent(judge))]),
    ...each(labels.examiner, [examiner && visible(describeAgent(examiner))]),
    ...each(sandboxMessages[lang].label, confinement.map(visible)),
    ...each(labels.notify, [notify && visible(notify)]),
    ...each(labels.limits, [
      limits && words.limits(limits.maxTurns, dollars(limits.maxBudgetUsd), limits.turnTimeoutS, limits.gateTimeoutS),
    ]),
  ];
}

/** With no agent, a yes allows only commands. The answer says what was looked at, and what was asked for. */
function renderCommands(proposal: Proposal, lang: Locale): string {
  const { labels, noSetup } = displayMessages[lang];
  const groups: [label: string, values: string[]][] = [];
  for (const [label = "", value = ""] of [...workRows(proposal, lang), ...runRows(proposal, lang)]) {
    if (label) groups.push([label, []]);
    groups.at(-1)?.[1].push(value);
  }
  const unsaid = [labels.goal, labels.criteria, labels.tests, labels.base, labels.commit];
  const rows = groups
    .filter(([label, [first]]) => !unsaid.includes(label) && first !== noSetup)
    .map(([label, values]) => [
      label === labels.gate ? labels.willRun : label,
      packed(values.length > 1 && label !== sandboxMessages[lang].label ? values.map(codeSpan) : values, WIDTH - 14),
    ]);
  return columns(rows);
}

export function renderProposal(proposal: Proposal, lang: Locale): string {
  const { contract, plan, draft, commit } = proposal;
  if (commit && !plan) return renderCommands(proposal, lang);
  const block = (title: string, rows: Row[]): string => `${oneLine(title)}\n${indent(columns(rows))}`;
  const shared = runRows(proposal, lang);
  const blocks = plan
    ? [...plan.parts.map((part) => block(part.contract.title, workRows(part, lang))), block(plan.title, shared)]
    : [block(contract.title, [...workRows({ contract }, lang), ...shared])];
  return [draft, ...blocks].filter(Boolean).join("\n\n");
}
