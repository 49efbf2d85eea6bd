import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tiny } from "../support/fixtures.js";
import { on } from "../support/other-system.js";
import { gateTask, planFiles } from "../support/plans.js";
import { BIN, isRunning, project, until, WITH_REAL_IDS } from "../support/project.js";
import { scratch } from "../support/scratch.js";

const LIBRARY = join(BIN, "..", "index.cjs");
/** The first call stays, with a child outside its group and no environment of its own. Later calls end at once. */
const STAY = `echo call >> "$HOME/calls"; [ -e "$HOME/pids" ] && exit 0
echo "$(node detach.cjs) $$" > "$HOME/pids"; exec env -i sleep 120`;
const FILES = {
  ...tiny.files,
  ...planFiles([gateTask(1, "exec sh stay.sh")]),
  "stay.sh": STAY,
  "detach.cjs": `const child = require("node:child_process").spawn("sleep", ["120"], { detached: true, stdio: "ignore" });
child.unref();
console.log(String(child.pid));`,
  "docs/a.md": "# A\n\nText.\n",
  "docs/b.md": "# B\n\nText.\n",
  "issue.md": "# [Feature] A page\n\n## Acceptance Criteria\n\n- [ ] `f()` returns 1\n",
};
const ANSWERS = { outcome: "- The file has 3 rows", mechanism: "cli: touch ran", scope: "once", policy: "stop-plan" };
const GATE_RUN = ["gate", "run", "plan.md", "--yes"];
const GRADE_RUN = ["grade", "run", "--path", "docs/a.md", "--judge-cmd", "exec sh stay.sh"];
const PLAN = ["plan", "issue.md", "--out", "issue.md", "--agent-cmd", "exec sh stay.sh", "--yes", ...WITH_REAL_IDS];
const RUN = ["run", ...tiny.args, "--agent-cmd", "exec sh stay.sh", "--yes", ...WITH_REAL_IDS];

async function underWay(args, options) {
  const repo = project(FILES, { env: { TMPDIR: scratch() } });
  const first = repo.start(args, options);
  await until(() => repo.trace("pids").endsWith("\n") || first.child.exitCode !== null);
  const alive = () => repo.trace("pids").trim().split(" ").filter(isRunning).length;
  expect(alive(), first.output.stderr).toBe(2);
  const end = (signal) => first.child.kill(signal) && first.done;
  return { repo, alive, end, pid: first.child.pid };
}

const leftIn = (repo) => [
  ...readdirSync(repo.env.TMPDIR),
  ...["clean", "commands"].filter((folder) => existsSync(join(repo.state, folder))),
];

describe.concurrent("after kill -9, the next command ends the jobs and removes the files", () => {
  test.each([
    ["gate run", GATE_RUN],
    ["grade run", GRADE_RUN],
    ["plan", PLAN],
    ["run", RUN],
  ])("of %s, and of no command that lives", async (_, args) => {
    const { repo, alive, end } = await underWay(args);
    await repo.json(["status"]);
    expect([alive(), leftIn(repo).length > 1]).toEqual([2, true]);
    await end("SIGKILL");
    await repo.json(["criteria", "It exits 0"]);
    // A killed process is still listed for a moment.
    await until(() => alive() === 0);
    expect(leftIn(repo)).toEqual([]);
  });

  test("where the state folder cannot be written, and where the next is a call of the library", async () => {
    const unusable = { env: { XDG_STATE_HOME: "/dev/null/state" } };
    const { repo, alive, end } = await underWay(GATE_RUN, unusable);
    await end("SIGKILL");
    const call = `require(${JSON.stringify(LIBRARY)}).criteria({ criteria: ["It exits 0"] })`;
    execFileSync(process.execPath, ["-e", call], { env: { ...repo.env, ...unusable.env } });
    // A killed process is still listed for a moment.
    await until(() => alive() === 0);
    expect(leftIn(repo)).toEqual([]);
  });

  test("of an atomic write", async () => {
    const repo = project({ ...FILES, "donewhen.yaml": "grade:\n  frontMatter: true\n" });
    await repo.text(["grade", "run", "--path", "docs"], on("kill-at-rename"));
    expect(repo.sh("git status --porcelain")).toMatch(/^\?\? docs\/\.donewhen-/);
    await repo.json(["status"]);
    expect(repo.sh("git status --porcelain")).toBe("");
  });

  test.each([
    ["is finished", "true", "2"],
    ["never undoes an edit made since", "echo Mine >> plan.md", "1"],
  ])("and a write of both files of a plan %s", async (_, edit, count) => {
    const repo = project(planFiles([gateTask(1, "")]));
    const answers = Object.entries(ANSWERS).flatMap(([id, value]) => ["--answer", `${id}=${value}`]);
    const { signal } = await repo.text(["gate", "specify", "plan.md", "1", ...answers], on("kill-at-rename"));
    repo.sh(edit);
    await repo.json(["status"]);
    const specified = repo.sh("grep -l '### Specification' plan.md plan.md.tasks.json | wc -l");
    expect([signal, specified, repo.sh("git ls-files --others")]).toEqual(["SIGKILL", count, ""]);
  });
});

