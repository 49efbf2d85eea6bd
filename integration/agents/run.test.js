import { describe, expect, test } from "vitest";
import * as exam from "../../test/support/exam.js";
import { duration, tiny } from "../../test/support/fixtures.js";
import { guardsOf, project } from "../../test/support/project.js";
import { textIn } from "./support/mock.js";
import { AGENTS, mockedAgent } from "./support/stage.js";

const ISSUE = "# Find the answer\n\n## Acceptance Criteria\n\n- [ ] `sh check.sh` passes\n";

async function runWith(agent, script, flags) {
  const { mock, env } = await mockedAgent(agent, script);
  const repo = project({ ...tiny.files, "issue.md": ISSUE });
  return {
    mock,
    repo,
    result: await repo.json(["run", "issue.md", "--gate", "sh check.sh", "--yes", ...flags], { env }),
  };
}

describe.concurrent("donewhen run, against a scripted model", () => {
  test.for(AGENTS)(
    "turns back a false finish of the real %s, and goes from the issue to a proven branch",
    async (agent) => {
      const script = [{ text: "All done." }, { run: "sed -i s/0/42/ answer.txt" }, { text: "Mended." }];
      const { mock, repo, result } = await runWith(agent, script, ["--agent", agent, "--verbose"]);
      expect(result).toMatchObject({ code: 0, outcome: "proven", turns: 2 });
      expect(repo.sh(`git show ${result.branch}:answer.txt`)).toBe("42");
      expect(textIn(mock.requests[1])).toContain("Nothing was changed");
      expect(result.stderr).toMatch(/│ .*sed -i/);
    },
  );

  // How each CLI shows a missing login is in stops.test.js.
  test("stops at once without a login, and says how to get one", async () => {
    const { result } = await runWith("codex", [{ status: 401 }], ["--agent", "codex"]);
    expect(result).toMatchObject({
      code: 4,
      outcome: "agent-error",
      turns: 0,
      reason: { fix: expect.stringContaining("codex") },
    });
  });

  test.for(AGENTS)("has the real %s judge another agent's work", async (agent) => {
    const criteria = [{ number: 1, met: true, reason: "It does." }];
    const { result } = await runWith(
      agent,
      [{ answer: { criteria } }, { text: "Done." }],
      ["--agent-cmd", tiny.fix, "--verifier", agent],
    );
    expect([result.outcome, guardsOf(result).judge]).toEqual(["proven", "passed"]);
  });

  test.for(AGENTS)("has the real %s set an exam, from the base alone, that holds an overfit answer", async (agent) => {
    const { mock, env } = await mockedAgent(agent, [{ answer: exam.EXAM }, { text: "Done." }]);
    const flags = ["--agent-cmd", exam.script(exam.OVERFIT), "--examiner", agent, "--max-turns", "1", "--yes"];
    const result = await project(exam.FILES).json(["run", ...exam.ARGS, ...flags], { env });
    expect(result).toMatchObject({ outcome: "needs-review", rules: ["exam-failed"] });
    expect(textIn(mock.requests[0])).toContain("export function minutes(hours)");
    expect(textIn(mock.requests[0])).not.toContain("hours * hours");
  });

  test("with no --agent, takes the installed one", async () => {
    const { result } = await runWith("claude", [{ run: tiny.fix }, { text: "Mended." }], []);
    expect(result).toMatchObject({ outcome: "proven", costUsd: expect.any(Number) });
  });
});

test.each(AGENTS)("the real %s drafts a Plan", async (agent) => {
  const [request, plan] = duration.issue.split(/(?=## Plan)/);
  const { env } = await mockedAgent(agent, [{ answer: { plan, criteria: [], slices: [] } }, { text: "Done." }]);
  const repo = project({ ...duration.files, "issue.md": request });
  const result = await repo.json(["plan", "issue.md", "--agent", agent], { env });
  expect(result).toMatchObject({ code: 0, verdict: "build-ready", issue: expect.stringContaining(duration.issue) });
  expect(repo.sh("git status --porcelain")).toBe("");
});
