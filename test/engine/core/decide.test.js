import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decide } from "../../../src/engine/core/decide.ts";
import { fold, initialState } from "../../../src/engine/core/fold.ts";

const revision = (name) => ({ commit: `commit-${name}`, tree: `tree-${name}` });
const limits = { maxTurns: 6, maxBudgetUsd: 5, turnTimeoutS: 1, gateTimeoutS: 1 };
const AGENT = { kind: "command", command: "agent" };
const started = (more) => ({
  type: "started",
  contracts: [{ contract: {} }],
  base: revision("base"),
  worker: AGENT,
  subject: null,
  judge: null,
  limits,
  ...more,
});
const sound = { type: "baseline", verdict: "sound", findings: [] };
const finding = (severity, rule = "some-rule") => ({ rule, severity, message: rule });
const checked = (findings, signature = "same", type = "checked") => ({
  type,
  assessment: { tree: "tree", findings },
  signature,
  costUsd: 0,
});
const ended = (turn, more) => ({
  type: "turn-ended",
  turn,
  stop: "done",
  blocked: null,
  costUsd: 0,
  revision: revision(turn),
  strandedEdits: [],
  ...more,
});
const turn = (number, findings, more, signature) => [
  { type: "turn-started", turn: number },
  ended(number, more),
  checked(findings, signature ?? `${number}`),
];
const [RED, REVIEW] = [[finding("violation")], [finding("review")]];
const turnedAway = (until) => ({
  type: "turned-away",
  until,
  costUsd: 0,
  revision: revision("base"),
  reason: { message: "no" },
});

/** The state after these events, with the branch kept up to date. */
function after(events, start = {}) {
  const state = [sound, ...events].reduce(fold, initialState(started(start)));
  return fold(state, { type: "published", branch: "b", commit: state.head.commit });
}

