import { join } from "node:path";
import { expect, test } from "vitest";
import { promptFor } from "../../../src/engine/steps/prompt.ts";
import { readJournal } from "../../../src/engine/store/journal.ts";

const { state } = readJournal(join(import.meta.dirname, "..", "..", "formats", "journal-1.jsonl"), "en");
const prompt = (criteria, findings = [], more = {}) =>
  promptFor(
    { ...state, contract: { ...state.contract, criteria, mode: "auto" }, assessment: { findings }, ...more },
    "",
  );
const lines = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}`).join("\n");

test("criteria have ids, and the shape of a claim fits each", () => {
  const text = prompt(["It adds", "The README says how to add"]);
  expect(text).toContain("- AC-1: It adds\n- AC-2: The README");
  const shape = JSON.parse(/```json\n(.*)\n```/.exec(text)[1]);
  expect(Object.values(shape).flatMap(Object.keys)).toEqual(["tests", "files"]);
  expect(text).toMatch(/write one that does[\s\S]*\.agent\/evidence\.json[\s\S]*fails on the old code[\s\S]*mutated/);
});

test("with no criteria nothing is to be claimed, and documents are asked for no test", () => {
  expect(prompt([])).not.toContain("evidence.json");
  expect(prompt(["The README says how to add"])).not.toMatch(/write one that does|`tests`|mutated/);
});

test("every open criterion and the lines of every review reach the agent, after the same opening", () => {
  const review = (rule, message, detail) => ({ rule, severity: "review", message, detail, fix: `Mend ${rule}.` });
  const open = Array.from({ length: 20 }, (_, at) => review("criterion-open", `AC-${at + 1} is open`, "why"));
  const text = prompt(["It adds"], [...open, review("not-pinned", "Mutants survive", lines(30))]);
  expect(text).toMatch(
    /AC-20 is open\nwhy\n```\nMend criterion-open[\s\S]*line 30\n[\s\S]*end your reply with the reason/,
  );
  expect(text.match(/Mend criterion-open/g)).toHaveLength(1);
  expect(text.split("# Turn")[0]).toBe(prompt(["It adds"]).split("# Turn")[0]);
});

test.each([
  ["red", false, true],
  ["red", true, false],
  ["", false, false],
])("a tree that was %j, with only new claims: %s, is called the same patch: %s", (headline, onlyClaimsChanged, is) => {
  const attempts = [headline, "red"].map((one, at) => ({ turn: at + 1, tree: "same", signature: "", headline: one }));
  expect(prompt([], [], { attempts, onlyClaimsChanged }).includes("same patch")).toBe(is);
});
