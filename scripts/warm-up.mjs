// Run by the build, in a scratch folder: goes through the usual commands, and saves what V8 compiled for them.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const [loader = "", dist = ""] = process.argv.slice(2);
/** @type {typeof import("../src/fronts/cli/load-bundle.ts")} */
const { loadBundle } = createRequire(import.meta.url)(loader);

const ISSUE = `---
labels: [bug]
---
# [Bug] Title
## Why
It fails when a page is shown.
## Acceptance Criteria
- [ ] It works well, and \`f()\` returns 1
- [ ] 画面が適切に表示される
## Plan
Outcome: it shows a page
test_command: npm test
reference_module: {kind: no-module, reason: none}
### Preconditions
- \`issue.md\` \`f\`
### U-001 Unit
Goal.
- files: \`a.js\`, \`a.test.js\`
- contract: Create \`a.js\`
- T-001 a test
`;
writeFileSync("issue.md", ISSUE);
mkdirSync("issues");
writeFileSync("issues/1.md", ISSUE);
writeFileSync("issues/2.md", ISSUE.replace(/## Plan.*/s, ""));
const bundle = loadBundle(dist);
const lines = ["qualify issue.md --json", "qualify issue.md", "backlog check issues", "grade run", "grade list"];
for (const line of [...lines, "run issues/1.md", "check --base main", "verify HEAD", "resume", "status"])
  await bundle.main(line.split(" "));
bundle.saveCache();
