import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { project } from "../../support/project.js";
import { ENGLISH, workplace } from "../intake/support.js";
import { ANSWERS, flagsOf } from "./support.js";

const FILES = {
  "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
  "src/status.js": "export const status = (items) => (items.length > 0 ? 201 : 500);\n",
  "test/status.test.js": `import assert from "node:assert";
import test from "node:test";
import { status } from "../src/status.js";
test("one item", () => assert.equal(status(["a"]), 201));
`,
};
const ASKED = ["issue", "Empty orders fail", ...flagsOf(ANSWERS)];
const lastLine = (text) => text.trimEnd().split("\n").at(-1);

describe.concurrent("issue", () => {
  test("its last line starts a run that ends proven", async () => {
    const repo = project(FILES);
    const answers = { ...ANSWERS, wanted: "`status([])` should return `400`", keep: '`status(["a"])` returns `201`' };
    const { stdout } = await repo.text(["issue", "Empty orders fail", ...flagsOf(answers), "--out", "issue.md"]);
    expect(lastLine(stdout)).toBe("donewhen run issue.md --gate 'npm test'");
    const script = `echo 'export const status = (items) => (items.length > 0 ? 201 : 400);' > src/status.js
echo 'test("AC-1 no items", () => assert.equal(status([]), 400));' >> test/status.test.js
echo 'test("AC-2 one item", () => assert.equal(status(["a"]), 201));' >> test/status.test.js`;
    const result = await repo.run(script, ["issue.md", "--gate", "npm test"]);
    expect([result.outcome, result.criteria.items.length]).toEqual(["proven", 2]);
  });

  test("the next command follows the settings, and the project's folder", async () => {
    const [set, found] = [project({ ...FILES, "donewhen.yaml": "gate: npm test\n" }), project(FILES)];
    expect((await set.json(ASKED)).nextCommand).toBe("donewhen run issue.md");
    expect((await found.json(ASKED, { cwd: "src" })).nextCommand).toBe(
      "cd .. && donewhen run src/issue.md --gate 'npm test'",
    );
  });

  test("--out replaces no file", async () => {
    const repo = project({ "issue.md": "mine" });
    expect(await repo.json([...ASKED, "--out", "issue.md"])).toMatchObject({ code: 2, error: { code: "out-exists" } });
    expect(readFileSync(join(repo.root, "issue.md"), "utf8")).toBe("mine");
  });

  test("an agent is asked once, changes nothing, and needs a person or --yes", async () => {
    const repo = project(FILES);
    const reply = JSON.stringify({ ...ANSWERS, wanted: ["It gets 400", "It logs 1 line"] });
    const agent = ["issue", "Empty orders fail", "--agent-cmd", repo.agent(`rm -f src/status.js; echo '${reply}'`)];
    const taken = await repo.json([...agent, "--yes"]);
    expect(taken.issue).toContain("- [ ] It gets 400\n- [ ] It logs 1 line\n- [ ] Stays as it is: An order");
    expect([repo.turns(), repo.sh("git status --porcelain")]).toEqual([1, ""]);
    const { code, question } = await repo.json(agent);
    const proposed = JSON.parse(question.text.split("\n")[1]);
    expect([code, (await repo.json(["issue", "Empty orders fail", ...flagsOf(proposed)])).issue]).toEqual([
      3,
      taken.issue,
    ]);
  });

  test.each(["echo Sure", "exit 1"])("the agent `%s` leaves plain questions and a warning", async (script) => {
    const repo = project(FILES);
    const { code, question, stderr } = await repo.json(["issue", "x", "--agent-cmd", repo.agent(script), "--yes"]);
    expect([code, question.id, stderr]).toEqual([3, "kind", expect.stringContaining("proposed no answers")]);
  });

  test("outside a repository, an interview gives the background, and only the issue is on standard output", async () => {
    const place = workplace();
    await place.run({ ...ENGLISH, review: "accept-as-is" });
    const { today: _, why: __, ...rest } = ANSWERS;
    const { code, stdout, stderr } = place.cli(
      "issue",
      "Average it",
      "--from-intake",
      "work",
      "--yes",
      ...flagsOf(rest),
    );
    expect([code, lastLine(stderr)]).toEqual([0, "donewhen run issue.md --gate 'YOUR TEST COMMAND'"]);
    expect(stdout).toContain(`## What & Why\n\n${ENGLISH["true-pain"]}\n\n## Background\n\n- For: the four growers`);
    expect(stdout).toContain("> Download the log → Average the readings per bed");
    expect(lastLine(stdout)).toBe(`- [ ] Stays as it is: ${ANSWERS.keep}`);
  });
});
