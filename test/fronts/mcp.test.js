import { describe, expect, test } from "vitest";
import { ENGLISH } from "../features/intake/support.js";
import { ANSWERS as ISSUE_ANSWERS } from "../features/issue/support.js";
import { duration, tiny, units } from "../support/fixtures.js";
import { connect } from "../support/mcp.js";
import { gateTask, planFiles } from "../support/plans.js";
import { isRunning, project, proofOf, until } from "../support/project.js";
import { scratch } from "../support/scratch.js";

const SPECIFICATION = { outcome: "`sh check.sh` exits 0", mechanism: "cli: true", scope: "once", policy: "stop-plan" };

describe.concurrent("donewhen mcp", () => {
  test("check takes an issue, and its forms pair the criteria with tests", async ({ onTestFinished }) => {
    const repo = project(units.files);
    repo.sh(`git switch -qc work\n${units.whole}git commit -qam Units`);
    const person = { approve: "yes", "AC-1": "reads hours", "AC-2": "reads days" };
    const { finished, forms } = await connect(repo, onTestFinished, person);
    const result = await finished("check", { issue: "issue.md", base: "main", gate: ["node --test"] });
    expect([result.outcome, ...forms.map(({ id }) => id)]).toEqual(["proven", "approve", "AC-1", "AC-2"]);
  });

  test("every tool answers, and those that claim to only read change nothing", async ({ onTestFinished }) => {
    const [request, draft] = duration.issue.split(/(?=## Plan)/);
    const drafter = scratch({ "reply.json": JSON.stringify({ plan: draft, criteria: [], slices: [] }) });
    const repo = project({
      ...duration.files,
      ...tiny.files,
      ...planFiles([gateTask(1, undefined)]),
      "request.md": request,
      "donewhen.yaml": `agentCmd: cat ${drafter}/reply.json\n`,
    });
    const person = { ...ENGLISH, ...SPECIFICATION, review: "accept-as-is", adjust: "ok", approve: "yes", draft: "yes" };
    const mcp = await connect(repo, onTestFinished, person);
    const { tools, forms, called, finished } = mcp;
    const everything = () =>
      JSON.stringify([repo.sh("git for-each-ref; find . -type f ! -path './.git/*' -exec cksum {} +"), repo.stored()]);
    async function call(name, input) {
      const before = tools.find((tool) => tool.name === name).annotations.readOnlyHint && everything();
      const result = await finished(name, input);
      if (before) expect(everything(), name).toBe(before);
      return result;
    }

    expect((await call("intake", { name: "beds" })).files).toHaveLength(3);
    expect(forms.length).toBeGreaterThan(20);
    expect((await call("intake_validate", { path: "output/beds" })).valid).toBe(true);
    expect((await call("intake_issue", { name: "beds" })).issue).toContain("the Growers page of the wiki");
    expect((await call("qualify", { issue: "request.md" })).verdict).toBe("needs-plan");
    expect((await call("plan", { issue: "request.md" })).verdict).toBe("build-ready");
    expect((await call("criteria", { criteria: ["It works properly"] })).criteria[0].verifiable).toBe(false);
    expect((await call("backlog_check", { issues: ["request.md"] })).issues).toMatchObject([{ verdict: "needs-plan" }]);

    const plan = { plan: "plan.md" };
    expect(await call("gate_list", plan)).toEqual({
      tasks: [{ id: "1", subject: expect.any(String), status: "pending", userGate: true, needsSpecification: true }],
    });
    expect(await call("gate_specify", plan)).toEqual({ id: "1", written: ["plan.md.tasks.json", "plan.md"] });
    expect(await call("gate_check", plan)).toEqual({ tasks: [{ id: "1", known: true, findings: [] }] });
    expect(await call("gate_run", plan)).toEqual({
      gates: [{ id: "1", result: "passed", evidence: [expect.any(String)] }],
    });

    const { path: spec } = await call("loop_design", {
      goal: "Fix answer.txt until `sh check.sh` exits 0",
      gate: ["sh check.sh"],
      verifier: "none",
      maxTurns: 2,
    });
    expect((await call("loop_check", { spec })).valid).toBe(true);
    expect((await call("loop_export", { spec, to: "claude-p" })).text).toContain("claude -p");
    const agentCmd = repo.agent(`[ $TURN = 1 ] && echo 'BLOCKED: which?' || ${tiny.fix}`);
    expect((await call("run", { issue: spec, agentCmd })).outcome).toBe("blocked");
    expect(forms.at(-1).message).toMatch(/sh check\.sh[\s\S]*agent\.sh/);
    const proven = await call("resume", { hint: "42" });
    expect(proofOf(proven)).toMatchObject({ outcome: "proven", approval: { by: "prompt" } });
    expect((await call("verify", { proof: proven.branch })).outcome).toBe("proven");
    expect((await call("status", { run: proven.runId })).runs[0].outcome).toBe("proven");
    expect((await call("report")).markdown).toContain("**proven**");
    repo.sh(`git checkout -q ${proven.branch}`);
    expect((await call("check", { base: "main", gate: ["sh check.sh"] })).outcome).toBe("proven");

    const asked = { request: "Empty orders fail", answers: ISSUE_ANSWERS };
    expect((await call("issue", asked)).issue).toContain("- [ ] It should return 400");
    expect(await call("issue", { ...asked, agentCmd: "true" })).toHaveProperty("failed");

    const path = ["request.md"];
    expect((await call("grade_plan", { path })).plans).toHaveLength(1);
    expect((await call("grade_validate", { path })).valid).toBe(false);
    expect((await call("grade_run", { path })).documents[0].stale).toBe(false);
    const documents = [
      { path: "request.md", findings: [{ severity: "major", message: "No reason is given.", line: 1 }] },
    ];
    expect((await call("grade_apply", { path, documents, by: "test" })).documents[0].score).toBe(83);
    expect((await call("grade_list", { verdict: "needs-work" })).documents).toHaveLength(1);
    expect([...called].sort()).toEqual(tools.map(({ name }) => name).sort());
  });

  test("with no elicitation a question comes back as data, and no call can give a yes", async ({ onTestFinished }) => {
    const marks = 'touch "$HOME/ran"';
    const repo = project({
      ...tiny.files,
      ...planFiles([gateTask(1, marks)]),
      "donewhen.yaml": `agentCmd: ${marks}\n`,
      "a.md": "# A\n",
      "look.md": "## Task 1: Look\n\n**Acceptance Criteria:** It exits 0\n\n**Verify:** (inspect) the log\n",
    });
    const { call, tools } = await connect(repo, onTestFinished, undefined, { versionNegotiation: { mode: "auto" } });
    expect((await call("intake", { name: "a" })).question.id).toBe("PB-IN-SOURCES");
    expect((await call("intake", { name: "a", answers: { "PB-IN-SOURCES": "the log" }, lang: "ja" })).question.id).toBe(
      "PB-IN-RAWMAT",
    );

    const run = { goal: "Find it", gate: [marks] };
    expect(await call("run", run)).toMatchObject({
      question: { id: "approve" },
      next: expect.stringContaining("donewhen run"),
    });
    expect((await call("gate_run", { plan: "plan.md" })).question.id).toBe("approve");
    expect(await call("gate_run", { plan: "look.md", task: "1" })).toMatchObject({
      gates: [{ result: "waiting" }],
      question: { id: "confirm" },
      next: expect.stringContaining("donewhen gate run"),
    });
    expect((await call("plan", { issue: "a.md" })).question.id).toBe("draft");
    for (const extra of [{ yes: true }, { answers: { approve: "yes" } }, { env: {} }, { maxTurns: 0 }, { issue: "-" }])
      expect(await call("run", { ...run, ...extra })).toHaveProperty("failed");
    expect(await call("resume", { maxBudget: 99 })).toHaveProperty("failed");
    expect(tools.filter(({ inputSchema }) => inputSchema.properties.answers).map(({ name }) => name)).toEqual([
      "intake",
      "issue",
      "gate_specify",
      "loop_design",
    ]);
    expect(tools.filter(({ name }) => /accept|arm/.test(name))).toEqual([]);
    expect(repo.sh('ls "$HOME"')).not.toContain("ran");
    expect((await call("qualify", { issue: "absent.md" })).failed).toContain("absent.md");
  });

  test("a declined form runs nothing", async ({ onTestFinished }) => {
    const repo = project(tiny.files);
    const { call } = await connect(repo, onTestFinished, {});
    expect((await call("run", { goal: "Find it", gate: ["sh check.sh"], agentCmd: repo.agent("") })).failed).toContain(
      "declined",
    );
    expect(repo.stored()).toEqual({});
  });

  test("a form that is closed leaves its question open", async ({ onTestFinished }) => {
    const repo = project(tiny.files);
    const { call } = await connect(repo, onTestFinished, {
      approve: null,
      "PB-IN-SOURCES": null,
      "PB-IN-RAWMAT": null,
    });
    expect((await call("intake", { name: "a" })).question.id).toBe("PB-IN-SOURCES");
    expect((await call("intake", { name: "a", answers: { "PB-IN-SOURCES": "the log" } })).question.id).toBe(
      "PB-IN-RAWMAT",
    );
    const { next } = await call("run", { goal: "Find it", gate: ["sh check.sh"], agentCmd: repo.agent("") });
    expect([next, repo.turns()]).toEqual([expect.stringContaining("donewhen run"), 0]);
  });

  test("its tools are such as the agents' providers accept", async ({ onTestFinished }) => {
    const { call, tools } = await connect(project(tiny.files), onTestFinished);
    for (const { name, inputSchema } of tools) {
      expect(`mcp__plugin_donewhen_donewhen__${name}`).toMatch(/^\w{1,64}$/);
      expect(inputSchema).toMatchObject({ type: "object", properties: { lang: {} }, additionalProperties: false });
      expect(JSON.stringify(inputSchema)).not.toMatch(/"(?:pattern|allOf|propertyNames|exclusiveM\w+|\$ref)"/);
    }
    expect(tools.find(({ name }) => name === "qualify").inputSchema.required).toEqual(["issue"]);
    expect((await call("criteria", { criteria: ["It works"], wait_for_previous: true })).criteria).toHaveLength(1);
    expect(await call("status", { wait_for_previous: false })).toMatchObject({ runs: [] });
  });

  test("a long run is polled, reports progress, and ends with its client, to be resumed", async ({
    onTestFinished,
  }) => {
    // The test needs the agent's real process id.
    const repo = project({ ...tiny.files, "donewhen.yaml": "sandbox: off\n" });
    const { call, client } = await connect(repo, onTestFinished, { approve: "yes" });
    const agentCmd = repo.agent(`[ $TURN = 1 ] && echo $$ > "$HOME/pid" && sleep 600; ${tiny.fix}`);
    const messages = [];
    const how = { onprogress: ({ message }) => messages.push(message) };
    let reply = await call("run", { goal: "Find it", gate: ["sh check.sh"], agentCmd, wait: 0.2 }, how);
    while (repo.trace("pid") === "") reply = await call("status", { job: reply.job, wait: 0.2 }, how);
    expect(reply).toMatchObject({ outcome: "running", runId: expect.any(String) });
    expect(messages.length).toBeGreaterThan(0);
    await client.close();
    await until(() => !isRunning(repo.trace("pid")));
    await until(() => Object.values(repo.stored()).some((text) => text.includes('"interrupted"')));
  });
});
