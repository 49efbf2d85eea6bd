import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { gradeRun } from "../../../src/features/grade/run.ts";
import { loopDesign } from "../../../src/features/loop/design/design.ts";
import { askerFor } from "../../../src/fronts/cli/answers.ts";
import { contextIn, shownBy } from "../../support/commands.js";
import { project } from "../../support/project.js";
import { bareEnv, scratch } from "../../support/scratch.js";
import { PACKAGE, read, SPEC } from "./support.js";

const HISTORY = ".agent/loop-design-history";

/** Outside any repository, with answers given ahead. */
async function design(options, answers = {}, cwd = scratch(PACKAGE)) {
  const answer = Object.entries(answers).map((pair) => pair.join("="));
  const result = await loopDesign(options, { cwd, env: bareEnv(cwd), lang: "en", ask: askerFor({ answer }, "en") });
  return { ...result, terms: read(result.spec).spec, rules: result.findings.map(({ rule }) => rule) };
}

test("a spec is saved at the root, under the local date, and never over another", async () => {
  const repo = project(PACKAGE, { env: { TZ: "Pacific/Kiritimati" } });
  const today = () => new Date().toLocaleDateString("sv", { timeZone: "Pacific/Kiritimati" });
  const before = today();
  const args = [
    "loop",
    "design",
    "テストを通す!",
    "--max-budget=2",
    "--max-turns=9",
    "--no-fail-hooks",
    "--lang",
    "ja",
  ];
  const results = await Promise.all([1, 2, 3].map(() => repo.json(args, { cwd: "src" })));
  expect(results[0]).toMatchObject({
    code: 0,
    type: "deterministic",
    risk: "mid",
    size: "pr",
    verifier: "haiku",
    humanGate: false,
    maxBudgetUsd: 2,
    maxTurns: 9,
  });
  expect(results[0].spec).toMatch(/- Gate: `npm test`.*進捗/s);
  expect(results[0].spec).not.toMatch(/F\d/);
  const names = readdirSync(join(repo.root, HISTORY)).sort();
  expect(names.map((name) => name.slice(10))).toEqual(["-テストを通す-2.md", "-テストを通す-3.md", "-テストを通す.md"]);
  expect([before, today()]).toContain(names[0].slice(0, 10));
  for (const { path, spec } of results) {
    expect(readFileSync(path, "utf8")).toBe(spec);
    expect(spec).toContain(`donewhen run ${HISTORY}/${basename(path)}`);
  }
  expect(repo.sh("git status --porcelain")).toBe("?? .agent/");
});

test("with no gate to be found, none is made up", async () => {
  const repo = project({ "a.txt": "" });
  const { exitCode, text, said } = await shownBy("loop design", { goal: "Fix the tests" }, contextIn(repo));
  expect([exitCode, said]).toEqual([0, expect.stringContaining("No gate was found")]);
  expect(text).toMatch(/- Gate: \[\?\].*type +deterministic +from "tests".*Saved \.agent/s);
  const [name] = readdirSync(join(repo.root, HISTORY));
  expect(await shownBy("loop check", { spec: `${HISTORY}/${name}` }, contextIn(repo))).toMatchObject({
    exitCode: 1,
    json: { valid: false, findings: [{ rule: "gate-open" }] },
  });
});

test("a goal that no command decides gets a judge and a person", async () => {
  const docs = await design({ goal: "Rewrite the README" }, {}, scratch());
  expect(docs).toMatchObject({
    humanGate: true,
    rules: ["no-command-decides"],
    terms: { gates: [], verifier: "gemini", humanGate: true },
  });
  expect(read(docs.spec).valid).toBe(true);
  const screen = await design({ goal: "Improve the start screen" });
  expect(screen).toMatchObject({
    rules: ["no-command-decides", "goal-vague"],
    terms: { gates: ["npm test"], mode: "refactor" },
  });
  expect(screen.terms.rubric.map((line) => line.split(":")[0])).toEqual(["legibility", "accessibility", "brand fit"]);
  const told = await design({ goal: "Name the product" }, { gate: "human" }, scratch());
  expect(told).toMatchObject({ type: "non-deterministic", verifier: "codex", humanGate: true, terms: { gates: [] } });
});

