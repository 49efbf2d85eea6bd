// Where a command, and no named test, is what shows a criterion.
import { runnableGates } from "../../core/contract/contract.ts";
import { saysItStays } from "../../core/contract/criterion-kinds.ts";
import { describeGate } from "../../core/contract/metric.ts";
import { joinPath } from "../../core/contract/paths.ts";
import type { Evidence } from "../evidence.ts";
import { oldCode } from "../experiments/old-code.ts";
import { squashed } from "../experiments/planned.ts";
import type { GateRun } from "../gates/suite.ts";
import { filesOf, Results } from "../results.ts";

const PASSES =
  /^(?:the|running|command|still|passes|pass|succeeds|isgreen|staysgreen|exits|with|code|status|0|が|は|を|通る|通す|成功する|パスする|こと)+$/;
const TESTS_PASS =
  /^(?:(?:all|the|existing|current|unit)*(?:tests|testsuite)(?:still|all|continuesto|continueto)*(?:pass|passes|aregreen|staygreen)|(?:既存の|すべての|全ての|全)*テスト[がは](?:すべて|全て|引き続き)*(?:通る|成功する|パスする)(?:こと)?)$/;

/** "Typecheck passes" ends nearly every story of some tools. Each goes with the commands that show it. */
const STEPS: readonly [criterion: RegExp, command: RegExp][] = [
  [
    /^(?:the)?(?:type(?:script)?check(?:s|ing)?|型チェック)/,
    /\b(?:tsc|vue-tsc|mypy|pyright|type-?check|check[:-]types|cargo check|go vet)\b/,
  ],
  [/^(?:the)?(?:lint(?:er|ing)?|リント)/, /\b(?:lint|eslint|ruff check|clippy|golangci-lint|biome check|flake8)\b/],
  [/^(?:the)?(?:build|ビルド)/, /\bbuild\b/],
];

function showsStep(criterion: string, command: string): boolean {
  const said = criterion.length < 60 ? squashed(criterion) : "";
  return STEPS.some(([name, runs]) => name.test(said) && PASSES.test(said.replace(name, "")) && runs.test(command));
}

function describeRun(run: GateRun | undefined): string | undefined {
  if (run?.measured) return `\`${run.gate.command}\` printed ${run.measured.value}`;
  if (run?.status !== undefined) return `\`${run.gate.command}\` answered ${run.status}`;
  return run?.exitCode === 0 ? `\`${run.gate.command}\` exited 0` : undefined;
}

const namesTests = ({ reports }: GateRun): boolean => new Results(reports).tests.length > 0;

/** A criterion that says nothing but that a gate passes, or one of a task whose command was written to verify it. */
export function byGate({ contract, suite }: Evidence, written: string): string | undefined {
  if (contract.task && contract.mode !== "auto") return describeRun(suite.gates[0]);
  // A label such as `**SC-002**:` says nothing more.
  const criterion = written.replace(/^\*{0,2}[A-Z]{2,3}-\d+\*{0,2}:\s*/, "");
  const gate = runnableGates(contract).find((candidate) => {
    const text = describeGate(candidate);
    const rest = squashed(criterion.replace(text, ""));
    const isNamed = criterion.includes(text) && (rest === "" || (rest.length < 60 && PASSES.test(rest)));
    return isNamed || (candidate.kind === "command" && showsStep(criterion, text));
  });
  const saysTestsPass = criterion.length < 80 && TESTS_PASS.test(squashed(criterion));
  return describeRun(suite.gates.find((run) => run.gate === gate || (saysTestsPass && namesTests(run))));
}

/** A gate that names no tests, and is red on the old code. */
async function gateThatTurnedGreen(evidence: Evidence): Promise<GateRun | undefined> {
  const { suite, baseline, lintIsRed, newTests } = evidence;
  const wasRed = suite.gates.find(
    (run, at) => baseline.suite.gates[at]?.green === false && (lintIsRed || !namesTests(run)),
  );
  if (wasRed || newTests === "no") return wasRed;
  return (await oldCode(evidence))?.how === "gate" ? suite.gates.find((run) => !namesTests(run)) : undefined;
}

/** With one criterion, the gate can have turned green for no other. */
export async function byOnlyGate(evidence: Evidence): Promise<string | undefined> {
  return evidence.contract.criteria.length === 1 ? describeRun(await gateThatTurnedGreen(evidence)) : undefined;
}

/** Where no runner names the tests of a file, the file itself may be claimed. Gives its path. */
export async function claimedTestFile(
  evidence: Evidence,
  criterion: string,
  names: string[],
): Promise<string | undefined> {
  const { touched, after, contract, suite } = evidence;
  const paths = names.flatMap((name) => [joinPath(name), joinPath(contract.folder, name)]);
  const reported = filesOf(after.tests);
  const file = touched.find(
    ({ path, after: entry, role }) => entry && role !== "settings" && paths.includes(path) && !reported.includes(path),
  );
  if (!file || suite.gates.every(namesTests)) return undefined;
  return saysItStays(criterion) || (await gateThatTurnedGreen(evidence)) ? file.path : undefined;
}
