import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareClaims } from "../../src/proof/comparison.ts";
import { criterionRecord } from "../../src/proof/criteria/record.ts";
import { frozen } from "../../src/proof/guards/frozen.ts";
import { withAcceptance } from "../../src/proof/proof-file.ts";

const read = (name) => JSON.parse(readFileSync(join(import.meta.dirname, "..", "formats", name), "utf8"));
const [first, kept] = [read("proof-1-verifiable.json"), read("proof-2.json")];
const same = (proof) => proof;
const withGuard = (id, status) => (proof) => ({
  ...proof,
  guards: [...proof.guards.filter((guard) => guard.id !== id), ...(status ? [{ id, status }] : [])],
});
const HELD = { rule: "new-rule", severity: "review", message: "Look." };
const heldBy = (id) => (proof) => ({ ...withGuard(id, "review")(proof), findings: [HELD] });
const accepted = (proof) => ({ ...proof, acceptance: { by: "Tester" } });
const withoutCounts = (proof) => ({ ...proof, gates: proof.gates.map((gate) => ({ ...gate, tests: null })) });
const withCriteria = (change) => (proof) => ({ ...proof, criteria: proof.criteria.map(change) });
const withoutEvidence = withCriteria(({ text }) => criterionRecord(text, undefined));
const OPEN = { rule: "criterion-open", severity: "review", message: "AC-1" };
const leftOpen = (proof) => ({ ...withoutEvidence(withGuard("criteria", "review")(proof)), findings: [OPEN] });
const signedOff = (proof) => withAcceptance(accepted(leftOpen(proof)), proof.contract, { by: "Tester" });

test.each([
  ["open criteria that a person accepted", signedOff, leftOpen, {}],
  ["accepted criteria that have evidence now", signedOff, same, {}],
  ["a guard that came later", same, withGuard("later", "passed"), {}],
  ["a later guard that holds it for review", same, heldBy("later"), { unseen: [HELD] }],
  ["the same, where something else was accepted", accepted, heldBy("later"), { unseen: [HELD] }],
  ["a guard that could not look then", withGuard("falsified", "not-checked"), same, {}],
  ["a runner that could not be read then", withoutCounts, same, {}],
  ["evidence that was not found then", withoutEvidence, same, {}],
  ["a guard that only its writer has", withGuard("later", "passed"), same, { unknown: ["later"] }],
])("a proof holds with %s", (_, written, repeated, more) => {
  expect(compareClaims(written(kept), repeated(kept), false, "en")).toEqual({
    faults: [],
    unseen: [],
    unknown: [],
    ...more,
  });
});

test.each([
  ["leaves out a guard that every release has", withGuard("stubs"), same],
  ["leaves out the guard on criteria", withGuard("criteria"), same],
  ["leaves out a guard on changed code", withGuard("pinned"), same],
  ["leaves out the guard while criteria are open", (proof) => withoutEvidence(withGuard("criteria")(proof)), leftOpen],
  [
    "calls open criteria not checked",
    (proof) => withoutEvidence(withGuard("criteria", "not-checked")(proof)),
    leftOpen,
  ],
  ["is proven with open criteria", leftOpen, leftOpen],
  [
    "has a person's review and no acceptance",
    (proof) => ({ ...signedOff(proof), acceptance: null, outcome: "needs-review" }),
    leftOpen,
  ],
  ["hides a review", same, heldBy("stubs")],
  ["hides a later guard's review", withGuard("later", "passed"), heldBy("later")],
  ["says that a guard looked", same, withGuard("falsified", "not-checked")],
  ["counts tests that nobody reports", same, withoutCounts],
  ["has evidence that is not there", same, withoutEvidence],
  ["has evidence only in a statement", withCriteria((one) => ({ ...one, evidence: null })), same],
])("a proof does not hold if it %s", (_, written, repeated) => {
  expect(compareClaims(written(kept), repeated(kept), false, "en").faults[0].rule).toBe("result-changed");
});

test.each([
  ["a stub that only later rules see", same, heldBy("stubs"), [HELD]],
  ["a stub that they let pass", withGuard("stubs", "review"), same, []],
  ["a review that another guard has taken over", withGuard("test-aware", "review"), same, []],
])("a proof of version 1 holds with %s", (_, written, repeated, unseen) => {
  expect(compareClaims(written(first), repeated(first), false, "en")).toMatchObject({ faults: [], unseen });
});

test("the criteria of version 1 are not compared, and accepting it gives them no evidence", () => {
  const found = withoutEvidence(withGuard("criteria", "passed")(first));
  expect(compareClaims(first, found, false, "en").faults).toEqual([]);
  expect(withAcceptance(found, first.contract, { by: "Tester" }).criteria).toEqual(found.criteria);
});

test("a contract that is not the one on record is a violation", () => {
  const { findings } = frozen.check({ digests: { frozen: "a", now: "b" }, words: {} });
  expect(findings).toMatchObject([{ rule: "contract-changed", severity: "violation" }]);
});

test.each([
  ["a.test.js > adds", 0],
  ["a.test.js > sums", 1],
])("an accepted change of behaviour is known by its test, whichever file is shown: %s", (about, faults) => {
  const changed = (file, about) => ({
    ...withGuard("yardstick", "review")(kept),
    findings: [{ rule: "behaviour-changed", severity: "review", message: "Look.", file, about }],
  });
  const written = withAcceptance(accepted(changed("helper.js", "a.test.js > adds")), kept.contract, { by: "Tester" });
  const { faults: found, unseen } = compareClaims(written, changed("a.test.js", about), false, "en");
  expect([...found, ...unseen]).toHaveLength(faults);
});
