import { describe, expect, test } from "vitest";
import { project } from "../../support/project.js";
import { builds, PLANS, PROJECT } from "./tool-plans.js";

const openIn = async (repo, input) =>
  (await repo.json(["run", input, "--dry-run"])).tasks.filter(({ done }) => !done).map(({ id }) => id);
const queue = (repo, input) => repo.json(["backlog", "run", input, "--agent-cmd", repo.agent(builds()), "--yes"]);

describe.concurrent("another tool's plan", () => {
  test.for(["speckit", "openspec", "kiro", "bmad", "taskmaster", "ralph", "superpowers"])(
    "of %s is proven, marked as done on the branch, and verified against its marked self",
    async (format) => {
      const { input, files } = PLANS[format];
      const repo = project({ ...PROJECT, ...files });
      const { outcome, branch, reason, violations } = await repo.run(builds(), [input, "--max-turns", "3"]);
      expect({ outcome, reason, violations }).toMatchObject({ outcome: "proven" });
      expect(repo.sh("git status --short")).toBe("");
      repo.sh(`git merge -q ${branch}`);
      expect(await openIn(repo, input)).toEqual([]);
      expect(await repo.json(["verify", branch, "--expect", input, "--yes"])).toMatchObject({ code: 0, rules: [] });
    },
  );

  test("is not proven, and gets no mark, while a criterion is left undone", async () => {
    const { input, files } = PLANS.openspec;
    const repo = project({ ...PROJECT, ...files });
    const { outcome, branch } = await repo.run(builds("days"), [input, "--max-turns", "2"]);
    expect(outcome).toBe("needs-review");
    expect(repo.sh(`git diff --name-only main ${branch}`)).toBe("hours.js\ntest/hours.test.js");
  });

  test("leaves no secret of its text in what is stored", async () => {
    const secret = "s3cr3t-4f9a17c2e8b6";
    const files = { "prd.json": PLANS.ralph.files["prd.json"].replace("returns 120", `returns 120 with ${secret}`) };
    const repo = project({ ...PROJECT, ...files }, { env: { SHOP_API_KEY: secret } });
    await repo.run(builds(), ["prd.json", "--max-turns", "1"]);
    const journals = Object.entries(repo.stored()).filter(([path]) => path.endsWith("journal.jsonl"));
    expect(journals.map(([, text]) => [text.includes('"asked"'), text.includes(secret)])).toEqual([[true, false]]);
  });

  test("does not vouch for a proof once its criteria have changed", async () => {
    const { input, files } = PLANS.ralph;
    const repo = project({ ...PROJECT, ...files });
    const { branch } = await repo.run(builds(), [input]);
    repo.sh("sed 's/returns 4320/returns 1/' prd.json > x; mv x prd.json");
    expect((await repo.json(["verify", branch, "--expect", input, "--yes"])).rules).toEqual(["not-this-issue"]);
  });

  test("with no gate anywhere says so once, and a queue is sent to the backlog", async () => {
    const repo = project({ ...PLANS.ralph.files, ...PLANS.beads.files });
    expect((await repo.run("", ["prd.json"])).violations).toMatchObject([{ rule: "no-gate" }]);
    expect(await repo.run("", [".beads"])).toMatchObject({ code: 2, error: { fix: /backlog run \.beads/ } });
  });

  test.for(["beads", "backlog-md", "speckit"])(
    "of %s goes through a backlog to main, and is then done",
    async (format) => {
      const { input, files, contracts, isQueue } = PLANS[format];
      const repo = project({ ...PROJECT, ...files });
      const outcomes = (await queue(repo, input)).issues.map(({ outcome }) => outcome);
      expect(outcomes.sort()).toEqual(["done", ...contracts.map(() => "proven")]);
      expect(await repo.json(["land", "--all", "--yes"])).toMatchObject({ code: 0 });
      expect([await openIn(repo, input), repo.turns()]).toEqual([[], contracts.length]);
      if (isQueue)
        expect(await repo.json(["verify", "main", "--expect", input, "--yes"])).toMatchObject({ code: 0, rules: [] });
      const again = await queue(repo, input);
      expect([again.code, [...new Set(again.issues.map(({ outcome }) => outcome))]]).toEqual([0, ["done"]]);
    },
  );
});
