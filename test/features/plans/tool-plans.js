// One invented plan in each tool's format. Each asks for `hours()` and then for `days()`, and has one task that is done.
import { write } from "../../support/project.js";

const [HOURS, DAYS] = ["`hours(2)` returns 120", "`days(3)` returns 4320"];
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const bead = (id, title, more) =>
  JSON.stringify({
    id,
    title,
    status: "open",
    priority: 2,
    issue_type: "task",
    created_at: "2031-01-01T00:00:00Z",
    ...more,
  });
const blockedBy = (...ids) => ({ dependencies: ids.map((id) => ({ depends_on_id: id, type: "blocks" })) });
const backlogTask = (id, title, status, more, criterion) =>
  `---\nid: ${id}\ntitle: ${title}\nstatus: ${status}\nreporter: @kim\n${more}---\n\n## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [ ] #1 ${criterion}\n<!-- AC:END -->\n\n## Implementation Plan\n\nMultiply.\n\n## Definition of Done\n- [ ] #1 Somebody has read it\n`;

/** `tasks` has a line `id|title|done|after|criteria` for each, and `contracts` the tasks of each. */
export const PLANS = {
  speckit: {
    input: "specs/004-units",
    files: {
      "specs/004-units/spec.md": `# Feature Specification: Longer units\n\n### User Story 1 - Hours (Priority: P1)\n\n**Acceptance Scenarios**:\n\n1. ${HOURS}\n\n### User Story 2 - Days (Priority: P2)\n\n**Acceptance Scenarios**:\n\n1. ${DAYS}\n\n## Requirements\n\n- **FR-001**: \`node --test\` passes\n`,
      "specs/004-units/plan.md": "# Plan\n\nPlain functions.\n",
      "specs/004-units/tasks.md":
        "# Tasks: Longer units\n\n## Phase 1: Setup\n\n- [X] T001 Make the folder\n- [ ] T002 [P] Name the module\n\n## Phase 2: User Story 1\n\n- [ ] T003 [US1] Add hours (FR-001)\n\n## Phase 3: User Story 2\n\n- [ ] T004 [P] [US2] Add days (depends on T002, T003)\n\n```\n- [ ] T009 Quoted\n```\n\n## Notes\n\n- [ ] Commit often\n",
    },
    tasks: [
      "T001|Make the folder|x||0",
      "T002|Name the module|||0",
      "T003|Add hours|||1",
      "T004|Add days||T002,T003|1",
    ],
    contracts: ["T002,T003", "T004"],
  },
  openspec: {
    input: "openspec/changes/add-units/proposal.md",
    files: {
      "openspec/changes/add-units/proposal.md": "## Why\n\nMinutes are too short.\n",
      "openspec/changes/add-units/tasks.md":
        "## 1. Units\n\n- [x] 1.9 Make the folder\n- [ ] 1.10 Add hours\n  - [ ] 1.11 Add days\n",
      "openspec/changes/add-units/specs/units/spec.md": `## ADDED Requirements\n\n### Requirement: Units\nIt SHALL convert.\n\n#### Scenario: Hours\n- **WHEN** called\n- **THEN** ${HOURS}\n\n#### Scenario: Days\n- **WHEN** called\n- **THEN** ${DAYS}\n\n## REMOVED Requirements\n\n### Requirement: Weeks\nIt SHALL read weeks.\n`,
    },
    tasks: ["1.9|Make the folder|x||0", "1.10|Add hours|||0", "1.11|Add days|||0"],
    contracts: ["1.10,1.11"],
  },
  kiro: {
    input: ".kiro/specs/units/requirements.md",
    files: {
      ".kiro/specs/units/requirements.md": `# 要件定義\n\n### 要件 1\n\n#### 受け入れ基準\n\n1. ${HOURS}\n\n### 要件 2\n\n#### 受け入れ基準\n\n1. ${DAYS}\n`,
      ".kiro/specs/units/tasks.md":
        "# 実装計画\n\n- [x] 1. フォルダーを作る\n- [ ] 2. 単位\n  - [-] 2.1 (P) 時間を足す\n    - _要件: 1.1_\n  - [ ]* 2.2 日を足す\n    - _Depends: 2.1_\n    - _要件：2_\n- [ ] 3. チェックポイント\n",
    },
    tasks: ["1|フォルダーを作る|x||0", "2.1|時間を足す|||1", "2.2|日を足す||2.1|1", "3|チェックポイント|||0"],
    contracts: ["2.1", "2.2,3"],
  },
  bmad: {
    input: "docs/stories/3.2.story.md",
    files: {
      "docs/stories/3.2.story.md": `# Story 3.2: Longer units\n\n## Status\n\nApproved\n\n## Acceptance Criteria\n\n1. ${HOURS}\n2. ${DAYS}\n\n## Tasks / Subtasks\n\n- [x] Task 1: Make the folder\n- [ ] **Task 2: Add both** (AC: #1-2)\n  - [ ] Multiply\n\n## QA Results\n\n- [ ] Not a task\n`,
    },
    tasks: ["1|Make the folder|x||0", "2|Add both|||2"],
    contracts: ["2"],
  },
  taskmaster: {
    input: ".taskmaster/tasks/tasks.json",
    files: {
      ".taskmaster/tasks/tasks.json": json({
        master: {
          tasks: [
            { id: 1, title: "Add days", testStrategy: DAYS, status: "pending", dependencies: [2], subtasks: [] },
            {
              ...{
                id: 2,
                title: "Add hours",
                details: "Multiply by 60",
                testStrategy: HOURS,
                status: "in-progress",
                dependencies: [],
              },
              subtasks: [
                { id: 1, title: "Make the folder", status: "cancelled", dependencies: [] },
                { id: 2, title: "Multiply", status: "pending", dependencies: [1] },
              ],
            },
          ],
        },
      }),
    },
    tasks: ["1|Add days||2|1", "2|Add hours|||1", "2.1|Make the folder|x||0", "2.2|Multiply||2.1|0"],
    contracts: ["2,2.2", "1"],
  },
  ralph: {
    input: "prd.json",
    files: {
      "prd.json": json({
        branchName: "ralph/units",
        userStories: [
          { id: "US-3", title: "Add days", acceptanceCriteria: [DAYS], priority: 3, passes: false },
          { id: "US-2", title: "Add hours", acceptanceCriteria: [HOURS, "Tests pass"], priority: 2, passes: false },
          { id: "US-1", title: "Make the folder", acceptanceCriteria: [], priority: 1, passes: true },
        ],
      }),
    },
    tasks: ["US-1|Make the folder|x||0", "US-2|Add hours|||2", "US-3|Add days|||1"],
    contracts: ["US-2", "US-3"],
  },
  beads: {
    input: ".beads",
    isQueue: true,
    files: {
      ".beads/README.md": "# Beads\n",
      ".beads/issues.jsonl": `${[
        bead("u-c", "Add weeks", {
          acceptance_criteria: "`weeks(1)` returns 10080",
          ...blockedBy("u-a", "u-b", "u-0"),
        }),
        bead("u-a", "Add hours", { description: `## Acceptance Criteria\n- ${HOURS}` }),
        bead("u-b", "Add days", { acceptance_criteria: `- ${DAYS}`, priority: 0 }),
        bead("u-0", "Make the folder", { status: "closed" }),
      ].join("\n")}\n`,
    },
    tasks: ["u-c|Add weeks||u-a,u-b,u-0|1", "u-a|Add hours|||1", "u-b|Add days|||1", "u-0|Make the folder|x||0"],
    contracts: ["u-b", "u-a", "u-c"],
  },
  "backlog-md": {
    input: "backlog",
    isQueue: true,
    files: {
      "backlog/completed/task-1 - Folder.md": backlogTask("TASK-1", "Make the folder", "Done", "", "`src` exists"),
      "backlog/tasks/task-10 - Days.md": backlogTask(
        "TASK-10",
        "Add days",
        "To Do",
        "priority: high\ndependencies: [task-2]\n",
        DAYS,
      ),
      "backlog/tasks/task-2 - Hours.md": backlogTask(
        "TASK-2",
        "Add hours",
        "In Progress",
        "dependencies: [task-1]\n",
        HOURS,
      ),
      "backlog/decisions/decision-1 - Units.md": "---\nid: decision-1\ntitle: Units\nstatus: proposed\n---\n",
    },
    tasks: ["TASK-1|Make the folder|x||1", "TASK-2|Add hours||task-1|1", "TASK-10|Add days||task-2|1"],
    contracts: ["TASK-2", "TASK-10"],
  },
  superpowers: {
    input: "docs/plans/units.md",
    files: {
      "docs/plans/units.md":
        "# Longer units\n\n### Task 1: Make the folder\n\n- [x] **Step 1: Make it**\n\n### Task 2: Add hours\n\n- [ ] **Step 1: Test that `hours(2)` returns 120**\n\nRun: `node --test test/hours.test.js`\nExpected: FAIL\n\n- [ ] **Step 2: Write it**\n\nRun: `node --test test/hours.test.js`\nExpected: PASS\n",
    },
    tasks: ["1|Make the folder|x||0", "2|Add hours|||1"],
    contracts: ["2"],
  },
  "claude-plan": {
    input: "plans/calm-drifting-otter.md",
    files: {
      "plans/calm-drifting-otter.md": `# Plan: Longer units\n\n## Context\n\nMinutes are too short.\n\n### Task 1: Hours\n\n### Task 2: Days\n\n## Verification\n\n1. ${HOURS}\n   - and not 2\n2. ${DAYS}\n`,
    },
    tasks: ["1|Longer units|||2"],
    contracts: ["1"],
  },
};

