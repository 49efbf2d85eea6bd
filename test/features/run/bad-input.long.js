import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { duration, tiny } from "../../support/fixtures.js";
import { BIN, project } from "../../support/project.js";

const AGENT = ["--agent-cmd", 'touch "$HOME/agent-ran"', "--yes"];
const gate = (command) => ["run", "--goal", "x", "--gate", command, ...AGENT];
const files = {
  ...tiny.files,
  "package.json": "{}",
  "plain.md": "# Do it\n\n## Acceptance Criteria\n\n- `answer.txt` holds 42\n",
  "stub.md": duration.issue.replace("test_command: node --test", "test_command: TBD"),
  "empty.md": "\n",
  "binary.md": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2, 3, 0, 0xff]),
};

function expectNothingLeft(repo) {
  expect([existsSync(repo.state), existsSync(`${repo.home}/agent-ran`)]).toEqual([false, false]);
  expect(repo.sh("git for-each-ref --format='%(refname)'; git status --porcelain")).toBe("refs/heads/main");
}

describe.concurrent("bad input gets one message with a next step, and leaves nothing behind", () => {
  const repo = project(files);

  test.each([
    ["a missing issue", ["run", "nope.md", ...AGENT], 2, /nope\.md/],
    ["a binary issue", ["run", "binary.md", ...AGENT], 2, /binary\.md/],
    ["an empty issue", ["run", "empty.md", ...AGENT], 2, /empty/],
    ["no issue and no goal", ["run", ...AGENT], 2, /nothing to run/],
    ["a goal with no gate", ["run", "--goal", "x", ...AGENT], 2, /No gate/],
    ["an unknown flag", ["run", ...tiny.args, "--max-turn", "3"], 2, /--max-turn/],
    ["a limit of 0", ["run", ...tiny.args, "--max-turns", "0"], 2, /positive whole number/],
    ["a limit that is a word", ["run", ...tiny.args, "--max-budget=abc"], 2, /positive number/],
    ["both modes", [...gate("false"), "--new-tests", "--refactor"], 2, /cannot go together/],
    ["a metric with no target", ["run", "--goal", "x", "--metric", "wc -l", ...AGENT], 2, /cannot be read/],
    ["a carried file outside", [...gate("false"), "--carry", "../.gitconfig"], 2, /not a path inside/],
    ["a carried file that is committed", [...gate("false"), "--carry", "answer.txt"], 2, /committed file/],
    ["an unknown agent", ["run", ...tiny.args, "--agent", "hal"], 2, /not an agent/],
    [
      "an agent command that is not there",
      ["run", ...tiny.args, "--agent-cmd", "./nope --fast", "--yes"],
      4,
      /not found/,
    ],
    [
      "an agent script that is not there",
      ["run", ...tiny.args, "--agent-cmd", "sh nope.sh", "--yes"],
      4,
      /nope\.sh was not found/,
    ],
    ["an unknown base", ["check", "--base", "nope", "--gate", "true", "--yes"], 2, /not a branch or commit/],
    ["an unknown run", ["status", "nope"], 2, /no run "nope"/],
    ["nothing to resume", ["resume"], 2, /no run to resume/],
    ["an unknown command", ["frobnicate"], 2, /frobnicate/],
  ])("%s", async (_, args, code, message) => {
    const result = await repo.json(args);
    expect(result).toMatchObject({ code, error: { message: expect.stringMatching(message), fix: expect.any(String) } });
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expectNothingLeft(repo);
  });

  test.each([["--agent", "claude"], []])("an agent that is not installed: %s", async (...flags) => {
    const own = project(files);
    own.sh('mkdir "$HOME/bin"; ln -s "$(command -v git)" "$HOME/bin"');
    const { code, stdout, stderr } = await own.text(["run", ...tiny.args, ...flags, "--yes"], {
      env: { PATH: `${own.home}/bin` },
    });
    expect([code, stdout]).toEqual([4, ""]);
    expect(stderr).toMatch(/installed.*\n.*[Ii]nstall/);
    expectNothingLeft(own);
  });

  test("output that cannot be written is a failure", () => {
    expect(repo.sh(`'${process.execPath}' '${BIN}' status 2>&1 > /dev/full || echo $?`)).toBe("The disk is full.\n4");
  });

  test("no repository, and no commit", async () => {
    repo.sh("mkdir ../plain ../fresh; git init -q ../fresh");
    expect(await repo.json(gate("false"), { cwd: "../plain" })).toMatchObject({
      code: 2,
      error: { code: "no-repository" },
    });
    expect(await repo.json(gate("false"), { cwd: "../fresh" })).toMatchObject({
      code: 2,
      error: { code: "no-commit" },
    });
  });
});

describe.concurrent("nothing is spent on", () => {
  test.each([
    ["an issue with no Plan", ["run", "plain.md", ...AGENT], "not-ready", "no-plan"],
    ["a Plan with a blocker", ["run", "stub.md", ...AGENT], "not-ready", "test-command-missing"],
    ["prose", gate("make sure that it works"), "broken-gate", "broken-gate"],
    ["Japanese prose", gate("テストが通ること"), "broken-gate", "broken-gate"],
    ["a missing program", gate("no-such-runner --all"), "broken-gate", "broken-gate"],
    ["a missing script", gate("sh scripts/verify.sh"), "broken-gate", "broken-gate"],
    ["a mistyped npm command", gate("npm tset"), "broken-gate", "broken-gate"],
    ["a folder of tests that is not there", gate("node --test tests/"), "broken-gate", "broken-gate"],
    [
      "a hidden gate whose script is not there",
      [...gate("sh check.sh"), "--hidden-gate", "node /no/such/exam.js"],
      "broken-gate",
      "broken-gate",
    ],
    ["a missing package script", gate("npm test"), "broken-gate", "broken-gate"],
    [
      "cmd.exe's way to say so",
      gate("echo \"'x' is not recognized as an internal or external command\"; exit 1"),
      "broken-gate",
      "broken-gate",
    ],
    ["a failing set-up", [...gate("sh check.sh"), "--setup", "exit 3"], "broken-gate", "broken-gate"],
    [
      "a metric that prints words",
      ["run", "--goal", "x", "--metric", "echo many <= 3", ...AGENT],
      "broken-gate",
      "broken-gate",
    ],
    [
      "a target below 0",
      ["run", "--goal", "x", "--metric", "echo 2 <= base - 5", ...AGENT],
      "broken-gate",
      "broken-gate",
    ],
    ["a gate that is green already", gate("sh check.sh || true"), "vacuous", "vacuous"],
  ])("%s", async (_, args, outcome, rule) => {
    const repo = project(files);
    const result = await repo.json(args);
    expect(result).toMatchObject({ code: 1, outcome, turns: 0, costUsd: 0, branch: null, proof: null, rules: [rule] });
    expectNothingLeft(repo);
  });
});
