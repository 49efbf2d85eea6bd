import { disarmClosingKeywords } from "../../core/contract/closing-keywords.ts";
import { type Contract, contractDigest } from "../../core/contract/contract.ts";
import { plainText, shorten } from "../../core/findings/text.ts";
import { CONTRACT_TRAILER } from "../../proof/audit.ts";

const LONGEST_TEXT = 20_000;
/** https://git-scm.com/docs/git-interpret-trailers, and the footers of https://www.conventionalcommits.org/en/v1.0.0/ */
const TRAILER = /^(?:[A-Za-z][A-Za-z0-9-]*|BREAKING CHANGE): \S/;
const OUR_TRAILER = new RegExp(`^[ \\t]*${CONTRACT_TRAILER}:.*(?:\\n[ \\t].*)*\\n?`, "gim");
/** Such a commit is a step on the way, and says nothing of the work. */
const IN_PASSING = /^(?:(?:fixup|squash|amend)! |wip\b)/i;

const harmless = (text: string, own?: number): string => disarmClosingKeywords(text.replaceAll("\0", ""), own);

function ownText({ title, goal }: Contract): string {
  return harmless([title, goal !== title && goal.trim()].filter(Boolean).join("\n\n"));
}

/** A message without what we add to one. */
function partsOf(message: string, closing: string | undefined): { text: string; trailers: string[] } {
  const paragraphs = plainText(message)
    .trim()
    .split(/\n{2,}/);
  const last = paragraphs.length > 1 ? (paragraphs.at(-1)?.split(/\n(?![ \t])/) ?? []) : [];
  const trailers = last.every((line) => TRAILER.test(line)) ? last : [];
  const withoutOurs = (pieces: string[]): string[] =>
    pieces.flatMap((one) => one.replace(OUR_TRAILER, "").trimEnd() || []);
  const rest = withoutOurs(trailers.length > 0 ? paragraphs.slice(0, -1) : paragraphs);
  const text = rest
    .filter((one) => one !== closing)
    .join("\n\n")
    .trim();
  return { text, trailers: withoutOurs(trailers) };
}

/**
 * One message from those that were `written` for the work, oldest first, or else from the contract. It closes the
 * contract's own issue and no other, and its last line binds the commit to the contract.
 */
export function commitMessage(contract: Contract, written: readonly string[] = []): string {
  const number = contract.issue?.number;
  const closing = number === undefined ? undefined : `Fixes #${number}`;
  const binding = `${CONTRACT_TRAILER}: ${contractDigest(contract)}`;
  const own = partsOf(`${ownText(contract)}\n\n${binding}`, closing);
  const parts = written.map((message) => partsOf(message, closing));
  const isOurs = (text: string): boolean => text === own.text;
  const texts = [...new Set(parts.map(({ text }) => text))].filter((text) => text !== "" && !isOurs(text));
  const telling = texts.filter((text) => !IN_PASSING.test(text));
  const said = harmless(shorten((telling.length > 0 ? telling : texts).join("\n\n"), LONGEST_TEXT), number);
  const text = said || ownText(contract);
  const theirs = [...new Set(parts.flatMap(({ trailers }) => trailers))].filter((line) => !text.includes(line));
  const trailers = [...theirs.map((line) => harmless(line, number)), binding];
  const whole = [text, ...trailers].join("\n");
  const closesAlready = harmless(whole) !== whole;
  return `${[text, !closesAlready && closing, trailers.join("\n")].filter(Boolean).join("\n\n")}\n`;
}

/** The message of a commit that only records how a task failed. */
export function statusMessage({ title }: Contract, outcome: string): string {
  return `${harmless(title)} (${outcome})\n`;
}
