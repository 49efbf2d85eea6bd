import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tiny } from "../support/fixtures.js";
import { isRunning, project, until } from "../support/project.js";

const dying = (how, nth) => ({
  env: { DIE: `${how}:${nth}`, NODE_OPTIONS: `--require "${join(import.meta.dirname, "../support/die-after.cjs")}"` },
});
const journalOf = (repo) => Object.keys(repo.stored()).find((path) => path.endsWith("journal.jsonl"));
const eventsOf = (repo) =>
  readFileSync(journalOf(repo), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const APPROVE = `echo '{"criteria": [{"number": 1, "met": true, "reason": "fine"}]}'`;

// The agent goes by what is in its folder, so it takes the same steps wherever the run is cut.
const STEPS = `if [ ! -f first.txt ]; then echo kept > first.txt
  elif [ ! -f "$HOME/limited" ]; then touch "$HOME/limited"; echo 'API Error: 429 rate limit exceeded. Please try again in 0.1s.'; exit 1
  else ${tiny.fix}; fi; echo worked >> "$HOME/work"`;
const WHOLE_RUN = [
  "started",
  "baseline",
  "published",
  "turn-started",
  "turn-ended",
  "published",
  "checked",
  "turn-started",
  "turned-away",
  "waited",
  "turn-started",
  "turn-ended",
  "published",
  "checked",
  "judged",
  "stopped",
];

async function cutAndResume(how, nth) {
  const repo = project(tiny.files);
  const first = await repo.text(
    ["run", ...tiny.args, "--agent-cmd", repo.agent(STEPS), "--verifier-cmd", APPROVE, "--yes", "--json"],
    dying(how, nth),
  );
  const result = await repo.json(["resume"]);
  expect(result).toMatchObject({ code: 0, outcome: "proven", branch: "donewhen/find-the-answer" });
  expect(repo.sh(`git show ${result.branch}:first.txt; git rev-list --count main..${result.branch}`)).toBe("kept\n1");
  const events = eventsOf(repo);
  const ended = events.filter(({ type }) => type === "turn-ended").map(({ turn }) => turn);
  expect(ended).toEqual(Array.from({ length: result.turns }, (_, index) => index + 1));
  expect(repo.trace("work")).toBe("worked\nworked\n");
  return { first, result, events };
}

describe.concurrent("resume loses nothing", () => {
  test.each(WHOLE_RUN.map((type, index) => [index + 1, type]))("after kill -9 at event %i, %s", async (nth, type) => {
    const { first, result, events } = await cutAndResume("kill", nth);
    expect([first.signal, events[nth - 1].type]).toEqual(["SIGKILL", type]);
    // A turn that had started counts, once.
    expect(result.turns).toBe(type === "turn-started" ? 3 : 2);
  });

  test.each([2, 3, 5, 6, 12, 16])("after a torn line at event %i", async (nth) => {
    const { first, result } = await cutAndResume("tear", nth);
    expect([first.signal, result.turns]).toEqual(["SIGKILL", 2]);
  });

  test("after a full disk", async () => {
    const { first, result } = await cutAndResume("full", 5);
    expect([first.code, JSON.parse(first.stdout).error.code, result.turns]).toEqual([4, "disk-full", 2]);
  });

  test("after a resume that was killed too, and an acceptance that was", async () => {
    const repo = project(tiny.files);
    await repo.run(`[ $TURN = 1 ] || ${tiny.fix}`, [...tiny.args, "--refactor", "--max-turns", "1"]);
    expect((await repo.text(["resume", "--max-turns", "2"], dying("kill", 1))).signal).toBe("SIGKILL");
    const { outcome, turns, runId } = await repo.json(["resume"]);
    expect([outcome, turns]).toEqual(["needs-review", 2]);
    expect((await repo.text(["accept", runId], dying("kill", 1))).signal).toBe("SIGKILL");
    expect((await repo.json(["status", runId])).outcome).toBe("proven");
  });
});

describe.concurrent("a run that is stopped in a turn", () => {
  const lingering = `if [ $TURN = 1 ]; then echo kept > first.txt; setsid sleep 300 & echo "$! $$" > "$HOME/pids"; exec env -i sleep 300; fi; ${tiny.fix}`;

  async function inFirstTurn() {
    const repo = project(tiny.files);
    const run = repo.start(["run", ...tiny.args, "--agent-cmd", `exec ${repo.agent(lingering)}`, "--yes", "--json"]);
    await until(() => repo.trace("pids").endsWith("\n"));
    return { repo, run, alive: () => repo.trace("pids").trim().split(" ").filter(isRunning) };
  }

  test.each(["SIGINT", "SIGTERM", "SIGHUP"])(
    "by %s ends its agent, and keeps the work on its branch",
    async (signal) => {
      const { repo, run, alive } = await inFirstTurn();
      run.child.kill(signal);
      const { code, stdout } = await run.done;
      const { outcome, branch } = JSON.parse(stdout);
      expect([code, outcome, alive()]).toEqual([4, "interrupted", []]);
      expect(repo.sh(`git show ${branch}:first.txt`)).toBe("kept");
      expect(await repo.json(["resume"])).toMatchObject({ outcome: "proven", turns: 2, branch });
    },
  );

  test("cannot be resumed while it lives; once killed, resume first ends its agent", async () => {
    const { repo, run, alive } = await inFirstTurn();
    expect((await repo.json(["status"])).runs).toMatchObject([{ outcome: "running", turns: 1 }]);
    expect(await repo.json(["resume"])).toMatchObject({ code: 2, error: { code: "run-is-active" } });
    expect((await repo.json(["clean"])).kept).toMatchObject([{ reason: "running" }]);
    run.child.kill("SIGKILL");
    await run.done;
    expect(alive()).toHaveLength(2);
    expect((await repo.json(["status"])).runs).toMatchObject([{ outcome: "interrupted" }]);

    const both = await Promise.all([repo.json(["resume"]), repo.json(["resume"])]);
    expect(both.map(({ outcome, error }) => outcome ?? error.code)).toContain("proven");
    expect([alive(), repo.turns()]).toEqual([[], 2]);
  });
});

describe.concurrent("stored runs", () => {
  test("two runs of one goal at once get two branches", async () => {
    const repo = project(tiny.files);
    const meet = (own, other) =>
      `touch "$HOME/${own}"; until [ -f "$HOME/${other}" ]; do sleep 0.05; done; ${tiny.fix}; touch ${own}`;
    const results = await Promise.all(
      [meet("a", "b"), meet("b", "a")].map((agent) => repo.json(["run", ...tiny.args, "--agent-cmd", agent, "--yes"])),
    );
    expect(results.map(({ branch }) => branch).sort()).toEqual([
      "donewhen/find-the-answer",
      "donewhen/find-the-answer-2",
    ]);
    expect(results.map(({ branch }) => repo.sh(`git diff --name-only main ${branch}`))).toEqual([
      "a\nanswer.txt",
      "answer.txt\nb",
    ]);
    expect((await repo.json(["status"])).runs.map(({ outcome }) => outcome)).toEqual(["proven", "proven"]);
  });

  test("a branch that the user has checked out is left to them", async () => {
    const repo = project(tiny.files);
    const first = await repo.run(`${tiny.miss}; [ $TURN = 1 ] || ${tiny.fix}`, [...tiny.args, "--max-turns", "1"]);
    repo.sh(`git switch -q ${first.branch}`);
    expect(await repo.json(["resume", "--max-turns", "2"])).toMatchObject({
      outcome: "proven",
      branch: `${first.branch}-2`,
    });
    expect(repo.sh("git rev-parse HEAD; git status --porcelain")).toBe(first.commit);
  });

  test("clean removes work trees and merged branches, and never unmerged work", async () => {
    const repo = project(tiny.files);
    const goal = (name) => ["--goal", name, "--gate", "sh check.sh", "--max-turns", "1"];
    const where = (name) => `pwd > "$HOME/${name}"; echo "note ${name}" >> .agent/progress.md`;
    const edited = await repo.run(`${tiny.miss}; ${where("edited")}`, goal("edited"));
    const unmerged = await repo.run(tiny.fix, goal("unmerged"));
    const merged = await repo.run(`${tiny.fix}; touch more`, goal("merged"));
    const failed = await repo.run(`${tiny.miss}; ${where("failed")}; [ $TURN = 4 ] || ${tiny.fix}`, goal("failed"));
    repo.sh(`git merge -q ${merged.branch}; echo mine > "$(cat "$HOME/edited")/by-hand.txt"`);

    expect((await repo.json(["clean"])).code).toBe(0);
    expect(repo.sh("git branch --format='%(refname:short)'").split("\n")).toEqual([
      edited.branch,
      failed.branch,
      unmerged.branch,
      "main",
    ]);
    expect(repo.sh('cat "$(cat "$HOME/edited")/by-hand.txt"; [ -d "$(cat "$HOME/failed")" ] || echo gone')).toBe(
      "mine\ngone",
    );
    expect((await repo.json(["verify", unmerged.proof, "--yes"])).outcome).toBe("proven");
    expect((await repo.json(["resume", failed.runId, "--max-turns", "2"])).outcome).toBe("proven");
    expect(repo.prompt(5)).toContain("note failed");
  });

  test("a damaged, edited or newer journal is named, and never run", async () => {
    const repo = project(tiny.files);
    const { runId } = await repo.run(tiny.miss, [...tiny.args, "--max-turns", "1"]);
    const [path, text] = [journalOf(repo), readFileSync(journalOf(repo), "utf8")];
    appendFileSync(path, "not json\n");
    expect((await repo.json(["resume", runId])).error).toMatchObject({ code: "bad-journal", line: 9 });
    writeFileSync(path, text.replace("sh check.sh", "true"));
    expect((await repo.json(["resume"])).error.message).toContain("edited after it was frozen");
    writeFileSync(path, text.replace('"version":1', '"version":2'));
    expect(await repo.json(["status"])).toMatchObject({
      code: 0,
      runs: [],
      stderr: expect.stringContaining("newer donewhen"),
    });
  });
});
