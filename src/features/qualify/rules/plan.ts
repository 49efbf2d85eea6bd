// The rules about an issue's Plan's test command and the files that it names.
import { isCommand } from "../../../core/contract/command.ts";
import { oneLine } from "../../../core/findings/text.ts";
import { findTokens } from "../../../system/secrets/tokens.ts";
import { lookUp, placesOf, premisesOf } from "../code.ts";
import { filesMarkedNew, type NewFile } from "../issue/new-files.ts";
import { likelyPaths, likelySymbol } from "./hypotheses.ts";
import type { IssueFault, PlanRule } from "./rule.ts";

export const testCommandMissing: PlanRule = {
  id: "test-command-missing",
  severity: "blocker",
  check({ plan: { testCommand, line }, messages }) {
    if (!testCommand) return [{ line, ...messages.testCommandMissing() }];
    return isCommand(testCommand.value) ? [] : [{ line: testCommand.line, ...messages.testCommandProse }];
  },
};

/** Every token has one. Most commands have none, and are spared compiling the patterns. */
const LONG_WORD = /\S{12}/;

export const literalSecret: PlanRule = {
  id: "literal-secret",
  severity: "blocker",
  check({ plan: { testCommand }, messages }) {
    if (!testCommand || !LONG_WORD.test(testCommand.value) || findTokens(testCommand.value).length === 0) return [];
    return [{ line: testCommand.line, ...messages.literalSecret }];
  },
};

export const referenceModule: PlanRule = {
  id: "reference-module",
  severity: "blocker",
  check({ plan, messages }) {
    if (!plan.referenceModule) return [{ line: plan.line, ...messages.referenceMissing() }];
    const { line, kind, reason, path } = plan.referenceModule;
    if (kind === "module") return path ? [] : [{ line, ...messages.referenceWithoutPath() }];
    if (kind !== "no-module" && kind !== "new-shape") return [{ line, ...messages.referenceKind() }];
    return reason ? [] : [{ line, ...messages.referenceWithoutReason(kind) }];
  },
};

export const pathOutside: PlanRule = {
  id: "path-outside",
  severity: "blocker",
  check({ plan, code, messages }) {
    const faults: IssueFault[] = [];
    for (const { files } of plan.units)
      for (const { path, line } of files)
        if (placesOf(path, code.folder).length === 0) faults.push({ line, ...messages.pathOutside(path) });
    return faults;
  },
};

const NEW_MARK = /[(（[] ?(?:new|新規)[^)）\]]{0,40}[)）\]]/i;

export const newFileExists: PlanRule = {
  id: "new-file-exists",
  severity: "blocker",
  sparesPlan: true,
  check({ issue, plan, code: { folder, files }, messages }) {
    if (!files) return [];
    const markOn = (line: number): string =>
      NEW_MARK.exec(issue.body.split("\n")[line - issue.bodyLine] ?? "")?.[0] ?? "(new)";
    const exists = ({ path }: NewFile): boolean => lookUp(path, folder, files).length > 0;
    const clashesOf = (marked: NewFile[]): NewFile[] => {
      const candidates = marked.filter(({ isCandidate }) => isCandidate);
      // While one candidate is absent, that is the new one.
      const meant = candidates.every(exists) ? candidates[0] : undefined;
      return marked.filter((file) => (file.isCandidate ? file === meant : exists(file)));
    };
    return plan.units.flatMap((unit) =>
      clashesOf(filesMarkedNew(unit)).map(({ path, line, isNew }): IssueFault => {
        const { text, rename, contract, ...asked } = messages.askExisting(path);
        const change = asked.change(oneLine(unit.goal ?? unit.title));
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
        const guess =
          found.length === 0
            ? likelyPaths(path, plan).find((other) => lookUp(other, folder, files).length > 0)
            : likelySymbol(remove, found[0]?.text ?? "");
        return {
          line,
          ...(found.length === 0 ? messages.pathMissing(path) : messages.symbolMissing(path, remove)),
          question: {
            text,
            choices: [
              { ...correct(guess), edit: (add) => ({ line, remove, add }) },
              first,
              { ...drop, edit: () => ({ line, remove }) },
            ],
          },
        };
      });
    });
  },
};
