// Names each test once, whether ctest or GoogleTest or both reported it, and finds its source.
import { nameOf } from "../../../core/contract/paths.ts";
import { byCodeUnit, withIds } from "../../runners/ids.ts";
import { tidyMessage } from "../../runners/places.ts";
import type { LoadError, TestResult } from "../../runners/runner.ts";
import { lineOfMain, partsOf } from "../cases.ts";
import { type Declared, filesOfTest, testSources } from "../cmake/declared.ts";
import { isCompiled } from "../paths.ts";
import type { Project } from "../project.ts";
import type { Verdict } from "./ctest.ts";
import { type CaseResult, casesPrinted, declaredName, enabledName } from "./googletest.ts";

type Found = Omit<TestResult, "id">;
type Place = Pick<TestResult, "file" | "line">;

const WEIGHT = { skipped: 0, passed: 1, failed: 2 };

/** ctest passes a program that exits early, skips its case, or has no such case. */
function onlyCase(
  name: string,
  { expectsFailure }: Declared,
  { status, output }: Verdict,
  cases: CaseResult[],
): CaseResult {
  const own = cases.find((one) => one.name === name);
  if (status !== "passed" || expectsFailure) return { name, status, message: own?.message || output };
  return own ?? { name, status: output.includes("[  PASSED  ] 0 tests") ? "skipped" : status };
}

export class TestList {
  readonly loadErrors: LoadError[] = [];
  /** The names of the cases, and of the programs, that ctest's results account for. */
  readonly accountedFor = new Set<string>();
  private readonly found = new Map<string, Found>();
  private places: Map<string, Required<Place>[]> | undefined;

  constructor(
    private readonly project: Project,
    private readonly unfinished: string,
  ) {}

  get tests(): TestResult[] {
    const all = [...this.found.values()];
    all.sort((a, b) => byCodeUnit(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || byCodeUnit(a.name, b.name));
    return withIds(all);
  }

  /** Where the cases of this name are declared. */
  placesOf(name: string): Required<Place>[] {
    if (!this.places) {
      this.places = new Map();
      for (const file of this.project.code)
        for (const { name: own, line } of this.project.casesIn(file))
          this.places.set(enabledName(own), [...(this.places.get(enabledName(own)) ?? []), { file, line }]);
    }
    return this.places.get(name) ?? [];
  }

  /** `written` has the cases of a program that prints none, as with `--gtest_brief`. */
  addRun(test: Declared, verdict: Verdict, written: CaseResult[]): void {
    const printed = casesPrinted(verdict.output);
    const cases = written.length > 0 ? written : printed;
    for (const name of [...cases.map((one) => one.name), ...(test.only ? [test.only] : [])])
      this.accountedFor.add(name);
    if (/_NOT_BUILT(?:-\w+)?$/.test(test.name)) this.loadErrors.push({ path: "", message: test.name });
    else if (test.only) this.addCase(onlyCase(test.only, test, verdict, cases), test);
    else if (test.expectsFailure || cases.length === 0) this.addProgram(test, verdict);
    else this.addCases(test, verdict, cases);
  }

  private addCases(test: Declared, { status, output }: Verdict, cases: CaseResult[]): void {
    for (const one of cases) this.addCase(one, test);
    // A sanitizer or a global destructor can fail a program whose cases all passed.
    if (status === "failed" && !cases.some((one) => /^(?:failed|started)$/.test(one.status)))
      this.loadErrors.push({ path: "", message: tidyMessage(this.project.root, `${test.name}\n${output}`) });
  }

  addCase({ name: given, status, message, source }: CaseResult, runBy?: Declared): void {
    const name = enabledName(given);
    const declared = declaredName(name);
    const places = this.placesOf(declared);
    const sources = runBy?.program?.sources ?? [];
    const hint = source?.replace(/^(?:\.\.?\/)+/, "");
    const isHinted = (file: string): boolean =>
      hint !== undefined && (`/${hint}`.endsWith(`/${file}`) || file.endsWith(`/${hint}`));
    // A macro of the project's own may declare it, out of our sight.
    const elsewhere = (): string | undefined =>
      runBy?.program ? testSources(this.project, runBy.program)[0] : this.project.code.find(isHinted);
    const place = places.find(({ file }) => sources.includes(file) || isHinted(file)) ??
      places[0] ?? { file: elsewhere() };
    const aliases = [
      given,
      declared,
      declared.split(".")[0],
      name.replace(/\/[^./]*$/, ""),
      runBy?.name,
      runBy?.program?.target,
    ];
    this.add({
      name,
      ...(place.file !== undefined && place),
      status: status === "started" ? "failed" : status,
      message: status === "started" ? `${this.unfinished}\n${message}` : message,
      aliases: aliases.flatMap((alias) => alias ?? []),
    });
  }

  private addProgram(test: Declared, { status, output }: Verdict): void {
    const { project } = this;
    const { name, program } = test;
    const files = filesOfTest(project, test);
    // Catch2 and doctest can declare each of their cases to ctest.
    const titles = [name, ...test.command.map((word) => word.replace(/^--test-case=|\\(?=\W)/g, ""))];
    const own = files.flatMap((file) =>
      project.casesIn(file).flatMap((one) => (titles.includes(one.name) ? { file, line: one.line } : [])),
    );
    const [file] = files;
    const line = file === undefined ? undefined : lineOfMain(project.read(file));
    const parts = files.filter(isCompiled).flatMap((path) => partsOf(project.read(path)));
    const aliases = [...parts, ...files, ...files.map(nameOf), ...(program ? [program.target] : [])];
    const place = own[0] ?? { ...(file && { file, files }), ...(line && { line }), aliases };
    // A program of GoogleTest's with no case left is no test.
    const ranNone = status === "passed" && output.includes("[  PASSED  ] 0 tests");
    this.add({ name, ...place, status: ranNone ? "skipped" : status, message: output });
  }

  /** A test that ran twice, as in two variants of a program, has failed if it failed in either. */
  private add({ message = "", aliases = [], ...test }: Found): void {
    const key = `${test.file}\0${test.name}`;
    const earlier = this.found.get(key);
    const said = test.status === "failed" && { message: tidyMessage(this.project.root, message) || test.status };
    const worse = earlier && WEIGHT[earlier.status] >= WEIGHT[test.status] ? earlier : { ...test, ...said };
    const others = new Set([...(earlier?.aliases ?? []), ...aliases].filter((alias) => alias !== test.name));
    this.found.set(key, { ...worse, aliases: [...others] });
  }
}
