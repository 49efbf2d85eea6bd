import { hidesExitCode } from "../../core/contract/exit-code.ts";
import { usesTarget } from "../../core/contract/http.ts";
import { isInside } from "../../core/contract/paths.ts";
import { type Finding, placeOf } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { checkWording, explainFault } from "../../core/wording/check.ts";
import { isPlaceholder } from "../../core/wording/placeholder.ts";
import { limitMessages } from "../../core/words/limits.ts";
import { type Mechanism, type Scope, type Task, type TaskPlan, targetsOf } from "./task.ts";
import { taskPlanMessages } from "./words/read.ts";

/** One reason why we cannot tell how a task is verified. */
type Gap = Pick<Finding, "rule" | "message" | "fix">;

const LONGEST_READ = 4000;
const READS_TARGET = /\$(?:TARGET\b|\{TARGET\})/;
const SETS_TARGET = /\bTARGET=|\b(?:for|read) TARGET\b/;

/** One word with a slash or an extension is a file's path. Anything else is the brief itself. */
export function isBriefPath(brief: string): boolean {
  const word = brief.trim();
  return /^[^\s。、]+$/.test(word) && !word.includes("://") && /[\\/]|\.[a-z]{1,8}$/i.test(word);
}

export function criteriaGaps(criteria: readonly string[], lang: Locale): Gap[] {
  const words = taskPlanMessages[lang];
  if (criteria.length === 0) return [{ rule: "criteria-missing", ...words.noCriteria }];
  return criteria.flatMap((text) => {
    const { fault } = checkWording(text, "gate");
    if (!fault) return [];
    const { message, fix } = explainFault(text, fault, lang);
    return [{ rule: "criterion-unverifiable", message: words.vagueCriterion(oneLine(text, 120), message), fix }];
  });
}

export function mechanismGaps(
  { mechanism, evidenceWords, scope }: Pick<Task, "mechanism" | "evidenceWords" | "scope">,
  lang: Locale,
): Gap[] {
  const command = mechanism.kind === "command" ? mechanism.command : "";
  // Evidence words are looked for in the output, and under a scope of the plan's own somebody reads it.
  const outputDecides = evidenceWords.length > 0 || scope.kind === "custom";
  if (command !== "" && command.length <= LONGEST_READ && !outputDecides && hidesExitCode(command))
    return [{ rule: "gate-hides-exit-code", ...limitMessages[lang].hidesExitCode(oneLine(command, 80)) }];
  if (mechanism.kind !== "unusable") return [];
  const { why, text } = mechanism;
  return [{ rule: `command-${why}`, ...taskPlanMessages[lang].unusable[why](oneLine(text, 120)) }];
}

export function briefGaps(brief: string | undefined, lang: Locale): Gap[] {
  const words = taskPlanMessages[lang];
  if (brief === undefined || isPlaceholder(brief)) return [{ rule: "brief-missing", ...words.noBrief }];
  const isOutside = isBriefPath(brief) && !isInside(brief.trim());
  return isOutside ? [{ rule: "brief-outside", ...words.briefOutside(oneLine(brief)) }] : [];
}

export function scopeGaps(scope: Scope, mechanism: Mechanism, brief: string | undefined, lang: Locale): Gap[] {
  const words = taskPlanMessages[lang];
  const blank = targetsOf(scope).find((target) => /^<.*>$|^(?:…|\.{3})$|\p{Cc}/u.test(target));
  if (blank !== undefined) return [{ rule: "targets-missing", ...words.badTarget(oneLine(JSON.stringify(blank))) }];
  if (targetsOf(scope).length > 0) return [];
  if ("targets" in scope) return [{ rule: "targets-missing", ...words.noTargets(scope.kind) }];
  // `test -d $TARGET` passes when there is none.
  if (mechanism.kind === "command" && READS_TARGET.test(mechanism.command) && !SETS_TARGET.test(mechanism.command))
    return [{ rule: "target-unset", ...words.nothingFills("$TARGET") }];
  const isTagged =
    mechanism.kind === "subagent" && brief !== undefined && isBriefPath(brief) && brief.includes("<tag>");
  const slot = isTagged ? "<tag>" : mechanism.kind === "http" && usesTarget(mechanism.url) ? "$TARGET" : undefined;
  return slot ? [{ rule: "targets-missing", ...words.nothingFills(slot) }] : [];
}

export function fenceFindings({ brokenFences }: Task, lang: Locale): Finding[] {
  return brokenFences.map(({ reason, ...place }) => ({
    rule: "fence-broken",
    severity: "blocker",
    ...place,
    ...taskPlanMessages[lang].brokenFence(reason),
  }));
}

export function disagreementFindings({ id, disagreements }: Task, lang: Locale): Finding[] {
  return disagreements.map(({ key, one, other: { value, ...place } }) => ({
    rule: "plan-disagrees",
    severity: "blocker",
    ...place,
    ...taskPlanMessages[lang].disagrees(key, oneLine(value, 200), oneLine(one.value, 200), placeOf(one), oneLine(id)),
  }));
}

/** What keeps all of a plan from running, when these tasks of it are asked for. */
export function planFaults({ unplaced }: Pick<TaskPlan, "unplaced">, asked: readonly Task[], lang: Locale): Finding[] {
  return [...unplaced, ...asked.flatMap((task) => disagreementFindings(task, lang))];
}

/** Why it is not known how this task is verified. Empty when it is. */
export function howFindings(task: Task, lang: Locale): Finding[] {
  const { criteria, mechanism, scope, brief, place } = task;
  const gaps = [
    ...(task.requiresSpecification ? [{ rule: "specification-required", ...taskPlanMessages[lang].required }] : []),
    ...criteriaGaps(criteria, lang),
    ...mechanismGaps(task, lang),
    ...(mechanism.kind === "subagent" ? briefGaps(brief, lang) : []),
    ...scopeGaps(scope, mechanism, brief, lang),
  ];
  // What a broken fence holds is not missing, only unread.
  const told = task.brokenFences.length > 0 ? gaps.filter(({ rule }) => !rule.endsWith("-missing")) : gaps;
  return [
    ...fenceFindings(task, lang),
    ...disagreementFindings(task, lang),
    ...told.map((gap): Finding => ({ severity: "blocker", ...place, ...gap })),
  ];
}

export function needsSpecification(task: Task, lang: Locale): boolean {
  return task.userGate && howFindings(task, lang).length > 0;
}

/** Whether the plan itself says how the task is checked. */
export const hasOwnGate = ({ mechanism, checks }: Task): boolean => mechanism.kind !== "unusable" || checks.length > 0;

/** Commands are all that checks it, so it can stand as an issue of its own. */
export function isPlain({ userGate, mechanism, scope, evidenceWords, brokenFences }: Task): boolean {
  const isCommand = mechanism.kind === "command" || mechanism.kind === "unusable";
  return !userGate && isCommand && scope.kind === "once" && evidenceWords.length + brokenFences.length === 0;
}

/** What keeps a run from starting. Only a user gate needs clear criteria, and a command that none may stand in for. */
export function runBlockers(task: Task, hasStandIn: boolean, lang: Locale): Finding[] {
  const isExcused = ({ rule }: Finding): boolean =>
    rule.startsWith("criteri") || ((hasStandIn || task.checks.length > 0) && rule.startsWith("command-"));
  return howFindings(task, lang).filter((finding) => task.userGate || !isExcused(finding));
}