export const PROJECT = {
  "donewhen.yaml": "version: 1\ngate: node --test\n",
  "test/start.test.js":
    'require("node:test")("starts", () => require("node:assert").ok(require("node:fs").existsSync("test")));\n',
};

const BUILDER = String.raw`
const fs = require("node:fs");
const prompt = fs.readFileSync(process.argv[2], "utf8");
const factors = { hours: 60, days: 1440, weeks: 10080 };
const claims = {};
const listed = [...prompt.matchAll(/\b(AC-\d+)\b.*?\b(hours|days|weeks)\b(?:\((\d)\))?/g)];
for (const [, id, name, given = 2] of listed.filter(([, , one]) => one !== process.argv[3])) {
  fs.writeFileSync(name + ".js", "module.exports = (n) => n * " + factors[name] + ";\n");
  const check = 'require("node:assert").equal(require("../' + name + '.js")(' + given + "), " + given * factors[name] + ")";
  fs.writeFileSync("test/" + name + ".test.js", 'require("node:test")("converts ' + name + '", () => ' + check + ");\n");
  claims[id] = { tests: ["converts " + name] };
}
fs.mkdirSync(".agent", { recursive: true });
fs.writeFileSync(".agent/evidence.json", JSON.stringify(claims));
`;

/** An agent's script. It builds each function that a criterion names, but for `leftOut`. */
export const builds = (leftOut = "") =>
  `${write("$HOME/builder.js", BUILDER).replaceAll("'$HOME/builder.js'", '"$HOME/builder.js"')}node "$HOME/builder.js" "$HOME/prompt-$TURN" ${leftOut}`;
