import { write } from "./project.js";

/** The quickest project there is: its gate is green once `answer.txt` says 42. */
export const tiny = {
  files: { "answer.txt": "0\n", "check.sh": 'echo "the answer is $(cat answer.txt)"\n[ "$(cat answer.txt)" = 42 ]\n' },
  args: ["--goal", "Find the answer", "--gate", "sh check.sh"],
  fix: "echo 42 > answer.txt",
  /** Fails in a new way on each turn. */
  miss: 'echo "guess $TURN" > answer.txt',
};

const source = (body) => `export function minutes(text) {\n  ${body}\n}\n`;
const header = 'import assert from "node:assert/strict";\nimport { test } from "node:test";\n';
const passing = `${header}import { minutes } from "../src/minutes.js";

test("reads minutes", () => {
  assert.equal(minutes("45m"), 45);
});

test("reads zero", () => {
  assert.equal(minutes("0m"), 0);
});
`;
const failing = `
test("reads hours", () => {
  assert.equal(minutes("2h"), 120);
});
`;
const fixed = source('return Number.parseInt(text, 10) * (text.endsWith("h") ? 60 : 1);');

/** A node:test project in which one of three tests fails. `green` is the same without that test. */
export const duration = {
  source,
  header,
  passing,
  failing,
  fixed,
  get green() {
    return { ...this.files, "test/minutes.test.js": passing };
  },
  files: {
    "package.json": `${JSON.stringify({ name: "duration", version: "1.0.0", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
    ".gitignore": "node_modules/\nlocal/\n.env\n",
    "src/minutes.js": source("return Number.parseInt(text, 10);"),
    "test/minutes.test.js": passing + failing,
  },
  args: ["--goal", "Read hours", "--gate", "node --test"],
  fix: write("src/minutes.js", fixed),
  issue: `# [Bug] Hours are read as minutes

## Acceptance Criteria

- [ ] \`minutes("2h")\` returns \`120\`
- [ ] \`minutes("45m")\` still returns \`45\`

## Plan

Outcome: a duration in hours is converted to minutes
root_cause: the unit is never looked at
test_command: node --test
reference_module: {kind: no-module, reason: one function changes}

### U-001 Read the unit

\`minutes\` multiplies hours by 60.

- files: \`src/minutes.js\`, \`test/minutes.test.js\`
- contract: Modify \`minutes\`

Acceptance tests.

- T-001 reads hours
`,
};

/** A shell line that writes an agent's claims, each a list of tests, for `AC-1` onwards. */
export const claim = (...lists) =>
  write(
    ".agent/evidence.json",
    JSON.stringify(Object.fromEntries(lists.map((tests, at) => [`AC-${at + 1}`, { tests }]))),
  );

const unitTest = (name, text, value) =>
  `\ntest("${name}", () => {\n  assert.equal(minutes("${text}"), ${value});\n});\n`;
const withUnits = (units, tests) =>
  write("src/minutes.js", source(`return Number.parseInt(text, 10) * ({ ${units} }[text.at(-1)] ?? 1);`)) +
  write("test/minutes.test.js", passing + tests);
const [HOURS, DAYS] = [unitTest("reads hours", "2h", 120), unitTest("reads days", "3d", 4320)];

/** An issue with two criteria that only claims can tie to their tests. */
export const units = {
  files: {
    ...duration.green,
    "issue.md":
      "# Read longer units\n\n## Acceptance Criteria\n\n- [ ] A duration that ends in h is multiplied by 60\n- [ ] A duration that ends in d is multiplied by 1440\n",
  },
  args: ["issue.md", "--gate", "node --test"],
  half: withUnits("h: 60", HOURS),
  whole: withUnits("h: 60, d: 1440", HOURS + DAYS),
  claims: claim(["reads hours"], ["reads days"]),
  claimed: { "AC-1": { tests: ["reads hours"] }, "AC-2": { tests: ["reads days"] } },
};
