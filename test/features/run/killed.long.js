import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { journalOf, project } from "../../support/project.js";

const dying = (how, nth) => ({
  env: {
    DIE: `${how}:${nth}`,
    NODE_OPTIONS: `--require "${join(import.meta.dirname, "../../support/die-after.cjs")}"`,
  },
});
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

  test("and until then, the cost of a killed turn is unknown", async () => {
    const repo = project(tiny.files);
    const args = ["run", ...tiny.args, "--agent-cmd", repo.agent(STEPS), "--yes"];
    await repo.text(args, dying("kill", WHOLE_RUN.indexOf("turn-started") + 1));
    expect((await repo.json(["status"])).runs).toMatchObject([{ outcome: "interrupted", turns: 1, costUsd: null }]);
  });

  test.each([2, 3, 5, 6, 12, 16])("after a torn line at event %i", async (nth) => {
    const { first, result } = await cutAndResume("tear", nth);
    expect([first.signal, result.turns]).toEqual(["SIGKILL", 2]);
  });

  test("after a full disk", async () => {
    const { first, result } = await cutAndResume("full", 5);
    expect([first.code, JSON.parse(first.stdout).error.code, result.turns]).toEqual([4, "disk-full", 2]);
    expect(JSON.parse(first.stdout).error.fix).toMatch(new RegExp(`donewhen resume ${result.runId}$`));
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
