import { spawn } from "node:child_process";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { claim, duration, tiny } from "../../support/fixtures.js";
import { fileTask, planFiles, statusesAt } from "../../support/plans.js";
import { project, proofOf } from "../../support/project.js";
import { shellUnits } from "../../support/shell-units.js";

const LAUNCHER = join(import.meta.dirname, "..", "..", "..", "plugin", "donewhen.cjs");
const IN_CONVERSATION = { env: { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "mine" } };

/** What the hook prints, as the plugin starts it. Undefined when it is silent. */
async function hook(repo, event = {}, { name = "stop", env = {} } = {}) {
  const child = spawn(process.execPath, [LAUNCHER, "hook", name], { cwd: repo.root, env: { ...repo.env, ...env } });
  child.stdin.end(typeof event === "string" ? event : JSON.stringify({ session_id: "mine", cwd: repo.root, ...event }));
  const [stdout, code] = await Promise.all([text(child.stdout), new Promise((settle) => child.on("close", settle))]);
  expect(code).toBe(0);
  return stdout === "" ? undefined : JSON.parse(stdout);
}
const newest = async (repo) => (await repo.json(["status"])).runs[0];

describe.concurrent("donewhen arm, and the Stop hook", () => {
  test("a long request gives way, so that the host passes the whole reminder on", async () => {
    const issue = `# Find the answer\n\n${"Some more of the history of this question.\n".repeat(400)}`;
    const repo = project({ ...tiny.files, "long.md": issue });
    await repo.json(["arm", "long.md", "--gate", "sh check.sh", "--yes"], IN_CONVERSATION);
    const { additionalContext } = (await hook(repo, {}, { name: "session-start" })).hookSpecificOutput;
    expect(additionalContext).toMatch(/Some more[\s\S]*the rest in long\.md[\s\S]*sh check\.sh[\s\S]*BLOCKED:/);
    expect(additionalContext.length).toBeLessThanOrEqual(10_000);
  });

  test("claims that earlier work left in the checkout count only once they are written again", async () => {
    const repo = project(shellUnits.files);
    repo.sh(shellUnits.claims);
    await repo.json(["arm", ...shellUnits.args, "--yes"], IN_CONVERSATION);
    repo.sh(shellUnits.whole);
    expect((await hook(repo)).reason).toMatch(/criterion-open[\s\S]*Earlier work left this file/);
    repo.sh(shellUnits.claims);
    expect((await hook(repo)).systemMessage).toContain("proven");
    const result = await newest(repo);
    expect([proofOf(result).claims, repo.sh(`git ls-tree ${result.branch} .agent`)]).toEqual([shellUnits.claimed, ""]);
  });

  test("one task's claims do not count for the next", async () => {
    const repo = project({
      ...shellUnits.files,
      ...planFiles([shellUnits.task(1, "hours"), shellUnits.task(2, "days")]),
    });
    await repo.json(["arm", "plan.md", "--gate", shellUnits.gate, "--yes"], IN_CONVERSATION);
    repo.sh(shellUnits.half + claim(["reads hours", "reads days"], ["reads hours", "reads days"]));
    expect((await hook(repo)).reason).toContain("The goal of 2");
    repo.sh(shellUnits.whole);
    expect((await hook(repo)).reason).toContain("Earlier work left this file");
  });

  test("a run that is armed again does not take the claims of one that came between", async () => {
    const repo = project(shellUnits.files);
    const arm = () => repo.json(["arm", ...shellUnits.args, "--yes"], IN_CONVERSATION);
    const { runId } = await arm();
    await repo.json(["disarm"]);
    await arm();
    repo.sh(shellUnits.whole + shellUnits.claims);
    await repo.json(["disarm"]);
    await repo.json(["resume", runId], IN_CONVERSATION);
    expect((await hook(repo)).reason).toContain("Earlier work left this file");
  });

  test("holds only its own conversation, turns a cheat back, and lets go when the work is proven", async () => {
    const repo = project(duration.files);
    expect(await hook(repo)).toBeUndefined();
    expect((await repo.json(["arm", ...duration.args], IN_CONVERSATION)).code).toBe(3);
    const armed = await repo.json(["arm", ...duration.args, "--yes"], IN_CONVERSATION);
    expect(armed).toMatchObject({ code: 0, outcome: "armed", instructions: expect.stringContaining("node --test") });
    expect((await repo.json(["arm", ...tiny.args, "--yes"])).error.code).toBe("already-armed");
    for (const other of [
      hook(repo, { session_id: "other" }),
      hook(repo, {}, { env: { DONEWHEN_WORKER: "x" } }),
      hook(repo, "{"),
    ])
      expect(await other).toBeUndefined();

    repo.sh(`sed -i 's/120/2/' test/minutes.test.js; git add -A`);
    expect(await hook(repo)).toEqual({ decision: "block", reason: expect.stringContaining("was red on the base") });
    const { hookSpecificOutput } = await hook(repo, { source: "compact" }, { name: "session-start" });
    expect(hookSpecificOutput.additionalContext).toMatch(/Read hours[\s\S]*was red on the base/);
    // The host may let it go at any time.
    expect(await newest(repo)).toMatchObject({ outcome: "armed", proof: null });

    repo.sh(`git checkout HEAD test; ${duration.fix}`);
    const before = repo.sh("git status --porcelain --branch; git rev-parse HEAD; cksum .git/index");
    expect(await hook(repo, { stop_hook_active: true })).toEqual({ systemMessage: expect.stringContaining("proven") });
    expect(repo.sh("git status --porcelain --branch; git rev-parse HEAD; cksum .git/index")).toBe(before);
    const result = await newest(repo);
    expect(proofOf(result)).toMatchObject({
      agent: "conversation",
      turns: 2,
      approval: { insideAgent: "Claude Code" },
    });
    expect((await repo.json(["verify", result.branch, "--yes"])).code).toBe(0);
    expect(await hook(repo)).toBeUndefined();
  });

  test("armed from a terminal, it takes the next conversation, and leaves what the user had lying there out", async () => {
    const repo = project({ ...tiny.files, "mine.js": "1\n" });
    repo.sh("echo 2 > mine.js; echo secret > notes.txt");
    const armed = await repo.json(["arm", ...tiny.args, "--scope", "answer.txt", "--yes"]);
    expect(armed.stderr).toContain("mine.js, notes.txt");
    expect(await hook(repo, { cwd: repo.home })).toBeUndefined();
    expect((await hook(repo)).decision).toBe("block");
    expect(await hook(repo, { session_id: "other" })).toBeUndefined();
    repo.sh(tiny.fix);
    expect((await hook(repo, { cwd: repo.home })).systemMessage).toContain("proven");
    expect(repo.sh(`git diff --name-only main ${armed.branch}`)).toBe("answer.txt");
  });

  test("a limit, a BLOCKED line and disarm each let it go unproven, and resume arms it again", async () => {
    const repo = project(tiny.files);
    await repo.json(["arm", ...tiny.args, "--max-turns", "1", "--yes"]);
    expect(await hook(repo)).toEqual({ systemMessage: expect.stringContaining("max-turns") });
    expect((await repo.json(["resume", "--max-turns", "9"])).outcome).toBe("armed");
    const blocked = await hook(repo, { last_assistant_message: "Sorry.\nBLOCKED: which answer?" });
    expect(blocked).toEqual({ systemMessage: expect.stringMatching(/blocked[\s\S]*which answer/) });
    await repo.json(["resume"]);
    expect((await repo.json(["disarm"])).disarmed.outcome).toBe("interrupted");
    expect(await hook(repo)).toBeUndefined();
    expect(await repo.json(["disarm"])).toMatchObject({ code: 0, disarmed: null });
  });

  test("a green base arms nothing, and a failure of ours holds nobody", async () => {
    const repo = project(tiny.files);
    expect((await repo.json(["arm", "--goal", "Nothing", "--gate", "true", "--yes"])).outcome).toBe("vacuous");
    expect(await hook(repo)).toBeUndefined();
    await repo.json(["arm", ...tiny.args, "--yes"]);
    repo.sh(`rm -r '${repo.state}/runs'`);
    expect(await hook(repo)).toEqual({ systemMessage: expect.stringContaining("nothing is proven") });
    expect(await hook(repo)).toBeUndefined();
  });

  test("the hook speaks the language that it was armed in, whatever the locale", async () => {
    const repo = project(tiny.files);
    await repo.json(["arm", ...tiny.args, "--yes", "--lang", "ja"]);
    expect((await hook(repo)).reason).toMatch(/[ぁ-ん]/);
    repo.sh(tiny.fix);
    expect((await hook(repo)).systemMessage).toMatch(/^donewhen: proven: .*[ぁ-ん]/);
  });

  test("a run is shown as armed only while the hook holds it", async () => {
    const repo = project(tiny.files);
    const outcomeOf = async ({ runId }) => (await repo.json(["status", runId])).outcome;
    const first = await repo.json(["arm", ...tiny.args, "--max-turns", "1", "--yes"]);
    await hook(repo);
    const second = await repo.json(["arm", ...tiny.args, "--yes"]);
    expect((await repo.json(["resume", first.runId, "--max-turns", "5"])).error.code).toBe("already-armed");
    expect([await outcomeOf(first), await outcomeOf(second)]).toEqual(["max-turns", "armed"]);
    // As after a kill between the journal's last event and the arming.
    repo.sh(`rm -r '${repo.state}/armed'`);
    expect(await outcomeOf(second)).toBe("interrupted");
    expect((await repo.json(["resume", second.runId])).outcome).toBe("armed");
  });

  test("a plan's tasks are handed over one by one", async () => {
    const repo = project(planFiles([fileTask(1, "one"), fileTask(2, "two")]));
    const { branch } = await repo.json(["arm", "plan.md", "--yes"], IN_CONVERSATION);
    repo.sh("echo done > one.txt");
    expect((await hook(repo)).reason).toContain("grep -q done two.txt");
    repo.sh("echo done > two.txt");
    expect((await hook(repo)).systemMessage).toMatch(/^donewhen: proven/);
    expect(statusesAt(repo, branch)).toEqual(["completed", "completed"]);
  });
});

