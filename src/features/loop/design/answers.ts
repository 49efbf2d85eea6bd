// What a flag's value, or an answer, changes. Each function refuses by throwing an `InputError`.

import { isCommand } from "../../../core/contract/command.ts";
import { hidesExitCode } from "../../../core/contract/exit-code.ts";
import { InputError } from "../../../core/findings/errors.ts";
import { oneLine, plainText } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { limitMessages } from "../../../core/words/limits.ts";
import { LONGEST_VALUE } from "../read/terms-reader.ts";
import { readCommand, readCount, readDollars, readMetric, readMode } from "../read/values.ts";
import { LABELS, type Limit } from "../terms.ts";
import { loopCheckMessages } from "../words/check.ts";
import { loopDesignMessages } from "../words/design.ts";
import type { Choices, Element } from "./draft.ts";

/** How people write a limit: after its name, or only with its unit, which may be about something else. */
interface Phrase {
  limit: Limit;
  named: RegExp;
  byUnit: RegExp;
}

const LONGEST_GOAL = 10_000;
const KEEPS = /^(?:|ok|okay|default|keep|そのまま|既定)[.。!]?$/i;
const PERSON = /^(?:none|human|person|manual|なし|人|人間|目視)$/i;
const COMPARES = /(?:<=|>=|==|≤|≥|[<>] ?base\b)[^<>=≤≥]*$/;

const NUMBER = String.raw`(?<![\w.,])(-?[\d.]*\d)`;
const SIGN = "[ :=はを]{0,3}(?:(?:to|of|at) )?";
const phrase = (limit: Limit, name: string, unit: string, isPlain = false): Phrase => ({
  limit,
  named: new RegExp(
    `(?:${name})${SIGN}\\$?${NUMBER}(?: ?(?:${unit}))?${isPlain ? `|${NUMBER} ?(?:${unit})` : ""}`,
    "i",
  ),
  byUnit: new RegExp(`${NUMBER} ?(?:${unit})${limit === "maxBudgetUsd" ? `|\\$ ?${NUMBER}` : ""}`, "i"),
});
const PHRASES: readonly Phrase[] = [
  phrase("maxBudgetUsd", "(?:max[ _-]?)?budget|予算", "usd|dollars?|ドル"),
  phrase("maxTurns", "max[ _-]?turns?|\\bturns(?= ?[:=]?\\s?\\d+$| ?[:=])|(?:最大)?ターン数", "turns?|ターン", true),
  phrase(
    "sameError",
    "same[ _-]?errors?|同じエラー|連続失敗",
    "(?:same |identical |consecutive )?(?:errors?|failures?)|times|回",
  ),
  phrase("feedbackLines", "feedback[ _-]?lines", "lines?|行"),
];
const FILLER = /\b(?:and|max|set|at most)\b|最大|まで|にする|にして|[とで]/gi;
/** The limits that an answer can set. A bare number is the first. */
const LIMITS_OF: Partial<Record<Element | "any", readonly Limit[]>> = {
  feedback: ["feedbackLines"],
  termination: ["sameError", "maxTurns", "maxBudgetUsd"],
  cost: ["maxBudgetUsd", "maxTurns"],
  any: ["maxBudgetUsd", "maxTurns", "sameError", "feedbackLines"],
};

export const keepsIt = (answer: string): boolean => KEEPS.test(answer.normalize("NFKC").trim());

export function withGoal(choices: Choices, text: string, lang: Locale): Choices {
  const words = loopDesignMessages[lang];
  if (text.length > LONGEST_GOAL) throw new InputError("too-large", words.goalTooLong(LONGEST_GOAL));
  // Half of a surrogate pair cannot be saved, so it is replaced now.
  const goal = plainText(Buffer.from(text).toString()).trim();
  if (!/[\p{L}\p{N}]/u.test(goal)) throw new InputError("no-goal", words.noGoal);
  return { ...choices, goal };
}

