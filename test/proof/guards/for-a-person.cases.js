import { expect, test } from "vitest";
import { guardMessagesOfCheck } from "../../../src/proof/guards/words/check.ts";
import { kindOfChange } from "../../../src/proof/kind-of-change.ts";
import { evidenceOf } from "./evidence.js";

const PYPROJECT =
  '[project]\nname = "a"\ndependencies = [\n  "b[x]>=1",\n]\n\n[dependency-groups]\ndev = ["c"]\n\n[tool.a]\nx = 1\n';
const CARGO = '[package]\nname = "a"\n\n[dependencies]\nb = "1"\n\n[features]\ndefault = []\n';
const GO = "module a\n\ngo 1.22\n\nrequire (\n\tb v1.0.0\n)\n";
const old = { "package.json": '{"main": "a.js"}', "pyproject.toml": PYPROJECT, "Cargo.toml": CARGO, "go.mod": GO };

// biome-ignore format: a row for each case
test.each([
  ["documents", { "README.md": "a", "docs/b.png": "b", LICENSE: "c", "src/README.md": "d" }],
  ["code", { "README.md": "a", "src/a.js": "b" }],
  ["code", { "src/prompts/greeting.md": "Hello" }],
  ["tests", { "test/a.test.js": "a", "CHANGELOG.md": "b" }],
  ["dependencies", { "package.json": '{"main": "a.js", "dependencies": {"b": "2"}}', "package-lock.json": "{}" }],
  ["code", { "package.json": '{"main": "b.js", "dependencies": {"b": "2"}}' }],
  ["dependencies", { "pyproject.toml": PYPROJECT.replace(">=1", ">=2").replace('"c"', '"d"'), "requirements.txt": "b" }],
  ["code", { "pyproject.toml": PYPROJECT.replace("x = 1", "x = 2") }],
  ["dependencies", { "Cargo.toml": CARGO.replace('"1"', '"2"'), "go.mod": GO.replace("v1.0", "v1.1"), "go.sum": "b" }],
  ["code", { "Cargo.toml": CARGO.replace("[]", '["fast"]') }],
  ["code", { "go.mod": GO.replace("1.22", "1.23") }],
  ["code", { "README.md": "a" }, { issue: { text: "Read hours" } }],
])("a change is taken for %s: %j", async (kind, edits, contract = {}) => {
  expect(await kindOfChange(await evidenceOf({ old, edits, contract }))).toBe(kind);
});

function fixesIn(words) {
  const said =
    typeof words === "function"
      ? words(...Array(3).fill(Object.assign([], { replace: () => "", match: () => [] })))
      : words;
  if (typeof said !== "object" || said === null) return [];
  return "fix" in said ? [said.fix] : Object.values(said).flatMap(fixesIn);
}

test.each(["en", "ja"])("in %s, nothing that a check advises speaks to an agent", (lang) => {
  const { criteria, ...others } = guardMessagesOfCheck[lang];
  const fixes = fixesIn([others, criteria.gaps, criteria.unreadable]);
  expect(fixes.length).toBeGreaterThan(60);
  expect(
    fixes.filter((fix) => /BLOCKED|\bsay\b|a person will|\.agent|人がレビュー|述べて|伝えてください/.test(fix)),
  ).toEqual([]);
});
