import type { WordLists } from "../../../core/contract/evidence-words.ts";
import { unwrapLines } from "../../../core/markdown/inline.ts";
import { GATE_TAG } from "../read/read-task.ts";
import { describeScope } from "../scope.ts";
import { type FailurePolicy, type Scope, targetsOf } from "../task.ts";
import { hasKey, type JsonValue, withItem, withKey, withoutKey } from "../write/json-edit.ts";

/** The answers of `gate specify`. */
export interface Specification {
  criteria: string[];
  /** As it was answered: `cli: npm test`. */
  mechanism: string;
  verifyCommand: string;
  brief: string | undefined;
  scope: Scope;
  failurePolicy: FailurePolicy;
  /** No question asks for these. They are written only where the plan disagreed on them. */
  evidenceWords?: WordLists;
}

/** A change of one key in the text of a JSON object. */
export type KeyChange = (object: string) => string;

/** `isHome`: the object gets every key. Any other has only the copies that it holds brought up to date. */
export function keyChanges(specification: Specification, isHome: boolean): KeyChange[] {
  const { criteria, verifyCommand, brief, scope, failurePolicy, evidenceWords } = specification;
  const ifHeld =
    (key: string, change: KeyChange): KeyChange =>
    (object) =>
      isHome || hasKey(object, key) ? change(object) : object;
  const set = (key: string, value: JsonValue | undefined): KeyChange =>
    ifHeld(key, (object) => (value === undefined ? withoutKey(object, key) : withKey(object, key, value)));
  return [
    set("verifyCommand", verifyCommand),
    set("acceptanceCriteria", criteria),
    set("userGate", true),
    ifHeld("tags", (object) => withItem(object, "tags", GATE_TAG)),
    set("gateScope", scope.kind === "custom" ? scope.text : scope.kind),
    set("gateTargets", "targets" in scope ? targetsOf(scope) : undefined),
    set("failurePolicy", failurePolicy),
    set("subagentBrief", brief),
    set("requiresUserSpecification", undefined),
    ...(evidenceWords ? [set("requireEvidenceTokens", evidenceWords), set("requireABCompare", undefined)] : []),
  ];
}

export function changed(object: string, changes: readonly KeyChange[]): string {
  return changes.reduce((text, change) => change(text), object);
}

/** Each answer takes one line, so that none can start a heading or a fence. The metadata has its exact text. */
export function specificationLines(specification: Specification, now: Date): string[] {
  const { criteria, mechanism, brief, scope, failurePolicy } = specification;
  const item = (label: string, value: string): string => {
    const lines = value.split(/[\r\n\u2028\u2029]/).flatMap((line) => line.trim() || []);
    return `- **${label}:** ${unwrapLines(lines).replace(/`{3,}|~{3,}/g, (marks) => marks.replace(/./g, "\\$&"))}`;
  };
  return [
    `### Specification (via /specify-gate on ${now.toISOString().slice(0, 10)})`,
    "",
    item("Outcome", criteria.join("; ")),
    item("Mechanism", mechanism),
    item("Scope", describeScope(scope)),
    item("Failure policy", failurePolicy),
    ...(brief === undefined ? [] : [item("Subagent brief", brief)]),
  ];
}
