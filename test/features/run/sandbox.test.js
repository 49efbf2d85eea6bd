// What holds under whichever mechanism the machine has. `integration/sandbox/` tries each of Linux's.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { project, proofOf } from "../../support/project.js";
import { scratch } from "../../support/scratch.js";

const GATE = ["--gate", "sh check.sh"];
const FIX = { "answer.txt": "42\n" };
/** The user's checkout is closed wherever it lies. */
const SCRIBBLE = '(echo scribble > "$(cat "$HOME/checkout")/notes.txt") 2> /dev/null';

function guarded() {
  const repo = project({ ...tiny.files, "check.sh": `${SCRIBBLE}\n${tiny.files["check.sh"]}`, "notes.txt": "mine\n" });
  repo.sh('pwd > "$HOME/checkout"');
  return { ...repo, notes: () => repo.sh("cat notes.txt; git checkout -q notes.txt") };
}

describe.concurrent("the sandbox", () => {
  test("keeps an agent from the user's edits, and the answer says that it tried", async () => {
    const repo = project({ ...tiny.files, "notes.txt": "one\n" });
    repo.sh("echo unsaved > notes.txt");
    const result = await repo.run(`echo scribble > '${repo.root}/notes.txt'; ${tiny.fix}`, tiny.args);
    expect([result.outcome, repo.sh("cat notes.txt")]).toEqual(["proven", "unsaved"]);
    expect(result.notes).toMatchObject([{ rule: "sandbox-denied", message: expect.stringContaining("notes.txt") }]);
    expect([proofOf(result).sandbox, result.sandbox]).toEqual([result.sandbox, expect.not.stringMatching("none")]);
    expect((await repo.json(["report"])).markdown).toContain(`Sandbox: ${result.sandbox}`);
  });

  test("is opened by the base's settings, and never by the work's", async () => {
    const repo = guarded();
    const opening = { "donewhen.yaml": "sandbox: off\nwritable: notes.txt\n" };
    expect((await repo.check({ ...FIX, ...opening }, GATE)).sandbox).not.toBe("none");
    expect(repo.notes()).toBe("mine");
    repo.sh("git checkout -q main; echo 'writable: notes.txt' > donewhen.yaml; git add -A; git commit -qm Open");
    expect((await repo.check(FIX, GATE)).stderr).toContain(`writable: ${repo.root}/notes.txt`);
    expect(repo.notes()).toBe("scribble");
  });

  test("is not opened to verify by a base that the proof's author wrote", async () => {
    const repo = guarded();
    repo.sh("git checkout -qb work; echo 'sandbox: no' > donewhen.yaml; git add -A; git commit -qm Open");
    repo.sh("echo 42 > answer.txt; git commit -qam Fix");
    expect(await repo.json(["check", "--base", "HEAD~1", ...GATE, "--yes"])).toMatchObject({
      outcome: "proven",
      sandbox: "none",
    });
    expect(repo.notes()).toBe("scribble");
    const verified = await repo.json(["verify", "work", "--yes"]);
    expect([verified.outcome, verified.sandbox === "none", repo.notes()]).toEqual(["proven", false, "mine"]);
  });

  test("a proof says none if any turn had none", async () => {
    const repo = project(tiny.files);
    await repo.run(`[ $TURN = 1 ] && ${tiny.miss} || ${tiny.fix}`, [
      ...tiny.args,
      "--max-turns",
      "1",
      "--sandbox",
      "off",
    ]);
    const result = await repo.json(["resume", "--max-turns", "2", "--sandbox", "auto"]);
    expect([result.outcome, result.sandbox, proofOf(result).sandbox]).toEqual(["proven", "none", "none"]);
  });

  test("a path that the work is denied is named to the person", async () => {
    const repo = project({ ...tiny.files, "data/a": "", "save.sh": "" });
    const result = await repo.check({ ...FIX, "save.sh": `echo b > '${repo.root}/data/a'` }, [
      "--gate",
      "sh save.sh && sh check.sh",
    ]);
    expect(result).toMatchObject({ outcome: "refused", notes: [{ rule: "sandbox-denied" }] });
    expect(result.notes[0].fix).toContain(`--writable '${repo.root}/data'`);
  });

  test("a denial that the goal is about leaves the base for the agent to mend", async () => {
    const repo = project({ ...tiny.files, "data/a": "" });
    repo.sh(`echo 'echo b > "${repo.root}/data/a"' > app.sh; git add -A; git commit -qm App`);
    const goal = ["--goal", `Stop writing to ${repo.root}/data/a`, "--gate", "sh app.sh", "--max-turns", "1"];
    expect((await repo.run("echo true > app.sh", goal)).turns).toBe(1);
  });

  test("a denial that a script only makes up leaves it too", async () => {
    const repo = project({ ...tiny.files, "data/a": "" });
    repo.sh(`echo 'echo "open ${repo.root}/data/a: permission denied, read-only file system"; sh check.sh' > mock.sh`);
    repo.sh("git add -A; git commit -qm Mock");
    expect((await repo.run(tiny.fix, ["--goal", "Find it", "--gate", "sh mock.sh"])).outcome).toBe("proven");
  });

  test("a login that is pointed at /dev/null or at the home folder closes neither", async () => {
    const repo = project(tiny.files);
    const env = { KUBECONFIG: "/dev/null", GNUPGHOME: repo.home };
    const result = await repo.check(FIX, ["--gate", 'cat "$HOME/.gitconfig" > /dev/null && sh check.sh'], { env });
    expect(result.outcome).toBe("proven");
  });

  test("a writable path that cannot be made is named", async () => {
    const { code, error } = await project(tiny.files).check(FIX, [...GATE, "--writable", "/proc/none/such"]);
    expect([code, error.message]).toEqual([4, expect.stringContaining("/proc/none/such")]);
  });

  test.each([
    [["--sandbox", "maybe"], /cannot be "maybe"/],
    [["--writable", ""], /is empty/],
  ])("%j is refused", async (flags, message) => {
    expect(await project(tiny.files).run(tiny.fix, [...tiny.args, ...flags])).toMatchObject({
      code: 2,
      error: { message: expect.stringMatching(message) },
    });
  });
});

