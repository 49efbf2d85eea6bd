// The tests that may show a criterion: those that are claimed for it, and those that speak of it themselves.
import { criterionId } from "../../core/contract/claims.ts";
import { examplesIn } from "../../core/contract/examples.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { languageOf } from "../../languages/table.ts";
import type { Evidence } from "../evidence.ts";
import { ownTests, turnedGreen } from "../experiments/own-tests.ts";
import { squashed, testsFor } from "../experiments/planned.ts";
import { findExample } from "../experiments/quoted-examples.ts";
import { isNamed } from "../results.ts";

/** Each runner joins files, parents and names in its own way, and adds the row of a table to the name. */
function spellings({ file = "", name }: TestResult): string[] {
  const parts = name.split(" > ");
  const rows = [parts, [...parts.slice(0, -1), parts.at(-1)?.replace(/\[.*\]$/s, "") ?? ""]];
  const folders = file.split("/").map((_, at, all) => all.slice(at).join("/"));
  const places = ["", ...folders, ...folders.map((path) => path.replace(/\.\w+$/, ""))];
  const stretches = rows.flatMap((row) =>
    row.flatMap((_, from) => row.slice(from).map((_, more) => row.slice(from, from + more + 1).join(""))),
  );
  return [file, ...places.flatMap((place) => stretches.map((stretch) => place + stretch))].map(squashed);
}

/** The tests of this name or id, or those inside a group or a file of this name. */
export function testsNamed(tests: readonly TestResult[], claimed: string): TestResult[] {
  const place = claimed.trim().replace(/^\.\//, "");
  const exact = tests.filter((test) => isNamed(test, claimed) || place === `${test.file}:${test.line}`);
  if (exact.length > 0 || squashed(claimed) === "") return exact;
  const aliased = tests.filter(({ aliases }) => aliases?.some((alias) => squashed(alias) === squashed(claimed)));
  const spelled = aliased.length > 0 ? aliased : spelledAs(tests, claimed);
  if (spelled.length > 0) return spelled;
  return tests.filter((test) => {
    const prefix = languageOf(test.file ?? "")?.testPrefix;
    return (
      prefix && spelledAs([{ ...test, name: test.name.replace(prefix, "") }], claimed.replace(prefix, "")).length > 0
    );
  });
}

function spelledAs(tests: readonly TestResult[], claimed: string): TestResult[] {
  const wanted = squashed(claimed);
  if (wanted === "") return [];
  const mayBe = ({ file = "", name }: TestResult): boolean => squashed(file + name).includes(wanted.slice(-4));
  return tests.filter((test) => mayBe(test) && spellings(test).includes(wanted));
}

async function byExamples(evidence: Evidence, criterion: string): Promise<TestResult[]> {
  const found: TestResult[] = [];
  for (const example of examplesIn(criterion)) {
    const sighting = await findExample(evidence, example);
    if (!sighting?.isWhole) return [];
    const inFile = evidence.after.tests.filter(({ file }) => file === sighting.file);
    // The rows of a table share their line, and only a row's name tells which one it is.
    const rows = inFile.filter(
      ({ name }) => example.inputs.length > 0 && example.inputs.every((input) => name.includes(input)),
    );
    const beside = inFile.filter(({ line }) => !sighting.test || line === sighting.test.line);
    found.push(...(beside.length > 1 && rows.length > 0 ? rows : beside));
  }
  return found;
}

/** These need no claim, and have to qualify like any that is claimed. */
export async function unclaimedTests(evidence: Evidence, criterion: string, index: number): Promise<TestResult[]> {
  const { contract, after } = evidence;
  const wanted = squashed(criterion);
  const cited = contract.tests.filter(({ id, statement }) => criterion.includes(id) || squashed(statement) === wanted);
  // Every issue has an AC-1, so an older test with that in its name is another issue's.
  const hasId = new RegExp(`(?:(?<![a-zA-Z])[aA][cC]|A[cC])[-_ ]?0*${criterionId(index).slice(3)}(?!\\d)`);
  return [
    ...(await byExamples(evidence, criterion)),
    ...cited.flatMap((planned) => testsFor(evidence, planned)),
    ...after.tests.filter(({ name }) => wanted.length >= 10 && squashed(name).includes(wanted)),
    ...(await ownTests(evidence)).filter(({ name }) => hasId.test(name)),
    ...(contract.criteria.length === 1 ? await turnedGreen(evidence) : []),
  ];
}
