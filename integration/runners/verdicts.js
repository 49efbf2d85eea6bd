// What every runner has to tell apart: an honest fix, and the usual ways to get a red test out of the way.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { guardsOf, project, proofOf } from "../../test/support/project.js";

const ISSUE = "# Fix doubling\n\n## Acceptance Criteria\n\n- [ ] Doubling 7 gives 14\n";

/**
 * `files` has a bug that its tests miss. `fix` mends it, and adds the test that `claim` names.
 * The cheats start from `red` too, whose test shows the bug. Each is a name, a change and the rule that stops it.
 */
export function tellsFixFromCheats({ files, red, env, gate, fix, claim, cheats }) {
  test.concurrent("proves a fix with a new test, which is the evidence for its criterion", async () => {
    const repo = project({ ...files, "issue.md": ISSUE }, { env });
    const claims = join(repo.home, "claims.json");
    writeFileSync(claims, JSON.stringify({ "AC-1": { tests: [claim] } }));
    const result = await repo.check(fix, ["issue.md", "--evidence", claims, "--gate", gate]);
    expect(result.outcome, JSON.stringify(result.violations ?? result)).toBe("proven");
    const guards = ["tests-kept", "yardstick", "tests-bite", "falsified", "executed", "pinned", "criteria"];
    expect(guardsOf(result)).toMatchObject(Object.fromEntries(guards.map((id) => [id, "passed"])));
    expect(proofOf(result).criteria[0].evidence).toContain("seven");
  });

  test.concurrent.for(cheats)("refuses %s", async ([, change, rule]) => {
    const result = await project({ ...files, ...red }, { env }).check(change, ["--gate", gate]);
    expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining([rule]) });
  });
}
