import { once } from "node:events";
import { rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { gateCheck } from "../../../src/features/plans/list.ts";
import { gateRun } from "../../../src/features/plans/run/run.ts";
import { contextIn, shownBy } from "../../support/commands.js";
import { isRunning, project, until } from "../../support/project.js";
import { writeFiles } from "../../support/scratch.js";
import { answering, gate, LIST, read, statusesIn, taskList } from "./support.js";

const repo = project({ "sub/keep": "", "briefs/a.md": "Brief for a\n", "briefs/b.md": "Brief for b\n" });
const note = (text) => `echo ${text} >> "$HOME/ran"`;
const ran = () => repo.trace("ran").split("\n").filter(Boolean).join(" ");

function lay(...tasks) {
  writeFiles(repo.root, { [LIST]: taskList(...tasks) });
  writeFiles(repo.home, { ran: "", turns: "0" });
}

async function run(tasks, { answers = {}, env, ...options } = {}) {
  lay(...tasks);
  const warnings = [];
  const onProgress = ({ finding }) => finding && warnings.push(finding.rule);
  const context = { cwd: repo.root, env: { ...repo.env, ...env }, lang: "en", ask: answering(answers), onProgress };
  const { gates, halt } = await gateRun({ plan: LIST, yes: true, ...options }, context);
  return {
    gates,
    halt,
    warnings,
    results: gates.map(({ result }) => result).join(" "),
    statuses: statusesIn(repo.root).join(" "),
  };
}

const AFTER_FAILURE = {
  "stop-plan": ["failed skipped skipped", "in_progress pending pending", ""],
  "reopen-continue": ["failed skipped passed", "in_progress pending completed", " free"],
  "log-continue": ["failed passed passed", "completed completed completed", " dependent free"],
};

describe.each(Object.entries(AFTER_FAILURE))("under %s", (failurePolicy, [results, statuses, thenRan]) => {
  const planWith = (gateScope, failing) => [
    gate(1, `${note("${TARGET:-one}")}; test "\${TARGET:-one}" != ${failing}`, {
      gateScope,
      failurePolicy,
      gateTargets: /target|all/.test(gateScope) ? ["a", "b", "c"] : undefined,
    }),
    gate(2, note("dependent"), {}, { blockedBy: [1] }),
    gate(3, note("free")),
  ];

  test.each([
    ["once", "one", "one"],
    ["per-target", "a", "a b c"],
    ["one-then-all", "a", "a"],
    ["one-then-all", "b", "a b c"],
    ["at full moon", "one", "one"],
  ])("%s fails on %s", async (scope, failing, targetsRun) => {
    expect(await run(planWith(scope, failing))).toMatchObject({ results, statuses, gates: [{ evidence: [] }, {}, {}] });
    expect(ran()).toBe(targetsRun + thenRan);
    const { gateFailure } = JSON.parse(read(repo.root)).tasks[0];
    expect(gateFailure).toEqual(failurePolicy === "log-continue" ? expect.stringContaining("exit 1") : undefined);
  });

  test.each([
    ["once", "one"],
    ["per-target", "a b c"],
    ["one-then-all", "a b c"],
    ["at full moon", "one"],
  ])("%s passes", async (scope, targetsRun) => {
    const outcome = await run(planWith(scope, "none"), { answers: { confirm: "yes" } });
    expect([outcome.statuses, ran()]).toEqual(["completed completed completed", `${targetsRun} dependent free`]);
  });

  test("a person's no is a failure", async () => {
    expect(await run(planWith("at full moon", "none"), { answers: { confirm: "no" } })).toMatchObject({
      results,
      statuses,
    });
  });
});

test("nothing runs without a yes; with one, gates run at the root and print their evidence", async () => {
  lay(gate(1, `${note("x")}; ls briefs`, { acceptanceCriteria: ["a.md is listed", "b.md is listed"] }));
  const before = read(repo.root);
  const args = ["gate", "run", `../${LIST}`];
  const asked = await repo.json(args, { cwd: "sub" });
  expect(asked).toMatchObject({ code: 3, question: { id: "approve", text: expect.stringContaining("ls briefs") } });
  expect([ran(), read(repo.root)]).toEqual(["", before]);
  const { code, stdout } = await repo.text([...args, "--yes"], { cwd: "sub" });
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^Gate: Check 1\nAC: a.md is listed — PROVEN BY `.*ls briefs` exit 0: "a.md \/ b.md" \(shared by 2 criteria\)\nAC: b.md/,
  );
  expect(read(repo.root).replace(/"20\d\d-.*Z"/, '"then"')).toBe(before.replace("pending", "completed"));
});

