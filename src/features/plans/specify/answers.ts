import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { withoutBackticks } from "../../../core/markdown/fields.ts";
import { narrow } from "../../../core/markdown/inline.ts";
import { readMechanism } from "../mechanism.ts";
import { keywordOf } from "../scope.ts";
import type { Mechanism, Task } from "../task.ts";
import { gateSpecifyMessages } from "../words/specify.ts";

export const MECHANISM_KINDS = ["cli", "api", "subagent", "inspect", "dry-trace"] as const;

/** What people call each kind, as `keywordOf` spells it. */
const KIND_NAMES: Record<(typeof MECHANISM_KINDS)[number], RegExp> = {
  cli: /^(?:cli|(?:cli-|shell-)?command|cmd|shell|コマンド)$/,
  api: /^(?:(?:rest-?\/?-?)?api(?:-call)?|rest|(?:http-)?request)$/,
  subagent: /^(?:sub-?agent(?:-with-brief(?:ing)?)?|サブエージェント)$/,
  inspect: /^(?:inspect|(?:direct-)?inspection|目視|直接確認)$/,
  "dry-trace": /^(?:(?:dry-?)?trace|ドライ・?トレース|机上(?:確認|トレース))$/,
};

const LIST_MARKER = /^\s*(?:[-*+]\s+|[・•]\s*|\d{1,2}[.)]\s+)?(?:\[[ xX]\]\s+)?/;

export function criteriaFrom(answer: string, task: Task): string[] {
  if (keywordOf(answer) === "copy") return task.criteria;
  return answer.split(/[\r\n]+/).flatMap((line) => line.replace(LIST_MARKER, "").trim() || []);
}

/** The kind that an answer starts with, and what follows its colon. */
export function splitKind(answer: string): { kind: (typeof MECHANISM_KINDS)[number] | undefined; rest: string } {
  const [head = ""] = narrow(answer).split(":", 1);
  const kind = MECHANISM_KINDS.find((one) => KIND_NAMES[one].test(keywordOf(head)));
  return { kind, rest: withoutBackticks((kind ? answer.slice(head.length + 1) : answer).trim()) };
}

function verifyCommandOf({ kind, rest }: ReturnType<typeof splitKind>, lang: Locale): string {
  if (kind === "subagent") return "(subagent)";
  // Nothing runs in a dry trace, so it is an inspection: only a person can pass it.
  if (kind === "dry-trace") return `(inspect) ${gateSpecifyMessages[lang].dryTrace(rest)}`;
  return kind === "inspect" ? `(inspect) ${rest}` : rest;
}

export function mechanismFrom(answer: string, lang: Locale): { verifyCommand: string; mechanism: Mechanism } {
  const { kind, rest } = splitKind(answer);
  const verifyCommand = verifyCommandOf({ kind, rest }, lang);
  const mechanism = readMechanism(verifyCommand);
  // `curl …` is a way to call an API. `/health` and `localhost:3000` would be run as programs.
  const isNoCall =
    kind === "api" && mechanism.kind === "command" && (!/\s/.test(rest) || /^(?:get|post|put) /i.test(rest));
  return { verifyCommand, mechanism: isNoCall ? { kind: "unusable", why: "bad-request", text: rest } : mechanism };
}

/** What a person would answer to keep the mechanism that the task has. */
export function answerFor(mechanism: Mechanism): string | undefined {
  if (mechanism.kind === "command") return `cli: ${mechanism.command}`;
  if (mechanism.kind === "http") return `api: ${mechanism.method} ${mechanism.url}`;
  if (mechanism.kind === "inspect") return `inspect: ${mechanism.what}`;
  return mechanism.kind === "subagent" ? "subagent" : undefined;
}

export function generatedBrief(task: Task, criteria: readonly string[], lang: Locale): string {
  const words = gateSpecifyMessages[lang].generated;
  const list = (label: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [[label, ...items.map((item) => `- ${item}`)].join("\n")];
  return [
    words.goal(task.goal ?? oneLine(task.subject, 1000)),
    ...list(words.files, task.files),
    ...list(words.criteria, criteria),
  ].join("\n\n");
}
