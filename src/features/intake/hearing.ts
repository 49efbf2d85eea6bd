import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { cutWishes, isBlank, isOnlyAbstract, saysNothingExists, vaguenessOf } from "../../core/wording/answer.ts";
import { createRedactor } from "../../system/redact.ts";
import { type Masker, variablesAdded } from "./mask/mask.ts";
import { isList, isSlot, isTopic, itemsOf, JOINER } from "./topics.ts";
import { intakeMessages } from "./words/notices.ts";

export const LONGEST_ANSWER = 4000;

/** It knows credentials by their form alone, so the same answer always gives the same text. */
const redactor = createRedactor();

/** Something that the person has to be told about an answer. */
export interface Notice extends Pick<Finding, "rule" | "message"> {
  /** The sentence that was cut. */
  wish?: string;
}

export interface Heard {
  /** All of the answer that may be stored. */
  text: string;
  isBlank: boolean;
  /** Why it is abstract. */
  flag?: string;
  /** It is too abstract to be the value of its slot. */
  fillsNoSlot: boolean;
  notices: Notice[];
}

/** On one line, with nothing unseen that could hide a name, and nothing that reads as an open section of the sheet. */
export function tidied(answer: string): string {
  const seen = answer.normalize("NFC").replace(/[\u00ad\u200b\u2060\ufeff]|\p{Surrogate}/gu, "");
  return oneLine(seen.replace(/[\v\f\u0085]/g, " "), Number.POSITIVE_INFINITY).replace(/[[［][?？][\]］]/g, "(?)");
}

function saysNothing(id: string, text: string): boolean {
  if (id === "knowledge-asset" && saysNothingExists(text)) return false;
  return isList(id) ? itemsOf(text).every(isBlank) : isBlank(text);
}

/** What every answer goes through, typed or written in the sheet: it is masked, cut, and judged. */
export function hear(id: string, lines: readonly string[], masker: Masker, lang: Locale): Heard {
  const words = intakeMessages[lang];
  const given = lines.map(tidied);
  const masked = given.map((line) => masker.mask(redactor.text(line)));
  const isAboutToday = id === "true-pain" || !isTopic(id);
  const { facts, wishes } = isAboutToday ? cutWishes(masked) : { facts: masked, wishes: [] };
  const text = facts.filter(Boolean).join(JOINER);
  const variables = variablesAdded(given.join(), text);
  const items = isList(id) ? itemsOf(text) : [text];
  const vagueness = items.map(vaguenessOf).find(Boolean);
  return {
    text,
    isBlank: saysNothing(id, text),
    flag: vagueness && words.reasons[vagueness.kind](vagueness.word),
    fillsNoSlot: isSlot(id) && items.some(isOnlyAbstract),
    notices: [
      ...(variables.length > 0 ? [{ rule: "masked", message: words.masked(variables.join(", ")) }] : []),
      ...wishes.map((wish) => ({ rule: "wish", message: words.wishLeftOut(oneLine(wish)), wish })),
    ],
  };
}
