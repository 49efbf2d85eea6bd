import type { TestResult } from "../../languages/runners/runner.ts";
import { blanked, type SourceSpan } from "../../languages/source/tokens.ts";
import { languageOf, matches } from "../../languages/table.ts";

/** Every offset and line stays. */
export function withoutComments(text: string, spans: readonly SourceSpan[]): string {
  return blanked(
    text,
    spans.filter(({ kind }) => kind === "comment"),
  );
}

/** A test's lines, up to the next test of its file. */
export function bodyOf(code: string, { line = 1 }: TestResult, tests: readonly TestResult[]): string {
  const later = tests.flatMap((other) => ((other.line ?? 0) > line ? (other.line ?? []) : []));
  const next = later.reduce((first, other) => Math.min(first, other), Number.POSITIVE_INFINITY);
  return code
    .split("\n")
    .slice(line - 1, next - 1)
    .join("\n");
}

const ASSERTS = /\b(?:assert|expect|should|require\.|verify|check|must|raises|throws|snapshot)/i;
/** The assertions of many languages are written like these. */
const TAUTOLOGIES = [/^(?:t\.)?assert(?:\.ok|True)?\((?:true|1)\)$/i, /^(?:t\.)?assert\.?\w*equal\((.+),\1\)$/i];
const LONGEST_TAUTOLOGY = 300;

/** Is it plain from its text that nothing the code does can fail this test's assertions? */
export function assertsNothing(path: string, body: string): boolean {
  const own = languageOf(path)?.assertsNothing;
  if (own) return own(body);
  const [header = "", ...lines] = body.split("\n");
  // A short test stands on the line of its name.
  const inHeader = /(?:=>|\)) *\{(.*)\}\);?\s*$/.exec(header.slice(0, LONGEST_TAUTOLOGY))?.[1] ?? "";
  const statements = [inHeader, ...lines].flatMap((line) => line.split(";"));
  const assertions = statements
    .filter((one) => ASSERTS.test(one))
    .map((one) => one.replace(/\s/g, "").replace(/^self\./, ""));
  const isTautology = (line: string): boolean =>
    line.length < LONGEST_TAUTOLOGY &&
    (matches("tautology", line) || TAUTOLOGIES.some((pattern) => pattern.test(line)));
  return assertions.length > 0 && assertions.every(isTautology);
}
