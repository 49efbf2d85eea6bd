import type { Fault } from "./fault.ts";
import { type Judgement, judge } from "./judge.ts";
import { hasName, withoutNames } from "./names.ts";
import { findPlaceholder } from "./placeholder.ts";
import { plainOf } from "./plain.ts";

export { explainFault } from "./fault.ts";

export interface Wording {
  verifiable: boolean;
  /** A borderline sentence, on either side. A model may settle it. */
  doubtful: boolean;
  /** Present exactly when the text is not verifiable. */
  fault?: Fault;
}

/**
 * Can an outside observer decide whether this criterion is met? "Login works" passes in an issue, where a false alarm
 * costs more than a miss. A gate has to name what is seen.
 */
export function checkWording(text: string, standard: "issue" | "gate" = "issue"): Wording {
  const plain = plainOf(text);
  const placeholder = findPlaceholder(plain.text);
  const judged: Judgement = placeholder
    ? { fault: placeholder, doubtful: false }
    : judge(withoutNames(text, plain), () => hasName(text, plain));
  const { doubtful, fault = standard === "gate" ? judged.bareClaim : undefined } = judged;
  if (!fault) return { verifiable: true, doubtful };
  const { starts, ends } = plain.offsets();
  const start = starts[fault.start] ?? 0;
  const end = ends[fault.end - 1] ?? text.length;
  return { verifiable: false, doubtful, fault: { kind: fault.kind, start, end } };
}
