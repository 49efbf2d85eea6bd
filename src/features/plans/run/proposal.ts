import { describeAgent } from "../../../agents/choose.ts";
import { columns, dollars, indent } from "../../../commands/display/lines.ts";
import { visible } from "../../../commands/display/proposal.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import type { Redactor } from "../../../system/redact.ts";
import { describeMechanism } from "../mechanism.ts";
import { describeScope } from "../scope.ts";
import { gateRunMessages } from "../words/run.ts";
import { labelled } from "./attempt.ts";
import type { GateSettings } from "./attempter.ts";
import type { ReadyGate } from "./judge.ts";

function gateRows({ task, briefs }: ReadyGate, redactor: Redactor, lang: Locale): string[][] {
  const { labels } = gateRunMessages[lang];
  const { mechanism, scope, failurePolicy } = task;
  const isShared = new Set(briefs.values()).size === 1;
  const texts = [...briefs].slice(0, isShared ? 1 : undefined);
  const shown = (text: string): string =>
    visible(redactor.text(text).replaceAll("\r\n", "\n").replaceAll("\t", "  ").trimEnd());
  return [
    ...(mechanism.kind === "command" ? [[labels.command, visible(mechanism.command)]] : []),
    ...(mechanism.kind === "http" ? [[labels.request, visible(describeMechanism(mechanism))]] : []),
    ...(mechanism.kind === "inspect" ? [[labels.inspect, visible(mechanism.what)]] : []),
    ...texts.map(([target, text]) => [labels.brief, labelled(isShared ? undefined : target, shown(text))]),
    [labels.scope, visible(describeScope(scope))],
    [labels.policy, failurePolicy],
  ];
}

/** Everything that the yes of `gate run` allows. */
export function gateProposal(
  gates: readonly ReadyGate[],
  settings: Omit<GateSettings, "scratch">,
  redactor: Redactor,
  lang: Locale,
): string {
  const { labels } = gateRunMessages[lang];
  const { root, agent, passEnv, limits } = settings;
  const common = [
    [labels.folder, visible(root)],
    ...(agent
      ? [
          [labels.agent, visible(describeAgent(agent))],
          [labels.budget, dollars(limits.maxBudgetUsd)],
        ]
      : []),
    ...(passEnv.length > 0 ? [[labels.passEnv, visible(passEnv.join(", "))]] : []),
  ];
  const parts = gates.map(
    (gate) => `${oneLine(`${gate.task.id}  ${gate.task.subject}`)}\n${indent(columns(gateRows(gate, redactor, lang)))}`,
  );
  return `${[...parts, columns(common)].join("\n\n")}\n`;
}
