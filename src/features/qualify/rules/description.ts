// The rules about an issue's title, labels and account of itself.

import { oneLine } from "../../../core/findings/text.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { lackOf, motiveOf } from "../issue/motive.ts";
import { lacksRootCause } from "../issue/root-cause.ts";
import { likelyCause, likelyMotive } from "./hypotheses.ts";
import { type IssueFault, objectionsTo, type PlanRule } from "./rule.ts";

export const rootCauseMissing: PlanRule = {
  id: "root-cause-missing",
  severity: "blocker",
  sparesPlan: true,
  check({ issue, plan, lang, messages }) {
    if (!lacksRootCause(issue)) return [];
    const { rootCause } = plan;
    const { text, state, investigate } = messages.askCause;
    const edit = (words: string): { line: number; remove?: string; add: string } =>
      rootCause
        ? { line: rootCause.line, remove: rootCause.value, add: words }
        : { line: plan.outcome?.line ?? plan.testCommand?.line ?? plan.line + 1, add: `root_cause: ${words}` };
    const question: IssueFault["question"] = {
      text,
      choices: [{ ...state(likelyCause(issue, plan, lang)), edit }, investigate],
    };
    if (rootCause) return [{ line: rootCause.line, ...messages.rootCauseUncertain(), question }];
    return [{ line: plan.line, ...messages.rootCauseMissing(), question }];
  },
};

export const whatWhy: PlanRule = {
  id: "what-why",
  severity: "advice",
  check({ issue, plan, lang, judgement, messages }) {
    const { text, write } = messages.askMotive;
    const asking = (line: number, lead: string): IssueFault["question"] => ({
      text,
      choices: [{ ...write(likelyMotive(issue, lang)), edit: (words) => ({ line, add: lead + words }) }],
    });
    const motive = motiveOf(issue);
    if (motive) {
      const [objection] = objectionsTo("what-why", judgement);
      const lack = lackOf(motive.text);
      const message = objection ? messages.judgeSays(objection.reason) : lack && messages.motiveLacks[lack];
      const { line } = motive;
      return message ? [{ line, message, fix: messages.motiveThin, question: asking(line, "") }] : [];
    }
    const firstSection = issue.blocks.find((block) => block.kind === "heading" && block.level > 1) ?? plan;
    return [{ line: issue.bodyLine, ...messages.whatWhy, question: asking(firstSection.line, "## What & Why\n") }];
  },
};

export const titleType: PlanRule = {
  id: "title-type",
  severity: "advice",
  check({ issue: { type, title, titleLine, labels }, plan, messages }) {
    if (type) return [];
    const likely = plan.rootCause || labels.some((label) => fold(label) === "bug") ? "[Bug]" : "[Feature]";
    return [{ line: titleLine, ...messages.titleType(likely, oneLine(title ?? "")) }];
  },
};

const PRIORITY = /^priority ?: ?(?:critical|high|medium|low)$/;

export const priorityLabel: PlanRule = {
  id: "priority-label",
  severity: "advice",
  check({ issue, messages }) {
    return issue.labels.some((label) => PRIORITY.test(fold(label))) ? [] : [{ line: 1, ...messages.priorityLabel }];
  },
};
