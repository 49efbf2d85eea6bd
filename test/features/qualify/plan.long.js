import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reply } from "../../support/github-server.js";
import { project } from "../../support/project.js";
import { writeFiles } from "../../support/scratch.js";
import { PLAN, READY, REQUEST, rulesOf, SUM, unit } from "./support.js";

const say = (text) => `cat <<'END'\n${text}\nEND`;
const costs = (usd) => `echo '{"cost_usd": ${usd}}'`;
const BROKEN = PLAN.replace(/test_command.*\n/, "");
const VAGUE = `${REQUEST}- [ ] The UX improves\n`;
const REWRITTEN = `## Acceptance Criteria\n- The total is on one line\n\n${PLAN}`;
const plan = (repo, script, args = ["issue.md"]) => repo.json(["plan", ...args, "--agent-cmd", repo.agent(script)]);

describe.concurrent("plan", () => {
  test("findings go back until the draft passes, and the user's checkout is out of reach", async () => {
    const repo = project({ ...SUM, "issue.md": VAGUE });
    const script = `rm -f src/sum.js; if [ $TURN = 1 ]; then ${say(BROKEN)}\nelse ${say(REWRITTEN)}\nfi; ${costs(0.25)}`;
    expect(await plan(repo, script)).toMatchObject({
      code: 0,
      verdict: "build-ready",
      issue: `${REQUEST}- [ ] The total is on one line\n\n${PLAN}`,
      changedCriteria: { removed: ["The UX improves"], added: ["The total is on one line"] },
      costUsd: 0.5,
    });
    expect(repo.prompt(1)).toContain("ac-unverifiable (line 10)");
    expect(repo.prompt(2)).toContain("test-command-missing");
    expect([repo.sh("git status --porcelain"), repo.stored()]).toEqual(["", {}]);
  });

  test("a Plan section that is the author's prose stays, and lines that a draft replaces are shown", async () => {
    const rollout = "## Plan for rollout\n\nShip on Monday.\n";
    const repo = project({
      "prose.md": `${REQUEST}\n${rollout}`,
      "blocked.md": `${REQUEST}\n${BROKEN}\nAsk the owner first.\n`,
    });
    expect(await plan(repo, say(PLAN), ["prose.md"])).toMatchObject({ code: 0, issue: `${READY}\n${rollout}` });
    expect(await plan(repo, say(PLAN), ["blocked.md"])).toMatchObject({
      code: 0,
      droppedPlanLines: ["Ask the owner first."],
    });
  });

  test("it runs no command of the issue or the draft, and nor does qualify", async () => {
    const marking = PLAN.replace(/test_command.*/, 'test_command: touch "$HOME/ran"');
    const repo = project({ "issue.md": REQUEST, "ready.md": `${REQUEST}\n${marking}` });
    expect([(await plan(repo, say(marking))).code, (await repo.json(["qualify", "ready.md"])).code]).toEqual([0, 0]);
    expect(repo.sh('ls "$HOME"').split("\n")).not.toContain("ran");
  });

  test("it stops after three tries, with the last draft", async () => {
    const repo = project({ "issue.md": REQUEST });
    const result = await plan(repo, say(JSON.stringify({ plan: BROKEN })));
    expect([result.code, rulesOf(result.blockers), repo.turns()]).toEqual([1, ["test-command-missing"], 3]);
  });

  test("standard output and --out keep the mark and the line ends", async () => {
    const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    const repo = project({ "issue.md": windows(REQUEST) });
    expect((await repo.text(["plan", "issue.md", "--agent-cmd", repo.agent(say(PLAN))])).stdout).toBe(windows(READY));
    await plan(repo, say(PLAN), ["issue.md", "--out", "issue.md"]);
    expect(readFileSync(join(repo.root, "issue.md"), "utf8")).toBe(windows(READY));
  });

  test("nothing is spent on a ready issue, a bad --out, an open fence or a command that has had no yes", async () => {
    const repo = project({ "issue.md": REQUEST, "ready.md": READY, "open.md": `${REQUEST}\n\`\`\`\nlog` });
    expect(await plan(repo, "", ["ready.md"])).toMatchObject({ code: 0, issue: READY });
    expect((await plan(repo, "", ["issue.md", "--out", "no/such.md"])).error.code).toBe("bad-out");
    expect((await plan(repo, "", ["open.md"])).error.code).toBe("open-block");
    writeFiles(repo.root, { "donewhen.yaml": `agentCmd: ${repo.agent("")}` });
    expect(await repo.json(["plan", "issue.md"])).toMatchObject({ code: 3, question: { id: "draft" } });
    expect(repo.turns()).toBe(0);
  });

  test("an agent that fails is the environment's failure", async () => {
    const result = await plan(project({ "issue.md": REQUEST }), "echo broken >&2; exit 9");
    expect(result).toMatchObject({ code: 4, error: { code: "agent-error" } });
  });

  test("the agent's slices stand only if they hold every unit", async () => {
    const text = READY + unit(2, "b.js") + unit(3, "c.js");
    const repo = project({ "issue.md": text });
    const sound = await plan(repo, say("## Slices\n1. Total: U-001, U-002\n2. Rest: U-003"));
    expect(sound).toMatchObject({ code: 1, issue: text, slices: ["Total: U-001, U-002", "Rest: U-003"] });
    const partial = await plan(repo, say("## Slices\n1. U-001\n2. U-002"));
    expect(partial.slices).toEqual(["U-001 Total", "U-002 Step 2", "U-003 Step 3"]);
  });

  test("no agent sees an outsider's issue or comment until its digest is given", async ({ onTestFinished }) => {
    const comment = (body, association) => ({ body, user: { login: "someone" }, author_association: association });
    const server = createServer(({ url }, response) => {
      const issue = { number: 7, title: "[Feature] Total", ...comment(REQUEST, "NONE") };
      if (!url.includes("/comments")) reply(200, issue)(response);
      else if (url.endsWith("page=2")) reply(200, [comment("Round down", "MEMBER")])(response);
      else reply(200, [comment("Use cents", "NONE")], { link: '</next>; rel="next"' })(response);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    const repo = project(SUM, { env: { GITHUB_API_URL: `http://127.0.0.1:${server.address().port}` } });
    repo.sh("git remote add origin https://github.com/acme/shop.git");

    const refused = await plan(repo, say(PLAN), ["7", "--yes"]);
    expect([refused.code, refused.error.code, repo.turns()]).toEqual([3, "untrusted-issue", 0]);
    const trusting = (text) => plan(repo, say(PLAN), ["7", "--trust-digest", /sha256:\w+/.exec(text)[0]]);
    expect((await trusting(refused.error.fix)).issue).toBe(READY);
    expect(repo.prompt(1)).toContain("Round down");
    expect(repo.prompt(1)).not.toContain("Use cents");
    await trusting(refused.stderr);
    expect(repo.prompt(2)).toContain("Use cents");
  });
});

describe.concurrent("run --plan", () => {
  const drafts = (text) => `if [ $TURN = 1 ]; then ${say(text)}\nelse echo 5 > total.txt; fi; ${costs(0.5)}`;

  test("drafts, shows the Plan, builds, and the proof is that issue's and no other's", async () => {
    const repo = project({ "issue.md": VAGUE, "other.md": VAGUE.replace("`5`", "`6`") });
    const result = await repo.run(drafts(REWRITTEN), ["issue.md", "--plan"]);
    // The gate names no test, so a person has to say that it shows both criteria.
    expect(result).toMatchObject({ outcome: "needs-review", rules: ["criterion-open"], turns: 2, costUsd: 1.5 });
    expect((await repo.json(["accept", result.runId])).outcome).toBe("proven");
    expect(result.stderr).toMatch(/│ ### U-001 Total.*- The UX improves\n +\+ The total is on one line/s);
    expect(repo.sh("git status --porcelain")).toBe("");
    const verify = (...args) => repo.json(["verify", result.proof, "--yes", "--expect", ...args]);
    expect(await verify("issue.md")).toMatchObject({ code: 0, stderr: expect.stringContaining("are a draft") });
    expect((await verify("other.md")).rules).toEqual(["not-this-issue"]);
    expect((await verify("issue.md", "--gate", "npm test")).rules).toEqual(["not-this-issue"]);
  });

  test("the draft comes out of the run's budget", async () => {
    const repo = project({ "issue.md": REQUEST });
    const result = await repo.run(drafts(PLAN), ["issue.md", "--plan", "--max-budget", "0.5"]);
    expect(result).toMatchObject({ outcome: "budget", turns: 0, costUsd: 0.5 });
  });

  test("a draft that stays blocked builds nothing, and its cost is told", async () => {
    const result = await project({ "issue.md": REQUEST }).run(`${say(BROKEN)}\n${costs(0.5)}`, ["issue.md", "--plan"]);
    expect(result).toMatchObject({ outcome: "not-ready", rules: ["test-command-missing"], costUsd: 1.5 });
  });

  test("nothing is spent without a yes, without --plan, or on flags that cannot go together", async () => {
    const repo = project({ "issue.md": REQUEST });
    expect((await repo.json(["run", "issue.md", "--plan", "--agent-cmd", repo.agent("")])).code).toBe(3);
    expect((await repo.run("", ["issue.md"])).violations[0].fix).toMatch(/--plan.*--gate/);
    expect((await repo.run("", ["issue.md", "--plan", "--refactor", "--new-tests"])).code).toBe(2);
    expect(repo.turns()).toBe(0);
  });
});
