import type { AgentChoice } from "../agents/agent.ts";
import { describeAgent } from "../agents/choose.ts";
import type { Contract } from "../contract/contract.ts";
import { describeMetric } from "../contract/metric.ts";
import type { Limits } from "../engine/core/events.ts";
import { oneLine, plainText } from "../findings/text.ts";
import { displayMessages } from "../messages/display.ts";
import type { Language } from "../messages/language.ts";
import type { SetupStep } from "../proof/bench/setup.ts";
import { columns, dollars, indent } from "./lines.ts";

/** Everything that a yes allows. */
export interface Proposal {
  contract: Contract;
  setup: SetupStep[];
  /** The commit to be judged, where there is no agent. */
  commit?: string;
  worker?: AgentChoice;
  judge?: AgentChoice | null;
  limits?: Limits;
  notify?: string;
  /** What a model added to the issue, ready to show. */
  draft?: string;
}

/** A command is shown whole. What a terminal would act on, or hide, is spelled out. */
export function visible(command: string): string {
  return command.replace(/[^\P{Cc}\n]|\p{Cf}/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

export function renderProposal(
  { contract, setup, commit, worker, judge, limits, notify, draft }: Proposal,
  lang: Language,
): string {
  const { labels, ...words } = displayMessages[lang];
  const each = (label: string, values: readonly (string | false | null | undefined)[]): string[][] =>
    values.flatMap((value) => value || []).map((value, at) => [at === 0 ? label : "", value]);
  const joined = (label: string, values: readonly string[]): string[][] => each(label, [plainText(values.join(", "))]);
  const { gates, folder, mode } = contract;
  const steps = setup.map((step) =>
    visible(step.folder === folder ? step.command : `${step.command}  (${step.folder || "."})`),
  );
  const rows = [
    ...each(labels.goal, [contract.goal !== contract.title && oneLine(contract.goal, 300)]),
    ...each(labels.base, [contract.base.slice(0, 12)]),
    ...each(labels.commit, [commit?.slice(0, 12)]),
    ...each(labels.folder, [plainText(folder)]),
    ...each(
      labels.criteria,
      contract.criteria.map((criterion) => oneLine(criterion)),
    ),
    ...each(
      labels.tests,
      contract.tests.map(({ id, statement }) => oneLine(`${id} ${statement}`)),
    ),
    ...each(labels.setup, steps.length === 0 && contract.setup === null ? [words.noSetup] : steps),
    ...each(
      labels.gate,
      gates.map((gate) => gate.kind === "command" && visible(gate.command)),
    ),
    ...each(
      labels.metric,
      gates.map((gate) => gate.kind === "metric" && visible(describeMetric(gate))),
    ),
    ...each(labels.hidden, contract.hiddenGates.map(visible)),
    ...each(
      labels.person,
      gates.map((gate) => gate.kind === "human" && oneLine(gate.what)),
    ),
    ...each(labels.mode, [(mode === "new-tests" || mode === "refactor") && mode]),
    ...joined(labels.scope, contract.scope),
    ...joined(labels.knownFailures, contract.knownFailures),
    ...joined(labels.carry, contract.carry),
    ...joined(labels.passEnv, contract.passEnv),
    ...each(labels.agent, [worker && visible(describeAgent(worker))]),
    ...each(labels.judge, [judge && visible(describeAgent(judge))]),
    ...each(labels.notify, [notify && visible(notify)]),
    ...each(labels.limits, [
      limits && words.limits(limits.maxTurns, dollars(limits.maxBudgetUsd), limits.turnTimeoutS, limits.gateTimeoutS),
    ]),
  ];
  return `${draft ? `${draft}\n\n` : ""}${oneLine(contract.title)}\n${indent(columns(rows))}`;
}
