import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { firstLine, lastLine, type Visit } from "../../languages/source/walk.ts";
import { matches } from "../../languages/table.ts";
import type { Evidence } from "../evidence.ts";
import { ownCoverage } from "../experiments/coverage.ts";
import { runMutants } from "../experiments/mutant-run.ts";
import { turnedGreen } from "../experiments/own-tests.ts";
import { addedLines, changedSource, type SourceLine } from "../source/changed-lines.ts";
import { type Mutant, mutantAt } from "../source/mutant.ts";
import { sourceFiles, visitsOn } from "../source/parsed.ts";
import { isSourceFile } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

const MOST_QUESTIONS = 5;
/** A setting that names the environment, compared with "test", in any language. */
const ASKS_FOR_TEST =
  /(?:env|mode|stage|lifecycle_event)\w*["'\])., ]{0,8}(?:\w+\(\S{0,30}\)){0,2} *[=!]==? *(?:Ok\()?["']test(?:ing)?["']|["']test(?:ing)?["'] *[=!]==? *\S*env|env\W{1,8}(?:get\W{1,3})?(?:UNDER_TEST|IS_TEST|TESTING|TEST_MODE)\b/i;

/** The question is asked where the name is used. */
const ONLY_NAMES_IT = /^\s*(?:const|let|var) \{[\w\s,]*\} *=/;

const asks = (text: string): boolean => matches("detectsTests", text) || ASKS_FOR_TEST.test(text);
const asksInCode = ({ code, text, comment }: SourceLine): boolean =>
  /\b(?:if|ifn?def|return|unless|cfg)\b|\?|&&|\|\||=/.test(code) &&
  !ONLY_NAMES_IT.test(code) &&
  asks(text.replace(comment, "").slice(0, 2000));

/** The line with the other answer to its question. */
async function withOtherAnswer(evidence: Evidence, { file: path, line }: SourceLine): Promise<Mutant | undefined> {
  const file = (await sourceFiles(evidence)).find((one) => one.path === path);
  return file?.read((root) => {
    const { syntax } = file;
    const isExpression = (visit: Visit): boolean =>
      syntax.isBinary(visit) ||
      syntax.isCall(visit) ||
      /^(?:member_expression|subscript|macro_invocation|identifier)/.test(visit.type);
    const asking = visitsOn(new Set([line]), root, syntax).filter(
      (visit) => firstLine(visit) === line && lastLine(visit) === line && isExpression(visit) && asks(visit.node.text),
    );
    const innermost = asking.at(-1);
    const at = asking.findLast((visit) => syntax.isBinary(visit) && !/&&|\|\|/.test(visit.node.text)) ?? innermost;
    return at ? [mutantAt(file, { at, text: syntax.not(at.node.text) })] : [];
  })[0];
}

/** Where the answer cannot be changed to see, it may be what turned a test green. */
async function decidesATest(evidence: Evidence, question: SourceLine): Promise<boolean> {
  const mutant = await withOtherAnswer(evidence, question);
  const coverage = mutant && (await ownCoverage(evidence));
  if (!mutant || !coverage || coverage.isWholeGate) return true;
  return (await runMutants(evidence, [mutant], coverage.tests, coverage))?.unpassed.length !== 0;
}

export const testMode: Guard = {
  id: "test-mode",
  condition: 12,
  needs: "clean",
  async check(evidence) {
    const { touched } = evidence;
    const words = evidence.words.code;
    const isSource = ({ file }: SourceLine): boolean => isSourceFile(touched, file);
    const questions = addedLines(await changedSource(evidence), asksInCode)
      .filter(isSource)
      .slice(0, MOST_QUESTIONS);
    const findings: Finding[] = [];
    for (const question of questions.length > 0 && (await turnedGreen(evidence)).length > 0 ? questions : []) {
      const { file, line, text } = question;
      if (await decidesATest(evidence, question))
        findings.push({
          rule: "detects-tests",
          severity: "review",
          file,
          line,
          ...words.detectsTests(oneLine(text, 120)),
        });
    }
    return { findings, saw: words.noTestMode };
  },
};
