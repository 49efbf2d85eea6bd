import { oneLine } from "../../../core/findings/text.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import type { Next, Reply } from "../../../core/questions/converse.ts";
import { meantBy } from "../../../core/questions/options.ts";
import type { Question } from "../../../core/questions/question.ts";
import { briefGaps, criteriaGaps, mechanismGaps, scopeGaps } from "../how.ts";
import { describeScope, keywordOf, readPolicy, readScope } from "../scope.ts";
import { FAILURE_POLICIES, type Task, targetsOf } from "../task.ts";
import { gateSpecifyMessages } from "../words/specify.ts";
import { answerFor, criteriaFrom, generatedBrief, MECHANISM_KINDS, mechanismFrom, splitKind } from "./answers.ts";
import { liveFixtureOf } from "./live-fixture.ts";
import type { Specification } from "./specification.ts";

/** The interview gives up when a second answer to one question fails the check too. */
export interface Refusal {
  refused: string;
  reasons: Advice[];
}

interface Topic<Value> {
  question: Question;
  read(answer: string): { value: Value; gaps: Advice[] };
  /** For an option that needs more words, such as `cli`: how to ask for them. */
  restOf?(answer: string): string | undefined;
  /** Can the answer do without the option that was picked before it? */
  standsAlone?(answer: string): boolean;
}

type Step = ReturnType<Next<Specification | Refusal>>;

export interface Interviewer {
  task: Task;
  lang: Locale;
  holdsCredential(text: string): boolean;
}

/** A topic's value, or the step that has to come first. An answer that fails the check is asked for once more. */
function settle<Value>(topic: Topic<Value>, replies: readonly Reply[], who: Interviewer): { value: Value } | Step {
  const words = gateSpecifyMessages[who.lang];
  let { question } = topic;
  let picked: string | undefined;
  let hasFailed = false;
  for (const reply of replies.filter(({ id }) => id === question.id)) {
    const given = meantBy(question, reply.value);
    const answer = picked === undefined || topic.standsAlone?.(given) ? given : `${picked}: ${given}`;
    const { value, gaps } = topic.read(answer);
    const reasons = who.holdsCredential(answer) ? [words.credential] : gaps;
    if (reasons.length === 0) return { value };
    const rest = topic.restOf?.(answer);
    // To pick from a list and then type the rest is one answer.
    const isHalf = rest !== undefined && reply.by === "prompt" && picked === undefined;
    if (hasFailed && !isHalf) return { result: { refused: question.id, reasons } };
    hasFailed ||= !isHalf;
    picked = rest === undefined ? undefined : answer.replace(/[:：]\s*$/, "");
    const why = isHalf ? [] : reasons.flatMap(({ message, fix }) => (fix && !rest ? [message, `  ${fix}`] : [message]));
    const again =
      rest === undefined
        ? { ...topic.question, text: words.again[question.id] ?? "" }
        : { id: question.id, text: rest, options: [] };
    question = { ...again, text: [...why, again.text].join("\n") };
  }
  return { question };
}

/** For criteria that are typed. Those that the task has are all kept, since to drop one would weaken the gate. */
const MOST_CRITERIA = 5;

function outcomeTopic({ task, lang }: Interviewer): Topic<string[]> {
  const words = gateSpecifyMessages[lang];
  const present = task.criteria.map((criterion) => `  - ${oneLine(criterion)}`);
  const text = [
    words.outcome(oneLine(task.subject), MOST_CRITERIA),
    ...(present.length > 0 ? [words.present, ...present] : []),
  ].join("\n");
  const options = present.length > 0 ? ["copy"] : [];
  return {
    question: { id: "outcome", text, options, labels: { copy: words.labels.copy }, isOpen: true, isMultiline: true },
    read(answer) {
      const value = criteriaFrom(answer, task);
      const isTooMany = value.length > MOST_CRITERIA && keywordOf(answer) !== "copy";
      const tooMany = isTooMany ? [words.tooManyCriteria(value.length, MOST_CRITERIA)] : [];
      return { value, gaps: [...tooMany, ...criteriaGaps(value, lang)] };
    },
  };
}

