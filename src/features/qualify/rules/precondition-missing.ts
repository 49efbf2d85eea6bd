import { lookUp, premisesOf } from "../code.ts";
import type { IssueFault, PlanRule } from "./rule.ts";

export const preconditionMissing: PlanRule = {
  id: "precondition-missing",
  severity: "advice",
  check({ plan, code: { folder, files }, messages }) {
    if (!files) return [];
    return premisesOf(plan).flatMap(({ path, symbols, line }) => {
      const found = lookUp(path, folder, files);
      // A folder, a link or a huge file has no text to search.
      const lacks = (symbol: string): boolean => found.every(({ text }) => text?.includes(symbol) === false);
      return (found.length === 0 ? [path] : symbols.filter(lacks)).map((remove): IssueFault => {
        const { text, correct, first, drop } = messages.askPremise(remove);
        return {
          line,
          ...(found.length === 0 ? messages.pathMissing(path) : messages.symbolMissing(path, remove)),
          question: {
            text,
            choices: [
              { ...correct, edit: (add) => ({ line, remove, add }) },
              first,
              { ...drop, edit: () => ({ line, remove }) },
            ],
          },
        };
      });
    });
  },
};
