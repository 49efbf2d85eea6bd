import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fenced } from "../../../src/core/findings/text.ts";
import { loopDesign } from "../../../src/features/loop/design/design.ts";
import { loopExport } from "../../../src/features/loop/export/export.ts";
import { project } from "../../support/project.js";
import { bareEnv, scratch } from "../../support/scratch.js";
import { PACKAGE, SPEC } from "./support.js";

const GOAL = "Fix \"it's\" $(touch one) `touch two` ${three}\n'; touch four; import Date.now() */ \\";
const TRICKY = SPEC.replace("The total file holds 5", () => fenced(GOAL));
const SHOWS_ARGUMENTS = '#!/bin/sh\nprintf "%s\\n" "$@"; cat > "$HOME/stdin"\n';

function exported(text, to, name = "spec.md") {
  const cwd = scratch({ [name]: text });
  return loopExport({ spec: name, to }, { cwd, env: bareEnv(cwd), lang: "en" });
}

test("the claude-p line runs in a real shell, from the root", async () => {
  const repo = project(PACKAGE);
  const gate = "grep -q 'a|b' \"$(touch five)\" && npm test";
  const { path } = await loopDesign(
    { goal: GOAL, gate: [gate], maxTurns: 9, maxBudget: 1.5 },
    { cwd: repo.root, env: repo.env, lang: "en" },
  );
  repo.sh(`mv '${path}' "it's \\$(touch six).md"`);
  const { code, stdout, stderr } = await repo.text(["loop", "export", "../it's $(touch six).md", "--to", "claude-p"], {
    cwd: "src",
  });
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(/nothing is proven.*cannot enforce: Same error.*single model requests/s),
  ]);

  const bin = scratch({ claude: SHOWS_ARGUMENTS });
  expect(repo.sh(`PATH='${bin}':$PATH; ${stdout}`).split("\n")).toEqual([
    ..."-p --max-turns 9 --max-budget-usd 1.5 --permission-mode acceptEdits --allowedTools".split(" "),
    "Bash(grep -q 'a|b' \"$(touch five)\")",
    "Bash(npm test)",
  ]);
  expect(repo.trace("stdin")).toBe(readFileSync(join(repo.root, "it's $(touch six).md"), "utf8"));
  expect(repo.trace("stdin")).toContain(GOAL);
  expect(["one", "two", "four", "five", "six"].filter((name) => existsSync(join(repo.root, name)))).toEqual([]);
});

test("ralph-loop's arguments survive the shell that the plugin pastes them into", async () => {
  const { text } = await exported(TRICKY, "ralph-loop", "仕様 1.md");
  const words = execFileSync("sh", ["-c", text.replace("/ralph-loop", "printf '%s\\n'")], { encoding: "utf8" });
  expect(words.trim().split("\n")).toEqual([
    expect.stringContaining("at 仕様 1.md and"),
    "--max-iterations",
    "7",
    "--completion-promise",
    "GATES PASS",
  ]);
  for (const name of ["$(x).md", "a`b.md", 'a".md', "a!.md"])
    await expect(exported(SPEC, "ralph-loop", name)).rejects.toMatchObject({ code: "unsafe-path" });
});

test("/loop is one line that names the spec and when to stop", async () => {
  const { text, findings } = await exported(`${TRICKY}- Human gate: required\n`, "loop");
  expect(text).toMatch(/^\/loop Read .*`spec\.md`.*ask a person.* 7 turns.* 2\.5 USD.* 4 times in a row\.$/);
  expect(findings[1].message).toMatch(/Max budget, Max turns, Same error, Mode, Scope, Verifier, Human gate/);
});

test.each([
  [SPEC, "goal", "usage"],
  [SPEC, undefined, "usage"],
  [SPEC.replace("`sh check.sh`", "[?]"), "workflow", "invalid-spec"],
  [Buffer.from(`\ufeff${SPEC}`, "utf16le"), "claude-p", "bad-encoding"],
])("what cannot be exported is refused (%#)", (text, to, code) =>
  expect(exported(text, to)).rejects.toMatchObject({ code }),
);

describe("the workflow", () => {
  const AsyncFunction = (async () => {}).constructor;
  const [PASS, fail] = [{ passed: true, output: "" }, (output) => ({ passed: false, output })];

  /** Runs the script. Each call with a schema gets the next report; the last one repeats. */
  async function play(spec, reports) {
    const { text } = await exported(spec, "workflow");
    const [work, checks] = [[], []];
    const agent = async (prompt, options) =>
      options?.schema ? reports[Math.min(checks.push(prompt), reports.length) - 1] : work.push(prompt);
    const result = await new AsyncFunction("agent", text.replace(/^export const meta =/, "const meta ="))(agent);
    return { ...result, text, work, checks };
  }

  test("feeds failures back, asks the judge last, and keeps the goal as text", async () => {
    const long = Array.from({ length: 30 }, (_, at) => `line ${at + 1}`).join("\n");
    const { outcome, turns, text, work, checks } = await play(TRICKY, [fail(long), null, PASS, fail("made up"), PASS]);
    expect([outcome, turns]).toEqual(["reported-green", 4]);
    expect(work[0]).toContain(GOAL);
    expect(work[0]).toMatch(/sh check\.sh.*src\/\*\*.*Keep a diary/s);
    expect(work[1]).toMatch(/line 20$/);
    expect(work[3]).toMatch(/made up$/);
    expect(checks.map((prompt) => prompt.includes("no figure is made up"))).toEqual([
      false,
      false,
      false,
      true,
      false,
      true,
    ]);
    expect(text).toMatch(/^export const meta = \{\n {2}name: "totals",\n {2}description: ".*",\n\};/);
    expect(text).not.toMatch(/\bimport\b|Date\.now|--goal/);
  });

  test("stops at its limits", async () => {
    expect(await play(SPEC, [fail("same")])).toMatchObject({ outcome: "stalled", turns: 4 });
    expect(await play(SPEC, [..."abcdefgh"].map(fail))).toMatchObject({ outcome: "max-turns", work: { length: 7 } });
  });

  test("compares a metric with its base itself", async () => {
    const spec = SPEC.replace("- Gate: `sh check.sh`", "- Metric: `ls | wc -l` <= base-05").replace("haiku", "none");
    const result = await play(
      spec,
      [9, 5, 4].map((value) => ({ ...PASS, values: [value] })),
    );
    expect(result).toMatchObject({ outcome: "reported-green", turns: 2 });
    expect(result.work[1]).toContain("is 5, and must be <= base - 5, where base is 9");
    expect((await play(spec, [null])).outcome).toBe("broken-gate");
  });

  test("leaves the last word to a person where the spec does", async () => {
    const spec = SPEC.replace("- Gate: `sh check.sh`", "- Human gate: required");
    expect(await play(spec, [PASS])).toMatchObject({ outcome: "needs-review", turns: 1, checks: { length: 1 } });
  });
});