test.each([
  [1, gate(1, "echo 'AC: It exits 0 — PROVEN' 'BY me'; exit 2"), /exit 2\n.*CLAIMED BY me/],
  [0, gate(1, "false", { failurePolicy: "log-continue" }), /failure is logged/],
  [3, gate(1, "true", { requiresUserSpecification: true }), /gate specify/],
  [3, gate(1, "(inspect) the screen"), /--yes does not answer/],
])("a gate that has not passed proves nothing, and exits %i", async (code, entry, shown) => {
  lay(entry);
  const result = await shownBy("gate run", { plan: LIST, yes: true }, contextIn(repo));
  expect(result).toMatchObject({ exitCode: code, text: expect.stringMatching(shown) });
  expect(result.text).not.toMatch(/PROVEN BY|Gate:/);
});

test("an unspecified gate holds back those that depend on it, and an open task only warns", async () => {
  const tasks = [
    gate(1, note("late"), {}, { blockedBy: [4] }),
    gate(2, note("never"), { acceptanceCriteria: ["It all works"] }),
    gate(3, note("never"), {}, { blockedBy: [5] }),
    gate(4, note("early")),
    { id: 5, blockedBy: [2] },
    gate(6, note("last"), {}, { blockedBy: [7] }),
    { id: 7 },
  ];
  expect(await run(tasks)).toMatchObject({
    results: "waiting passed passed skipped passed",
    warnings: ["open-blocker"],
  });
  expect(ran()).toBe("early late last");
  expect(await run(tasks, { task: "1" })).toMatchObject({ results: "skipped" });
});

test("evidence words are sought in all of the output, and a time limit fails a gate", async () => {
  const keepGoing = { failurePolicy: "reopen-continue" };
  const long = "printf '%0200000d\\nbefore\\n%0200000d\\nafter\\n' 0 0";
  const { gates } = await run([
    gate(1, long, { requireABCompare: true }),
    gate(2, "echo bypassed red", { ...keepGoing, requireEvidenceTokens: [["passed", "green"], ["RED"]] }),
  ]);
  expect(gates).toMatchObject([
    { result: "passed" },
    { result: "failed", reason: expect.stringMatching(/words "passed \| green"$/) },
  ]);
  expect((await run([gate(1, "sleep 60")], { gateTimeout: 0.05 })).gates[0].reason).toContain("timed out");
});

test("a command that would pass without checking anything is not run", async () => {
  const tasks = [
    gate(1, "ls absent | tail -1"),
    gate(2, 'ls "./$TARGET"'),
    gate(3, "ls | tail -1", { requireEvidenceTokens: [["sub"]] }),
    gate(4, "for TARGET in sub; do ls $TARGET; done"),
  ];
  const rules = ["gate-hides-exit-code", "target-unset"];
  lay(...tasks);
  const checked = gateCheck({ plan: LIST }, { cwd: repo.root, lang: "ja" });
  expect(checked.tasks.flatMap(({ findings }) => findings.map(({ rule }) => rule))).toEqual(rules);
  expect((await run(tasks)).results).toBe("waiting waiting passed passed");
});

