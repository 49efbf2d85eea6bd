import { setImmediate as breathe } from "node:timers/promises";
import type { GradedDocument } from "../document.ts";
import { type DocumentSet, orProblem } from "../document-set.ts";
import { Pages } from "../pages.ts";
import { byCategory, type GradeFinding } from "../rubric.ts";
import { applyRules } from "../rules/table.ts";
import { faultsOf } from "../stored/faults.ts";
import type { Store } from "../stored/store.ts";
import { gradeMessages } from "../words/grade.ts";
import { type Judge, type Round, RULES } from "./judge.ts";

/** How long a signal waits. */
const STRETCH_MS = 200;

export function rulesJudge(documentSet: DocumentSet, store: Store): Judge {
  const { lang, signal } = documentSet.context;
  const site = new Pages(documentSet);

  /** Grades are committed, so one that says what the last one said is not written again for its date. */
  function isAsStored(document: GradedDocument, findings: GradeFinding[]): boolean {
    const { grade, record, own, failure } = document;
    if (grade?.by !== RULES || grade !== record?.grade || failure) return false;
    if (store.writesInPlace(document) && own?.at !== grade.at) return false;
    const drafted = store.draft(document, byCategory(findings), RULES);
    const isSame = drafted.grade.verdict === grade.verdict && drafted.grade.score === grade.score;
    return (
      isSame &&
      JSON.stringify(drafted.findings) === JSON.stringify(record.findings) &&
      faultsOf(document, lang).length === 0
    );
  }

  function grade(document: GradedDocument): GradedDocument {
    const findings = applyRules(site.pageOf(document), site, lang);
    return isAsStored(document, findings) ? document : store.grade(document, byCategory(findings), RULES);
  }

  async function judge(documents: readonly GradedDocument[]): Promise<Round> {
    const handled: GradedDocument[] = [];
    const waiting = documents.toReversed();
    const gradeSome = (): void => {
      const until = performance.now() + STRETCH_MS;
      for (let next = waiting.pop(); next; next = performance.now() < until ? waiting.pop() : undefined) {
        const document = next;
        const graded = orProblem(documentSet, () => grade(document));
        if (graded) handled.push(graded);
      }
    };
    while (waiting.length > 0) {
      await breathe();
      if (signal?.aborted) return { handled, stopped: { reason: "interrupted", ...gradeMessages[lang].interrupted } };
      gradeSome();
    }
    return { handled };
  }

  return { name: RULES, judge };
}
