import { describe, expect, test } from "vitest";
import { readSettings } from "../../../src/commands/settings/settings.ts";
import { tiny } from "../../support/fixtures.js";
import { project } from "../../support/project.js";
import { scratch } from "../../support/scratch.js";

const read = (content) => readSettings({ root: scratch({ "donewhen.yaml": content }), lang: "en" });
const CLEAN = "gate:\n  - npm test\n  - true\nmaxTurns: 3\nmaxBudget: 1.5\n";

describe("donewhen.yaml", () => {
  test.each([
    ["as it is", CLEAN],
    ["with a byte order mark and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
    ["with other spellings", "Gates: [npm test, true]\nmax-turns: 3\nMAX_BUDGET: $1.50\nagent:\n"],
    [
      "from a Japanese keyboard",
      "＃\u3000メモ\ngate：\n\u3000- npm test\n\t- true\nmaxTurns：３\nmaxBudget:\u3000１．５\n",
    ],
  ])("reads %s", (_, content) => {
    expect(read(content)).toEqual({ gate: ["npm test", "true"], maxTurns: 3, maxBudget: 1.5 });
  });

  test.each([
    ["# nothing yet\nmaxTurn: ten\n", 2, /"maxTurns" is "ten"/],
    ["gate: a\nmaxTurns: 0\n", 2, /positive whole number/],
    ["gate: a\ncolour: red\n", 2, /"colour" is not a setting/],
    ["gate: a\ngates: b\n", 2, /set twice/],
    ["gate: [a\nb: {", 2, /not valid YAML/],
    ["- npm test\n", 1, /not a list of keys/],
    ["version: 2\n", 1, /newer donewhen/],
    [`gate: ${"[".repeat(20_000)}`, 1, /nested more than 32/],
    [`gate: ${"[".repeat(40)}${"]".repeat(40)}`, 1, /nested more than 32/],
    ["agent: a\ngate: &all [*all]\n", 2, /inside its own anchor/],
    [`gate: [&one a, ${"*one, ".repeat(101)}]`, 1, /more than 100 aliases/],
    ["grade:\n  targets:\n    docs: a\n    docs: b\n", 4, /"docs" is set twice/],
    ["version: { toString: 1, valueOf: 1 }\n", 1, /"version" is \{/],
  ])("names the line of a fault: %#", (content, line, message) => {
    expect(() => read(content)).toThrow(
      expect.objectContaining({ problem: expect.objectContaining({ line, message: expect.stringMatching(message) }) }),
    );
  });

  test("holds defaults, and flags win over them", async () => {
    const repo = project({ ...tiny.files, "issue.md": "# Find the answer\n" });
    repo.sh(`printf 'gate: sh check.sh\nmaxTurns: 1\nagentCmd: %s\n' "${repo.agent(tiny.miss)}" > donewhen.yaml`);
    expect(await repo.json(["run", "issue.md", "--yes"])).toMatchObject({ outcome: "max-turns", turns: 1 });
    expect(await repo.json(["run", "issue.md", "--yes", "--max-turns", "2"])).toMatchObject({
      outcome: "max-turns",
      turns: 2,
    });
  });
});

test("doctor says what is usable, and what to do about the rest", async () => {
  const repo = project({ "pnpm-lock.yaml": "", "package.json": "{}" });
  repo.sh('mkdir "$HOME/bin"; ln -s "$(command -v git)" "$HOME/bin"');
  const doctor = () => repo.json(["doctor"], { env: { PATH: `${repo.home}/bin` } });
  const before = await doctor();
  expect(before).toMatchObject({ code: 4, ok: false });
  expect(before.checks).toContainEqual(
    expect.objectContaining({ name: "setup", status: "problem", fix: expect.stringContaining("pnpm") }),
  );
  expect(before.checks).toContainEqual(
    expect.objectContaining({ name: "claude", status: "absent", fix: expect.stringContaining("npm install") }),
  );
  repo.sh("printf 'setup: none\nagentCmd: ./agent\n' > donewhen.yaml");
  expect((await doctor()).checks.filter(({ status }) => status === "problem")).toMatchObject([{ name: "sandbox" }]);
  repo.sh("echo 'sandbox: off' >> donewhen.yaml");
  expect(await doctor()).toMatchObject({ code: 0, ok: true });
});
