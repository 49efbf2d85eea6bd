import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readPlan } from "../../../src/features/plans/read/read-plan.ts";

export const LIST = "plan.md.tasks.json";

export const fence = (metadata) =>
  `\`\`\`json:metadata\n${typeof metadata === "string" ? metadata : JSON.stringify(metadata)}\n\`\`\``;

/** An entry for a specified gate. */
export const gate = (id, verifyCommand, metadata = {}, entry = {}) => ({
  id,
  subject: `Check ${id}`,
  status: "pending",
  description: fence({ userGate: true, verifyCommand, acceptanceCriteria: ["It exits 0"], ...metadata }),
  ...entry,
});

export const taskList = (...tasks) =>
  `${JSON.stringify({ planPath: "plan.md", tasks, lastUpdated: "then" }, null, 2)}\n`;

export const sourcesOf = (markdown, list) => ({
  markdown: markdown === undefined ? undefined : { name: "plan.md", text: markdown },
  taskList: list === undefined ? undefined : { name: LIST, text: list },
});

export const planOf = (markdown, list) => readPlan(sourcesOf(markdown, list), "en");
export const read = (root, name = LIST) => readFileSync(join(root, name), "utf8");
export const statusesIn = (root) => JSON.parse(read(root)).tasks.map(({ status }) => status);

/** An asker that gives each answer once, and keeps the questions in `asked`. */
export function answering(answers, by = "flag") {
  const left = Object.entries(answers).flatMap(([id, given]) => [given].flat().map((value) => ({ id, value })));
  const ask = async (question, how) => {
    if (!how?.aheadOnly) ask.asked.push(question);
    const at = left.findIndex(({ id }) => id === question.id);
    return at < 0 ? undefined : { value: left.splice(at, 1)[0].value, by };
  };
  return Object.assign(ask, { asked: [] });
}

export const PLAN = `# Invoice export

**Goal:** Accountants download invoices as CSV.

## Global Constraints

- No new dependency.

### Task 1: Write the exporter

**Goal:** A function that turns invoices into CSV.

**Files:**
- Create: \`src/export.js\`
- Modify: \`src/app.js:10-20\` (call \`exportCsv\`)

**Acceptance Criteria:**
- [ ] The first row is \`id,total\`

**Verify:** \`node --test\` → 2 pass

- [ ] **Step 1: Write the test**

---

### Task 2: Try it on staging

> **USER-ORDERED GATE.**

${fence('{"files": [], "requiresUserSpecification": true, "owner": "billing"}')}

## Review

Nothing yet.
`;

export const PLAN_LIST = taskList(
  { id: 11, subject: "Task 1: Write the exporter", status: "completed" },
  { id: 12, subject: "Task 2: Try it on staging", status: "pending", blockedBy: [11], sha: "abc" },
);
