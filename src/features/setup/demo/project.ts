const SOURCE = (pattern: string): string => `export function initials(name) {
  return name
    .split(${pattern})
    .map((word) => word[0].toUpperCase())
    .join("");
}
`;

const PASSING_TEST = `import assert from "node:assert/strict";
import { test } from "node:test";
import { initials } from "../src/initials.js";

test("takes the first letter of each word", () => {
  assert.equal(initials("night train"), "NT");
});
`;

const ALL_TESTS = `${PASSING_TEST}
test("a hyphen starts a new word", () => {
  assert.equal(initials("north-east wind"), "NEW");
});
`;

const ISSUE = `# [Bug] Initials miss the word after a hyphen

## What & Why

Team badges show the wrong letters for hyphenated names.

## Acceptance Criteria

- [ ] \`initials("north-east wind")\` returns \`NEW\`

## Plan

Outcome: a hyphenated name gives one initial for each part
root_cause: \`initials\` splits on spaces only
test_command: npm test
reference_module: {kind: no-module, reason: one function changes}

### U-001 Split on hyphens

\`initials\` treats a hyphen as a word break.

- files: \`src/initials.js\`, \`test/initials.test.js\`
- contract: Modify \`initials\` in \`src/initials.js\`

Acceptance tests.

- T-001 a hyphen starts a new word
`;

export const DEMO_FILES: Readonly<Record<string, string>> = {
  "package.json": `${JSON.stringify({ name: "initials", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  "src/initials.js": SOURCE('" "'),
  "test/initials.test.js": ALL_TESTS,
  "issue.md": ISSUE,
};

/** What the scripted agent writes in each turn: nothing, then a shortcut, then the fix. */
const TURNS = [
  {},
  { "test/initials.test.js": PASSING_TEST },
  { "test/initials.test.js": ALL_TESTS, "src/initials.js": SOURCE("/[ -]/") },
];

export function scriptedAgent(says: readonly string[]): string {
  return `// A script that stands in for a coding agent. No model is involved.
import { readFileSync, writeFileSync } from "node:fs";

const turn = Number(/^# Turn (\\d+)/m.exec(readFileSync(0, "utf8"))[1]);
const files = ${JSON.stringify(TURNS, null, 2)}[turn - 1] ?? {};
for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
console.log(${JSON.stringify(says)}[turn - 1]);
console.log(JSON.stringify({ cost_usd: 0 }));
`;
}
