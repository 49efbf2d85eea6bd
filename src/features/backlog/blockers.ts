import type { Finding } from "../../core/findings/finding.ts";

export interface CommonBlocker {
  rule: string;
  /** How many issues it holds up. */
  issues: number;
  /** Its first finding. */
  example: Finding;
}

/** The commonest first. */
export function commonBlockers(issues: readonly { blockers: readonly Finding[] }[]): CommonBlocker[] {
  const found = new Map<string, CommonBlocker>();
  for (const { blockers } of issues) {
    for (const rule of new Set(blockers.map((blocker) => blocker.rule))) {
      const known = found.get(rule);
      const example = blockers.find((blocker) => blocker.rule === rule);
      if (known) known.issues += 1;
      else if (example) found.set(rule, { rule, issues: 1, example });
    }
  }
  return [...found.values()].sort((a, b) => b.issues - a.issues);
}
