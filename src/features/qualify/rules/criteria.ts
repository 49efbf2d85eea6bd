// The rules about an issue's acceptance criteria.

import { oneLine } from "../../../core/findings/text.ts";
import type { Advice } from "../../../core/locale.ts";
import type { Located } from "../../../core/markdown/outline.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { readCriterion } from "../issue/criterion.ts";
import { lastLineOf } from "../issue/issue.ts";
import { resultGuesser } from "./hypotheses.ts";
import { type IssueFault, type IssueRule, objectionsTo } from "./rule.ts";

export const acMissing: IssueRule = {
  id: "ac-missing",
  severity: "blocker",
  withoutPlan: true,
  sparesPlan: true,
  check({ issue, lang, messages }) {
    if (issue.criteria.length > 0) return [];
    const { text, write, heading } = messages.askCriteria;
    const line = issue.plan?.line ?? lastLineOf(issue) + 1;
    const question: IssueFault["question"] = {
      text,
      choices: [
        { ...write(resultGuesser(issue, lang)()), edit: (words) => ({ line, add: `${heading}\n- [ ] ${words}` }) },
      ],
    };
    return [{ line: issue.bodyLine, ...messages.acMissing(), question }];
  },
};

export const acUnverifiable: IssueRule = {
  id: "ac-unverifiable",
  severity: "blocker",
  withoutPlan: true,
  sparesPlan: true,
  check({ issue, lang, judgement, messages }) {
    const likelyResult = resultGuesser(issue, lang);
    const faultAt = ({ text, line }: Located, { message, fix }: Advice): IssueFault => {
      const { rewrite, manual, drop, mark, ...asked } = messages.askResult(oneLine(text, 100));
      return {
        line,
        message,
        fix: [fix, !/\((?:manual|手動):/.test(fix ?? "") && messages.orManual].filter(Boolean).join("\n"),
        question: {
          text: asked.text,
          choices: [
            {
              ...rewrite(likelyResult(isPlaceholder(text) ? undefined : text)),
              edit: (words) => ({ line, remove: text, add: words }),
            },
            { ...manual, edit: (words) => ({ line, remove: text, add: `${text} (${mark}: ${words})` }) },
            { ...drop, edit: () => ({ line, remove: text }) },
          ],
        },
      };
    };
    const faults: IssueFault[] = [];
    for (const criterion of issue.criteria) {
      const { fault } = readCriterion(criterion, lang);
      if (fault) faults.push({ ...faultAt(criterion, fault), ...(criterion.file && { file: criterion.file }) });
    }
    for (const objection of objectionsTo("ac-unverifiable", judgement))
      faults.push(faultAt(objection, { message: messages.judgeSays(objection.reason), fix: messages.placeholder.fix }));
    return faults;
  },
};
