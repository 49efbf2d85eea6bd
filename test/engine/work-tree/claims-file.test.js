import { mkdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claimsAfterTurn, restoreClaims, stampsOfClaims } from "../../../src/engine/work-tree/claims-file.ts";
import { createRedactor } from "../../../src/system/redact.ts";
import { scratch, writeFiles } from "../../support/scratch.js";

const FILE = ".agent/evidence.json";
const SECRET = "correct-horse-battery-staple";
const contract = { folder: "app", criteria: ["one", "two"] };
const claiming = (name) => ({ "AC-1": { tests: [name] } });
const text = (name) => JSON.stringify(claiming(name));
const gateContext = { repository: { lang: "en" }, redactor: createRedactor({ API_TOKEN: SECRET }) };
const read = (root, state) => claimsAfterTurn(root, { contract, staleClaims: [], ...state }, gateContext);

test.each([
  ["in the agent's folder", { [`app/${FILE}`]: text("完了") }],
  ["at the root, with a mark and CRLF", { [FILE]: `\ufeff${text("完了")}\r\n` }],
  ["in UTF-16", { [FILE]: Buffer.from(`\ufeff${text("完了")}\r\n`, "utf16le") }],
])("claims are read %s", (_, files) => {
  expect(read(scratch(files))).toEqual({ claims: claiming("完了") });
});

test.each([FILE, `app/${FILE}`])("of two files the newer counts, and not %s", (older) => {
  const root = scratch({ [FILE]: text("new"), [`app/${FILE}`]: text("new"), [older]: text("old") });
  utimesSync(join(root, older), 1, 1);
  expect(read(root).claims).toEqual(claiming("new"));
});

test("there is nothing to read with no file, a file in the folder's place, or no criteria", () => {
  const none = { contract: { ...contract, criteria: [] } };
  expect([read(scratch()), read(scratch({ ".agent": "" })), read(scratch({ [FILE]: "{" }), none)]).toEqual([
    {},
    {},
    {},
  ]);
});

const linked = (path, target) => (root) => {
  mkdirSync(join(root, path, ".."), { recursive: true });
  symlinkSync(join(scratch({ "evidence.json": text("outside") }), target), join(root, path));
};
test.each([
  [/^\.agent\/evidence\.json:2: This is not JSON/, (root) => writeFiles(root, { [FILE]: '{\n"AC-1" []}' })],
  [/over the limit of 1 MiB/, (root) => writeFiles(root, { [FILE]: text("x".repeat(1 << 20)) })],
  [/binary/, (root) => writeFiles(root, { [FILE]: "\0\0\0\x01" })],
  [/a folder/, (root) => writeFiles(root, { [`${FILE}/inner`]: "" })],
  [/a link/, linked(FILE, "evidence.json")],
  [/a link/, linked(FILE, "nothing")],
  [/a link/, linked(".agent", ".")],
  [/name no criterion: AC-3 .*AC-1 to AC-2/, (root) => writeFiles(root, { [FILE]: '{"AC-3": "x"}' })],
])("a file that cannot be used gives a fault: %s", (fault, make) => {
  const root = scratch();
  make(root);
  expect(read(root)).toEqual({ claimsFault: expect.stringMatching(fault) });
});

test.each([text(SECRET), `{"${SECRET}": "x"}`])("secrets are masked in %s", (written) => {
  const found = JSON.stringify(read(scratch({ [FILE]: written })));
  expect([found.includes("AC-1"), found.includes(SECRET)]).toEqual([true, false]);
});

test("a file of earlier work counts once it is written again, and until then the run's own claims do", () => {
  const root = scratch({ [FILE]: text("theirs") });
  utimesSync(join(root, FILE), 1, 1);
  const staleClaims = stampsOfClaims(root, contract);
  expect(read(root, { staleClaims })).toEqual({ claimsFault: expect.stringContaining("Earlier work left") });
  expect(read(root, { staleClaims, claims: claiming("ours") })).toEqual({ claims: claiming("ours") });
  writeFiles(root, { [FILE]: text("theirs") });
  expect(read(root, { staleClaims })).toEqual({ claims: claiming("theirs") });
});

test("a new work tree gets the run's claims in place of the base's, and nothing is written through a link", () => {
  const root = scratch({ [FILE]: text("committed") });
  restoreClaims(root, { contract });
  expect(read(root)).toEqual({});
  restoreClaims(root, { contract, claims: claiming("ours") });
  expect(read(root)).toEqual({ claims: claiming("ours") });

  const [inner, outside] = [scratch(), scratch({ "evidence.json": "mine" })];
  symlinkSync(outside, join(inner, ".agent"));
  restoreClaims(inner, { contract: { ...contract, folder: "" }, claims: claiming("ours") });
  expect(readFileSync(join(outside, "evidence.json"), "utf8")).toBe("mine");
});
