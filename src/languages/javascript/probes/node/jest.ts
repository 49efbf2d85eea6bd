import { readFileSync } from "node:fs";
import Module from "node:module";
import { leaveEnvironment } from "./environment.ts";
import { tidy } from "./failure.ts";
import { launchEntry, openReport, ownArguments, type ReportEntry } from "./report.ts";

interface Assertion {
  ancestorTitles: string[];
  title: string;
  status: string;
  failing?: boolean;
  failureMessages: string[];
  location?: { line: number } | null;
}

interface FileResult {
  testFilePath: string;
  displayName?: { name: string };
  testResults: Assertion[];
  testExecError?: { message?: string };
  failureMessage?: string | null;
}

interface Configs {
  configs: { testLocationInResults?: boolean }[];
}

type Exports = Record<string, (...args: never[]) => unknown>;
type Load = (request: string, ...rest: unknown[]) => Exports;

const INFORMS_ONLY = /^(?:-[hv]|--(?:help|version|init|show-?[cC]onfig|list-?[tT]ests|clear-?[cC]ache))$/;
const DECLARED_FAILING = /\b(?:it|test)(?:\.\w+)?\.failing\b/;

/** Before version 30, only its source tells that a test is expected to fail. */
function linesDeclaredFailing(path: string): Set<number> {
  try {
    const source = readFileSync(path, "utf8");
    const lines = source.includes(".failing") ? source.split("\n") : [];
    return new Set(lines.flatMap((line, at) => (DECLARED_FAILING.test(line) ? [at + 1] : [])));
  } catch {
    return new Set();
  }
}

function entriesOf(result: FileResult): ReportEntry[] {
  const { testFilePath: file, testExecError, failureMessage } = result;
  const failingLines = linesDeclaredFailing(file);
  const tests = result.testResults.map((test): ReportEntry => {
    const line = test.location?.line;
    const passed = test.status === "passed" && !(test.failing ?? failingLines.has(line ?? 0));
    const failed = test.status === "failed";
    return {
      kind: "test",
      file,
      group: result.displayName?.name,
      name: [...test.ancestorTitles, test.title].join(" > "),
      line,
      status: failed ? "failed" : passed ? "passed" : "skipped",
      message: failed ? tidy(test.failureMessages.join("\n")) : undefined,
    };
  });
  if (!testExecError) return tests;
  return [...tests, { kind: "error", file, message: tidy(failureMessage || testExecError.message || "") }];
}

/**
 * Listens where Jest adds up each file's results. That is ahead of the project's reporters and results processor,
 * which stay as they are, and ahead of the exit that `--bail` makes.
 */
export function probeJest(entry: string): void {
  if (process.argv.some((word) => INFORMS_ONLY.test(word))) return;
  const write = openReport("jest", process.pid);
  write(launchEntry(ownArguments(entry)));
  leaveEnvironment();
  let locationsAreOurs = false;

  const patches: Record<string, (real: Exports) => Exports> = {
    "jest-config": (real) => ({
      async readConfigs(...args) {
        const read = (await real.readConfigs?.(...args)) as Configs;
        if (process.argv.includes("--debug")) return read;
        locationsAreOurs = !read.configs.some((config) => config.testLocationInResults);
        const configs = read.configs.map((config) => Object.freeze({ ...config, testLocationInResults: true }));
        return { ...read, configs };
      },
    }),
    "@jest/test-result": (real) => ({
      addResult(total: unknown, result: FileResult) {
        for (const entry of entriesOf(result)) write(entry);
        if (locationsAreOurs) for (const test of result.testResults) test.location = null;
        return real.addResult && Reflect.apply(real.addResult, real, [total, result]);
      },
    }),
  };
  const loader = Module as unknown as { _load: Load };
  const load = loader._load;
  loader._load = function (request, ...rest) {
    const real = load.call(this, request, ...rest);
    if (!Object.hasOwn(patches, request)) return real;
    return { ...real, ...patches[request]?.(real), __esModule: real.__esModule } as Exports;
  };
}
