import { InputError } from "../../../core/findings/errors.ts";
import { wholeBody } from "../../../core/markdown/front-matter.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { type Context, warn } from "../../../engine/context.ts";
import { createRedactor } from "../../../system/redact.ts";
import { isGateFault, readSpec } from "../../loop/index.ts";
import type { Document } from "../../qualify/index.ts";
import type { ContractOptions } from "../options.ts";
import { runMessages } from "../words/input.ts";
import { asGates, flaggedGates, type Work, workFromGoal } from "./contract-input.ts";
import type { Request } from "./request.ts";

/** A loop spec as it is written. A flag takes the place of the lines with its label. */
export function requestFromSpec({ source, name }: Document, options: ContractOptions, context: Context): Request {
  const { lang, env } = context;
  const { spec, findings } = readSpec(source.text, source.name, lang, createRedactor(env));
  const blockers = findings.filter(({ severity }) => severity === "blocker");
  const [fault, ...more] = blockers.filter((finding) => !isGateFault(finding));
  if (fault) {
    const fix = [fault.fix, more.length > 0 && runMessages[lang].moreFaults(more.length, source.name)].filter(Boolean);
    throw new InputError(fault.rule, { ...fault, fix: fix.join("\n") });
  }
  for (const finding of findings) if (finding.severity === "advice") warn(context, finding);

  const { commands = asGates(spec.gates), metrics = spec.metrics } = flaggedGates(options, lang);
  const work: Work = {
    ...workFromGoal(spec.goal, spec.mode),
    issue: { name, text: spec.prose },
    ...(spec.rubric.length > 0 && { rubric: spec.rubric }),
    gates: [...commands, ...metrics, ...(spec.humanGate ? [{ kind: "human" as const, what: spec.goal }] : [])],
    scope: spec.scope,
    ...(spec.env.length > 0 && { secrets: spec.env }),
  };
  const { maxTurns, maxBudgetUsd, sameError: sameFailure, feedbackLines, verifier } = spec;
  const limits = Object.entries({ maxTurns, maxBudgetUsd, sameFailure, feedbackLines }).filter(([, value]) => value);
  const lines = wholeBody(source.text).text.split("\n");
  const broken = blockers.filter(({ rule, line = 0 }) => {
    if (rule === "gate-missing") return (options.gate ?? options.metric) === undefined;
    return (/^\W*metric/.test(fold(lines[line - 1] ?? "")) ? options.metric : options.gate) === undefined;
  });
  return {
    parts: [{ work }],
    folder: "",
    terms: { limits: Object.fromEntries(limits), verifier },
    ...(broken.length > 0 && { refusal: { outcome: "broken-gate", findings: broken, reason: null } }),
  };
}
