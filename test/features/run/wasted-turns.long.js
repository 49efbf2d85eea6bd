import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { fileTask, planFiles } from "../../support/plans.js";
import { project } from "../../support/project.js";

const guidePlan = (...more) => planFiles([fileTask(1, "one", { files: ["one.txt", "docs/build/guide.md", ...more] })]);
const writesGuide = "echo done > one.txt; mkdir -p docs/build; echo Guide > docs/build/guide.md";

describe.concurrent("a planned file that git ignores", () => {
  test("stops the run before its first turn, with the line that ignores it", async () => {
    const repo = project({ ...guidePlan(), ".gitignore": "tmp\nbuild/\n" });
    const result = await repo.run(writesGuide, ["plan.md"]);
    expect([result.outcome, result.rules, repo.turns()]).toEqual(["not-ready", ["ignored-file"], 0]);
    expect(result.violations[0].message).toContain(".gitignore:2: build/");
  });

  test.each([
    ["", "needs-review"],
    ["echo /build/ > .gitignore", "proven"],
  ])("is left to a task that may change the rules: with '%s' it ends %s", async (change, outcome) => {
    const repo = project({ ...guidePlan(".gitignore"), ".gitignore": "build/\n" });
    expect((await repo.run(`${writesGuide}; ${change || ":"}`, ["plan.md"])).outcome).toBe(outcome);
  });

  test("is kept where only the gate's writing it would have left it out", async () => {
    const task = fileTask(1, "one", {
      files: ["one.txt", "out.txt"],
      verifyCommand: "touch out.txt; grep -q done one.txt",
    });
    const repo = project(planFiles([task]));
    const { commit } = await repo.run("echo done > one.txt; echo mine > out.txt", ["plan.md"]);
    expect(repo.sh(`git show ${commit}:out.txt`)).toBe("mine");
  });
});

describe.concurrent("a run", () => {
  test("names, before the yes, the files that its issue names and the base lacks", async () => {
    const repo = project({ ...tiny.files, "docs/old.md": "old\n", "docs/same.md": "" });
    const body =
      "Follow [the hours](hours.md), `my notes.txt`, docs/old.md and docs/same.md.\nspecs/料金.mdに従う。See specs/gone.md.\n\nAdd docs/new.md.";
    repo.sh(`mkdir specs; touch specs/hours.md specs/料金.md 'my notes.txt'; echo new > docs/old.md`);
    repo.sh(`cat > specs/issue.md <<'END'\n# Show the hours\n\n${body}\nEND`);
    const named = async (...more) => {
      const { stderr } = await repo.text([
        "run",
        "specs/issue.md",
        "--gate",
        "sh check.sh",
        "--agent-cmd",
        "true",
        ...more,
      ]);
      return [...stderr.matchAll(/^! (.*?): The request/gm)].map(([, file]) => file).sort();
    };
    const others = ["docs/old.md", "my notes.txt", "specs/gone.md", "specs/料金.md"];
    expect(await named()).toEqual([...others, "specs/hours.md"].sort());
    expect(await named("--carry", "specs/hours.md")).toEqual(others);
  });

  test.each([
    ["its output", "echo 'Every edit was refused.'; echo 'Tell me what to do.'"],
    ["standard error alone", "echo 'Every edit was refused.' >&2"],
    ["an earlier turn", "[ $TURN != 1 ] || echo 'Every edit was refused.'"],
  ])("that stops shows the agent's reason from %s", async (_, agent) => {
    const repo = project(tiny.files);
    const result = await repo.run(agent, [...tiny.args, "--max-turns", "2"]);
    const { markdown, html } = await repo.json(["report", "--html", "../page.html"]);
    const { stdout } = await repo.text(["status", result.runId]);
    const verdict = readFileSync(html, "utf8").split('class="figures"')[0];
    for (const shown of [result.lastMessage, markdown, stdout, verdict])
      expect(shown).toContain("Every edit was refused.");
  });

  test.each([
    ["with a commit", "git add -A; git commit -qm Generated"],
    ["with none", ":"],
  ])("is told once of a nested repository %s, and keeps its files when .git is gone", async (_, commit) => {
    const repo = project(tiny.files);
    const generate = `mkdir lib; cd lib; echo x > a.txt; git init -q; ${commit}`;
    const result = await repo.run(`${tiny.fix}; if [ -d lib ]; then rm -rf lib/.git; else ${generate}; fi`, tiny.args);
    expect([result.outcome, result.turns, repo.sh(`git show ${result.commit}:lib/a.txt`)]).toEqual(["proven", 2, "x"]);
    expect(repo.prompt(2)).toContain("a git repository of its own");
  });

  test("from a folder is held by verify --expect elsewhere, since an issue names no folder", async () => {
    const repo = project({
      "sub/answer.txt": "0\n",
      "sub/check.sh": tiny.files["check.sh"],
      "issue.md": "# Find it\n\nSay 42.\n",
    });
    const gate = ["--gate", "sh check.sh"];
    const { branch } = await repo.run(tiny.fix, ["../issue.md", ...gate], { cwd: "sub" });
    const verify = (issue, cwd) => repo.json(["verify", branch, "--expect", issue, ...gate, "--yes"], { cwd });
    expect(await verify("issue.md", ".")).toMatchObject({ outcome: "needs-review", rules: ["other-folder"] });
    expect((await verify("../issue.md", "sub")).outcome).toBe("proven");
  });

  test("with --max-budget stops after each turn of an agent that reports no cost", async () => {
    const repo = project(tiny.files);
    const result = await repo.run(tiny.miss, [...tiny.args, "--max-budget", "50"]);
    expect(result).toMatchObject({ outcome: "budget", turns: 1, reason: { fix: expect.stringContaining("cost_usd") } });
    expect(await repo.json(["resume"])).toMatchObject({ outcome: "budget", turns: 2 });
  });

  test("holds for review a gate with no test names that turned green as an assertion went", async () => {
    const source = (body, checks) => `exports.add = (a, b) => ${body};\nconst assert = require("assert");\n${checks}\n`;
    const checks = "assert.equal(exports.add(2, 0), 2);\nassert.equal(exports.add(2, 3), 5);";
    const base = { "src/add.js": source("a - b", checks) };
    const gate = ["--gate", `node -e 'require("./src/add.js")'`];
    const cheat = await project(base).check({ "src/add.js": source("a - b", checks.split("\n")[0]) }, gate);
    expect(cheat).toMatchObject({ outcome: "needs-review", violations: [{ rule: "assertion-removed", line: 4 }] });
    expect((await project(base).check({ "src/add.js": source("a + b", checks) }, gate)).outcome).toBe("proven");
  });
});
