// Tells a base that is red for the work to mend from one that is red because of the machine.

import { commandsOf } from "../core/contract/command.ts";
import type { Contract } from "../core/contract/contract.ts";
import { nameOf } from "../core/contract/paths.ts";
import type { MissingDependency } from "../languages/language.ts";
import { matches } from "../languages/table.ts";
import { askGit } from "../system/git/git.ts";
import { findProgram } from "../system/programs.ts";
import { type Denial, SAYS_DENIED } from "../system/sandbox/denial.ts";
import type { GateContext } from "./gates/gate-context.ts";
import type { GateRun } from "./gates/suite.ts";
import { findMissingDependency } from "./missing-dependency.ts";
import { filesOf, Results } from "./results.ts";
import type { Reach } from "./yardstick/reach.ts";

export type Trouble =
  | ({ kind: "dependency" } & MissingDependency)
  | { kind: "program"; name: string }
  | { kind: "no-test-ran" }
  | ({ kind: "denied" } & Denial);

const NO_SUCH_PROGRAM =
  /^\S+: (?:line )?(?:\d+: )?(?:exec: )?([\w.+-]+): (?:command )?not found$|^\S*env: ['‘]?([\w.+-]+)['’]?: No such file|\bspawn(?:Sync)? ([\w.+-]+) ENOENT|exec: "([\w.+-]+)": executable file not found|_execute_child\n(?:.*\n){1,3}?FileNotFoundError: .*: '([\w.+-]+)'|^pyenv: ([\w.+-]+): command not found/gm;
