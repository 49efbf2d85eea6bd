import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, until } from "../../support/project.js";

/** The first run holds a lock until a second has failed on it, without a word. */
const LOCKING = `mkdir "$HOME/lock" 2>/dev/null || { touch "$HOME/lost"; exit 1; }
until [ -e "$HOME/lost" ]; do sleep 0.05; done
rmdir "$HOME/lock"
`;

test.concurrent("a base that is red only from another process's lock does not make vacuous work proven", async () => {
  const repo = project({ "check.sh": LOCKING });
  const run = (goal) => repo.json(["run", "--goal", goal, "--gate", "sh check.sh", "--agent-cmd", "touch a", "--yes"]);
  const first = run("One");
  await until(() => existsSync(join(repo.home, "lock")));
  const results = await Promise.all([first, run("Two")]);
  expect(results.map(({ outcome }) => outcome)).toEqual(["vacuous", "vacuous"]);
  expect(existsSync(join(repo.state, "gates"))).toBe(false);
});

test.concurrent("gates that do not collide run side by side, and a shared red base is repeated once", async () => {
  // Each run waits until three have reached its stage, so they would never end if they ran one at a time.
  const meeting = `stage=$(cat state); echo "$stage" >> "$HOME/runs"
until [ "$(grep -c "$stage" "$HOME/runs")" -ge 3 ]; do sleep 0.05; done
[ "$stage" = after ] || { echo "not ok 1"; exit 1; }
`;
  const issues = Object.fromEntries([1, 2, 3].map((n) => [`issues/${n}.md`, `# Change ${n}\n\nIt is old.\n`]));
  const repo = project({ ...issues, "check.sh": meeting, state: "before\n" });
  const flags = ["--gate", "sh check.sh", "--jobs", "3", "--agent-cmd", "echo after > state", "--yes"];
  expect(await repo.text(["backlog", "run", "issues", ...flags])).toMatchObject({ code: 0 });
  expect(
    repo
      .trace("runs")
      .match(/before|after/g)
      .join(" "),
  ).toBe("before before before before after after after");
});
