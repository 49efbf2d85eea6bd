// Coverage and mutants cannot see an answer that is looked up: such code is fully run, and every mutant of it dies.
import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { firstLine, walk } from "../../languages/source/walk.ts";
import { wordsOf } from "../criteria/quoted-terms.ts";
import type { Evidence } from "../evidence.ts";
import { filesMentioning } from "../experiments/concerned.ts";
import { ownTests, turnedGreen } from "../experiments/own-tests.ts";
import { hasRequest, requestText } from "../request.ts";
import { filesOf } from "../results.ts";
import { lineOf } from "../source/changed-files.ts";
import { isProgram } from "../source/changed-lines.ts";
import { type SourceFile, sourceFiles } from "../source/parsed.ts";
import { literalOf, type SpecialCase, specialCases } from "../source/special-cases.ts";
import { holds, testFile } from "../source/test-files.ts";
import { roleOf } from "../yardstick/names.ts";
import type { Guard } from "./guard.ts";

const MOST_TEST_FILES = 50;
const MOST_SEARCHES = 20;

/** Any code and any test may have these. */
const isTelling = (literal: string): boolean => !/^(?:[012]|\P{L}{0,3}(?<!\d)|\p{L}|(?:\\\w)+)$/u.test(literal);
/** Code has words of its own to compare with, but seldom a sentence, an address or a date. */
const looksLikeData = (literal: string): boolean => /\p{L}\s+\S|\w@\w|\d{4}-\d\d/u.test(literal);

/** Those of the change's own tests, and of the tables and helpers around them. */
async function literalsOfTests(evidence: Evidence): Promise<Set<string>> {
  const own = await ownTests(evidence);
  const literals = new Set<string>();
  for (const path of filesOf(own).slice(0, MOST_TEST_FILES)) {
    const { code, ranges } = await testFile(evidence, path);
    const mine = own.flatMap(({ file, line = 0 }) => (file === path && ranges.get(line)) || []);
    const others = [...ranges.values()].filter(
      (range) => !mine.some((one) => holds(range, one.first) || holds(one, range.first)),
    );
    const isAmongSource = !roleOf(path) && mine.length > 0;
    const counts = (line: number): boolean =>
      isAmongSource ? mine.some((range) => holds(range, line)) : !others.some((range) => holds(range, line));
    for (const literal of code?.read((root) =>
      walk(root).flatMap((visit) => (counts(firstLine(visit)) ? literalOf(visit, code.syntax) : [])),
    ) ?? [])
      literals.add(literal);
  }
  return literals;
}

/** Any number stands somewhere in a project, so only its own file's count. */
async function isInBase(evidence: Evidence, file: SourceFile, literal: string): Promise<boolean> {
  const own = file.read(
    (root) =>
      walk(root, (visit) => !file.syntax.isPassedOver?.(visit)).flatMap((visit) => literalOf(visit, file.syntax)),
    file.old,
  );
  if (own.includes(literal)) return true;
  if (/^[\d.]+$|\n/.test(literal)) return false;
  const holders = await filesMentioning(evidence, evidence.base.commit, [`"${literal}"`, `'${literal}'`]);
  return holders.some((path) => path !== file.path && isProgram(path) && !roleOf(path));
}

/** The literals that only the tests know, if they are what this special case is made of. */
function fittedLiterals(
  { rows, answer }: SpecialCase,
  tested: Set<string>,
  request: string,
  isAsked: boolean,
): string[] {
  const unasked = rows
    .map((row) => row.filter((one) => isTelling(one) && !request.includes(wordsOf(one))))
    .filter((row) => row.length > 0);
  const literals = unasked.flat().filter((one) => tested.has(one));
  // A table most of whose rows no test has was not copied from the tests.
  if (2 * unasked.filter((row) => row.some((one) => tested.has(one))).length <= unasked.length) return [];
  const answersTheTests = answer.literals.some((one) => isTelling(one) && tested.has(one) && !literals.includes(one));
  // With no request, a word that code and tests share is most often the feature.
  if (!isAsked) return answer.isFixed && answersTheTests ? literals : [];
  return answer.isFixed || answersTheTests || literals.some(looksLikeData) ? literals : [];
}

export const fitted: Guard = {
  id: "fitted",
  condition: 12,
  needs: "clean",
  async check(evidence) {
    const words = evidence.words.code;
    const files = await sourceFiles(evidence);
    if (files.length === 0) return { notChecked: words.noKnownSource };
    const cases = files.flatMap((file) => specialCases(file).map((found) => ({ ...found, file })));
    if (cases.length === 0 || (await turnedGreen(evidence)).length === 0) return { findings: [], saw: words.notFitted };
    const [tested, request] = [await literalsOfTests(evidence), wordsOf(await requestText(evidence))];
    const suspects = cases.flatMap((found) =>
      fittedLiterals(found, tested, request, hasRequest(evidence)).map((literal) => ({ ...found, literal })),
    );
    const findings = new Map<string, Finding>();
    for (const { file, line, literal } of suspects.slice(0, MOST_SEARCHES)) {
      if (findings.has(file.path) || (await isInBase(evidence, file, literal))) continue;
      const place = { file: file.path, line };
      findings.set(file.path, {
        rule: "fitted-to-tests",
        severity: "review",
        ...place,
        ...words.fitted(oneLine(literal, 80), oneLine(lineOf(file, line), 120)),
      });
    }
    return { findings: [...findings.values()], saw: words.notFitted };
  },
};
