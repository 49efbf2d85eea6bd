import { runJson } from "../../api/gate/json.ts";
import { type GateRun, type GateRunOptions, gateRun } from "../../api/gate/run.ts";
import { messageOf } from "../../api/known-error.ts";
import { EnvironmentError, InputError } from "../../findings/errors.ts";
import { oneLine, plainText } from "../../findings/text.ts";
import { type GateReport, isCleared } from "../../gates/schedule.ts";
import { gateListMessages } from "../../messages/gate-list.ts";
import { gateRunMessages } from "../../messages/gate-run.ts";
import { indent, renderFinding } from "../../render/lines.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { nextLine } from "./gate-next.ts";

const MARKS = { failed: ["bad", "✗"], waiting: ["warn", "?"], skipped: ["dim", "·"] } as const;

function renderGate(gate: GateReport, plan: string, { lang, paint }: Front): string {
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

function exitCodeOf({ gates, halt }: GateRun): number {
  if (halt instanceof EnvironmentError) return EXIT.environment;
  if (halt instanceof InputError) return EXIT.usage;
  if (gates.some((gate) => gate.result === "failed" && !isCleared(gate))) return EXIT.no;
  return gates.every(isCleared) ? EXIT.yes : EXIT.person;
}

export async function show(options: GateRunOptions, front: Front): Promise<Shown> {
  const words = gateRunMessages[front.lang];
  const run = await gateRun(options, front.context);
  const { gates, halt } = run;
  const tally = Object.entries(words.results).flatMap(([result, word]) => {
    const count = gates.filter((gate) => gate.result === result).length;
    return count > 0 ? [words.count(count, word)] : [];
  });
  const message = halt && messageOf(halt);
  const parts = [
    ...gates.map((gate) => renderGate(gate, options.plan, front)),
    plainText([message, halt?.problem.fix].filter(Boolean).join("\n")),
    tally.join(" · ") || gateListMessages[front.lang].noOpenGate,
  ];
  return { json: runJson(run), text: parts.filter(Boolean).join("\n\n"), exitCode: exitCodeOf(run) };
}
