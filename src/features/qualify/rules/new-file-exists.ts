import { lookUp } from "../code.ts";
import { filesMarkedNew } from "../issue/new-files.ts";
import type { IssueFault, PlanRule } from "./rule.ts";

const NEW_MARK = /[(（[] ?(?:new|新規)[^)）\]]{0,40}[)）\]]/i;

export const newFileExists: PlanRule = {
  id: "new-file-exists",
  severity: "blocker",
  sparesPlan: true,
  check({ issue, plan, code: { folder, files }, messages }) {
    if (!files) return [];
    const markOn = (line: number): string =>
      NEW_MARK.exec(issue.body.split("\n")[line - issue.bodyLine] ?? "")?.[0] ?? "(new)";
    return plan.units.flatMap((unit) =>
      filesMarkedNew(unit)
        .filter(({ path }) => lookUp(path, folder, files).length > 0)
        .map(({ path, line, isNew }): IssueFault => {
          const { text, change, rename, contract } = messages.askExisting(path);
          const asChange = isNew
            ? { ...change, blank: undefined, edit: () => ({ line, remove: markOn(line) }) }
            : {
                ...change,
                edit: (words: string) => ({
                  line: unit.contractLine ?? line,
                  remove: unit.contract,
                  add: contract(words),
                }),
              };
          return {
            line,
            ...messages.newFileExists(unit.id, path),
            question: { text, choices: [asChange, { ...rename, edit: (add) => ({ line, remove: path, add }) }] },
          };
        }),
    );
  },
};