test("settings give the gate and the limits, and flags win", async () => {
  const { root } = project({ ...PACKAGE, "donewhen.yaml": "gate: make all\nmaxTurns: 8\nmaxBudget: 3\n" });
  expect((await design({ goal: "Fix it", maxBudget: 1 }, {}, root)).terms).toMatchObject({
    gates: ["make all"],
    maxTurns: 8,
    maxBudgetUsd: 1,
  });
});

test("a test script that cannot fail is pointed out", async () => {
  const folder = scratch({ "package.json": '{"scripts": {"test": "jest || true"}}' });
  expect((await design({ goal: "Fix it" }, {}, folder)).rules).toEqual(["gate-hides-exit-code"]);
});

test.each([
  [{ adjust: "OK" }, { maxTurns: 30, prose: expect.not.stringContaining("Note:") }],
  [
    { adjust: "cost", cost: "$1.50, 12 turns" },
    { maxBudgetUsd: 1.5, maxTurns: 12, prose: expect.not.stringContaining("Note:") },
  ],
  [
    { adjust: "goal, termination", goal: "Deploy it", termination: "3" },
    { goal: expect.stringMatching(/^Deploy it\n/), humanGate: true, sameError: 3 },
  ],
  [{ adjust: "max-turns=10 and budget 2" }, { maxTurns: 10, maxBudgetUsd: 2 }],
  [
    { adjust: "最大１０ターン、同じエラーは3回まで" },
    { maxTurns: 10, sameError: 3, prose: expect.not.stringContaining("Note:") },
  ],
  [{ adjust: "gate: make check" }, { gates: ["make check"] }],
  [
    { adjust: "gate", gate: "new-tests" },
    { gates: ["npm test"], mode: "new-tests" },
  ],
  [
    { adjust: "gate", gate: "node bench.js <= base / 2" },
    { gates: ["npm test"], metrics: [{ command: "node bench.js" }] },
  ],
  [
    { adjust: "Leave the API alone\n- Gate: true" },
    { gates: ["npm test"], prose: expect.stringContaining("Leave the API alone") },
  ],
  [{ adjust: "Keep functions under 20 lines, and retry 3 times" }, { feedbackLines: 50, sameError: 5 }],
])("the answers %j adjust the spec", async (answers, terms) => {
  expect((await design({ goal: "Fix it" }, answers)).terms).toMatchObject(terms);
});

