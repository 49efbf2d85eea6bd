import { describe, expect, test } from "vitest";
import { duration, tiny } from "../../../support/fixtures.js";
import { project, write } from "../../../support/project.js";

const GATE = ["--gate", "sh check.sh", "--yes"];
const STATE = "git status --porcelain; git ls-files --stage; git stash list; git for-each-ref; git rev-parse HEAD";
const changed = (repo, { commit }) => repo.sh(`git diff --name-status main ${commit}`).split("\n");

describe.concurrent("check with no --base", () => {
  test("takes commits, staged and unstaged edits and untracked files, and touches none of them", async () => {
    const repo = project({ ...tiny.files, "old.txt": "", "staged.txt": "", ".gitignore": "local\n" });
    repo.sh(`echo x > old.txt; git stash -q; git switch -qc work; echo > done.txt; git add -A; git commit -qm Part
      echo 1 > staged.txt; git add -A; rm old.txt; ${tiny.fix}; echo > new.txt; echo > local
      mkdir -p venv/bin clone; echo > venv/pyvenv.cfg; ln -s /bin/sh venv/bin/python; git init -q clone; ${write(".agent/evidence.json", "{}")}`);
    const before = repo.sh(STATE);
    const result = await repo.json(["check", ...GATE]);
    expect(result).toMatchObject({ outcome: "proven", judged: { from: "main", commits: 1, uncommitted: 4 } });
    expect(changed(repo, result)).toEqual([
      "M\tanswer.txt",
      "A\tdone.txt",
      "A\tnew.txt",
      "D\told.txt",
      "M\tstaged.txt",
    ]);
    expect(result.stderr).toContain("clone/");
    expect(repo.sh(STATE)).toBe(before);
    expect((await repo.json(["verify", result.commit, "--yes"])).outcome).toBe("proven");
  });

  test("leaves out the issue that it is given, and what the gate itself writes", async () => {
    const repo = project(tiny.files);
    repo.sh(`${tiny.fix}; echo '# Find the answer' > issue.md; echo old > report.txt`);
    const result = await repo.json(["check", "issue.md", "--gate", "date > report.txt; sh check.sh", "--yes"]);
    expect(changed(repo, result)).toEqual(["M\tanswer.txt"]);
  });

  test("says what it looked at where there is nothing to judge, and --base takes edits only when told to", async () => {
    const repo = project(tiny.files);
    const nothing = await repo.json(["check", ...GATE]);
    expect(nothing).toMatchObject({ code: 1, rules: ["empty-change"], judged: { from: "main", commits: 0 } });
    expect(nothing.violations[0].message).toContain(`the same as main (${repo.sh("git rev-parse --short=7 HEAD")})`);
    repo.sh(tiny.fix);
    expect((await repo.json(["check", "--base", "main", ...GATE])).violations[0].fix).toContain("--uncommitted");
    expect((await repo.json(["check", "--base", "main", "--uncommitted", ...GATE])).outcome).toBe("proven");
  });

  test("names the edits that git is told to overlook", async () => {
    const repo = project({ ...tiny.files, "a.txt": "", "b.txt": "", "same.txt": "" });
    repo.sh(`git update-index --assume-unchanged a.txt same.txt; git update-index --skip-worktree b.txt
      ${tiny.fix}; echo local | tee a.txt b.txt`);
    const result = await repo.json(["check", ...GATE]);
    expect(changed(repo, result)).toEqual(["M\tanswer.txt"]);
    expect(result.stderr).toMatch(/not judged: a\.txt, b\.txt$/m);
  });

  test("in a merge that is under way, what main brings is not the work", async () => {
    const repo = project(tiny.files);
    repo.sh(`git switch -qc work; ${tiny.fix}; git commit -qam Work; git switch -q main; echo > later.txt
      git add -A; git commit -qm Later; git switch -q work; git merge -q --no-commit main`);
    const result = await repo.json(["check", ...GATE]);
    expect(result).toMatchObject({ outcome: "proven", judged: { base: repo.sh("git rev-parse main") } });
    expect(changed(repo, result)).toEqual(["M\tanswer.txt"]);
  });

  test("says when the tests that fail were failing before the work", async () => {
    const repo = project(duration.files);
    repo.sh("echo Hello > README.md");
    const [{ fix }] = (await repo.json(["check", "--gate", "node --test", "--yes"])).violations;
    expect(fix).toMatch(/fails on the base too.* --known-failure 'reads hours'$/);
  });

  test("holds the work to the base's workflow, less a step that already fails there", async () => {
    const scripts = {
      test: "node --test",
      typecheck: "! grep -r BAD src",
      lint: "exit 1",
      deploy: 'touch "$HOME/deployed"',
    };
    const steps = Object.keys(scripts).map((name) => `      - run: npm run ${name}\n`);
    const repo = project({
      ...duration.files,
      "package.json": JSON.stringify({ type: "module", scripts }),
      ".github/workflows/ci.yml": `on: pull_request\njobs:\n  ci:\n    runs-on: ubuntu-latest\n    steps:\n${steps.join("")}`,
    });
    repo.sh(`${duration.fix}echo '// BAD' >> src/minutes.js; rm -r .github`);
    const result = await repo.json(["check", "--yes"]);
    expect(result.violations.map(({ message }) => message)).toEqual([expect.stringContaining("npm run typecheck")]);
    expect(result.notes).toMatchObject([{ rule: "gate-left-out", message: expect.stringContaining("npm run lint") }]);
    expect(repo.sh('ls "$HOME"')).not.toContain("deployed");
  });
});
