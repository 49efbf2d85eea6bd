import { criterionId } from "../../core/contract/claims.ts";
import type { Contract } from "../../core/contract/contract.ts";

/** A word or two stand in any request. */
const SHORTEST_QUOTE = 5;

/** The words alone: where a line breaks, and how Markdown marks it up, is no part of them. */
const wording = (text: string): string =>
  text
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/^[ \t]*>+|[\s`]|\*\*/gm, "")
    .toLowerCase();

/** A model sets a quote off as its brief shows the sentence, or as prose would. */
const wordsOf = (quote: string): string =>
  wording(quote)
    .replace(/^["「]?[-*]?(?:\[x?\])?(?:ac-\d+:)?/, "")
    .replace(/["」.。:,、;]{1,3}$/, "");

export function isQuoted(quote: string, { title, goal, criteria, issue }: Contract): boolean {
  const words = wordsOf(quote);
  const texts = [title, goal, ...criteria, issue?.text ?? ""];
  return words.length >= SHORTEST_QUOTE && texts.some((text) => wording(text).includes(words));
}

/** The ids of the criteria that the quote is part of, or holds. */
export function criteriaQuoted(quote: string, { criteria }: Contract): string[] {
  const words = wordsOf(quote);
  return criteria.flatMap((text, at) =>
    wording(text).includes(words) || words.includes(wordsOf(text)) ? criterionId(at) : [],
  );
}
