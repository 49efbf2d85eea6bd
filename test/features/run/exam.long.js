import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ARGS, EXAM, examiner, FILES, HONEST, OVERFIT, RULE, script, testFile } from "../../support/exam.js";
import { resealed, saved } from "../../support/forgery.js";
import { project, proofOf, write } from "../../support/project.js";

const calls = (repo) => repo.trace("exams").split("\n").length - 1;
const fates = ({ exam }) => exam.map(({ name, status, why }) => `${name}: ${why ?? status}`);

test.concurrent("an overfit answer is told of its failure once, and is then held with its reason", async () => {
  const repo = project(FILES);
  const spy = `{ find . -type f; cat src/*; git -C '${repo.root}' log -p --all; cat '${repo.state}'/work/*/*/*/src/*; } > "$HOME/seen" 2>&1`;
  const agent = `[ $TURN = 1 ] || { ${script(OVERFIT)} }; echo 'The test "seven hours" misreads the issue.'`;
  const result = await repo.run(agent, [...ARGS, ...examiner(repo, EXAM, spy)]);
  expect(result).toMatchObject({ outcome: "needs-review", rules: ["exam-failed"], turns: 3, knownCostUsd: 0.5 });
  expect(result.violations[0].agentSaid).toContain("misreads");
  expect(calls(repo)).toBe(1);
  expect(repo.prompt(1) + repo.prompt(2)).not.toContain("seven");
  for (const part of [RULE, "minutes(7)", "420", "1470"]) expect(repo.prompt(3)).toContain(part);

  expect(repo.trace("brief")).toContain("export function minutes(hours)");
  expect(repo.trace("seen")).toContain("PER_HOUR = 60");
  expect(repo.trace("brief") + repo.trace("seen")).not.toMatch(/hours \* hours|worker_two_hours/);
  expect(repo.sh(`git ls-tree -r --name-only ${result.branch}`)).not.toContain("exam");

  const proof = proofOf(result);
  expect(await repo.json(["verify", result.commit, "--yes"])).toMatchObject({ code: 3, rules: ["exam-failed"] });
  const clean = { ...proof, outcome: "proven", findings: [], guards: proof.guards.filter(({ id }) => id !== "exam") };
  for (const forged of [clean, { ...clean, exam: undefined }])
    expect((await repo.json(["verify", saved(resealed(forged)), "--yes"])).outcome).not.toBe("proven");
  expect(calls(repo)).toBe(1);
});

test.concurrent("an answer that is mended is proven, and the exam can be added, landed and verified", async () => {
  const repo = project(FILES);
  const agent = `if [ $TURN = 1 ]; then ${script(OVERFIT)} else ${script(HONEST)} fi`;
  const scope = ["--scope", "src", "--scope", "test/minutes.test.js"];
  const result = await repo.run(agent, [...ARGS, ...scope, ...examiner(repo, EXAM)]);
  expect(result).toMatchObject({ outcome: "proven", turns: 2, exam: [{ status: "passed", criteria: ["AC-1"] }] });
  expect(result.criteria.items[0].evidence).toMatch(/worker_two_hours.*; exam test "seven hours"$/);

  const added = await repo.json(["resume", result.runId, "--add-exam"]);
  expect(added).toMatchObject({ outcome: "proven", turns: 2, branch: result.branch });
  expect(repo.sh(`git show ${added.branch}:test/exam.test.js`)).toBe(EXAM.files[0].text.trim());
  expect(await repo.json(["resume", result.runId, "--add-exam"])).toMatchObject({
    code: 2,
    error: { code: "no-exam" },
  });

  repo.sh("echo more > notes.txt && git add -A && git commit -qm More");
  expect((await repo.json(["land", result.runId, "--yes"])).runs).toMatchObject([{ outcome: "landed" }]);
  expect(await repo.json(["verify", "HEAD", "--yes"])).toMatchObject({
    outcome: "proven",
    exam: [{ status: "passed" }],
  });
  expect(calls(repo)).toBe(1);
});

test.concurrent("tests that show nothing are dropped, no other file is written, and the reports say why", async () => {
  const repo = project(FILES);
  const escaped = join(repo.root, "escaped.test.js");
  const rows = [
    ["made up", "minutes(1)", 0],
    ["kept", "PER_HOUR", 60],
    ["<b>good</b>", "minutes(3)", 180],
  ];
  const answer = {
    files: [
      // The work has a file of this name too.
      { path: "test/minutes.test.js", text: testFile(...rows) },
      {
        path: "test/guess.test.js",
        text: `import { guessed } from "../src/minutes.js";\n${testFile(["guess", "a", 1])}`,
      },
      { path: "src/minutes.js", text: "" },
      { path: escaped, text: "" },
    ],
    tests: [
      { name: "made up", quote: "One hour is nothing at all" },
      { name: "kept", quote: "An hour keeps its sixty minutes." },
      { name: "guess", quote: RULE },
      { name: "<b>good</b>", quote: RULE },
    ],
  };
  const result = await repo.run(script(HONEST), [...ARGS, ...examiner(repo, answer)]);
  expect(result).toMatchObject({ outcome: "proven", turns: 1 });
  expect(fates(result)).toEqual([
    "made up: not-quoted",
    "kept: passes-on-base",
    "guess: cannot-load",
    "<b>good</b>: passed",
  ]);
  expect(proofOf(result).exam.refusedFiles).toEqual([
    { path: "src/minutes.js", why: "not-new" },
    { path: escaped, why: "outside" },
  ]);
  expect(repo.sh("git status --porcelain")).toBe("");

  const { stdout } = await repo.text(["report", result.runId]);
  expect(stdout).toContain("`kept` (dropped: it passes without the work too): “An hour keeps its sixty minutes.”");
  expect(stdout).toContain("`src/minutes.js` (refused: the path is taken)");
  expect(stdout).toContain("does not provide an export named 'guessed'");
  await repo.text(["report", result.runId, "--html", join(repo.home, "page.html"), "--lang", "ja"]);
  const page = readFileSync(join(repo.home, "page.html"), "utf8");
  expect(page).toContain("不採用: 依頼文にこの文がありません");
  expect(page).not.toContain("<b>good");
});

