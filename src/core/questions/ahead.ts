import { oneLine } from "../findings/text.ts";
import { fold } from "../markdown/inline.ts";
import type { Answer, Asker, Question } from "./question.ts";

const isAnswer = (given: unknown): boolean => typeof given !== "object";

/** One answer, or a list of them. */
export function isAnswers(given: unknown): boolean {
  return Array.isArray(given) ? given.every(isAnswer) : isAnswer(given);
}

/** Reads an object of id → answer, or id → answers. Undefined if it is anything else. */
export function pairsIn(value: unknown): [string, string][] | undefined {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  const entries = Object.entries(value);
  if (!entries.every(([, given]) => isAnswers(given))) return undefined;
  return entries.flatMap(([id, given]) => [given].flat().map((one): [string, string] => [id, String(one)]));
}

/** Answers that were given ahead, each used once, and then a person, if there is one. An id may have any case or width. */
export function answering(pairs: readonly [string, string][], person?: (question: Question) => Promise<Answer>): Asker {
  const given = new Map<string, string[]>();
  let [written, values]: [string?, string[]?] = [];
  for (const [id, value] of pairs) {
    // An id is folded once for all of its answers, since both may be many.
    if (!values || id !== written) {
      [written, values] = [id, given.get(fold(id)) ?? []];
      given.set(fold(id), values);
    }
    values.push(value);
  }
  const ask: Asker = async (question, how) => {
    const value = given.get(fold(question.id))?.shift();
    if (value !== undefined) return { value, by: "flag" };
    return how?.aheadOnly ? undefined : person?.(question);
  };
  return Object.assign(ask, { hasPerson: person !== undefined });
}

/** The ids of `--answer` that are none of these, as they were typed. */
export function idsNotAmong({ answer = [] }: { answer?: string[] }, ids: readonly string[]): string[] {
  const known = new Set(ids.map(fold));
  const given = new Set(answer.map((pair) => pair.slice(0, pair.indexOf("="))));
  return [...given].filter((id) => !known.has(fold(id))).map((id) => oneLine(id));
}