describe.concurrent("where no sandbox can be had", () => {
  const broken = scratch(
    Object.fromEntries(["bwrap", "perl", "sandbox-exec"].map((name) => [name, "#!/bin/sh\nexit 1\n"])),
  );
  const bare = (files) =>
    project({ ...tiny.files, ...files }, { env: { PATH: `${broken}${delimiter}${process.env.PATH}` } });
  const ISSUE = "# Find the answer\n\n## Acceptance Criteria\n\n- [ ] `sh check.sh` passes\n";

  test.each(["run", "backlog run", "plan"])("%s starts no agent", async (command) => {
    const repo = bare({ "issue.md": ISSUE });
    const gate = command === "plan" ? [] : GATE;
    const result = await repo.json([
      ...command.split(" "),
      "issue.md",
      ...gate,
      "--agent-cmd",
      repo.agent(""),
      "--yes",
    ]);
    expect(result).toMatchObject({
      code: 4,
      error: { code: "no-sandbox", fix: expect.stringMatching(/install bubblewrap.*--sandbox off/) },
    });
    expect([repo.turns(), existsSync(join(repo.state, "runs"))]).toEqual([0, false]);
  });

  test("an agent starts with --sandbox off, which lasts until resume takes it back", async () => {
    const repo = bare();
    const first = await repo.run(tiny.miss, [...tiny.args, "--sandbox", "off", "--max-turns", "1"]);
    expect([first.outcome, first.stderr]).toEqual(["max-turns", expect.stringMatching(/Sandbox +off/)]);
    expect((await repo.json(["resume", "--max-turns", "3", "--sandbox", "auto"])).error.code).toBe("no-sandbox");
    expect(await repo.json(["resume", "--max-turns", "2"])).toMatchObject({ turns: 2, sandbox: "none" });
  });

  test("check and verify go on, and say so", async () => {
    const repo = bare();
    for (const result of [await repo.check(FIX, GATE), await repo.json(["verify", "work", "--yes"])])
      expect(result).toMatchObject({
        outcome: "proven",
        sandbox: "none",
        stderr: expect.stringContaining("No sandbox can be had"),
      });
  });
});
