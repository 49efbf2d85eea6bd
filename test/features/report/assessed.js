// Assessments made by hand, so that every view can be tried without a run.
import { initialState } from "../../../src/engine/core/fold.ts";
import { resultOf } from "../../../src/engine/results/result.ts";

export const COMMIT = "c".repeat(40);
const base = { commit: "b".repeat(40), tree: "d".repeat(40) };

export const contract = {
  ...{ title: "Coupons", goal: "Coupons", base: base.commit, mode: "auto", issue: null, folder: "" },
  criteria: ["A coupon takes its percentage off", "An expired coupon is refused"],
  ...{ tests: [], gates: [], hiddenGates: [], carry: [], knownFailures: [], scope: [] },
};

export const EVIDENCE = 'test "takes 10% off" (test/cart.test.js:4)';
export const review = (rule, message, more) => ({ rule, severity: "review", message, ...more });

/** The first criterion has evidence, and the second is open. */
export function assessment(more) {
  return {
    ...{ commit: COMMIT, tree: "e".repeat(40), setup: [], gates: [], flaky: [] },
    guards: [{ id: "criteria", condition: 11, status: "review", detail: "" }],
    criteria: contract.criteria.map((text, at) => ({ text, evidence: at === 0 ? EVIDENCE : null })),
    findings: [review("criterion-open", `AC-2 is open: "${contract.criteria[1]}". No test is claimed for it.`)],
    ...more,
  };
}

/** The result of a run that ended with this assessment. `state` replaces parts of the run's state. */
export function resultWith(found, { outcome = "needs-review", start, ...state } = {}) {
  const started = { runId: "run-1", contracts: [{ contract }], base, subject: null, limits: {}, ...start };
  const ended = {
    phase: { kind: "green" },
    head: { commit: COMMIT },
    published: { branch: "donewhen/coupons" },
    ending: { outcome, reason: null },
  };
  return resultOf({ ...initialState(started), ...ended, assessment: found, ...state }, { records: "/records" }, false);
}