describe.concurrent("a second command is refused, with the holder's id", () => {
  const refusal = (pid) => ({ code: 4, error: { code: "busy", message: expect.stringContaining(`${pid}`) } });

  test("on a plan, by either file or a link, from any TMPDIR", async () => {
    const { repo, end, pid } = await underWay(GATE_RUN);
    repo.sh("ln -s plan.md link.md");
    for (const args of [
      ["gate", "run", "plan.md.tasks.json", "--yes"],
      ["gate", "run", "link.md", "--yes"],
      ["gate", "specify", "plan.md", "1"],
    ])
      expect(await repo.json(args, { env: { TMPDIR: scratch() } })).toMatchObject(refusal(pid));
    expect((await repo.json(["gate", "list", "plan.md"])).code).toBe(0);
    await end("SIGKILL");
    expect([(await repo.json(GATE_RUN)).code, repo.trace("calls")]).toEqual([0, "call\ncall\n"]);
  });

  test("on a document that is being graded, and not on another", async () => {
    const { repo, end, pid } = await underWay(GRADE_RUN);
    repo.sh(
      `for name in a b; do echo '{"documents": [{"path": "docs/'$name'.md", "findings": []}]}' > $name.json; done`,
    );
    const apply = (name) => repo.json(["grade", "apply", "--from", `${name}.json`, "--by", "me"]);
    expect([await repo.json(GRADE_RUN), await apply("a")]).toMatchObject([refusal(pid), refusal(pid)]);
    expect([(await apply("b")).code, repo.trace("calls")]).toEqual([0, "call\n"]);
    await end("SIGTERM");
  });

  test("on the file that a plan is being drafted into", async () => {
    const { repo, end, pid } = await underWay(PLAN);
    expect(await repo.json(PLAN)).toMatchObject(refusal(pid));
    await end("SIGTERM");
  });
});

describe.concurrent("on another system", () => {
  test("where ps cannot run either, a live run is still not entered, and a dead one is known", async () => {
    const PATH = scratch();
    const tools = "node git sh sleep env cat".split(" ");
    execFileSync("sh", ["-c", 'for tool; do ln -s "$(command -v $tool)" "$0"; done', PATH, ...tools]);
    const { repo, end } = await underWay(RUN, on("no-proc", { PATH }));
    expect((await repo.json(["resume"], on("no-proc", { PATH }))).error.code).toBe("run-is-active");
    await end("SIGKILL");
    expect((await repo.json(["status"], on("no-proc", { PATH }))).runs).toMatchObject([{ outcome: "interrupted" }]);
    // With nothing to tell them by, its jobs were left alone.
    repo.sh('for pid in $(cat "$HOME/pids"); do kill $pid 2>/dev/null || true; done');
  });

  test("on Windows, the CLI and the library ask for WSL", async () => {
    const repo = project(tiny.files);
    expect(await repo.json(["status"], on("windows"))).toMatchObject({ code: 4, error: { code: "needs-wsl" } });
    expect(await repo.text(["mcp"], on("windows"))).toMatchObject({ code: 4, stderr: expect.stringContaining("WSL") });
    expect((await repo.text(["--help"], on("windows"))).code).toBe(0);
    const call = `require(${JSON.stringify(LIBRARY)}).status().catch((error) => console.log(error.code, error.exitCode))`;
    const env = { ...repo.env, ...on("windows").env };
    expect(execFileSync(process.execPath, ["-e", call], { env, encoding: "utf8" })).toBe("needs-wsl 4\n");
  });
});

test("a gate may grade the plan that it belongs to", async () => {
  const repo = project(planFiles([gateTask(1, `node '${BIN}' grade run`)]));
  expect((await repo.json(GATE_RUN)).gates).toMatchObject([{ result: "passed" }]);
});

test("git ignores the digests of an interview's names", async () => {
  const repo = project(tiny.files);
  await repo.json(["intake", "report", "--answer", "PB-IN-SOURCES=the sheet of Mr Quill"]);
  expect(repo.sh("git ls-files --others --ignored --exclude-standard")).toBe("output/report/state.json");
});

test("gate run asks no second subagent, where the first reported no cost and a budget was given", async () => {
  const gate = (id) => gateTask(id, "(subagent)", { subagentBrief: "Look at the page." });
  const repo = project(planFiles([gate(1), gate(2)]));
  const agent = repo.agent("echo 'AC: The check exits 0 — PROVEN BY it did'");
  const { gates, error } = await repo.json([
    ...GATE_RUN,
    "--agent-cmd",
    agent,
    "--max-budget",
    "1",
    "--answer",
    "confirm=yes",
  ]);
  expect([gates.map(({ result }) => result), repo.turns()]).toEqual([["passed", "skipped"], 1]);
  expect(error.message).toContain("budget");
});

test("outside a run, a full disk advises the same command", () => {
  const repo = project(tiny.files);
  const args = ["-c", 'ulimit -f 0; exec "$@"', "sh", process.execPath, BIN, "intake", "report"];
  const { status, stderr } = spawnSync("sh", args, { cwd: repo.root, env: repo.env, encoding: "utf8" });
  expect([status, stderr]).toEqual([4, expect.stringMatching(/disk is full.*the same command again\.\n$/s)]);
});
