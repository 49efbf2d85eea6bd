import { expect, test } from "vitest";
import { changedTerms } from "../../../src/features/backlog/earlier.ts";
import { backlog, costs, criteriaOf, FINISH } from "./support.js";

const gate = (command) => ({ kind: "command", command });
const agent = (command) => ({ kind: "command", command });
const CONTRACT = {
  base: "then",
  gates: [gate("a")],
  hiddenGates: ["h"],
  mode: "fix",
  scope: ["src"],
  setup: null,
  carry: [".env"],
  knownFailures: ["old"],
  passEnv: ["KEY"],
  verifier: "command",
};
const CAST = { worker: agent("work"), judge: agent("judge") };

test.each([
  [{ gates: [gate("a"), gate("b")] }, false],
  [{ gates: [] }, true],
  [{ hiddenGates: ["other"] }, false],
  [{ hiddenGates: [] }, true],
  [{ mode: "new-tests" }, false],
  [{ mode: "refactor" }, false],
  [{ mode: "auto" }, true],
  [{ scope: ["lib"] }, false],
  [{ scope: [] }, true],
  [{ setup: ["make"] }, false],
  [{ carry: [] }, false],
  [{ knownFailures: [] }, false],
  [{ knownFailures: ["old", "new"] }, true],
  [{ passEnv: [] }, false],
  [{ verifier: "claude" }, false],
  [{ verifier: null }, true],
  [{ judge: agent("another") }, false],
  [{ worker: agent("another") }, true],
  [{ ofALaterRelease: true }, false],
])("asked with %j, an unproven run does not go on, and a proof stands: %s", (change, stands) => {
  const { worker = CAST.worker, judge = CAST.judge, ...terms } = change;
  const today = { contract: { ...CONTRACT, ...terms, base: "now" }, worker, judge };
  const after = (outcome) => changedTerms({ contract: CONTRACT, start: CAST, ending: { outcome } }, today);
  expect([after("max-turns"), after("proven")]).toEqual([Object.keys(change), stands ? [] : Object.keys(change)]);
});

test("an issue is held to today's flags and settings, whether it was cut short or proven", async () => {
  const repo = backlog({ a: {} });
  const script = `if [ -e "$HOME/able" ]; then ${FINISH}; else echo half > a.txt; fi`;
  const queue = async (...more) => (await repo.queue(script, ["issues", "--max-turns", "1", ...more])).issues[0];
  const first = await queue();
  repo.sh('touch "$HOME/able"');
  const measured = await queue("--metric", "echo 9 <= 1");
  expect([first.outcome, measured.outcome, measured.runId === first.runId]).toEqual(["max-turns", "max-turns", false]);
  expect(await queue("--max-turns", "2")).toMatchObject({ outcome: "proven", runId: first.runId, turns: 2 });

  repo.sh(`echo 'verifierCmd: touch "$HOME/judged"' > donewhen.yaml`);
  const { issues, stderr } = await repo.queue(script, ["issues", "--max-turns", "1"]);
  expect([issues[0].runId === first.runId, repo.sh('ls "$HOME/judged"')]).toEqual([false, `${repo.home}/judged`]);
  expect(stderr).toContain("other terms (");
});

test("where nothing names a gate today, the run's own stand, and the rest is still compared", async () => {
  const repo = backlog({ a: { body: criteriaOf("a") } });
  const queue = async (...more) => (await repo.queue(FINISH, ["issues", ...more])).issues[0];
  const { runId } = await queue("--gate", "grep -q done a.txt");
  expect(await queue()).toMatchObject({ outcome: "proven", runId });
  expect(await queue("--hidden-gate", "false")).toMatchObject({ outcome: "not-ready" });
});

test("under a total budget, no issue starts once a cost is unknown", async () => {
  const repo = backlog({ a: {}, b: {}, c: {} });
  const script = `${FINISH}; [ $NAME = b ] || ${costs(0.25)}`;
  const { outcomes, issues, costUsd, knownCostUsd } = await repo.queue(script, ["issues", "--total-budget", "9"]);
  expect([outcomes, repo.calls(), costUsd, knownCostUsd]).toEqual([
    ["proven", "proven", "budget"],
    ["a", "b"],
    null,
    0.25,
  ]);
  expect(issues[2].reason.message).toContain("not reported");
});

test.each(["--total-budget", "--max-budget"])("with %s, an agent that reports no cost gets one turn", async (flag) => {
  const repo = backlog({ a: {} });
  const { outcomes } = await repo.queue("echo x >> a.txt", ["issues", flag, "3"]);
  expect([outcomes, repo.calls()]).toEqual([["budget"], ["a"]]);
});
