import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "../../../src/engine/core/decide.ts";
import { fold, initialState } from "../../../src/engine/core/fold.ts";
import { stripEvent } from "../../../src/engine/temporal/strip-event.ts";

const [line] = readFileSync(join(import.meta.dirname, "..", "..", "formats", "journal-1.jsonl"), "utf8").split("\n");
const stored = JSON.parse(line);
const words = fc.constantFrom("private one", "private two");
const agent = fc.constantFrom({ kind: "command", command: "private" }, null);

const starts = fc
  .record({
    worker: agent,
    judge: agent,
    verifier: fc.option(words),
    examiner: fc.option(words, { nil: undefined, freq: 2 }),
    mode: fc.constantFrom("auto", "fix", "gate-only"),
  })
  .map(({ verifier, examiner, mode, worker, judge }) => {
    const texts = { title: "private", goal: "private", hiddenGates: ["private"], criteria: ["private"] };
    const contracts = [
      { contract: { ...stored.contracts[0].contract, ...texts, verifier, examiner, mode }, digest: "" },
    ];
    return {
      ...stored,
      contracts,
      worker,
      judge,
      notify: "private",
      limits: { ...stored.limits, maxTurns: 8, sameFailure: 2 },
    };
  });

const finding = fc.record({
  rule: fc.constantFrom("green", "no-biting-test", "human-gate", "stub"),
  severity: fc.constantFrom("violation", "review", "review", "note"),
  message: words,
  file: words,
  detail: words,
});
const rarely = (value, otherwise) => fc.constantFrom(value, ...Array(7).fill(otherwise));
const luck = fc.record({
  findings: fc.array(finding, { maxLength: 3 }),
  revision: fc.constantFrom("a", "b").map((digit) => ({ commit: digit.repeat(40), tree: digit.repeat(40) })),
  signature: words,
  stop: fc.constantFrom("done", "failed", "failed", "interrupted"),
  costUsd: fc.constantFrom(null, 0.1, 2),
  blocked: rarely("private", null),
  isRefused: rarely(true, false),
  until: fc.constantFrom(null, 5),
  verdict: rarely("vacuous", "sound"),
  hint: fc.option(words),
  claimed: fc.oneof(
    fc.constantFrom({}, { claimsFault: "private" }),
    words.map((test) => ({ claims: { "AC-1": { tests: [test] } } })),
  ),
});

const EXAM = { files: [{ path: "private", text: "private" }], tests: [{ name: "private", quote: "private" }] };

/** What a step might record. */
function eventFor(step, state, { findings, revision, signature, stop, costUsd, blocked, ...rest }) {
  const assessed = { assessment: { ...state.head, findings, setup: ["private"] }, signature, costUsd };
  const refusal = { type: "turned-away", reason: { message: "private" }, until: rest.until, costUsd, revision };
  refusal.claims = rest.claimed.claims;
  const ended = { turn: state.turns, stop, detail: "private", blocked, costUsd, revision, strandedEdits: ["private"] };
  return {
    "run-baseline": { type: "baseline", verdict: rest.verdict, findings, digest: "" },
    publish: { type: "published", branch: "private", commit: state.head.commit },
    "take-turn": { type: "turn-started", turn: state.turns + 1 },
    "recover-turn": rest.isRefused ? refusal : { type: "turn-ended", ...ended, ...rest.claimed },
    wait: { type: "waited" },
    check: { type: "checked", ...assessed },
    judge: rest.isRefused ? refusal : { type: "judged", ...assessed },
    "set-exam": rest.isRefused
      ? refusal
      : { type: "exam-set", exam: { ...EXAM, unread: rest.hint ?? undefined }, costUsd },
    "sit-exam": {
      type: "examined",
      assessment: { ...assessed.assessment, exam: state.exams[state.current] },
      signature,
    },
    conclude: { type: "stopped", outcome: step.outcome, reason: null },
    stop: { type: "stopped", outcome: step.outcome, reason: step.reason },
    rest: { type: "resumed", limits: { ...state.limits, maxTurns: state.turns + 6 }, hint: rest.hint },
  }[step.kind];
}

test("stripped events hold no words, and lead to the steps that whole events do", () => {
  const kinds = new Set();
  const property = fc.property(starts, fc.array(luck, { minLength: 40, maxLength: 60 }), (start, draws) => {
    let [whole, thin] = [initialState(start), initialState(stripEvent(start, "salt"))];
    for (const draw of draws) {
      const [step, seen] = [decide(whole), decide(thin)];
      if (seen.kind !== step.kind || seen.outcome !== step.outcome) return false;
      kinds.add(step.outcome ?? step.kind);
      const event = eventFor(step, whole, draw);
      const stripped = stripEvent(event, "salt");
      if (JSON.stringify([stripped, thin.start]).includes("private")) return false;
      [whole, thin] = [fold(whole, event), fold(thin, stripped)];
    }
    return true;
  });
  fc.assert(property, { seed: 11, numRuns: 120 });
  const rare = ["judge", "wait", "needs-review", "proven", "blocked", "stalled", "vacuous", "refused", "agent-error"];
  expect([...kinds]).toEqual(expect.arrayContaining([...rare, "set-exam", "sit-exam"]));
});
