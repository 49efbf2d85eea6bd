import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import type { Assessment } from "../assessment.ts";
import { type Guard, recordOf } from "./guard.ts";
import { guardMessages } from "./words.ts";

/** Nothing here calls a model. The engine asks the judge about a green commit, and enters its findings afterwards. */
export const judge: Guard = {
  id: "judge",
  condition: 10,
  needs: "nothing",
  check: ({ contract, words }) => ({
    notChecked: contract.verifier ? words.judgeNotAsked(contract.verifier) : words.noJudge,
  }),
};

/** Findings can only be added, so no judge turns a red commit green. */
export function withJudgement(assessment: Assessment, by: string, findings: Finding[], lang: Locale): Assessment {
  const record = recordOf(judge, { findings, saw: guardMessages[lang].noObjection(by) });
  return {
    ...assessment,
    guards: assessment.guards.map((guard) => (guard.id === judge.id ? record : guard)),
    findings: [...assessment.findings, ...findings],
  };
}
