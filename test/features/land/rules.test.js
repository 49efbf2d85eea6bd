import { expect, test } from "vitest";
import { NOTHING_SPENT } from "../../../src/engine/core/budget.ts";
import { flagsForATurn } from "../../../src/engine/core/rebase.ts";
import { brokenSince } from "../../../src/proof/broken-since.ts";

test.each([
  [1, 1, []],
  [2, 1, ["--max-turns 12"]],
  [1, 5, ["--max-budget 10"]],
  [2, 6, ["--max-turns 12", "--max-budget 12"]],
])("after %i of 2 turns and $%i of 5, a turn needs %j", (turns, spentUsd, flags) => {
  expect(flagsForATurn({ ...NOTHING_SPENT, turns, spentUsd, limits: { maxTurns: 2, maxBudgetUsd: 5 } })).toEqual(flags);
});

const named = (name) => ({ id: name, name, file: `${name}.js` });
/** A name that ends in `.js` is a file that does not load. Null is a gate that is red and names nothing. */
const gateRun = (red) => ({
  gate: { kind: "command", command: "npm test" },
  green: red?.length === 0,
  reports: (red ?? []).map((name) =>
    name.endsWith(".js")
      ? { tests: [], loadErrors: [{ path: name }] }
      : { tests: [{ ...named(name), status: "failed" }], loadErrors: [] },
  ),
});

test.each([
  ["a test that the tip broke", [], ["old"], ["old"], ["old"]],
  ["beside the one that the work mends", ["own"], ["own", "old"], ["old"], ["old"]],
  ["where a conflict keeps the work from being tried", ["own"], ["own", "old"], undefined, ["old"]],
  ["a file that the tip keeps from loading", ["own"], ["own.js", "old.js"], undefined, ["old.js"]],
  ["a gate that names nothing", [], null, null, ["`npm test`"]],
  ["not what the work was to mend", ["own"], ["own"], ["own"], []],
  ["not what fails only with the work", [], [], ["old"], []],
  ["not what the work mends on the tip", [], ["old"], ["new"], []],
  ["not a known failure", [], ["known"], ["known", "new"], []],
  ["not a gate that was always red without the work", null, null, null, []],
])("broken by the tip: %s", (_, onOldBase, without, withWork, names) => {
  const onBase = { green: onOldBase?.length === 0, tests: onOldBase && { failed: onOldBase.length } };
  const earlier = { gates: [{ onBase }], turnedGreen: onOldBase?.map(named) };
  const runs = { without: gateRun(without), withWork: withWork === undefined ? undefined : gateRun(withWork) };
  expect(brokenSince(earlier, 0, { ...runs, excused: ["known"] })).toEqual(names);
});
