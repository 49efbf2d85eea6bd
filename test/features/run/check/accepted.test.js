import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { blockAt } from "../../../../src/engine/store/accepted-reviews.ts";
import { tiny } from "../../../support/fixtures.js";
import { project, write } from "../../../support/project.js";

const check = (repo, gate) => repo.json(["check", "--gate", gate, "--yes"]);

describe.concurrent("a review that was accepted", () => {
  test("of a whole change holds through a commit and a rebase, and not through another edit", async () => {
    const repo = project({ "README.md": "One\n\nTwo\n\nThree\n" });
    repo.sh("git switch -qc work; echo Four >> README.md");
    const held = await check(repo, "true");
    expect(held.rules).toEqual(["no-biting-test"]);
    await repo.json(["accept", held.runId]);
    repo.sh(`git commit -qam Docs; git switch -q main; printf 'Zero\n\n' | cat - README.md > "$HOME/new"
      cp "$HOME/new" README.md; git commit -qam Above; git rebase -q main work`);
    const again = await repo.json(["check", "--gate", "true", "--yes", "--lang", "ja"]);
    expect(again).toMatchObject({ code: 0, outcome: "proven", acceptedBy: "Tester <tester@example.com>" });
    expect((await repo.json(["verify", "work", "--yes"])).outcome).toBe("proven");
    repo.sh("echo Five >> README.md");
    expect((await check(repo, "true")).outcome).toBe("needs-review");
  });

  test("in a note of version 1 still counts", async () => {
    const repo = project({ "README.md": "One\n" });
    repo.sh("echo Two >> README.md");
    await check(repo, "true");
    const [key] = readdirSync(join(repo.state, "runs"));
    cpSync(join(import.meta.dirname, "..", "..", "..", "formats", "answers-1"), join(repo.state, "answers", key), {
      recursive: true,
    });
    expect(await check(repo, "true")).toMatchObject({ outcome: "proven", acceptedBy: "Tester <tester@example.com>" });
  });

  test("of some lines holds while they move, and only the new review is asked for", async () => {
    const loads = (name) => `import "/opt/${name}.js";`;
    const repo = project(tiny.files);
    repo.sh(`${tiny.fix}\n${write("a.js", loads("one"))}`);
    await repo.json(["accept", (await check(repo, "sh check.sh")).runId]);
    repo.sh(write("a.js", `// Loads one.\n${loads("one")}`) + write("b.js", loads("two")));
    const more = await check(repo, "sh check.sh");
    expect([more.outcome, more.violations.map(({ file }) => file)]).toEqual(["needs-review", ["b.js"]]);
    repo.sh("rm b.js");
    expect((await check(repo, "sh check.sh")).outcome).toBe("proven");
  });
});

test.each([
  ["a\n  b\n\n  c\nd\n", 1, ["a\n  b\n\n  c", 1]],
  ["a\n  b\n  c\n", 2, ["b", 1]],
  ["x()\ny()\nx()\n", 3, ["x()", 2]],
  ["a\n", 9, ["", 0]],
])("the lines of a review in %j at line %i", (text, line, expected) => {
  expect(blockAt(text, line)).toEqual(expected);
});
