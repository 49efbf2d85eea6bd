import { isUnder } from "../core/contract/paths.ts";
import type { LoadError, RunnerReport, TestResult } from "../languages/runners/runner.ts";

const WEIGHT: Readonly<Record<TestResult["status"], number>> = { skipped: 0, passed: 1, failed: 2 };

/** What the runners of one or more commands reported, by test id. */
export class Results {
  private readonly byId = new Map<string, TestResult>();
  readonly loadErrors: LoadError[];
  readonly tests: TestResult[];

  constructor(readonly reports: readonly RunnerReport[]) {
    // A test that two gates run has failed if it failed in either.
    for (const test of reports.flatMap(({ tests }) => tests)) {
      const earlier = this.byId.get(test.id);
      if (!earlier || WEIGHT[test.status] > WEIGHT[earlier.status]) this.byId.set(test.id, test);
    }
    this.tests = [...this.byId.values()];
    this.loadErrors = reports.flatMap(({ loadErrors }) => loadErrors);
  }

  /** Did a runner that we can read take part? */
  get known(): boolean {
    return this.reports.length > 0;
  }

  get(id: string): TestResult | undefined {
    return this.byId.get(id);
  }

  with(status: TestResult["status"]): TestResult[] {
    return this.tests.filter((test) => test.status === status);
  }

  ran(): TestResult[] {
    return this.tests.filter((test) => test.status !== "skipped");
  }

  failedToLoad(file: string | undefined): boolean {
    return file !== undefined && this.loadErrors.some(({ path }) => isUnder(file, path));
  }

  /** Did the test fail here, or never start because its file did not load? */
  wasRed(test: TestResult): boolean {
    const result = this.get(test.id);
    return result ? result.status === "failed" : this.failedToLoad(test.file);
  }
}

export function filesOf(tests: readonly TestResult[]): string[] {
  return [...new Set(tests.flatMap(({ file }) => file ?? []))];
}

/** Runners such as node:test and `go test` report a test that holds subtests as one more test. */
export function withoutParents(tests: readonly TestResult[]): TestResult[] {
  const parents = new Set(tests.flatMap(({ file, name }) => parentsOf(name).map((parent) => `${file}\0${parent}`)));
  return tests.filter(({ file, name }) => !parents.has(`${file}\0${name}`));
}

/** The names of the tests or suites that hold the test of this name. */
export function parentsOf(name: string): string[] {
  return [...name.matchAll(/ > /g)].map(({ index }) => name.slice(0, index));
}

/** The tests that failed of themselves: not a parent for its subtest, nor a subtest that its parent cut short. */
export function ownFailures(results: Results, knownFailures: readonly string[]): TestResult[] {
  const failed = results.with("failed").filter((test) => !isKnownFailure(test, knownFailures));
  const wasCutShort = ({ file, name, message = "" }: TestResult): boolean =>
    /before its parent/.test(message) && failed.some((one) => one.file === file && name.startsWith(`${one.name} > `));
  return withoutParents(failed.filter((test) => !wasCutShort(test)));
}

/** A person names a test by its id, or by its name with or without its parents. Runners write `::` or `\` between them. */
export function isNamed(test: TestResult, name: string): boolean {
  const spelled = (text: string): string =>
    ` > ${text
      .split(/::|›|\\/)
      .map((part) => part.trim())
      .join(" > ")
      .trim()}`;
  return [test.id, test.name].some((own) => spelled(own).endsWith(spelled(name)) || own.endsWith(`.${name}`));
}

export function isKnownFailure(test: TestResult, knownFailures: readonly string[]): boolean {
  return knownFailures.some((name) => isNamed(test, name));
}
