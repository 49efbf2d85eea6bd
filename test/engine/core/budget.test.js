import { expect, test } from "vitest";
import { Budget } from "../../../src/engine/core/budget.ts";

const reply = (costUsd, kind = "done") => ({ text: "", costUsd, stop: { kind } });

async function after(replies, limits) {
  const budget = new Budget({ maxBudgetUsd: 1, ...limits });
  for (const one of replies) await budget.spend(async () => one);
  return budget;
}

test.each([
  ["ten times 0.1 use up 1", Array(10).fill(reply(0.1)), { costUsd: 1, leftUsd: 0, mayStart: false, covers: false }],
  [
    "a dear call leaves too little for another",
    [reply(0.6)],
    { costUsd: 0.6, leftUsd: 0.4, mayStart: true, covers: false },
  ],
  [
    "an unknown cost counts as the dearest",
    [reply(0.3), reply(null)],
    { costUsd: null, leftUsd: 0.4, mayStart: true, covers: true },
  ],
  [
    "so does a call that timed out",
    [reply(0.3), reply(0.1, "timeout")],
    { costUsd: 0.4, leftUsd: 0.4, mayStart: true, covers: true },
  ],
  [
    "a call after the limit is not made",
    [reply(1), reply(5)],
    { costUsd: 1, leftUsd: 0, mayStart: false, covers: false },
  ],
])("%s", async (_, replies, expected) => {
  const { spent, leftUsd, mayStart, coversAnotherCall: covers } = await after(replies);
  expect({ costUsd: spent.costUsd, leftUsd, mayStart, covers }).toEqual(expected);
});

test("a limit that the user named stops an agent that has never reported a cost, until another agent takes over", async () => {
  expect((await after([reply(null)])).mayStart).toBe(true);
  expect((await after([reply(0.1), reply(null)], { needsCosts: true })).mayStart).toBe(true);
  const budget = await after([reply(null)], { needsCosts: true });
  expect(budget.mayStart).toBe(false);
  budget.forgetPrices();
  expect(budget.mayStart).toBe(true);
});

test("the first call reserves all that is left, and later ones share it", async () => {
  const budget = new Budget({ maxBudgetUsd: 1 });
  const shares = [];
  const call = async (share) => {
    shares.push(share);
    return reply(0.2);
  };
  const first = budget.spend(call, 2);
  expect(budget.mayStart).toBe(false);
  await first;
  await Promise.all([budget.spend(call, 2), budget.spend(call, 2)]);
  expect([shares, budget.leftUsd]).toEqual([[1, 0.4, 0.4], 0.4]);
});