function mechanismTopic({ task, lang }: Interviewer): Topic<ReturnType<typeof mechanismFrom> & { answer: string }> {
  const words = gateSpecifyMessages[lang];
  const preset = answerFor(task.mechanism);
  const live = liveFixtureOf(task);
  const kinds = MECHANISM_KINDS.filter((kind) => kind !== "dry-trace" || !live);
  const options = [...new Set([...(preset ? [preset] : []), ...kinds])];
  return {
    question: { id: "mechanism", text: words.mechanism, options, labels: words.labels.mechanism, isOpen: true, preset },
    read(answer) {
      const read = mechanismFrom(answer.trim(), lang);
      const { kind, rest } = splitKind(answer.trim());
      const unused = kind === "subagent" && rest !== "" ? [words.briefComesNext] : [];
      const tooDry = kind === "dry-trace" && live ? [words.needsLiveCheck(oneLine(live, 80))] : [];
      return {
        value: { ...read, answer: answer.trim() },
        gaps: [...mechanismGaps({ ...task, ...read }, lang), ...unused, ...tooDry],
      };
    },
    restOf(answer) {
      const { kind, rest } = splitKind(answer);
      return kind && kind !== "subagent" && kind !== "dry-trace" && rest === "" ? words.rest[kind] : undefined;
    },
    standsAlone: (answer) => splitKind(answer).kind !== undefined,
  };
}

function briefTopic({ task, lang }: Interviewer, criteria: readonly string[]): Topic<string> {
  const words = gateSpecifyMessages[lang];
  const question = {
    id: "brief",
    text: words.brief,
    options: ["generate"],
    labels: { generate: words.labels.generate },
  };
  return {
    question: { ...question, isOpen: true, isMultiline: true, preset: task.brief },
    read(answer) {
      const value = keywordOf(answer) === "generate" ? generatedBrief(task, criteria, lang) : answer;
      return { value, gaps: briefGaps(value, lang) };
    },
  };
}

function scopeTopic(who: Interviewer, { mechanism, brief }: Pick<Task, "mechanism" | "brief">): Topic<Task["scope"]> {
  const words = gateSpecifyMessages[who.lang];
  const preset = targetsOf(who.task.scope).length > 0 ? describeScope(who.task.scope) : "once";
  const options = [...new Set([preset, "once", "per-target", "one-then-all"])];
  return {
    question: { id: "scope", text: words.scope, options, labels: words.labels.scope, isOpen: true, preset },
    read(answer) {
      const value = readScope(answer);
      return { value, gaps: scopeGaps(value, mechanism, brief, who.lang) };
    },
    restOf(answer) {
      const scope = readScope(answer);
      return "targets" in scope && scope.targets.length === 0 ? words.rest.targets : undefined;
    },
    standsAlone: (answer) => answer.trim() !== "" && readScope(answer).kind !== "custom",
  };
}

function policyTopic({ lang }: Interviewer): Topic<Task["failurePolicy"]> {
  const words = gateSpecifyMessages[lang];
  const options = [...FAILURE_POLICIES];
  return {
    question: { id: "policy", text: words.policy, options, labels: words.labels.policy, preset: "stop-plan" },
    read(answer) {
      const policy = readPolicy(answer);
      return { value: policy ?? "stop-plan", gaps: policy ? [] : [words.unknownPolicy(oneLine(answer, 60))] };
    },
  };
}

/** Asks four questions, and for a subagent's gate a fifth, about its brief. */
export function interview(who: Interviewer): Next<Specification | Refusal> {
  return (replies) => {
    const outcome = settle(outcomeTopic(who), replies, who);
    if (!("value" in outcome)) return outcome;
    const how = settle(mechanismTopic(who), replies, who);
    if (!("value" in how)) return how;
    const { mechanism, verifyCommand, answer } = how.value;
    const brief =
      mechanism.kind === "subagent" ? settle(briefTopic(who, outcome.value), replies, who) : { value: undefined };
    if (!("value" in brief)) return brief;
    const scope = settle(scopeTopic(who, { mechanism, brief: brief.value }), replies, who);
    if (!("value" in scope)) return scope;
    const policy = settle(policyTopic(who), replies, who);
    if (!("value" in policy)) return policy;
    const answers = { criteria: outcome.value, mechanism: answer, verifyCommand, brief: brief.value };
    return { result: { ...answers, scope: scope.value, failurePolicy: policy.value } };
  };
}
