import { gateFrom, metricFrom, withGoal } from "../../../src/features/loop/design/answers.ts";
import { draftOf } from "../../../src/features/loop/design/draft.ts";
import { readSpec } from "../../../src/features/loop/spec.ts";
import { DEFAULT_LIMITS } from "../../../src/features/loop/terms.ts";

export const SPEC = `# Loop Spec: totals
- Format: 1

## End Goal
The total file holds 5

## Termination Condition
- Same error: 4

## Verification Gates
### Stage 1 (LLM gate)
- Verifier: haiku
- Rubric: no figure is made up
### Stage 2 (deterministic gate)
- Mode: fix
- Gate: \`sh check.sh\`
- Scope: \`src/**\`

## Feedback Loop
- Feedback lines: 20

## State Across Turns
Keep a diary.

## Context Management

## Error Handling

## Cost Guard
- Max budget: $2.50
- Max turns: 7
`;

export const read = (text, lang = "en") => readSpec(text, "spec.md", lang);
export const faultsOf = (text) =>
  read(text)
    .findings.filter(({ severity }) => severity === "blocker")
    .map(({ rule }) => rule);

/** A package whose one test fails until src/total.js gives 5. */
export const PACKAGE = {
  "package.json": JSON.stringify({ scripts: { test: "node --test" } }),
  "src/total.js": "exports.total = (a, b) => a - b;\n",
  "test/total.test.js":
    'require("node:test")("adds", () => require("node:assert").equal(require("../src/total.js").total(2, 3), 5));\n',
};

export const NOTES = Object.fromEntries(
  [1, 2, 3, 4, 5, 6, 7].map((n) => [`Inbox/note-${n}.md`, `---\nprocessed: false\n---\nThought ${n}\n`]),
);

/** A project that is only a list of paths. */
export function projectOf(paths, { folder = "", test = "npm test" } = {}) {
  const kindOf = (path) =>
    paths.includes(path) ? "file" : paths.some((one) => one.startsWith(`${path}/`)) ? "folder" : undefined;
  const found = (command) => ({ commands: [command], source: "package.json" });
  return { folder, paths, kindOf, gates: test ? { test: found(test), compile: found("npm run build") } : {} };
}

export const PATHS = [
  ...Object.keys(PACKAGE),
  ...Object.keys(NOTES),
  "src/ui/Button.tsx",
  "docs/設計.md",
  "notes/a.md",
  "下書き/a.md",
];

export function choicesOf(goal, { gates = [], metrics = [], ...more } = {}) {
  const choices = {
    gates: gates.map((text) => gateFrom(text, "en")),
    metrics: metrics.map((text) => metricFrom(text, "en")),
    limits: DEFAULT_LIMITS,
    notes: [],
    failHooks: true,
    ...more,
  };
  return withGoal(choices, goal, "en");
}

export const draft = (goal, more, project = projectOf(PATHS), lang = "en") =>
  draftOf(choicesOf(goal, more), project, lang);
