import type { Fault } from "./fault.ts";
import { findPlaceholder } from "./placeholder.ts";
import { plainOf } from "./plain.ts";

export { explainFault } from "./explain.ts";
export type { Fault, FaultKind } from "./fault.ts";

export interface Wording {
  verifiable: boolean;
  /** A borderline sentence, on either side. A model may settle it. */
  doubtful: boolean;
  /** Present exactly when the text is not verifiable. */
  fault?: Fault;
}

const VAGUE =
  /\b(?:intuitive|user-friendly|gracefully|best practices|improved|as expected)\b|使いやす|適切に(?:処理|扱)|向上|ちゃんと動/;

/** Can an outside observer decide whether this criterion is met? */
export function checkWording(text: string): Wording {
  const plain = plainOf(text);
  const vague = /\d/.test(plain.text) ? null : VAGUE.exec(plain.text);
  const fault =
    findPlaceholder(plain) ??
    (vague && { kind: "quality" as const, start: vague.index, end: vague.index + vague[0].length });
  if (!fault) return { verifiable: true, doubtful: false };
  const start = plain.starts[fault.start] ?? 0;
  return {
    verifiable: false,
    doubtful: false,
    fault: { ...fault, start, end: plain.ends[fault.end - 1] ?? text.length },
  };
}
