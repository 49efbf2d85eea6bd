import type { Redactor } from "../../system/redact.ts";
import { findAssignments, findHeaders, findUrlCredentials } from "../../system/secrets/assignments.ts";
import { KeyFinder } from "../../system/secrets/private-keys.ts";
import { isStockWord } from "../../system/secrets/words.ts";

/** A reference, or a stand-in such as `test-password`, may be written down. */
function mayBeWritten(value: string): boolean {
  return value.startsWith("op://") || value.split(/[\W_\d]+/).every((word) => !word || isStockWord(word));
}

/** A spec is kept and pasted elsewhere, so a password counts here though it has no issuer's prefix. */
export function holdsSecret(text: string, redactor: Redactor): boolean {
  const spans = [findAssignments, findHeaders, findUrlCredentials].flatMap((find) => find(text));
  return redactor.holdsCredential(text) || spans.some((span) => !mayBeWritten(text.slice(...span)));
}

/** The numbers of the lines that hold one. Of a private key, only the first line of its body. */
export function secretLines(lines: readonly string[], redactor: Redactor): number[] {
  if (!holdsSecret(lines.join("\n"), redactor)) return [];
  const keys = new KeyFinder();
  const inKey = lines.map((line) => keys.find(`${line}\n`).length > 0);
  return lines.flatMap((line, at) => ((inKey[at] ? !inKey[at - 1] : holdsSecret(line, redactor)) ? [at + 1] : []));
}
