import { fold, narrow } from "../../core/markdown/inline.ts";
import { FAILURE_POLICIES, type FailurePolicy, type Scope } from "./task.ts";

/** `Per Target` and `per_target` are `per-target`. */
export function keywordOf(text: string): string {
  return fold(text).replace(/[ ‐‑–−]/g, "-");
}

export function splitTargets(list: string): string[] {
  return list
    .split(/[,、，\n]/)
    .map((target) => target.trim())
    .filter(Boolean);
}

/** `per-target a, b`: the colon is left out, and what follows is plainly a list. */
const BEFORE_A_LIST = /^\s*(?:per[ _-]target|one[ _-]then[ _-]all)(?= [^\s,、:]+(?:[,、] ?[^\s,、]+)+\s*$)/i;

/** Reads `once`, `per-target`, `one-then-all: a, b` or a rule in words. `listed` are targets given apart. */
export function readScope(text: string, listed: readonly string[] = []): Scope {
  const colon = BEFORE_A_LIST.exec(narrow(text))?.[0].length ?? narrow(text).indexOf(":");
  const kind = keywordOf(colon < 0 ? text : text.slice(0, colon));
  const targets = [...new Set(listed.length > 0 || colon < 0 ? listed : splitTargets(text.slice(colon + 1)))];
  if (kind === "per-target" || kind === "one-then-all") return { kind, targets };
  if (text.trim() === "") return targets.length > 0 ? { kind: "per-target", targets } : { kind: "once" };
  return /^(?:once|[1一]-?[回度](?:だけ|のみ)?)[.。]?$/.test(kind) && colon < 0
    ? { kind: "once" }
    : { kind: "custom", text: text.trim() };
}

export function describeScope(scope: Scope): string {
  if (scope.kind === "custom") return scope.text;
  return scope.kind === "once" ? scope.kind : `${scope.kind}: ${scope.targets.join(", ")}`;
}

export function readPolicy(text: string): FailurePolicy | undefined {
  return FAILURE_POLICIES.find((policy) => policy === keywordOf(text));
}
