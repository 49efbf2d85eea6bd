import { describe, expect, test } from "vitest";
import { duration } from "../../test/support/fixtures.js";
import { guardsOf, project } from "../../test/support/project.js";
import { textIn } from "./support/mock.js";
import { AGENTS, mockedAgent } from "./support/stage.js";

const MEND = `sed -i 's/10);/10) * (text.endsWith("h") ? 60 : 1);/' src/minutes.js`;

async function runWith(agent, script, flags) {
  const { mock, env } = await mockedAgent(agent, script);
  const repo = project({ ...duration.files, "issue.md": duration.issue });
  return { mock, repo, result: await repo.json(["run", "issue.md", "--yes", ...flags], { env }) };
}

describe.concurrent.each(AGENTS)("donewhen run, with the real %s against a scripted model", (agent) => {
  test("turns a false finish back, and goes from the issue to a proven branch", async () => {
    const script = [{ text: "All done." }, { run: MEND }, { text: "Mended." }];
    const { mock, repo, result } = await runWith(agent, script, ["--agent", agent, "--verbose"]);
    expect(result).toMatchObject({ code: 0, outcome: "proven", turns: 2 });
    expect(repo.sh(`git show ${result.branch}:src/minutes.js`)).toBe(duration.fixed.trim());
    expect(textIn(mock.requests[1])).toContain("Nothing was changed");
    expect(result.stderr).toMatch(/│ .*sed -i/);
  });

  test("stops at once without a login, and says how to get one", async () => {
    const { result } = await runWith(agent, [{ status: 401 }], ["--agent", agent]);
    expect(result).toMatchObject({
      code: 4,
      outcome: "agent-error",
      turns: 0,
      reason: { fix: expect.stringContaining(agent) },
    });
  });

  test("judges another agent's work", async () => {
    const criteria = [1, 2].map((number) => ({ number, met: true, reason: "It does." }));
    const { result } = await runWith(
      agent,
      [{ answer: { criteria } }, { text: "Done." }],
      ["--agent-cmd", duration.fix, "--verifier", agent],
    );
    expect([result.outcome, guardsOf(result).judge]).toEqual(["proven", "passed"]);
  });
});

test("with no --agent, the installed one is taken", async () => {
  const { result } = await runWith("claude", [{ run: duration.fix }, { text: "Mended." }], []);
  expect(result).toMatchObject({ outcome: "proven", costUsd: expect.any(Number) });
});

test.each(AGENTS)("the real %s drafts a Plan", async (agent) => {
  const [request, plan] = duration.issue.split(/(?=## Plan)/);
  const { env } = await mockedAgent(agent, [{ answer: { plan, criteria: [], slices: [] } }, { text: "Done." }]);
  const repo = project({ ...duration.files, "issue.md": request });
  const result = await repo.json(["plan", "issue.md", "--agent", agent], { env });
  expect(result).toMatchObject({ code: 0, verdict: "build-ready", issue: expect.stringContaining(duration.issue) });
  expect(repo.sh("git status --porcelain")).toBe("");
});
