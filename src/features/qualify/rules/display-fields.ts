import { oneLine } from "../../../core/findings/text.ts";
import { displayStatements, unnamedThingIn } from "../issue/display.ts";
import { likelyFields } from "./hypotheses.ts";
import { type IssueFault, objectionsTo, type PlanRule } from "./rule.ts";

export const displayFields: PlanRule = {
  id: "display-fields",
  severity: "blocker",
  sparesPlan: true,
  check({ issue, plan, lang, judgement, messages }) {
    const open = displayStatements(issue, plan).filter(({ isOpen }) => isOpen);
    return [...open, ...objectionsTo("display-fields", judgement)].map((statement): IssueFault => {
      const { text, line } = statement;
      const { list, cite, see, ...asked } = messages.askFields(oneLine(text, 100));
      const stem = text.replace(/[.。]$/, "");
      return {
        line,
        ...messages.fieldsUnlisted(oneLine(text, 100)),
        ...("reason" in statement && { message: messages.judgeSays(statement.reason) }),
        question: {
          text: asked.text,
          choices: [
            {
              ...list(likelyFields(text.slice(0, unnamedThingIn(text)?.start), lang)),
              edit: (words) => ({ line, remove: text, add: `${stem}: ${words}` }),
            },
            { ...cite, edit: (words) => ({ line, remove: text, add: `${stem} (${see(words)})` }) },
          ],
        },
      };
    });
  },
};