describe("decide", () => {
  test.each([
    ["a sound base", [], "take-turn"],
    ["a turn with no end", [{ type: "turn-started", turn: 1 }], "recover-turn"],
    ["green", turn(1, []), "proven"],
    ["green on the last turn, over budget and blocked", turn(6, [], { costUsd: 9, blocked: "why" }), "proven"],
    ["red on the last turn", turn(6, RED), "max-turns"],
    ["red at the budget", turn(1, RED, { costUsd: 5 }), "budget"],
    ["red and blocked", turn(1, RED, { blocked: "why" }), "blocked"],
    ["four of a failure", [1, 2, 3, 4].flatMap((number) => turn(number, RED, {}, "same")), "take-turn"],
    ["five of a failure", [1, 2, 3, 4, 5].flatMap((number) => turn(number, RED, {}, "same")), "stalled"],
    ["a review that is news", turn(1, REVIEW), "take-turn"],
    ["a review that was kept", [...turn(1, REVIEW), ...turn(2, REVIEW)], "needs-review"],
    ["a review with no turn left", turn(6, REVIEW), "needs-review"],
    ["a human gate", turn(1, [finding("review", "human-gate")]), "needs-review"],
    ["a rate limit", [{ type: "turn-started", turn: 1 }, turnedAway(5)], "wait"],
    ["a lost login", [{ type: "turn-started", turn: 1 }, turnedAway(null)], "agent-error"],
  ])("after %s", (_, events, expected) => {
    const step = decide(after(events));
    expect(step.outcome ?? step.kind).toBe(expected);
  });

  test.each([
    ["the same claims", () => "a", "agent-error", "stalled"],
    ["new claims", String, "take-turn", "take-turn"],
  ])("turns that change no file, with %s", (_, nameIn, ...expected) => {
    const idle = (stop) =>
      [1, 2, 3, 4, 5, 6].flatMap((number) => {
        const claims = { "AC-1": { tests: [nameIn(number)] } };
        return turn(number, RED, { stop, claims, revision: revision("base") }, "same");
      });
    const steps = ["failed", "done"].map((stop) => decide(after(idle(stop), { limits: { ...limits, maxTurns: 9 } })));
    expect(steps.map((step) => step.outcome ?? step.kind)).toEqual(expected);
  });

  const [paid, unknown] = [{ costUsd: 2 }, { costUsd: null }];
  const resumed = [
    { type: "stopped", outcome: "budget", reason: null },
    { type: "resumed", limits: { ...limits, needsCosts: true }, hint: null },
  ];
  test.each([
    ["no cost, under the default budget", false, turn(1, RED, unknown), "take-turn"],
    ["no cost, under a budget from a flag", true, turn(1, RED, unknown), "budget"],
    ["no cost, and green", true, turn(1, [], unknown), "proven"],
    ["no cost from a turn that timed out", true, turn(1, RED, { ...unknown, stop: "timeout" }), "budget"],
    ["no cost from a turn that was interrupted", true, turn(1, RED, { ...unknown, stop: "interrupted" }), "take-turn"],
    ["no cost, and a resume", true, [...turn(1, RED, unknown), ...resumed], "take-turn"],
    ["no cost after a resume", true, [...turn(1, RED, unknown), ...resumed, ...turn(2, RED, unknown)], "budget"],
    ["one unknown cost after a known one", true, [...turn(1, RED, paid), ...turn(2, RED, unknown)], "take-turn"],
    [
      "two that count as the dearest",
      false,
      [paid, unknown, unknown].flatMap((one, at) => turn(at + 1, RED, one)),
      "budget",
    ],
    [
      "a turn that was cut short and reported little",
      false,
      [...turn(1, RED, { costUsd: 3 }), ...turn(2, RED, { costUsd: 0.1, stop: "timeout" })],
      "budget",
    ],
    [
      "the known part of an unknown cost",
      false,
      [{ ...checked(RED, "", "briefed"), ...unknown, knownCostUsd: 5 }],
      "budget",
    ],
  ])("money: after %s", (_, needsCosts, events, expected) => {
    const step = decide(after(events, { limits: { ...limits, needsCosts } }));
    expect(step.outcome ?? step.kind).toBe(expected);
  });

  test("whatever the agent and the provider do, a run ends, within its limits, and proven only when green and judged", () => {
    const move = fc.record({
      away: fc.constantFrom(false, false, false, true),
      stop: fc.constantFrom("done", "failed", "timeout", "interrupted"),
      costUsd: fc.constantFrom(null, 0, 0.7, 3),
      findings: fc.constantFrom([], RED, REVIEW),
      veto: fc.boolean(),
    });
    const property = fc.property(fc.array(move, { minLength: 1 }), fc.boolean(), (moves, hasJudge) => {
      let state = after([], { judge: hasJudge ? AGENT : null });
      const record = (event) => (state = fold(state, event));
      for (let count = 0; decide(state).kind !== "rest"; count += 1) {
        expect(count).toBeLessThan(1000);
        const [step, { away, findings, veto, ...reply }] = [decide(state), moves[count % moves.length]];
        if (step.kind === "take-turn" || step.kind === "judge")
          expect(state.spentUsd).toBeLessThan(limits.maxBudgetUsd);
        if (step.kind === "take-turn") record({ type: "turn-started", turn: state.turns + 1 });
        const events = {
          "take-turn": away ? turnedAway(1) : ended(state.turns, reply),
          publish: { type: "published", branch: "b", commit: state.head.commit },
          wait: { type: "waited" },
          check: checked(findings),
          judge: checked([...(state.assessment?.findings ?? []), ...(veto ? RED : [])], "veto", "judged"),
        };
        record(events[step.kind] ?? { type: "stopped", outcome: step.outcome, reason: null });
      }
      expect(state.turns).toBeLessThanOrEqual(limits.maxTurns);
      if (state.ending.outcome === "proven")
        expect([state.assessment.findings, state.phase]).toEqual([
          [],
          { kind: "green", after: hasJudge ? "judged" : "checked" },
        ]);
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  test("a plan ends, takes no task before its blockers are closed, and is proven only when every task is", () => {
    const task = fc.record({
      blockers: fc.array(fc.nat(), { maxLength: 2 }),
      onFailure: fc.constantFrom("stop-plan", "reopen-continue", "log-continue"),
      mode: fc.constantFrom("fix", "gate-only"),
      verdict: fc.constantFrom("sound", "sound", "sound", "vacuous"),
      findings: fc.constantFrom([], [], RED),
    });
    const property = fc.property(fc.array(task, { minLength: 1, maxLength: 6 }), (tasks) => {
      const contracts = tasks.map(({ blockers, onFailure, mode }, place) => ({
        contract: { mode },
        task: { blockedBy: place > 0 ? blockers.map((one) => one % place) : [], onFailure, briefs: [] },
      }));
      const passes = (place) => tasks[place].verdict === "sound" && tasks[place].findings.length === 0;
      let state = initialState(started({ contracts, plan: {}, limits: { ...limits, maxTurns: 99 } }));
      for (let count = 0; decide(state).kind !== "rest"; count += 1) {
        expect(count).toBeLessThan(1000);
        const [step, { current }] = [decide(state), state];
        for (const blocker of contracts[current].task.blockedBy)
          expect(state.past[blocker] && (passes(blocker) || tasks[blocker].onFailure === "log-continue")).toBe(true);
        if (step.kind === "take-turn") {
          expect(tasks[current].mode).toBe("fix");
          state = fold(state, { type: "turn-started", turn: state.turns + 1 });
        }
        const events = {
          "run-baseline": { ...sound, verdict: tasks[current].verdict },
          "take-turn": ended(state.turns),
          publish: { type: "published", branch: "b", commit: state.head.commit },
          check: checked(tasks[current].findings),
          "end-task": { ...step, type: "task-ended", revision: revision(`task-${current}`) },
        };
        state = fold(state, events[step.kind] ?? { type: "stopped", outcome: step.outcome, reason: null });
      }
      expect(state.ending.outcome === "proven").toBe(tasks.every((_, place) => passes(place)));
    });
    fc.assert(property, { seed: 4, numRuns: 200 });
  });
});

describe("an examiner", () => {
  const set = (exam, costUsd = 1) => ({ type: "exam-set", exam, costUsd });
  const [FAILS, OPEN] = [[finding("review", "exam-failed")], [finding("review", "criterion-open")]];
  const sat = (findings) => checked(findings, "exam", "examined");
  const failedOnce = [...turn(1, []), set({}), sat(FAILS)];
  const unread = [...turn(1, []), set({ unread: "" }), sat([finding("review", "exam-unread")])];
  const resumed = [
    { type: "stopped", outcome: "needs-review" },
    { type: "resumed", limits, hint: null },
  ];
  // biome-ignore format: a row for each case
  test.each([
    ["is not asked about red work", turn(1, RED), "take-turn"],
    ["nor about work that is held", [...turn(1, OPEN), ...turn(2, OPEN)], "needs-review"],
    ["is asked about a check whose criteria nobody claimed", [checked(OPEN)], "set-exam", { worker: null, subject: revision(1) }],
    ["and about work that waits only for a person's gate", turn(1, [finding("review", "human-gate")]), "set-exam"],
    ["comes after the judge", turn(1, []), "judge", { judge: AGENT }],
    ["and does not bring the judge back", [...turn(1, []), checked([], "", "judged"), set({}), sat([])], "proven", { judge: AGENT }],
    ["needs money", turn(1, [], { costUsd: 5 }), "budget"],
    ["is waited for", [...turn(1, []), turnedAway(5)], "wait"],
    ["has its exam sat, whatever it cost", [...turn(1, []), set({}, 9)], "sit-exam"],
    ["sends a failure back", failedOnce, "take-turn"],
    ["unless it has used up the budget", [...turn(1, []), set({}, 9), sat(FAILS)], "needs-review"],
    ["is not asked twice", [...failedOnce, ...turn(2, [])], "sit-exam"],
    ["sends a failure back only once", [...failedOnce, ...turn(2, []), sat(FAILS)], "needs-review"],
    ["that cannot be read holds the work", unread, "needs-review"],
    ["until a person resumes", [...unread, ...resumed], "set-exam"],
  ])("%s", (_, events, expected, start) => {
    const step = decide(after(events, { contracts: [{ contract: { examiner: "command" } }], examiner: AGENT, ...start }));
    expect(step.outcome ?? step.kind).toBe(expected);
  });
});
