import { spawnSync } from "node:child_process";
import { BIN, EMPTY_NODE, repository, timesOf } from "./measure.mjs";

const QUEUE = 8;
const WAIT_S = 5;

/**
 * About 1 KB. No two are alike, and one in ten has a criterion that cannot be checked.
 * @param {number} n
 * @returns {string}
 */
function issue(n) {
  return `---
labels: ["priority:${["high", "medium", "low"][n % 3]}"]
---
# [Feature] Export report ${n} as CSV

## What & Why

Accountants retype report ${n} into a spreadsheet each month, and ${n % 40} tickets ask for a file that they can open.

## Acceptance Criteria

- [ ] \`GET /reports/${n}.csv\` returns one row for each invoice
- [ ] A name with a comma in report ${n} is written in double quotes
- [ ] ${n % 10 === 9 ? `Report ${n} downloads quickly` : `Form ${n} shows an error when the month is missing`}

## Plan

Outcome: report ${n} downloads as a CSV file
test_command: grep -q csv out/${n}.txt
reference_module: {kind: no-module, reason: nothing is exported yet}

### Preconditions

- \`src/app.js\` \`routes\`

### U-001 Write the rows

Each invoice of report ${n} becomes one line, below a line of headings.

- files: \`out/${n}.txt\`
- contract: Modify \`out/${n}.txt\` so that it names the format of the report

### Rules

- \`docs/exports.md\`: Dates in report ${n} are ISO 8601, and amounts have two decimals.
- \`docs/exports.md\`: A file is UTF-8 with a byte order mark, so that Excel opens it.
`;
}

/** @type {(folder: string, count: number) => [string, string][]} */
export const issues = (folder, count) => Array.from({ length: count }, (_, n) => [`${folder}/${n}.md`, issue(n)]);
export const APP = { "src/app.js": "export const routes = [];\n" };

/**
 * The milliseconds that a fresh queue takes, with an agent that waits and then writes one line.
 * @param {number} jobs
 * @returns {number}
 */
function queueTime(jobs) {
  const outputs = Array.from({ length: QUEUE }, (_, n) => [`out/${n}.txt`, "none\n"]);
  // A gate that names no tests is evidence only for an issue's one criterion.
  const queued = issues("issues", QUEUE).map(([path, text]) => [
    path,
    text.replace(/^(- \[ \] .*\n)(?:- \[ \] .*\n)+/m, "$1"),
  ]);
  const place = repository({ ...APP, ...Object.fromEntries([...queued, ...outputs]) });
  const agent = `file=$(grep -o 'out/[0-9]*.txt' | head -1); sleep ${WAIT_S}; echo csv > "$file"`;
  const args = [BIN, "backlog", "run", "issues", "--jobs", `${jobs}`, "--agent-cmd", agent, "--yes", "--json"];
  const began = performance.now();
  const { status, stdout } = spawnSync(process.execPath, args, { ...place, encoding: "utf8" });
  if (status !== 0) throw new Error(`Not every issue was proven: ${stdout}`);
  return performance.now() - began;
}

/** @returns {import("./measure.mjs").Figure[]} */
export function backlogCheck() {
  const place = repository({ ...APP, ...Object.fromEntries([...issues("some", 1000), ...issues("many", 10_000)]) });
  /** @type {(folder: string) => string[]} */
  const on = (folder) => [BIN, "backlog", "check", folder, "--json"];
  const [node = 0, usual = 0] = timesOf([EMPTY_NODE, on("some")], place, 15);
  const [some = 0, many = 0] = timesOf([on("some"), on("many")], place, 3);
  return [
    { name: "backlog check of 1,000 issues, against node -e 0", value: usual / node, most: 24 },
    { name: "backlog check of 10,000 issues, against 1,000", value: many / some, most: 11 },
  ];
}

/** @returns {import("./measure.mjs").Figure[]} */
export function backlogJobs() {
  const name = `backlog run of ${QUEUE} issues whose agent waits ${WAIT_S} s, --jobs 8 against --jobs 1`;
  return [{ name, value: queueTime(8) / queueTime(1), most: 1 / 5 }];
}
