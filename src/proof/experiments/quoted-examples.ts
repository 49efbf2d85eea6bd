import type { Example } from "../../core/contract/examples.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { lineFinder } from "../../languages/source/line-finder.ts";
import { scanSource } from "../../languages/source/scan.ts";
import { readBlob } from "../../system/git/trees.ts";
import type { Evidence } from "../evidence.ts";
import { filesOf } from "../results.ts";
import { bodyOf, withoutComments } from "../source/test-body.ts";
import { roleOf } from "../yardstick/names.ts";
import { filesMentioning } from "./concerned.ts";

const MOST_FILES = 30;

/** Where a quoted example stands in the tests. */
export interface ExampleSighting {
  file: string;
  /** The passing test that holds it, where that can be told. */
  test: TestResult | undefined;
  /** The test also names the function, and the result where the criterion quotes one. */
  isWhole: boolean;
}

const withoutQuoting = (text: string): string => text.replace(/\\(["'`\\])/g, "$1");
const bare = (text: string): string => text.replace(/[\s"'`\\]/g, "");

const LITERAL = String.raw`-?\d+(?:\.\d+)?|"[^"\\]*"|'[^'\\]*'`;
const EXPECTS_A_LITERAL = new RegExp(String.raw`^(?:, *| *={2,3} *|\)\.to(?:Be|(?:Strict)?Equal)\()(${LITERAL})\)?;?$`);

/** Does the line make the very call, and expect another plain value than the criterion does? */
function contradicts(line: string, { call, result }: Example): boolean {
  const at = line.replaceAll("'", '"').indexOf(call.replaceAll("'", '"'));
  const expected =
    at < 0 || /not|!=/i.test(line.slice(0, at))
      ? undefined
      : EXPECTS_A_LITERAL.exec(line.slice(at + call.length).trim())?.[1];
  if (expected === undefined || result === undefined || /^[A-Z]\w*(?:Error|Exception)/.test(result)) return false;
  return bare(expected) !== bare(result) && Number(bare(expected)) !== Number(bare(result));
}

async function sightingIn(
  file: string,
  text: string,
  tests: TestResult[],
  example: Example,
): Promise<ExampleSighting | undefined> {
  const spans = await scanSource(file, text);
  const code = withoutComments(text, spans);
  const lines = code.split("\n");
  const lineAt = lineFinder(text);
  const strings = spans.filter(({ kind }) => kind === "string");
  const linesHolding = (input: string): number[] =>
    strings
      .filter(
        ({ start, end }) =>
          withoutQuoting(text.slice(start, end).replace(/^\w*#*("""|'''|["'`])([\s\S]*)\1#*$/, "$2")) ===
          withoutQuoting(input),
      )
      .map(({ start }) => lineAt(start));
  const callLines = lines.flatMap((line, at) => (bare(line).includes(bare(example.call)) ? [at + 1] : []));
  const places = example.inputs.length > 0 ? example.inputs.map(linesHolding) : [callLines];

  const placed = tests.filter(({ line }) => line !== undefined).sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const ownerOf = (line: number): TestResult | undefined => placed.findLast((test) => (test.line ?? 0) <= line);
  const usable = places.map((found) => found.filter((line) => (ownerOf(line)?.status ?? "passed") === "passed"));
  if (usable.some((found) => found.length === 0)) return undefined;

  const sightings = (usable[0] ?? [])
    .filter((line) => !contradicts(lines[line - 1] ?? "", example))
    .map((line): ExampleSighting => {
      const test = ownerOf(line);
      const body = test ? bodyOf(code, test, placed) : code;
      // The result has to stand beside the inputs, and not merely inside one of them.
      const rest = example.inputs.reduce((left, input) => left.replace(bare(input), ""), bare(body));
      const hasInputs = example.inputs.every((input) => bare(body).includes(bare(input)));
      const hasResult = rest.toLowerCase().includes(bare(example.result ?? "").toLowerCase());
      return { file, test, isWhole: hasInputs && hasResult && body.includes(example.callee) && tests.length > 0 };
    });
  return sightings.find(({ isWhole }) => isWhole) ?? sightings[0];
}

export async function findExample(evidence: Evidence, example: Example): Promise<ExampleSighting | undefined> {
  const { repository, revision, after, touched } = evidence;
  const pieces = example.inputs.flatMap((input) => input.split(/["'`\\]/));
  const needle =
    pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest), "") || example.callee;
  const reported = new Set(filesOf(after.tests));
  const changed = new Set(touched.map(({ path }) => path));
  const candidates = (await filesMentioning(evidence, revision.commit, [needle]))
    .filter(
      (file) =>
        reported.has(file) ||
        roleOf(file) === "fixture" ||
        (reported.size === 0 && (roleOf(file) === "test" || changed.has(file))),
    )
    .sort((a, b) => Number(changed.has(b)) - Number(changed.has(a)))
    .slice(0, MOST_FILES);
  let partial: ExampleSighting | undefined;
  for (const file of candidates) {
    const text = (await readBlob(repository, `${revision.commit}:${file}`)) ?? "";
    const tests = after.tests.filter((test) => test.file === file);
    if (tests.length > 0 && !tests.some(({ status }) => status === "passed")) continue;
    // A table in a data file, or a shell script, need not quote its strings.
    const isLoose =
      tests.length === 0 && example.inputs.length > 0 && example.inputs.every((input) => text.includes(input));
    const sighting = isLoose ? { file, test: undefined, isWhole: false } : await sightingIn(file, text, tests, example);
    if (sighting?.isWhole) return sighting;
    partial ??= sighting;
  }
  return partial;
}
