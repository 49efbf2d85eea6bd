import { EXAM_FAILED, EXAM_UNREAD, type Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { redactedJson } from "../../system/redact.ts";
import type { Assessment } from "../assessment.ts";
import type { Evidence } from "../evidence.ts";
import { admitted } from "../exam/admit.ts";
import type { Exam } from "../exam/exam.ts";
import { sitExam } from "../exam/sit.ts";
import { type Guard, recordOf, type Verdict } from "./guard.ts";

/** Nothing here calls a model. The engine has the exam written, and sat, once the work is otherwise proven. */
export const exam: Guard = {
  id: "exam",
  condition: 10,
  needs: "nothing",
  check: ({ contract, words }) => ({ notChecked: contract.examiner ? words.exam.notAsked : words.exam.noExaminer }),
};

/** An exam only ever adds reviews: it refuses nothing, and it settles nothing that is open. */
export async function withExam(assessment: Assessment, given: Exam, evidence: Evidence): Promise<Assessment> {
  const { gateContext } = evidence.gateRunner;
  const words = evidence.words.exam;
  // Anyone can write a proof, and a base that has moved may have gained a file, so this is done each time.
  const set = admitted(given, gateContext.baseAnalysis.baseFiles.keys());
  const marked = await sitExam(evidence, set);
  const failures = marked.flatMap(({ status, name, quote, detail }): Finding[] => {
    const advice = words.failed(oneLine(name), oneLine(quote, 500), evidence.isOfCheck);
    return status === "failed" ? [{ rule: EXAM_FAILED, severity: "review", about: name, ...advice, detail }] : [];
  });
  const findings: Finding[] =
    set.unread === undefined ? failures : [{ rule: EXAM_UNREAD, severity: "review", ...words.unread(set.unread) }];
  const passed = marked.filter(({ status }) => status === "passed").length;
  const verdict: Verdict =
    findings.length + passed > 0 ? { findings, saw: words.passed(passed) } : { notChecked: words.nothingCounted };
  return {
    ...assessment,
    guards: assessment.guards.map((guard) => (guard.id === exam.id ? recordOf(exam, verdict) : guard)),
    findings: [
      ...assessment.findings.filter(({ rule }) => rule !== EXAM_UNREAD),
      ...redactedJson(findings, gateContext.redactor),
    ],
    exam: { ...set, tests: marked.map(({ detail: _, ...test }) => test) },
  };
}
