import { type Claims, criterionId } from "../../../core/contract/claims.ts";
import { type Contract, isLeftToPerson } from "../../../core/contract/contract.ts";
import { isOpenCriterion, placeOf } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import { meantBy } from "../../../core/questions/options.ts";
import type { Context } from "../../../engine/context.ts";
import type { Assessment } from "../../../proof/assessment.ts";
import { checkMessages } from "./words.ts";

const NONE = "none";

/** Asks which test shows each open criterion. The answers are only claims, which the prover then checks. */
export async function pairCriteria(
  contract: Contract,
  { criteria, findings, turnedGreen = [] }: Assessment,
  { ask, lang, signal }: Context,
): Promise<Claims> {
  const words = checkMessages[lang];
  const claims: Claims = {};
  if (!ask || !findings.some(isOpenCriterion)) return claims;
  const tests = turnedGreen.map((test) => {
    const isNameShared = test.name === NONE || turnedGreen.some((other) => other !== test && other.name === test.name);
    return [isNameShared ? test.id : test.name, [test.name, placeOf(test)].filter(Boolean).join("  ")] as const;
  });
  const labels = Object.fromEntries([[NONE, words.leaveOpen] as const, ...tests]);
  const options = [NONE, ...tests.map(([name]) => name)];
  for (const [index, { text, evidence }] of criteria.entries()) {
    if (evidence !== null || isLeftToPerson(contract, text)) continue;
    const id = criterionId(index);
    const question = { id, text: words.whichTest(id, oneLine(text, 500)), options, labels };
    const answer = await ask(question, { aheadOnly: tests.length === 0 || signal?.aborted === true });
    if (answer?.isBrokenOff) break;
    const test = meantBy(question, answer?.value ?? "").trim();
    if (test !== "" && test !== NONE) claims[id] = { tests: [test] };
  }
  return claims;
}
