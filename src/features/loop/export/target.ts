import type { Finding } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import type { Spec } from "../spec.ts";
import { DEFAULT_LIMITS, LABELS, type Label, type SpecLimits } from "../terms.ts";
import { loopExportMessages } from "../words/export.ts";

interface Source {
  spec: Spec;
  /** The whole file. */
  text: string;
  /** From the repository's root. */
  path: string;
}

export interface ExportTarget {
  name: "workflow" | "loop" | "ralph-loop" | "claude-p";
  /** The values that code holds it to there. The rest is left to the model. */
  enforces: readonly Label[];
  /** It is given the spec's file, not a copy of its terms. */
  readsFile: boolean;
  /** For a target that has no way to quote a path. */
  allowsPath?: RegExp;
  write(source: Source): string;
}

export function limitsOf(spec: Spec): SpecLimits {
  return {
    sameError: spec.sameError ?? DEFAULT_LIMITS.sameError,
    feedbackLines: spec.feedbackLines ?? DEFAULT_LIMITS.feedbackLines,
    maxBudgetUsd: spec.maxBudgetUsd ?? DEFAULT_LIMITS.maxBudgetUsd,
    maxTurns: spec.maxTurns ?? DEFAULT_LIMITS.maxTurns,
  };
}

/** When the work is over, in words that hold none of the user's text and none of a shell's signs. */
export function doneWhen({ gates, metrics }: Spec): string {
  return gates.length + metrics.length > 0
    ? "you have run every Gate and Metric in it and all of them pass"
    : "the work meets its End Goal and every Rubric line";
}

export function exportWarnings(target: ExportTarget, spec: Spec, lang: Locale): Finding[] {
  const words = loopExportMessages[lang];
  const inSpec: Partial<Record<Label, boolean>> = {
    maxBudgetUsd: true,
    maxTurns: true,
    sameError: true,
    mode: spec.gates.length > 0,
    scope: spec.scope.length > 0,
    verifier: (spec.verifier ?? "none") !== "none",
    humanGate: spec.humanGate,
    env: spec.env.length > 0,
  };
  const left = (Object.keys(inSpec) as Label[]).filter((label) => inSpec[label] && !target.enforces.includes(label));
  const { use, caveat } = words.targets[target.name];
  return [
    { rule: "not-proven", severity: "advice", ...words.notProven },
    {
      rule: "not-enforced",
      severity: "advice",
      message: words.notEnforced(left.map((label) => LABELS[label])),
      fix: caveat,
    },
    { rule: "how-to-use", severity: "note", message: use(spec.name) },
  ];
}
