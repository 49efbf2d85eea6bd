import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { gate, LIST, PLAN, PLAN_LIST, planOf, read, statusesIn, taskList } from "../../test/features/plans/support.js";
import { project } from "../../test/support/project.js";
import { onTerminal } from "./terminal.js";

const FILES = { "plan.md": PLAN, [LIST]: PLAN_LIST };

async function talk(terminal, steps) {
  for (const [pattern, keys] of steps) {
    await terminal.shows(pattern);
    terminal.type(keys);
  }
}

test("specify asks one question at a time, and once more about a vague outcome", async () => {
  const repo = project(FILES);
  const terminal = onTerminal(repo, ["gate", "specify", "plan.md"]);
  await terminal.shows(/What will you see.*›/s);
  expect(terminal.text()).not.toContain("evidence captured");
  await talk(terminal, [
    [/What will you see.*›/s, "The page is intuitive\r\r"],
    [/"intuitive".*once more.*›/s, "The file has 3 rows\rThe status is 200\r\r"],
    [/evidence captured.*›/s, "1\r"],
    [/Which command\? ›/, "touch ran-$TARGET\r"],
    [/several targets.*›/s, "3\r"],
    [/Which targets.*›/, "eu, us\r"],
    [/when it fails.*log-continue/s, "\x1b[B"],
    [/❯ reopen-continue/, "\r"],
  ]);
  expect(await terminal.exited).toBe(0);
  expect(planOf(read(repo.root, "plan.md"), read(repo.root)).tasks[1]).toMatchObject({
    status: "pending",
    criteria: ["The file has 3 rows", "The status is 200"],
    mechanism: { command: "touch ran-$TARGET" },
    scope: { kind: "one-then-all", targets: ["eu", "us"] },
    failurePolicy: "reopen-continue",
  });
  expect(repo.sh("git status --porcelain")).toBe(`M plan.md\n M ${LIST}`);
});

/** The CLI is the one child of the one `script` that this test runs. */
function terminate() {
  const childOf = (pid, name) => execFileSync("pgrep", ["-P", String(pid), name], { encoding: "utf8" }).trim();
  process.kill(Number(childOf(childOf(process.pid, "script"), "donewhen")), "SIGTERM");
}

test.each([
  ["Ctrl-C at a typed answer", /対象ごと.*›/s, [], (terminal) => terminal.type("\x03")],
  [
    "Ctrl-C at the last question",
    /失敗したら.*log-continue/s,
    ["--answer", "scope=once"],
    (terminal) => terminal.type("\x03"),
  ],
  ["a signal", /対象ごと.*›/s, [], terminate],
])("%s leaves both files as they were", async (_, question, more, interrupt) => {
  const repo = project(FILES);
  const ahead = ["--answer", "outcome=3 行が出力される", "--answer", "mechanism=cli: true", ...more];
  const terminal = onTerminal(repo, ["gate", "specify", "plan.md", "--lang", "ja", ...ahead]);
  await terminal.shows(question);
  interrupt(terminal);
  expect([await terminal.exited, repo.sh("git status --porcelain")]).toEqual([3, ""]);
});

test("run shows the commands before the yes, and the output before a person confirms", async () => {
  const repo = project({ [LIST]: taskList(gate(1, "echo rows: $((1 + 2))", { gateScope: "on the night shift" })) });
  const terminal = onTerminal(repo, ["gate", "run", LIST]);
  await talk(terminal, [
    [/echo rows.*Run these commands\?.*no/s, "\r"],
    [/rows: 3.*night shift.*every criterion met\?.*no/s, "\r"],
  ]);
  expect([await terminal.exited, statusesIn(repo.root)]).toEqual([0, ["completed"]]);
  expect(terminal.text()).toMatch(/AC: It exits 0 — PROVEN BY .*"rows: 3" \(confirmed by a person\)/);
});
