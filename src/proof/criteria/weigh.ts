// The agent claims, and this checks.
import { type Claim, criterionId } from "../../core/contract/claims.ts";
import { isLeftToPerson } from "../../core/contract/contract.ts";
import { isAboutDocuments, saysItStays } from "../../core/contract/criterion-kinds.ts";
import { joinPath } from "../../core/contract/paths.ts";
import { type Evidence, once } from "../evidence.ts";
import { changedFiles } from "../source/changed-files.ts";
import { isProse } from "../yardstick/names.ts";
import { byGate, byOnlyGate, claimedTestFile } from "./by-gate.ts";
import { byTests } from "./by-tests.ts";
import { testsNamed, unclaimedTests } from "./find-tests.ts";
import { leftOutTerm } from "./quoted-terms.ts";
import type { Weighed } from "./weighed.ts";

async function byDocuments(evidence: Evidence, criterion: string, names: string[]): Promise<Weighed> {
  if (!isAboutDocuments(criterion)) return { gap: "not-about-documents", subject: names.join(", ") };
  const changed = (await changedFiles(evidence)).filter(({ path, touched }) => isProse(path) && touched.size > 0);
  const fileOf = (name: string): (typeof changed)[number] | undefined =>
    changed.find(({ path }) => [joinPath(name), joinPath(evidence.contract.folder, name)].includes(path));
  const files = names.flatMap((name) => fileOf(name) ?? []);
  const absent = names.find((name) => !fileOf(name) && isProse(name)) ?? (files.length === 0 ? names[0] : undefined);
  if (absent !== undefined) return { gap: "no-such-document", subject: absent };
  const term = leftOutTerm(criterion, files.flatMap(({ path, text, removed }) => [path, text, ...removed]).join("\n"));
  if (term !== undefined) return { gap: "left-out", subject: term };
  return { evidence: `the change to ${files.map(({ path }) => path).join(", ")}` };
}

async function weigh(evidence: Evidence, criterion: string, index: number, claim: Claim): Promise<Weighed> {
  const { tests: names = [], files = [], person } = claim;
  const gate = byGate(evidence, criterion);
  if (gate) return { evidence: gate };
  const claimed = names.flatMap((name) => testsNamed(evidence.after.tests, name));
  const ofClaim = claimed.length > 0 ? await byTests(evidence, criterion, claimed) : undefined;
  if (ofClaim && "evidence" in ofClaim && files.length === 0) return ofClaim;
  // An agent that says no test can show it is believed, whatever test seems to.
  const found = person !== undefined && names.length === 0 ? [] : await unclaimedTests(evidence, criterion, index);
  // Weighing the same tests again would run their mutants again.
  const hasMore = found.some((test) => !claimed.includes(test));
  const ofTests = hasMore ? await byTests(evidence, criterion, [...claimed, ...found]) : ofClaim;
  const attempts = [
    ...(ofTests ? [ofTests] : []),
    ...(files.length > 0 ? [await byDocuments(evidence, criterion, files)] : []),
  ];
  const held = attempts.findLast((attempt) => "evidence" in attempt);
  if (held) return held;
  const file = await claimedTestFile(evidence, criterion, [...names, ...files]);
  const other = file
    ? `the tests of ${file}`
    : person === undefined && attempts.length === 0 && (await byOnlyGate(evidence));
  if (other) return { evidence: other };
  if (names.length > 0 && claimed.length === 0 && !attempts.some((one) => "gap" in one && one.gap === "left-out"))
    return { gap: "no-such-test", subject: names[0] ?? "" };
  const unclaimed = isAboutDocuments(criterion)
    ? "no-document"
    : saysItStays(criterion)
      ? "not-shown-kept"
      : "unclaimed";
  return attempts[0] ?? { gap: person === undefined ? unclaimed : "person", subject: person ?? "" };
}

/** For each criterion. Undefined for one that the contract leaves to a person. */
export const weighedCriteria = once(async (evidence): Promise<(Weighed | undefined)[]> => {
  const { contract, uncommitted } = evidence;
  const weighed: (Weighed | undefined)[] = [];
  for (const [index, criterion] of contract.criteria.entries()) {
    const claim = uncommitted.claims?.[criterionId(index)] ?? {};
    weighed.push(isLeftToPerson(contract, criterion) ? undefined : await weigh(evidence, criterion, index, claim));
  }
  return weighed;
});
