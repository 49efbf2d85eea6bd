import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { githubServer } from "../../support/github-server.js";
import { BIN, project } from "../../support/project.js";
import { scratch, writeFiles } from "../../support/scratch.js";
import { READY, rulesOf, SUM, unit } from "./support.js";

const VAGUE = READY.replace("The total file holds `5`", "The UX improves");
const CLASH = READY.replaceAll("`total.txt`", "`src/sum.js`");
const repo = project({ ...SUM, "ready.md": READY, "docs/a, b#.md": VAGUE, "vague.md": VAGUE, "clash.md": CLASH });
const piped = (args, input, cwd = repo.root) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd, env: repo.env, input, encoding: "utf8" });

describe.concurrent("qualify", () => {
  test("a ready issue, in both languages", async () => {
    const english = await repo.text(["qualify", "ready.md"]);
    expect(english.code).toBe(0);
    expect(english.stdout).toMatch(/^build-ready: .*\n\nBlockers\n {2}none\n.*donewhen run ready.md\n$/s);
    expect((await repo.text(["qualify", "--lang=ja", "ready.md"])).stdout).toContain("ブロッカー\n  なし");
  });

  test("an answer becomes an edit, and changes neither the issue nor the verdict", async () => {
    const asked = await repo.json(["qualify", "vague.md"]);
    expect(asked).toMatchObject({ code: 1, verdict: "needs-fix", questions: [{ id: "ac-unverifiable:9" }] });
    const editOf = async (...values) => {
      const result = await repo.json(["qualify", "vague.md", ...values.flatMap((value) => ["--answer", value])]);
      expect(result.verdict).toBe("needs-fix");
      return result.answers[0].edit;
    };
    expect(await editOf("ac-unverifiable:9=Checkout takes 2 clicks")).toEqual({
      line: 9,
      remove: "The UX improves",
      add: "Checkout takes 2 clicks",
    });
    expect((await editOf("ac-unverifiable:9=2", "ac-unverifiable:9.text=QA")).add).toBe("The UX improves (manual: QA)");
    expect(repo.sh("git status --porcelain")).toBe("");
  });

  test("outside a repository, the checks on code are reported as not made", () => {
    const outside = JSON.parse(piped(["qualify", "-", "--json"], CLASH, scratch()).stdout);
    expect(outside.verdict).toBe("build-ready");
    expect(outside.advice.at(-1).message).toMatch(/new-file-exists.*no git repository/);
    expect(rulesOf(JSON.parse(piped(["qualify", "-", "--json"], CLASH).stdout).blockers)).toEqual(["new-file-exists"]);
  });

  test("an issue on GitHub, of this repository and of another", async () => {
    const issue = { title: "[Feature] Total", body: CLASH, labels: ["priority:low"] };
    const { url } = await githubServer({ "acme/shop#7": issue, "acme/other#7": issue });
    const clone = project(SUM, { env: { GITHUB_API_URL: url } });
    clone.sh("git remote add origin https://github.com/acme/shop.git");
    expect(rulesOf((await clone.json(["qualify", "7"])).blockers)).toEqual(["new-file-exists"]);
    const other = await clone.json(["qualify", "https://github.com/acme/other/issues/7"]);
    expect(other).toMatchObject({ code: 0, advice: [{ message: expect.stringContaining("acme/other") }] });
    expect(await clone.json(["qualify", "8"])).toMatchObject({ code: 2, error: { code: "issue-not-found" } });
  });

  test("no path leads out of the repository, and no command is run", async () => {
    const own = project(SUM);
    writeFiles(own.home, { "outside/a.txt": "word" });
    symlinkSync(join(own.home, "outside"), join(own.root, "link"));
    const premises = "### Preconditions\n- `link/a.txt` `word`\n- `../outside/a.txt` `word`\n";
    writeFiles(own.root, { "issue.md": READY.replace(/grep.*/, "touch ~/ran") + premises });
    const { advice } = await own.json(["qualify", "issue.md"]);
    expect(rulesOf(advice).filter((rule) => rule === "precondition-missing")).toHaveLength(2);
    expect(own.sh("ls ~")).not.toContain("ran");
  });

  test("SARIF has what version 2.1.0 requires, with paths from the root", async () => {
    const log = JSON.parse((await repo.text(["qualify", "a, b#.md", "--format", "sarif"], { cwd: "docs" })).stdout);
    expect(log).toMatchObject({ version: "2.1.0", runs: [{ tool: { driver: { name: "donewhen" } } }] });
    const [{ tool, results }] = log.runs;
    expect(results[0]).toEqual({
      ruleId: "ac-unverifiable",
      ruleIndex: 0,
      level: "error",
      message: { text: expect.stringContaining("improves") },
      locations: [{ physicalLocation: { artifactLocation: { uri: "docs/a%2C%20b%23.md" }, region: { startLine: 9 } } }],
    });
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  });

  test("an annotation is one escaped line, and text has no control codes", async () => {
    const { stdout } = await repo.text(["qualify", "docs/a, b#.md", "--format", "github"]);
    expect(stdout).toMatch(/^::error file=docs\/a%2C b#.md,line=9,title=ac-unverifiable::.*%0A.*\n::warning /);
    const odd = READY.replace("[Feature]", "100% \x1b[2J\x07\u202e");
    expect(piped(["qualify", "-", "--format", "github"], odd).stdout).toContain("100%25");
    expect(piped(["qualify", "-"], odd).stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  });

  test("a judge can add a finding, and an unreadable one changes nothing", async () => {
    const judged = (reply) => repo.json(["qualify", "ready.md", "--judge-cmd", `echo '${reply}'`]);
    const objection = await judged('{"rulings": [{"number": 1, "passes": false, "reason": "Who asks?"}]}');
    expect(objection.advice[0]).toMatchObject({ rule: "what-why", line: 5, message: "The judge says: Who asks?" });
    const mumble = await judged("Looks fine");
    expect(mumble).toMatchObject({ code: 0, stderr: expect.stringContaining("no answer that could be read") });
    expect(rulesOf(mumble.advice)).toEqual(["priority-label", "not-checked"]);
  });

  test.each([[[]], [["ready.md", "--format", "xml"]], [["ready.md", "vague.md"]], [["ready.md", "--answer"]]])(
    "%j is bad usage",
    async (args) => expect((await repo.text(["qualify", ...args])).code).toBe(2),
  );
});

describe.concurrent("run applies the same rules to the base commit", () => {
  test("a blocker ends it, and the message offers a way on", async () => {
    const own = project({ ...SUM, "issue.md": CLASH });
    own.sh("rm src/sum.js");
    const result = await own.run("true", ["issue.md"]);
    expect(result).toMatchObject({ code: 1, outcome: "not-ready", rules: ["new-file-exists"] });
    expect(result.reason.message).toMatch(/--plan.*--gate/);
  });

  test("size and premises are warnings before the yes; with --gate, only wording is", async () => {
    const large = `${unit(2, "b.js")}${unit(3, "c.js")}### Preconditions\n- \`src/sum.js\` \`total\`\n`;
    const own = project({ ...SUM, "large.md": READY + large, "vague.md": VAGUE + large });
    const warned = await own.json(["run", "large.md", "--agent-cmd", "true"]);
    expect(warned).toMatchObject({ code: 3, stderr: expect.stringMatching(/needs-split.*does not contain `total`/s) });
    const gated = await own.json(["run", "vague.md", "--gate", "false", "--agent-cmd", "true"]);
    expect(gated).toMatchObject({ code: 3, stderr: expect.stringContaining("vague.md:9") });
    expect(gated.stderr).not.toMatch(/needs-split|does not contain/);
  });
});

test("criteria points at the words that are at fault", () => {
  const lines = "\ufeff- [ ] The menu is intuitive\r\n\r\n`a` is 1\r\nIt feels nice (manual: QA)\r\n";
  const { status, stdout } = piped(["criteria", "--json"], lines);
  const [first, ...rest] = JSON.parse(stdout);
  expect([status, first.verifiable, first.text.slice(first.span.start, first.span.end)]).toEqual([
    1,
    false,
    "intuitive",
  ]);
  expect(rest).toMatchObject([
    { verifiable: true, line: 3 },
    { verifiable: true, line: 4 },
  ]);
  expect(piped(["criteria"], "`a` is 1").status).toBe(0);
});

test.concurrent.each(["en", "ja"])(
  "the template in %s is ready once filled in, and is never overwritten",
  async (lang) => {
    const own = project(SUM);
    const init = async (...flags) => (await own.json(["init", "--lang", lang, ...flags])).files[0];
    expect((await init("--dry-run")).status).toBe("planned");
    const { path, status } = await init();
    expect([status, (await init()).status]).toEqual(["written", "unchanged"]);
    expect((await own.json(["qualify", path])).verdict).toBe("needs-fix");
    const filled = readFileSync(join(own.root, path), "utf8")
      .replace(/(?<=## What & Why\s+)<[^!>][^>]*>/, "9 tickets say that it fails.")
      .replace(/<[^!>][^>]*>/g, "exits-2.sh");
    writeFiles(own.root, { [path]: filled });
    expect(await own.json(["qualify", path])).toMatchObject({
      verdict: "build-ready",
      advice: [{ rule: "not-checked" }],
    });
    expect((await init()).status).toBe("kept");
    expect(readFileSync(join(own.root, path), "utf8")).toBe(filled);
  },
);