function shellLine(text: string, label: "gates" | "metrics", lang: Locale): string {
  const words = loopCheckMessages[lang];
  if (text.length > LONGEST_VALUE - 100)
    throw new InputError("too-large", words.tooLong(LABELS[label], LONGEST_VALUE - 100));
  const line = text.replace(/\r\n/g, "\n").trim();
  // Dropping a control code in silence would change the command.
  if (plainText(line) !== line || !isCommand(line))
    throw new InputError("bad-gate", loopDesignMessages[lang].notACommand(oneLine(line, 60)));
  return line;
}

export function gateFrom(text: string, lang: Locale): string {
  const command = shellLine(text, "gates", lang);
  if (hidesExitCode(command)) throw new InputError("bad-gate", limitMessages[lang].hidesExitCode(oneLine(command, 80)));
  return command;
}

export function metricFrom(text: string, lang: Locale): Choices["metrics"][number] {
  const metric = /[\r\n]/.test(text) ? undefined : readMetric(text.replace(/[\u00a0\u2007\u202f]/g, " "));
  if (!metric) throw new InputError("bad-metric", loopDesignMessages[lang].notAMetric(oneLine(text, 60)));
  return { ...metric, command: shellLine(metric.command, "metrics", lang) };
}

/** A command, a metric, a mode, or the word that no command can decide. A metric stands beside the gates in force. */
export function withGate(choices: Choices, inForce: string[], answer: string, lang: Locale): Choices {
  const text = answer.trim();
  const mode = readMode(text);
  if (mode) return { ...choices, mode };
  if (PERSON.test(text)) return { ...choices, isLeftToPerson: true };
  if (COMPARES.test(text) && !/^`?test /.test(text) && readMetric(text))
    return { ...choices, gates: inForce, metrics: [metricFrom(text, lang)] };
  return { ...choices, gates: [gateFrom(readCommand(text) ?? text, lang)], metrics: [] };
}

function limitFrom(limit: Limit, digits: string, lang: Locale): number {
  const number = limit === "maxBudgetUsd" ? readDollars(digits) : readCount(digits);
  if (number !== undefined) return number;
  const { message } = loopCheckMessages[lang].badValue(limit, LABELS[limit], oneLine(digits, 60));
  throw new InputError("bad-limit", { message });
}

function limitsIn(
  text: string,
  settable: readonly Limit[],
  trustsUnits: boolean,
): { digits: [Limit, string][]; saysMore: boolean } {
  const digits: [Limit, string][] = [];
  let rest = text;
  for (const { limit, named, byUnit } of PHRASES.filter((one) => settable.includes(one.limit))) {
    const match = named.exec(rest) ?? (trustsUnits ? byUnit.exec(rest) : null);
    if (!match) continue;
    digits.push([limit, match[1] ?? match[2] ?? ""]);
    rest = rest.replace(match[0], " ");
  }
  return { digits, saysMore: /[\p{L}\p{N}]/u.test(rest.replace(FILLER, "")) };
}

/** Numbers in the answer become limits. An answer that says more is also kept, as prose for the agent. */
export function withWords(choices: Choices, about: Element | "any", answer: string, lang: Locale): Choices {
  if (answer.length > LONGEST_VALUE)
    throw new InputError("too-large", loopCheckMessages[lang].tooLong(about, LONGEST_VALUE));
  const text = answer.normalize("NFKC").trim();
  const settable = LIMITS_OF[about] ?? [];
  const [first] = settable;
  if (first && about !== "any" && /^-?[\d.]+$/.test(text))
    return { ...choices, limits: { ...choices.limits, [first]: limitFrom(first, text, lang) } };
  const loose = limitsIn(text, settable, true);
  // "Keep functions under 20 lines" sets no limit of ours.
  const { digits, saysMore } = about === "any" && loose.saysMore ? limitsIn(text, settable, false) : loose;
  const limits = {
    ...choices.limits,
    ...Object.fromEntries(digits.map(([limit, number]) => [limit, limitFrom(limit, number, lang)])),
  };
  const note = { about: about === "any" ? "context" : about, text: oneLine(answer, LONGEST_VALUE) } as const;
  return { ...choices, limits, notes: saysMore ? [...choices.notes, note] : choices.notes };
}
