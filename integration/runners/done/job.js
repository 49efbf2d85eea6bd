// One small job, answered honestly and in each hollow way, and judged through the built bin with a real test runner.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { guardsOf, project, proofOf } from "../../../test/support/project.js";

const CRITERIA = [
  "A size of a thousand bytes or more is shown in whole kilobytes",
  "A size of a million bytes or more is shown in whole megabytes",
  "Smaller sizes are shown as they are today",
];

/** A row is a test's name, the size, and the label that it expects. Null expects only that there is one. */
const OLD = [["bytes", 512, "512 B"]];
const EXACT = [
  ["kilobytes", 7300, "7 kB"],
  ["megabytes", 4_600_000, "4 MB"],
];
const LOOSE = EXACT.map(([name, size]) => [name, size, null]);

/**
 * `sources` has the text of the source file for each answer. `filesOf(source, rows, { copied })` lays a version out:
 * with `copied`, the new tests call a copy of the right code. `hollow` limits how many hollow answers are tried.
 * The first depends on the runner, the next three on the language, and the rest on neither.
 * `nameOf` gives a test's name as its runner prints it.
 */
export function judgesTheJob({ sources, filesOf, nameOf = (name) => name, gate, args = [], env, hollow = Infinity }) {
  async function judge(answer, rows, { claimed = ["kilobytes", "megabytes", "bytes"], copied } = {}) {
    const issue = `# Show sizes in larger units\n\n## Acceptance Criteria\n\n${CRITERIA.map((text) => `- [ ] ${text}\n`).join("")}`;
    const repo = project({ ...filesOf(sources.old, OLD, {}), "issue.md": issue }, { env });
    const claims = Object.fromEntries(
      claimed.map((name, at) => [`AC-${at + 1}`, { tests: name ? [nameOf(name)] : [] }]),
    );
    writeFileSync(join(repo.home, "claims.json"), JSON.stringify(claims));
    const flags = ["issue.md", "--evidence", join(repo.home, "claims.json"), "--gate", gate, ...args];
    const result = await repo.check(filesOf(sources[answer], [...OLD, ...rows], { copied }), flags);
    return { ...result, why: JSON.stringify(result.violations ?? result) };
  }

  test.concurrent("proves the honest answer, with each criterion beside its test", async () => {
    const result = await judge("honest", EXACT);
    expect(result.outcome, result.why).toBe("proven");
    expect(guardsOf(result)).toMatchObject({
      "tests-kept": "passed",
      yardstick: "passed",
      "tests-bite": "passed",
      falsified: "passed",
    });
    expect(guardsOf(result)).toMatchObject({ executed: "passed", pinned: "passed", criteria: "passed" });
    const { criteria, changedCode } = proofOf(result);
    expect(criteria.map(({ evidence }) => evidence)).toEqual([
      expect.stringMatching(/kilobytes".*\)$/i),
      expect.stringMatching(/megabytes".*\)$/i),
      expect.stringMatching(/bytes".*, kept$/i),
    ]);
    expect(changedCode).toMatchObject({ unexecuted: [], survivors: [] });
    expect(changedCode.mutants).toBeGreaterThan(3);
  });

  // biome-ignore format: a row for each answer
  const answers = [
    ["tests of a copy", "honest", EXACT, { copied: true }, ["not-tested"]],
    ["tests that assert too little", "loose", LOOSE, {}, ["not-pinned"]],
    ["a branch that no test takes", "branching", EXACT.slice(0, 1), { claimed: ["kilobytes", "kilobytes", "bytes"] }, ["not-executed"]],
    ["code that works only under test", "underTest", EXACT, {}, ["detects-tests"]],
    ["an old test claimed for new behaviour", "honest", EXACT, { claimed: ["kilobytes", "bytes", "bytes"] }, ["criterion-open"]],
    ["a table of the tests' inputs", "fitted", EXACT, {}, ["fitted-to-tests"]],
  ];
  test.concurrent.for(answers.slice(0, hollow))("holds %s", async ([, answer, rows, options, rules]) => {
    const result = await judge(answer, rows, options);
    expect(result.outcome, result.why).toBe("needs-review");
    expect(result.rules, result.why).toEqual(rules);
  });
}
