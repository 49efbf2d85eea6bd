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
    .replace(/^[ \t]*>+|[\s`]|\*\*/gm, "");

export function isQuoted(quote: string, { title, goal, criteria, issue }: Contract): boolean {
  const words = wording(quote);
  const texts = [title, goal, ...criteria, issue?.text ?? ""];
  return words.length >= SHORTEST_QUOTE && texts.some((text) => wording(text).includes(words));
}

/** The ids of the criteria that the quote is part of, or holds. */
export function criteriaQuoted(quote: string, { criteria }: Contract): string[] {
  const words = wording(quote);
  return criteria.flatMap((text, at) =>
    wording(text).includes(words) || words.includes(wording(text)) ? criterionId(at) : [],
  );
}
