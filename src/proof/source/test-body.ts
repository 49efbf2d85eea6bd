import type { TestResult } from "../runners/runner.ts";
import { scanSource } from "./scan.ts";

/** Every offset and line stays. */
export function withoutComments(path: string, text: string): string {
  let code = "";
  for (const { kind, start, end } of scanSource(path, text)) {
    if (kind === "comment") code += text.slice(code.length, start) + text.slice(start, end).replace(/[^\n]/g, " ");
  }
  return code + text.slice(code.length);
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
const TAUTOLOGIES = [
  /^(?:t\.)?assert(?:\.ok|True|!)?\((?:true|1)\)$/i,
  /^assert(?:True|1)$/,
  /^expect\((?:true|1)\)\.(?:toBeTruthy\(\)|to\.be\.(?:true|ok))$/,
  /^(?:t\.)?assert\.?\w*(?:equal|_eq!)\((.+),\1\)$/i,
  /^expect\((.+)\)\.to(?:Be|(?:Strict)?Equal)\(\1\)$/,
  /^assert(.+)==\1$/,
];
const LONGEST_TAUTOLOGY = 300;

/** Is it plain from its text that nothing the code does can fail this test's assertions? */
export function assertsNothing(path: string, body: string): boolean {
  const [header = "", ...lines] = body.split("\n");
  if (path.endsWith(".go")) {
    // A Go test fails only through its `t`.
    const handle = /^func Test\w*\((\w+) \*testing\.T\) \{\s*$/.exec(header)?.[1];
    const own = lines
      .slice(
        0,
        lines.findIndex((line) => line.startsWith("}")),
      )
      .join("\n");
    return (
      handle !== undefined && !new RegExp(String.raw`\b${handle}\b(?!\.(?:Log|Parallel|Helper))|panic\(`).test(own)
    );
  }
  // A short test stands on the line of its name.
  const inHeader = /(?:=>|\)) *\{(.*)\}\);?\s*$/.exec(header.slice(0, LONGEST_TAUTOLOGY))?.[1] ?? "";
  const statements = [inHeader, ...lines].flatMap((line) => line.split(";"));
  const assertions = statements
    .filter((one) => ASSERTS.test(one))
    .map((one) => one.replace(/\s/g, "").replace(/^self\./, ""));
  const isTautology = (line: string): boolean =>
    line.length < LONGEST_TAUTOLOGY && TAUTOLOGIES.some((pattern) => pattern.test(line));
  return assertions.length > 0 && assertions.every(isTautology);
}
