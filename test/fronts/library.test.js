import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { duration, tiny } from "../support/fixtures.js";
import { project } from "../support/project.js";
import { scratch } from "../support/scratch.js";

/** Runs a module that imports the package by its name. What it passes to `done` comes back, beside all that it printed. */
async function program(repo, body) {
  const folder = scratch({
    "main.mjs": `import * as donewhen from "donewhen";
      import { writeFileSync } from "node:fs";
      const cwd = ${JSON.stringify(repo.root)};
      const done = (value) => writeFileSync(process.env.HOME + "/result", JSON.stringify(value));
      const failure = (promise) => promise.then(() => "resolved", (error) => ({ ...error, isOurs: error instanceof donewhen.DonewhenError }));
      ${body}`,
  });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(join(import.meta.dirname, "..", ".."), join(folder, "node_modules", "donewhen"));
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["main.mjs"], { cwd: folder, env: repo.env });
  expect(stdout + stderr).toBe("");
  return JSON.parse(repo.trace("result"));
}

describe.concurrent("the library", () => {
  test("exports what it has promised", async () => {
    const names = await program(project(tiny.files), "done(Object.keys(donewhen))");
    // Node adds these two to a CommonJS module that is imported, the second since version 23.
    expect(names.filter((name) => !["default", "module.exports"].includes(name))).toEqual(
      `DonewhenError backlogCheck check criteria discard gateCheck gateList gateRun gateSpecify gradeApply gradeList gradePlan gradeRun
      gradeValidate intake intakeIssue intakeValidate issue land loopCheck loopDesign loopExport plan qualify report resume run status verify`.split(
        /\s+/,
      ),
    );
  });

  test("qualifies, runs and verifies, with progress and a question, and prints nothing", async () => {
    const repo = project({ ...duration.files, "issue.md": duration.issue });
    const { verdict, result, verified, progress, asked } = await program(
      repo,
      `const [progress, asked] = [[], []];
      const { verdict } = await donewhen.qualify({ cwd, issue: "issue.md" });
      const ask = ({ id }) => (asked.push(id), "yes");
      const agentCmd = ${JSON.stringify(repo.agent(duration.fix))};
      const result = await donewhen.run({ cwd, issue: "issue.md", agentCmd, ask, onProgress: (one) => progress.push(one) });
      done({ verdict, result, progress, asked, verified: await donewhen.verify({ cwd, proof: result.branch, yes: true }) });`,
    );
    expect([verdict, result.outcome, verified.outcome, asked]).toEqual([
      "build-ready",
      "proven",
      "proven",
      ["approve"],
    ]);
    expect(progress.find(({ type }) => type === "proposal").text).toContain("node --test");
    expect(progress.at(-1)).toMatchObject({ type: "step", run: { runId: result.runId, turns: 1 } });
  });

  test.each(["", "pkg/"])(
    "an issue with no Plan gets the test command of %spackage.json, at the one yes",
    async (folder) => {
      const repo = project({
        [`${folder}package.json`]: '{"scripts": {"test": "node --test"}}',
        [`${folder}issue.md`]: "# Add up\n\n## Acceptance Criteria\n\n- It prints 5\n",
      });
      const { alone, shown, asked } = await program(
        repo,
        `const [shown, asked] = [[], []];
      const given = { cwd: cwd + "/${folder}", issue: "issue.md", agentCmd: "true" };
      const ask = ({ id }) => (asked.push(id), "no");
      await failure(donewhen.run({ ...given, ask, onProgress: ({ text }) => shown.push(text) }));
      done({ alone: await donewhen.run(given), shown: shown.join("\\n"), asked });`,
      );
      expect(asked).toEqual(["approve"]);
      expect(shown).toMatch(/Gate +npm test\n +Found in +\S*package.json\n/);
      expect(alone).toMatchObject({
        outcome: "not-ready",
        violations: [
          {
            rule: "no-plan",
            fix: expect.stringContaining(`--gate 'npm test' for the test command of ${folder}package.json`),
          },
        ],
      });
    },
  );

  test("a signal interrupts a run, which can be resumed", async () => {
    const repo = project(tiny.files);
    const outcomes = await program(
      repo,
      `const stopper = new AbortController();
      const onProgress = ({ text }) => text.includes("agent is working") && stopper.abort();
      const agentCmd = ${JSON.stringify(`[ -e "$HOME/again" ] || sleep 600; ${tiny.fix}`)};
      const first = await donewhen.run({ cwd, goal: "Find it", gate: ["sh check.sh"], agentCmd, yes: true, signal: stopper.signal, onProgress });
      writeFileSync(process.env.HOME + "/again", "");
      done([first.outcome, (await donewhen.resume({ cwd })).outcome]);`,
    );
    expect(outcomes).toEqual(["interrupted", "proven"]);
  });

  test("rejects with its own error for bad options, a missing file and an open question", async () => {
    const failures = await program(
      project(tiny.files),
      `const work = { cwd, goal: "Find it", gate: ["false"], agentCmd: "true" };
      const calls = [{ maxBudget: NaN }, { maxturns: 3 }, { gate: "false" }, { lang: "fr" }, {}, { cwd: null }, { signal: new AbortController() }].map((more) => donewhen.run({ ...work, ...more }));
      done(await Promise.all([...calls, donewhen.qualify("issue.md"), donewhen.qualify({ cwd, issue: "absent.md" })].map(failure)));`,
    );
    expect(failures.map(({ isOurs, exitCode }) => isOurs && exitCode)).toEqual([2, 2, 2, 2, 3, 2, 2, 2, 2]);
    expect(failures[4]).toMatchObject({ code: "unanswered", question: { id: "approve" } });
  });
});
