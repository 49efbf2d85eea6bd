import type { Finding } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import { areTooMany, changedOtherwise, changedStatements, probedWork, unexecuted } from "../changed-code.ts";
import type { Evidence } from "../evidence.ts";
import { runs } from "../experiments/coverage.ts";
import { ownTests } from "../experiments/own-tests.ts";
import type { Coverage } from "../experiments/probed-run.ts";
import { lineOf } from "../source/changed-files.ts";
import { changedCode } from "../source/statements.ts";
import type { Guard } from "./guard.ts";

const MOST_LINES_SHOWN = 12;

async function notTested(evidence: Evidence, coverage: Coverage): Promise<Finding | undefined> {
  const own = await ownTests(evidence);
  const functions = (await changedCode(evidence)).flatMap(({ file, functions }) =>
    functions.map((one) => ({ ...one, file: file.path })),
  );
  const [first] = functions;
  const isRun = functions.some((entry) => own.some((test) => runs(coverage, test, entry)));
  if (!first || isRun || (await changedOtherwise(evidence, own))) return undefined;
  const names = firstOf([...new Set(functions.flatMap(({ name }) => name || []))]);
  return {
    rule: "not-tested",
    severity: "review",
    file: first.file,
    line: first.line,
    ...evidence.words.code.notTested(names),
  };
}

export const executed: Guard = {
  id: "executed",
  condition: 12,
  needs: "clean",
  async check(evidence) {
    const words = evidence.words.code;
    const coverage = await probedWork(evidence);
    if (!coverage) return { notChecked: words.notProbed };
    const untested = await notTested(evidence, coverage);
    if (untested) return { findings: [untested] };
    const missed = (await unexecuted(evidence))?.filter(({ isApart }) => !isApart);
    if (!missed) return { notChecked: words.notProbed };
    const total = (await changedStatements(evidence)).filter(({ isApart }) => !isApart).length;
    const [first] = missed;
    if (!first || !(await areTooMany(evidence, missed)))
      return { findings: [], saw: words.executed(total - missed.length, total) };
    const lines = new Set(
      missed
        .slice(0, MOST_LINES_SHOWN)
        .map(({ file, line }) => `${file.path}:${line}: ${oneLine(lineOf(file, line), 120)}`),
    );
    const detail = [words.missed(missed.length, total), ...lines].join("\n");
    return {
      findings: [
        {
          rule: "not-executed",
          severity: "review",
          file: first.file.path,
          line: first.line,
          ...words.notExecuted,
          detail,
        },
      ],
    };
  },
};
