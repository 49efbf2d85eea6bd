import { BIN, EMPTY_NODE, repository, timesOf } from "./measure.mjs";

const PLAN = `## Plan

Outcome: a duration in hours is converted to minutes
test_command: npm test
reference_module: {kind: no-module, reason: one function changes}

### Preconditions

- \`src/minutes.js\` \`minutes\`

### U-001 Read the unit

\`minutes\` multiplies hours by 60.

- files: \`src/minutes.js\`, \`test/minutes.test.js\`
- contract: Modify \`minutes\`

Acceptance tests.

- T-001 reads hours
`;

/**
 * @param {number} bytes About how long its criteria are.
 * @returns {string}
 */
function issue(bytes) {
  /** @type {(n: number) => string} */
  const pair = (n) =>
    `- [ ] \`minutes("${n}h")\` returns \`${n * 60}\`\n- [ ] Form ${n} shows an error when the unit is missing\n`;
  const criteria = Array.from({ length: Math.ceil(bytes / 100) }, (_, n) => pair(n)).join("");
  return `---\nlabels: ["priority:high"]\n---\n# [Feature] Read hours\n\n## What & Why\n\nPlanners type hours.\n\n## Acceptance Criteria\n\n${criteria}\n${PLAN}`;
}

/** @returns {import("./measure.mjs").Figure[]} */
export function qualify() {
  const issues = { "usual.md": issue(300), "large.md": issue(180_000), "largest.md": issue(1_800_000) };
  const place = repository({ ...issues, "src/minutes.js": "export const minutes = Number;\n" });
  /** @type {(file: string) => string[]} */
  const on = (file) => [BIN, "qualify", file, "--json"];
  const [node = 0, usual = 0] = timesOf([EMPTY_NODE, on("usual.md")], place, 41);
  const [large = 0, largest = 0] = timesOf([on("large.md"), on("largest.md")], place, 3);
  return [
    { name: "qualify of one issue, against node -e 0", value: usual / node, most: 4.5 },
    { name: "qualify of 1.8 MB, against 0.18 MB", value: largest / large, most: 10 },
  ];
}
