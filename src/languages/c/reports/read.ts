// All that one command's ctest and GoogleTest programs reported.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { joinPath, nameOf } from "../../../core/contract/paths.ts";
import { localeOf } from "../../../core/locale.ts";
import { readWithin } from "../../../system/files.ts";
import type { Environment } from "../../../system/redact.ts";
import { probePath } from "../../built-files.ts";
import { tidyMessage } from "../../runners/places.ts";
import { readRecords } from "../../runners/records.ts";
import type { Launch, Probe, RunnerReport, Traces } from "../../runners/runner.ts";
import { REPORTS } from "../../runners/shim-process.ts";
import { testResultMessages } from "../../runners/words.ts";
import { declaredUnder } from "../cmake/declared.ts";
import { Project } from "../project.ts";
import { buildErrorsIn } from "./build-errors.ts";
import { ctestRuns } from "./ctest.ts";
import { casesPrinted, casesWritten, declaredName, enabledName, RAN_TESTS } from "./googletest.ts";
import { TestList } from "./tests.ts";

/** What `probes/c-files.ts` needs to run some files as a command ran all of them. Paths are from the root. */
export interface Repeat {
  root: string;
  /** Where ctest ran. With none, the programs are started themselves. */
  folders: string[];
  /** The tests of ctest's that the command did not run. */
  leftOut: string[];
}

const XML_FOLDER = "donewhen-googletest";
const SIGNS =
  /^Test project |\[={10}\] |Built target |\.[ch]\w{0,2}:[\d:]{1,20} (?:fatal )?error:|undefined reference|^-- Build files have /m;
/** A longer one may not fit in an argument. */
const LONGEST_REPEAT = 100_000;

/** By the folder of reports, how its command was started. No shim of ours stands where it could note that. */
const starts = new Map<string, { env: Environment; at: number }>();

export const probe: Probe = {
  attach(env, { reports }) {
    starts.set(reports, { env, at: statSync(reports).mtimeMs });
    const isUsers = env.GTEST_OUTPUT && !env.GTEST_OUTPUT.includes(XML_FOLDER);
    return { ...env, [REPORTS]: reports, ...(!isUsers && { GTEST_OUTPUT: `xml:${join(reports, XML_FOLDER)}/` }) };
  },
};

function launchOf(repeat: Repeat, cwd: string, env: Environment): { launch?: Launch } {
  const args = [probePath("c-files.cjs"), JSON.stringify(repeat)];
  return args.join().length > LONGEST_REPEAT ? {} : { launch: { command: process.execPath, args, cwd, env } };
}

/** A build that failed before any runner started. Which tests it kept from running cannot be told, so it is all. */
function failedBuild(project: Project, output: string): RunnerReport[] {
  const message = tidyMessage(project.root, buildErrorsIn(output));
  if (message === "") return [];
  const hasCTest = project.named("CTestTestfile.cmake").length > 0;
  const usesGoogleTest = (path: string): boolean =>
    output.includes(nameOf(path)) && /include *[<"]g(?:test|mock)\//.test(project.read(path));
  if (!hasCTest && !project.code.some(usesGoogleTest) && !/-lgtest|TestBody/.test(output)) return [];
  return [
    { runner: hasCTest ? "ctest" : "googletest", tests: [], loadErrors: [{ path: "", message }], isOfBuild: true },
  ];
}

async function readAll(traces: Traces): Promise<RunnerReport[]> {
  const { root, cwd, reports, log } = traces;
  const { env = {}, at = Number.POSITIVE_INFINITY } = starts.get(reports) ?? {};
  starts.delete(reports);
  const xml = join(reports, XML_FOLDER);
  const marks = [xml, ...[root, cwd].map((folder) => join(folder, "CMakeLists.txt"))];
  if (!SIGNS.test(traces.output) && !marks.some(existsSync)) return [];
  const project = new Project(root);
  const output = stripVTControlCharacters(readWithin(dirname(log), basename(log), 2 ** 28) ?? traces.output);
  const { unfinished } = testResultMessages[localeOf(env)];

  const ctest = new TestList(project, unfinished);
  const repeat: Repeat = { root, folders: [], leftOut: [] };
  for (const [folder, verdicts] of ctestRuns(project, output, at)) {
    if (project.paths.has(joinPath(folder, "CTestTestfile.cmake"))) repeat.folders.push(folder);
    const declared = new Map(declaredUnder(project, folder).map((test) => [test.name, test]));
    repeat.leftOut.push(...[...declared.keys()].filter((name) => !verdicts.has(name) && !name.includes("_NOT_BUILT")));
    for (const [name, verdict] of verdicts) {
      const test = declared.get(name) ?? {
        name,
        folder,
        command: [],
        program: undefined,
        only: undefined,
        expectsFailure: false,
      };
      const said = { ...verdict, output: stripVTControlCharacters(verdict.output) };
      const program = nameOf(test.program?.path ?? "");
      const isQuiet = program !== "" && !test.only && !said.output.includes("[ RUN      ]");
      const isOwn = (one: string): boolean => one.replace(/_\d+$/, "") === program.replace(/_\d+$/, "");
      ctest.addRun(test, said, isQuiet ? await casesWritten(xml, isOwn) : []);
      ctest.accountedFor.add(program);
    }
  }

  const alone = new TestList(project, unfinished);
  const written = await casesWritten(xml, (program) => !ctest.accountedFor.has(program));
  const inXml = new Set(written.map(({ name }) => name));
  // Any program may print what looks like a test, so one that only the output has must be in the source.
  const printed = casesPrinted(RAN_TESTS.test(output) ? output : "").filter(
    ({ name, status }) =>
      (status === "started" || !inXml.has(name)) && alone.placesOf(declaredName(enabledName(name))).length > 0,
  );
  for (const one of [...written, ...printed]) if (!ctest.accountedFor.has(one.name)) alone.addCase(one);

  const unbuilt = (await readRecords("c", traces)).flatMap(({ loadErrors }) => loadErrors);
  const found: RunnerReport[] = [];
  const [tests, loadErrors] = [ctest.tests, [...ctest.loadErrors, ...unbuilt]];
  if (tests.length + loadErrors.length + repeat.folders.length > 0)
    found.push({ runner: "ctest", tests, loadErrors, ...(repeat.folders.length > 0 && launchOf(repeat, cwd, env)) });
  const others = alone.tests;
  // A makefile of the user's may not know what a changed header bears on, so only its whole, clean build is believed.
  const launch = project.programs.length > 0 && launchOf({ root, folders: [], leftOut: [] }, cwd, env);
  if (others.length > 0) found.push({ runner: "googletest", tests: others, loadErrors: [], ...launch });
  return found.length > 0 ? found : failedBuild(project, output);
}

/** Two runners ask. */
const read = new WeakMap<Traces, Promise<RunnerReport[]>>();

export async function reportsOf(runner: string, traces: Traces): Promise<RunnerReport[]> {
  const all = read.get(traces) ?? readAll(traces);
  read.set(traces, all);
  return (await all).filter((report) => report.runner === runner);
}
