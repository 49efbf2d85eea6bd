import { motiveOf } from "../issue/motive.ts";
import { type IssueFault, objectionsTo, type PlanRule } from "./rule.ts";

export const whatWhy: PlanRule = {
  id: "what-why",
  severity: "advice",
  check({ issue, plan, judgement, messages }) {
    const { text, write } = messages.askMotive;
    const asking = (line: number, lead: string): IssueFault["question"] => ({
      text,
      choices: [{ ...write, edit: (words) => ({ line, add: lead + words }) }],
    });
    if (motiveOf(issue)) {
      return objectionsTo("what-why", judgement).map(({ line, reason }) => ({
        line,
        message: messages.judgeSays(reason),
        fix: messages.motiveThin,
        question: asking(line, ""),
      }));
    }
    const firstSection = issue.blocks.find((block) => block.kind === "heading" && block.level > 1) ?? plan;
    return [{ line: issue.bodyLine, ...messages.whatWhy, question: asking(firstSection.line, "## What & Why\n") }];
  },
};