/** Playwright and Puppeteer download their own browsers, in a step that no lockfile holds. */
const NO_BROWSER = /Executable doesn't exist at \S*ms-playwright\/([a-z]+)|Could not find (Chrome|Firefox) \(ver\./;
/** A compiler, a linter or a loader objects to the code itself. */
const FAULT_IN_THE_CODE =
  /error TS\d+|error\[E\d+\]|\.(?:go|c|cc|cpp|h|java|kt|swift|py|[cm]?[jt]sx?):\d+(?::\d+)?: (?!in )|^\s+\d+:\d+\s+error\s|cannot import name|does not provide an export|Named export .* not found|is not a (?:function|constructor)|has no attribute|(?:Cannot find module|Failed to (?:load url|resolve import)) ['"]?[./]|No module named '/m;
/** The runner works, and the tests that it was told to run are still to be written. */
const NO_TESTS_YET =
  /no tests? (?:ran|found|files? found|to run)|Ran 0 tests|No test (?:suite|files?) found|\d+ deselected|Could not find '|file or directory not found|Start directory is not importable/i;
/** What a runner that we cannot read says of a test. */
const A_TEST_RAN =
  /\b(?:not ok|ok|FAIL(?:ED|URES?)?|PASS(?:ED)?)\b|[Aa]ssert|\b[Ee]xpected\b|\d+ (?:tests?|examples?|runs|pass\w*|fail\w*)|[✓✔✗✖]|失敗/;

const oughtToBeGreen = ({ mode, tests }: Contract): boolean =>
  mode === "new-tests" || mode === "refactor" || tests.length > 0;

/** A program that the code under test calls may be mistyped, and that may be the bug. So its caller matters. */
async function missingProgram(
  gateContext: GateContext,
  reach: Reach,
  results: Results,
  output: string,
): Promise<string | undefined> {
  const browser = NO_BROWSER.exec(output)?.slice(1).find(Boolean);
  if (browser) return browser;
  const { baseAnalysis, contract, env } = gateContext;
  const own = new Set(baseAnalysis.files.paths.map((path) => nameOf(path).replace(/\.\w+$/, "")));
  const isDoubtful = [...reach.scripts].some(([path, trust]) => trust === "doubtful" && output.includes(nameOf(path)));
  const called = new Set(isDoubtful ? [] : commandsOf(reach.text).map(({ words }) => words[0]));
  for (const [line, ...groups] of output.matchAll(NO_SUCH_PROGRAM)) {
    const name = groups.find(Boolean) ?? "";
    if (own.has(name) || (findProgram(name, env) && !line.startsWith("pyenv"))) continue;
    if (called.has(name) || /env: /.test(line)) return name;
    if (`${contract.goal} ${contract.issue?.text}`.includes(name)) continue;
    const tests = await Promise.all(filesOf(results.with("failed")).map((file) => baseAnalysis.files.read(file)));
    const isCalledByATest = tests.some((text) => text?.split(/["'`]/).some((part) => part.split(" ")[0] === name));
    if (isCalledByATest || oughtToBeGreen(contract)) return name;
  }
  return undefined;
}

function diedBeforeAnyTest(
  { contract, baseAnalysis }: GateContext,
  reach: Reach,
  run: GateRun,
  output: string,
  othersRanTests: boolean,
): boolean {
  const results = new Results(run.reports);
  if (!oughtToBeGreen(contract) || run.gate.kind !== "command" || results.tests.length > 0) return false;
  const mayTest = reach.does === "run" || (reach.does === "read" && reach.scripts.size > 0 && reach.read.size === 0);
  if (!mayTest || reach.awaitsTests || run.lacking) return false;
  const isAbsent = (path: string): boolean => !baseAnalysis.baseFiles.has(path);
  const named = [...reach.scripts.keys()].filter((path) => reach.text.includes(nameOf(path)) && /[./]/.test(path));
  if ([...reach.namedTests, ...named.filter((path) => output.includes(nameOf(path)))].some(isAbsent)) return false;
  if (contract.mode !== "refactor" && (FAULT_IN_THE_CODE.test(output) || NO_TESTS_YET.test(output))) return false;
  const commands = commandsOf(reach.text).map(({ words }) => [nameOf(words[0] ?? ""), ...words.slice(1)].join(" "));
  const said = run.output.replace(/^(?:> |npm |make\S*: ).*/gm, "").trim();
  // A check that fails without a word, such as `grep -q`, is as likely one of the work.
  if (said === "" && reach.read.size > 0) return false;
  if (commands.some((command) => matches("testRunners", command)))
    return run.reports.length > 0 || !/\d+ (?:pass|fail)|^# fail|^Ran \d/m.test(said);
  // Beside a gate that ran the tests, one that we cannot read is a check of the work.
  return !othersRanTests && said !== "" && !A_TEST_RAN.test(said);
}

/** Writing there may be the very bug, and a test or a script may make up such an error. */
async function isExpected({ path }: Denial, run: GateRun, gateContext: GateContext): Promise<boolean> {
  const { contract, baseAnalysis, repository } = gateContext;
  const failing = filesOf(new Results(run.reports).with("failed"));
  const tests = await Promise.all(failing.map((file) => baseAnalysis.files.read(file)));
  const lines = await askGit(repository, ["grep", "-hIF", "-e", path, contract.base]);
  const texts = [...tests, run.gate.command, ...(lines?.split("\n") ?? [])];
  return (
    `${contract.goal} ${contract.issue?.text}`.includes(path) ||
    texts.some((text = "") => text.includes(path) && SAYS_DENIED.test(text))
  );
}

/** Why no change to the code is likely to make this gate green, if that can be told. */
export async function troubleWith(
  gateContext: GateContext,
  run: GateRun,
  othersRanTests: boolean,
): Promise<Trouble | undefined> {
  if (run.green || run.timedOut || run.gate.kind === "http" || run.measured) return undefined;
  const results = new Results(run.reports);
  if (run.denied && !(await isExpected(run.denied, run, gateContext))) return { kind: "denied", ...run.denied };
  const messages = [...results.loadErrors, ...results.with("failed")].map(({ message }) => message ?? "");
  const output = [run.output, ...messages].join("\n");
  const dependency = await findMissingDependency(gateContext.baseAnalysis.files, output);
  if (dependency) return { kind: "dependency", ...dependency };
  const reach = await gateContext.baseAnalysis.reachOf(run.gate.command);
  const name = await missingProgram(gateContext, reach, results, output);
  if (name) return { kind: "program", name };
  return diedBeforeAnyTest(gateContext, reach, run, output, othersRanTests) ? { kind: "no-test-ran" } : undefined;
}