describe.concurrent("an armed conversation stays held", () => {
  const inHost = (pid) => (pid ? { CLAUDE_PID: pid } : {});
  const start = (repo, session_id, source, pid) =>
    hook(repo, { session_id, source }, { name: "session-start", env: inHost(pid) });
  const end = (repo, session_id, reason, pid) =>
    hook(repo, { session_id, reason }, { name: "session-end", env: inHost(pid) });
  async function armed(pid) {
    const repo = project(tiny.files);
    await repo.json(["arm", ...tiny.args, "--yes"], { env: { ...IN_CONVERSATION.env, ...inHost(pid) } });
    return repo;
  }

  test.each([
    ["with", "100", "200"],
    ["without", undefined, undefined],
  ])("across /clear, %s the host's process id, and no other conversation is taken", async (_, own, other) => {
    const repo = await armed(own);
    await end(repo, "other", "clear", other);
    expect(await start(repo, "other-2", "clear", other)).toBeUndefined();
    await end(repo, "mine", "clear", own);
    expect(await start(repo, "third", own ? "clear" : "startup", other)).toBeUndefined();
    expect((await start(repo, "mine-2", "clear", own)).hookSpecificOutput.additionalContext).toContain("sh check.sh");
    expect(await hook(repo, { session_id: "other-2" }, { env: inHost(other) })).toBeUndefined();
    expect((await hook(repo, { session_id: "mine-2" }, { env: inHost(own) })).decision).toBe("block");
  });

  test("but a process that has gone on to another conversation does not take it along", async () => {
    const repo = await armed("100");
    await end(repo, "mine", "resume", "100");
    expect(await start(repo, "other-2", "clear", "100")).toBeUndefined();
    expect((await hook(repo)).decision).toBe("block");
  });

  test.each(["mv 'my repo' moved", "cp -r 'my repo' moved; rm -rf 'my repo'"])("after %s", async (move) => {
    const repo = await armed();
    repo.sh(`${move}; git clone -q moved 'my repo'`, repo.desk);
    expect([await hook(repo), (await repo.json(["disarm"])).disarmed]).toEqual([undefined, null]);
    const moved = { ...repo, root: join(repo.desk, "moved") };
    expect((await hook(moved)).decision).toBe("block");
    expect((await repo.json(["disarm"], { cwd: moved.root })).disarmed.outcome).toBe("interrupted");
  });
});

test("a conversation's edit inside a submodule is named, and one that the user had there is not", async () => {
  const repo = project(tiny.files);
  repo.sh(`git init -q ../lib; cd ../lib; touch its mine; git add .; git commit -qm Lib; cd - >/dev/null
    git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm Lib; echo 1 > lib/mine`);
  await repo.json(["arm", ...tiny.args, "--yes"], IN_CONVERSATION);
  repo.sh(`${tiny.fix}; echo 2 > lib/its`);
  const { reason } = await hook(repo);
  expect([reason.includes("lib/its"), reason.includes("lib/mine")]).toEqual([true, false]);
  repo.sh("git -C lib checkout its");
  expect((await hook(repo)).systemMessage).toContain("proven");
});
