import type { TestRecord } from "../runners/records.ts";

/** A line of `go test -json`. */
export interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
  ImportPath?: string;
  FailedBuild?: string;
}

const TEXTS: (keyof GoEvent)[] = ["Package", "Test", "Output", "ImportPath", "FailedBuild"];

export const FRAMING = /^=== (?:RUN|PAUSE|CONT|NAME|ATTR|ARTIFACTS) /;
export const VERDICT = /^ *--- (PASS|FAIL|SKIP): /;
const STATUSES: Record<string, TestRecord["status"]> = { PASS: "passed", FAIL: "failed", SKIP: "skipped" };
const KEPT_OUTPUT = 8000;

export interface GoPackage {
  tests: Map<string, { status: TestRecord["status"]; output: string }>;
  /** What belongs to no test. */
  output: string;
  failed: boolean;
  failedBuild?: string;
}

export function parseGoEvent(line: string): GoEvent | undefined {
  // Before 1.24, a failed build is told in plain text.
  const unbuilt = /^FAIL\t(\S+) \[(?:build|setup) failed\]/.exec(line);
  if (unbuilt) return { Action: "fail", Package: unbuilt[1], Output: line };
  try {
    const event = JSON.parse(line);
    // What a test's own process prints may be any JSON.
    const isEvent =
      typeof event.Action === "string" && TEXTS.every((key) => !(key in event) || typeof event[key] === "string");
    return isEvent ? event : undefined;
  } catch {
    return undefined;
  }
}

export function appended(kept: string, text: string): string {
  return kept.length < KEPT_OUTPUT ? kept + text : kept;
}

export function noteGoEvent(packages: Map<string, GoPackage>, event: GoEvent): void {
  const { Action: action, Package: path, Test: name, Output: output = "" } = event;
  if (path === undefined || name?.startsWith("Benchmark")) return;
  const found: GoPackage = packages.get(path) ?? { tests: new Map(), output: "", failed: false };
  packages.set(path, found);
  if (name === undefined) {
    found.output = appended(found.output, output);
    if (action === "fail") Object.assign(found, { failed: true, failedBuild: event.FailedBuild });
    return;
  }
  const test = found.tests.get(name);
  // With `-count`, a test runs again; one failure is enough.
  if (action === "run" && test?.status !== "failed") found.tests.set(name, { status: "started", output: "" });
  if (!test) return;
  if (!FRAMING.test(output)) test.output = appended(test.output, output);
  // A test that ends its process with code 0 gets a `pass` event too, but no verdict.
  const verdict = /--- (PASS|FAIL|SKIP): (\S+) \(/.exec(output);
  const told = action === "fail" ? "FAIL" : verdict?.[2] === name ? verdict[1] : undefined;
  if (told && test.status !== "failed") test.status = STATUSES[told] ?? test.status;
}