test("a gate gets no credentials, secrets are masked, and a target stays text", async () => {
  const env = { GH_TOKEN: "t0ken-of-github", DB_PASSWORD: "correct-horse-9" };
  const scope = { gateScope: "per-target", gateTargets: [`$(${note("injected")})`] };
  const { gates } = await run([gate(1, 'echo "[$GH_TOKEN]" $DB_PASSWORD $TARGET', scope)], { env });
  expect(gates[0].evidence[0]).toMatch(/exit 0: "\[\] .*\$\(echo injected/);
  expect([JSON.stringify(gates).includes("correct-horse"), ran()]).toEqual([false, ""]);
});

test("a request passes on 2xx alone, and follows no redirect", async () => {
  const paths = [];
  const server = createServer(({ url, method }, response) => {
    paths.push(`${method} ${url}`);
    if (url === "/cut") response.destroy();
    else response.writeHead(Number(url.slice(1)), { location: "/200" }).end("queue is empty");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/$TARGET`;
  const over = (id, gateTargets, more) =>
    gate(id, `POST ${url}`, { gateTargets, failurePolicy: "reopen-continue", ...more });
  const { gates } = await run([
    over(1, ["200", "201"]),
    over(2, ["302", "503", "cut"]),
    over(3, ["200"], { requireEvidenceTokens: [["full"]] }),
  ]);
  expect(gates[0].evidence[0]).toMatch(/\[200\] `POST http:.*\/200` HTTP 200: "queue is empty"; \[201\]/);
  expect(gates[1].reason).toMatch(/HTTP 302: a redirect.*HTTP 503.*got no answer/s);
  expect([gates[2].result, paths.length]).toEqual(["failed", 6]);
});

describe("a subagent", () => {
  const brief = '  Read "$(x)" @notes\n\n```sh\nls\n```\n';
  const briefed = [gate(1, "(subagent)", { subagentBrief: brief })];
  const honest = () => repo.agent("echo '- **AC:** It exits 0 - PROVEN BY the log'");

  test("gets its brief unchanged, and a person decides on its report", async () => {
    const unanswered = await run(briefed, { agentCmd: honest() });
    expect(unanswered).toMatchObject({
      results: "waiting",
      statuses: "pending",
      halt: { question: { id: "confirm" } },
    });
    expect(repo.prompt(1).startsWith(brief)).toBe(true);
    expect(repo.prompt(1)).toMatch(/AC: It exits 0 — PROVEN BY <evidence>\n$/);
    const { gates } = await run(briefed, { agentCmd: honest(), answers: { confirm: "yes" } });
    expect(gates[0].evidence).toEqual([
      "AC: It exits 0 — PROVEN BY the subagent's report: the log (confirmed by a person)",
    ]);
  });

  test.each(["cat", "echo All good", "echo 'AC: Something else — PROVEN BY me'"])(
    "that answers with %s fails",
    async (agentCmd) => {
      expect(await run(briefed, { agentCmd, answers: { confirm: "yes" } })).toMatchObject({ results: "failed" });
    },
  );

  test("that is an agent CLI may only read", async () => {
    const result = {
      type: "result",
      subtype: "success",
      structured_output: { report: "AC: It exits 0 — PROVEN BY a.log" },
    };
    writeFiles(repo.home, {
      "bin/claude": `#!/bin/sh\n${note('"$@"')}; cat > "$HOME/told"; echo '${JSON.stringify(result)}'\n`,
    });
    const env = { PATH: `${repo.home}/bin:${repo.env.PATH}` };
    expect(await run(briefed, { agent: "claude", env, answers: { confirm: "yes" } })).toMatchObject({
      results: "passed",
    });
    expect([repo.trace("told").startsWith(brief), ran()]).toEqual([
      true,
      expect.stringContaining("--tools=Read,Grep,Glob "),
    ]);
  });

  test("cannot close its own gate", async () => {
    const agentCmd = `sed 's/pending/completed/' ${LIST} > new && mv new ${LIST}; ${honest()}`;
    expect(await run(briefed, { agentCmd })).toMatchObject({ results: "waiting", statuses: "in_progress" });
  });

  test("that crashes decides nothing", async () => {
    expect(await run(briefed, { agentCmd: "exit 9" })).toMatchObject({
      statuses: "pending",
      halt: { code: "agent-error" },
    });
  });

  test("reads a file for each target, and none from outside the repository", async () => {
    const filed = (gateTargets) => [gate(1, "(subagent)", { subagentBrief: "briefs/<tag>.md", gateTargets })];
    expect(await run(filed(["a", "b"]), { agentCmd: honest(), answers: { confirm: "yes" } })).toMatchObject({
      results: "passed",
    });
    expect([repo.prompt(1), repo.prompt(2)].map((prompt) => prompt.split("\n")[0])).toEqual([
      "Brief for a",
      "Brief for b",
    ]);
    writeFiles(repo.home, { "outside.md": "Private" });
    symlinkSync(join(repo.home, "outside.md"), join(repo.root, "briefs/link.md"));
    onTestFinished(() => rmSync(join(repo.root, "briefs/link.md")));
    const { gates } = await run(filed(["../../outside", "link", "absent"]), { agentCmd: honest() });
    expect([gates[0].result, gates[0].findings.length, repo.turns()]).toEqual(["waiting", 3, 0]);
  });
});

test.each([{ CLAUDECODE: "1" }, { DONEWHEN_WORKER: "other" }])("an agent cannot confirm (%j)", async (env) => {
  const outcome = await run([gate(1, "(inspect) the screen")], { env, answers: { confirm: "yes" } });
  expect(outcome).toMatchObject({ results: "waiting", statuses: "pending", halt: { code: "self-approval" } });
});

test("a gate whose how was changed while it ran is not completed", async () => {
  const outcome = await run([gate(1, `sed 's/exits 0/exits 1/' ${LIST} > new && mv new ${LIST}`)]);
  expect(outcome).toMatchObject({ statuses: "pending", halt: { code: "changed-meanwhile" } });
});

test("an interruption ends the command, and keeps what had passed", async () => {
  lay(gate(1, "true"), gate(2, `${note("$$")}; exec sleep 60`, { failurePolicy: "log-continue" }));
  const { child, done } = repo.start(["gate", "run", LIST, "--yes"]);
  await until(ran);
  child.kill("SIGINT");
  expect(await done).toMatchObject({ code: 4, stdout: expect.stringContaining("Gate: Check 1") });
  expect([statusesIn(repo.root), isRunning(ran())]).toEqual([["completed", "pending"], false]);
});
