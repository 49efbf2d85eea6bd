export const SUM = { "src/sum.js": "export const sum = (xs) => xs.reduce((a, b) => a + b, 0);\n" };

export const REQUEST = `# [Feature] Total a cart

## What & Why

Shoppers ask for their total; 12 tickets came in May.

## Acceptance Criteria

- [ ] The total file holds \`5\`
`;

export const PLAN = `## Plan

Outcome: a cart has a total
test_command: grep -qx 5 total.txt
reference_module: {kind: no-module, reason: one file}

### U-001 Total

The total is written down.

- files: \`total.txt\`
- contract: Create \`total.txt\`
`;

export const READY = `${REQUEST}\n${PLAN}`;

export const unit = (n, files, more = "") =>
  `### U-00${n} Step ${n}\nIt is done.\n- files: ${files}\n- contract: change it\n${more}`;

export const rulesOf = (findings) => findings.map(({ rule }) => rule);
