import type { Finding } from "../../findings/finding.ts";
import { guardMessages } from "../../messages/guards.ts";
import type { Language } from "../../messages/language.ts";
import type { Assessment } from "../assessment.ts";
import { type Guard, recordOf } from "./guard.ts";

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
export function withJudgement(assessment: Assessment, by: string, findings: Finding[], lang: Language): Assessment {
  const record = recordOf(judge, { findings, saw: guardMessages[lang].noObjection(by) });
  return {
    ...assessment,
    guards: assessment.guards.map((guard) => (guard.id === judge.id ? record : guard)),
    findings: [...assessment.findings, ...findings],
  };
}