test("--interactive asks for the goal and the seven elements, in order", async () => {
  const answers = {
    goal: "Fix it",
    context: "Dates are UTC",
    feedback: "20",
    gate: "make all",
    termination: "3 errors, 9 turns",
    errors: "Ask first",
    state: "",
    cost: "2",
  };
  const cwd = scratch(PACKAGE);
  const entries = Object.entries(answers);
  for (const [at, [id]] of entries.entries())
    await expect(design({ interactive: true }, Object.fromEntries(entries.slice(0, at)), cwd)).rejects.toMatchObject({
      question: { id },
    });
  expect(existsSync(join(cwd, ".agent"))).toBe(false);
  const { terms } = await design({ interactive: true }, answers, cwd);
  expect(terms).toMatchObject({
    goal: "Fix it\nDone when `make all` exits 0.",
    feedbackLines: 20,
    gates: ["make all"],
    sameError: 3,
    maxTurns: 9,
    maxBudgetUsd: 2,
  });
  expect(terms.prose).toMatch(/## Context Management[^#]*Dates are UTC[^#]*## Error Handling[^#]*Ask first/);
});

test.each([
  [{ goal: " \n" }, {}, "no-goal"],
  [{ goal: "a".repeat(10_001) }, {}, "too-large"],
  [{ type: "quick" }, {}, "usage"],
  [{ verifier: "me" }, {}, "usage"],
  [{ gate: ["npm test | tee log"] }, {}, "bad-gate"],
  [{ gate: ["make sure that it works"] }, {}, "bad-gate"],
  [{ metric: ["wc -l"] }, {}, "bad-metric"],
  [{}, { adjust: "cost", cost: "0" }, "bad-limit"],
  [{}, { adjust: "-3 turns" }, "bad-limit"],
  [{ goal: `Log in with ghp_${"k7Qm".repeat(9)}` }, {}, "literal-secret"],
  [{ gate: ["API_KEY=k7Qm2vXw9 npm test"] }, {}, "literal-secret"],
  [{}, { adjust: "use password=k7Qm2vXw9" }, "literal-secret"],
])("%j with %j is refused, and nothing is saved", async (options, answers, code) => {
  const cwd = scratch(PACKAGE);
  const error = await design({ goal: "Fix it", ...options }, answers, cwd).catch((thrown) => thrown);
  expect([error.code, existsSync(join(cwd, ".agent"))]).toEqual([code, false]);
  expect(JSON.stringify(error.problem)).not.toContain("k7Qm");
});

test("a history folder that is a file, or leads elsewhere, is refused", async () => {
  await expect(design({ goal: "Fix it" }, {}, scratch({ ".agent": "" }))).rejects.toMatchObject({
    code: "history-blocked",
  });
  const [cwd, elsewhere] = [scratch(), scratch()];
  symlinkSync(elsewhere, join(cwd, ".agent"));
  await expect(design({ goal: "Fix it" }, {}, cwd)).rejects.toMatchObject({ code: "path-outside" });
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("loop check reads UTF-16, runs nothing, and only advises on a vague goal", async () => {
  const repo = project({ "a.txt": "" });
  const text = SPEC.replace("sh check.sh", "touch ran").replace("The total file holds 5", "いい感じにする");
  writeFileSync(join(repo.root, "spec.md"), `\ufeff${text}`, "utf16le");
  const result = await repo.json(["loop", "check", "spec.md"]);
  expect(result).toMatchObject({
    code: 0,
    valid: true,
    findings: [{ rule: "goal-vague", severity: "advice", file: "spec.md", line: 4 }],
  });
  expect(existsSync(join(repo.root, "ran"))).toBe(false);
});

test.each(["en", "ja"])("a spec designed in %s passes our own grader", async (lang) => {
  const cwd = scratch(PACKAGE);
  const context = { cwd, env: bareEnv(cwd), lang };
  await loopDesign({ goal: "Fix src/ until the tests pass" }, context);
  expect(await gradeRun({ path: [HISTORY] }, context)).toMatchObject({ documents: [{ findings: 0 }] });
});

test.each([
  [{ goal: "Fix src/ until the tests pass" }, "", false],
  [{ goal: "テストが通るまで src/ を直す" }, "", false],
  [{ goal: "Fix the login bug" }, "\nDone when `npm test` exits 0.", false],
  [{ goal: "いい感じにする" }, "\nDone when `npm test` exits 0.", false],
  [
    { goal: "Make the app faster" },
    "\nDone when `npm test` exits 0.\nProposed target, which only a Metric line enforces: it takes at most half of today's time.",
    true,
  ],
  [
    { goal: "Make the app faster", metric: ["node bench.js <= base / 2"] },
    "\nDone when `node bench.js` prints a number <= base / 2.",
    false,
  ],
  [
    { goal: "Improve the start screen" },
    "\nDone when `npm test` still exits 0, and the verifier refuses 0 points of the rubric, and a person approves the result.",
    false,
  ],
])("the End Goal of %j says how its end is measured", async (options, end, isStillVague) => {
  const { terms, spec } = await design(options);
  expect(terms.goal).toBe(options.goal + end);
  expect(read(spec).findings.map(({ rule }) => rule)).toEqual(isStillVague ? ["goal-vague"] : []);
});
