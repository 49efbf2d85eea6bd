import { disarmClosingKeywords } from "../../core/contract/closing-keywords.ts";
import { type Contract, contractDigest } from "../../core/contract/contract.ts";
import { CONTRACT_TRAILER } from "../../proof/audit.ts";

const harmless = (text: string): string => disarmClosingKeywords(text.replaceAll("\0", ""));

/** The message closes the contract's own issue and no other. Its last line binds the commit to the contract. */
export function commitMessage(contract: Contract): string {
  const { title, goal, issue } = contract;
  const told = harmless([title, goal !== title && goal.trim()].filter(Boolean).join("\n\n"));
  const trailer = `${CONTRACT_TRAILER}: ${contractDigest(contract)}`;
  return `${[told, issue?.number && `Fixes #${issue.number}`, trailer].filter(Boolean).join("\n\n")}\n`;
}

/** The message of a commit that only records how a task failed. */
export function statusMessage({ title }: Contract, outcome: string): string {
  return `${harmless(title)} (${outcome})\n`;
}
