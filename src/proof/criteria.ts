import { isLeftToPerson, runnableGates } from "../core/contract/contract.ts";
import { examplesIn } from "../core/contract/examples.ts";
import { describeGate } from "../core/contract/metric.ts";
import { placeOf } from "../core/findings/finding.ts";
import { oneLine } from "../core/findings/text.ts";
import type { TestResult } from "../languages/runners/runner.ts";
import type { CriterionRecord } from "./assessment.ts";
import type { Evidence } from "./evidence.ts";
import { squashed, testsFor } from "./experiments/planned.ts";
import { findExample } from "./experiments/quoted-examples.ts";

// Evidence is in English in every proof, so that `verify` can compare it whatever the language.
const describeTest = (test: TestResult): string => `test "${test.name}"${test.file ? ` (${placeOf(test)})` : ""}`;

async function byExamples(evidence: Evidence, criterion: string): Promise<string | undefined> {
  const found = new Set<string>();
  for (const example of examplesIn(criterion)) {
    const sighting = await findExample(evidence, example);
    if (!sighting?.isWhole) return undefined;
    found.add(sighting.test ? describeTest(sighting.test) : `the tests of ${sighting.file}`);
  }
  return [...found].join(", ") || undefined;
}

function byName(evidence: Evidence, criterion: string): string | undefined {
  const wanted = squashed(criterion);
  const cited = evidence.contract.tests.filter(
    ({ id, statement }) => criterion.includes(id) || squashed(statement) === wanted,
  );
  const named = evidence.after.tests.filter(({ name }) => wanted.length >= 10 && squashed(name).includes(wanted));
  const test = [...cited.flatMap((planned) => testsFor(evidence, planned)), ...named].find(
    ({ status }) => status === "passed",
  );
  return test && describeTest(test);
}

/** Only a criterion that says nothing but that a gate passes. */
function byGate({ contract, suite }: Evidence, criterion: string): string | undefined {
  const PASSES =
    /^(?:the|running|command|still|passes|pass|succeeds|isgreen|staysgreen|exits|with|code|status|0|が|は|を|通る|通す|成功する|パスする|こと)+$/;
  const gate = runnableGates(contract).find((candidate) => {
    const text = describeGate(candidate);
    const rest = squashed(criterion.replace(text, ""));
    return criterion.includes(text) && (rest === "" || (rest.length < 60 && PASSES.test(rest)));
  });
  const run = suite.gates.find((candidate) => candidate.gate === gate);
  if (run?.measured) return `\`${run.gate.command}\` printed ${run.measured.value}`;
  return run?.exitCode === 0 ? `\`${run.gate.command}\` exited 0` : undefined;
}

/** A task's command is written to verify its criteria. Only where there is one can it not be another's. */
function byTask({ contract, suite }: Evidence): string | undefined {
  const [run] = suite.gates;
  const isOwn = contract.task && contract.criteria.length === 1 && contract.mode !== "auto";
  if (!isOwn || !run || contract.gates.some(({ kind }) => kind === "human")) return undefined;
  if (run.status !== undefined) return `\`${run.gate.command}\` answered ${run.status}`;
  return run.exitCode === 0 ? `\`${run.gate.command}\` exited 0` : undefined;
}

export function criterionRecord(text: string, evidence: string | undefined): CriterionRecord {
  const ending = evidence ? `PROVEN BY ${evidence}` : "NO CHECK OF ITS OWN";
  return { text, evidence: evidence ?? null, statement: `AC: ${oneLine(text, 2000)} — ${ending}` };
}

/** Which check, if any, is each criterion's own. Nothing is evidence for a commit that is refused. */
export async function weighCriteria(evidence: Evidence, isRefused: boolean): Promise<CriterionRecord[]> {
  const records: CriterionRecord[] = [];
  for (const text of evidence.contract.criteria) {
    const isManual = isLeftToPerson(evidence.contract, text);
    const own =
      isRefused || isManual
        ? undefined
        : ((await byExamples(evidence, text)) ?? byName(evidence, text) ?? byGate(evidence, text) ?? byTask(evidence));
    records.push(criterionRecord(text, own));
  }
  return records;
}
