import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { settingsSchema } from "../src/commands/settings/schema.ts";
import { readSettings } from "../src/commands/settings/settings.ts";
import { digestOf } from "../src/core/contract/digest.ts";
import { Journal, readJournal } from "../src/engine/store/journal.ts";
import { digestOfProof, parseProof, proofSchema } from "../src/proof/proof-file.ts";
import { scratch } from "./support/scratch.js";

// test/formats keeps one file of each version that was ever written. None of them is edited or removed.
const kept = (name) => join(import.meta.dirname, "formats", name);

test.each([
  ["proof", proofSchema],
  ["settings", settingsSchema],
])("the published schema of the %s is the one that we read by (vitest -u rewrites it)", async (name, schema) => {
  const text = `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot(`../schemas/${name}.schema.json`);
});

test.each(["proof-1.json", "proof-1-task.json", "proof-2.json"])(
  "%s opens whole, and its digests still hold",
  (name) => {
    const text = readFileSync(kept(name), "utf8");
    const proof = parseProof(text, name, "en");
    expect(proof).toEqual(JSON.parse(text));
    expect([digestOfProof(proof), digestOf(proof.contract)]).toEqual([proof.digest, proof.contractDigest]);
  },
);

test("a journal of version 1, with every kind of event, opens whole", () => {
  expect(readJournal(kept("journal-1.jsonl"), "en").state).toMatchObject({
    turns: 2,
    spentUsd: 0.5,
    ending: { outcome: "proven" },
    published: { branch: "donewhen/find-the-answer" },
    acceptance: { by: "Tester <tester@example.com>" },
  });
});

test("a plan's journal of version 1 opens whole", () => {
  const { past, ending } = readJournal(kept("journal-1-plan.jsonl"), "en").state;
  expect([ending.outcome, ...Object.values(past).map(({ outcome }) => outcome)]).toEqual([
    "refused",
    "proven",
    "refused",
    "proven",
  ]);
});

test("a proof of version 1 holds no claims", () => {
  const text = JSON.stringify({ ...JSON.parse(readFileSync(kept("proof-2.json"), "utf8")), version: 1 });
  expect(() => parseProof(text, "proof.json", "en")).toThrow("a field of version 2");
});

test("a journal of version 2, of a plan with a held task that was accepted, opens whole", () => {
  const { past, ending, claims } = readJournal(kept("journal-2.jsonl"), "en").state;
  expect([ending.outcome, claims["AC-1"]]).toEqual(["proven", { tests: ["reads days"] }]);
  expect(Object.values(past).map(({ acceptance }) => acceptance?.by)).toEqual([
    "Tester <tester@example.com>",
    undefined,
  ]);
});

test("a journal of version 1 is appended to in version 2, which an older release refuses", () => {
  const path = join(scratch(), "journal.jsonl");
  copyFileSync(kept("journal-1.jsonl"), path);
  Journal.reopen(path, readJournal(path, "en").state).record({ type: "waited" });
  expect(JSON.parse(readFileSync(path, "utf8").trim().split("\n").at(-1)).version).toBe(2);
  expect(readJournal(path, "en").state.turns).toBe(2);
});

test("settings of version 1 open whole", () => {
  const root = scratch();
  copyFileSync(kept("settings-1.yaml"), join(root, "donewhen.yaml"));
  expect(Object.keys(readSettings({ root, lang: "en" }))).toHaveLength(15);
});
