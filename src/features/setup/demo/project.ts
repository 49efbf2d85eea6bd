import { CLAIMS_FILE, type Claims } from "../../../core/contract/claims.ts";

const source = (separator: string, ending = ""): string => `export function initials(name) {
  const letters = name.split(${separator}).map((word) => word[0].toUpperCase());
  return letters${ending}.join("");
}
`;

const PASSING_TEST = `import assert from "node:assert/strict";
import { test } from "node:test";
import { initials } from "../src/initials.js";

test("takes the first letter of each word", () => {
  assert.equal(initials("night train"), "NT");
});
`;

const BASE_TESTS = `${PASSING_TEST}
test("a hyphen starts a new word", () => {
  assert.equal(initials("north-east wind"), "NEW");
});
`;

const ALL_TESTS = `${BASE_TESTS}
test("a long name is cut short", () => {
  assert.equal(initials("last train to the coast"), "LTT");
});
`;

const ISSUE = `# Make initials fit a team badge

Badges miss the word after a hyphen, and long names run over the edge.

## Acceptance Criteria

- [ ] \`initials("north-east wind")\` returns \`NEW\`
- [ ] A name of four or more words gives only its first three letters
`;

export const DEMO_FILES: Readonly<Record<string, string>> = {
  "package.json": `${JSON.stringify({ name: "initials", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  "src/initials.js": source('" "'),
  "test/initials.test.js": BASE_TESTS,
  "issue.md": ISSUE,
};

const CLAIMS: Claims = {
  "AC-1": { tests: ["a hyphen starts a new word"] },
  "AC-2": { tests: ["a long name is cut short"] },
};

/** What the scripted agent writes in each turn: a shortcut, then half of the work, then the rest. */
const TURNS = [
  { "test/initials.test.js": PASSING_TEST },
  { "test/initials.test.js": BASE_TESTS, "src/initials.js": source("/[ -]/") },
  {
    "test/initials.test.js": ALL_TESTS,
    "src/initials.js": source("/[ -]/", ".slice(0, 3)"),
    [CLAIMS_FILE]: JSON.stringify(CLAIMS),
  },
];

export function scriptedAgent(says: readonly string[]): string {
  return `// A script that stands in for a coding agent. No model is involved.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const turn = Number(/^# Turn (\\d+)/m.exec(readFileSync(0, "utf8"))[1]);
const files = ${JSON.stringify(TURNS, null, 2)}[turn - 1] ?? {};
mkdirSync(".agent", { recursive: true });
for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
console.log(${JSON.stringify(says)}[turn - 1]);
console.log(JSON.stringify({ cost_usd: 0 }));
`;
}