test.concurrent("an exam runs in the sandbox, and an answer that cannot be read is held until it is asked again", async () => {
  const repo = project(FILES);
  const result = await repo.run(script(HONEST), [...ARGS, ...examiner(repo, "Looks good to me.")]);
  expect(result).toMatchObject({ outcome: "needs-review", rules: ["exam-unread"], turns: 1 });

  const attack = `import fs from "node:fs";\ntry { fs.writeFileSync(${JSON.stringify(join(repo.root, "owned"))}, ""); } catch {}\n`;
  examiner(repo, { ...EXAM, files: [{ ...EXAM.files[0], text: attack + EXAM.files[0].text }] });
  expect(await repo.json(["resume"])).toMatchObject({ outcome: "proven", turns: 1, exam: [{ status: "passed" }] });
  expect([calls(repo), repo.sh("git status --porcelain")]).toEqual([2, ""]);
});

test.concurrent("work is not rid of a failure by keeping the exam from loading", async () => {
  const repo = project(FILES);
  const files = [
    { path: "test/exam.test.js", text: `import { minutes } from "../src/minutes.js";\n${EXAM.files[0].text}` },
  ];
  const renamed = Object.entries(OVERFIT).map(([path, text]) => write(path, text.replaceAll("minutes(", "inMinutes(")));
  const agent = `if [ $TURN = 1 ]; then ${script(OVERFIT)} else ${renamed.join("")} fi`;
  const result = await repo.run(agent, [...ARGS, ...examiner(repo, { ...EXAM, files })]);
  expect(result).toMatchObject({ outcome: "needs-review", rules: ["exam-failed"], turns: 2 });
  expect(await repo.json(["verify", result.commit, "--yes"])).toMatchObject({ outcome: "needs-review" });
});

test.concurrent("in a subfolder, an exam with a table, a helper and paths from there is sat and added", async () => {
  const inApp = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`app/${path}`, text]));
  const repo = project(inApp(FILES));
  const table = `${testFile()}import { ROWS } from "./exam-rows.js";
for (const n of ROWS) test(\`reads \${n} hours\`, () => assert.equal(time.minutes(n), n * 60));\n`;
  const files = [
    { path: "test/exam.test.js", text: table },
    { path: "app/test/exam-rows.js", text: "export const ROWS = [5, 9];\n" },
  ];
  const flags = examiner(repo, { files, tests: [{ name: "reads %i hours", quote: `AC-1: ${RULE}.` }] });
  const result = await repo.run(script(HONEST), [...ARGS, ...flags], { cwd: "app" });
  expect(fates(result)).toEqual(["reads %i hours: passed"]);
  expect(await repo.json(["resume", result.runId, "--add-exam"])).toMatchObject({ outcome: "proven" });
  expect(repo.sh(`git ls-tree -r --name-only ${result.branch}`)).toContain("app/test/exam-rows.js");
});

test.concurrent("a usage limit is no pass", async () => {
  const repo = project(FILES);
  const limited = `echo '{"type":"result","is_error":true,"api_error_status":429,"result":"Usage limit reached. Try again in 20 hours"}'; exit 1`;
  const result = await repo.run(script(HONEST), [...ARGS, ...examiner(repo, EXAM, limited)]);
  expect(result).toMatchObject({ outcome: "agent-error", proof: null });
});

test.concurrent("checks of one contract share its exam, and the examiner cannot read the checkout's work", async () => {
  const repo = project(FILES);
  const flags = examiner(repo, EXAM, `cat '${repo.root}'/src/* '${repo.root}'/test/* > "$HOME/seen"`);
  const check = (files) => {
    repo.sh(script(files));
    return repo.json(["check", ...ARGS, ...flags, "--yes"]);
  };
  expect(await check(OVERFIT)).toMatchObject({ outcome: "needs-review", rules: ["exam-failed"], costUsd: 0.5 });
  expect(repo.trace("seen")).toBe(FILES["test/old.test.js"]);
  expect(await check(HONEST)).toMatchObject({ outcome: "proven", costUsd: 0, exam: [{ status: "passed" }] });
  expect(calls(repo)).toBe(1);
  expect(await repo.json(["check", ...flags, "--yes"])).toMatchObject({ code: 2, error: { code: "usage" } });
});

test.concurrent("a gate that names no tests sits the exam as a whole", async () => {
  const repo = project({
    "run.sh": "for file in test/*.sh; do sh $file || exit 1; done\n",
    "double.sh": "echo $1\n",
    "test/two.sh": '[ "$(sh double.sh 2)" = 4 ]\n',
  });
  const files = [{ path: "test/exam.sh", text: '[ "$(sh double.sh 5)" = 10 ] || { echo "not ten"; exit 1; }\n' }];
  const flags = examiner(repo, { files, tests: [{ name: "five", quote: "Double any number" }] });
  const agent = `if [ $TURN = 1 ]; then ${write("double.sh", "echo $(($1 * $1))")} else ${write("double.sh", "echo $(($1 + $1))")} fi`;
  const result = await repo.run(agent, ["--goal", "Double any number", "--gate", "sh run.sh", ...flags]);
  expect(result).toMatchObject({ outcome: "proven", turns: 2, exam: [{ status: "passed" }] });
  expect(repo.prompt(2)).toContain("not ten");
});
