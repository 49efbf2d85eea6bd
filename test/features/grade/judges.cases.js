import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDocument } from "../../../src/features/grade/document.ts";
import { readAnswer } from "../../../src/features/grade/judges/answer.ts";
import { promptFor } from "../../../src/features/grade/judges/prompt.ts";
import { scoresOf } from "../../../src/features/grade/rubric.ts";
import { runPool } from "../../../src/system/pool.ts";
import { project, until } from "../../support/project.js";
import { CLEAN, documentFolder, graded, minor } from "./support.js";

const document = readDocument("a.md", CLEAN, undefined, "en");
const of = (severity, category) => minor({ severity, category });
const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.md`, CLEAN]));
const PASS = `echo '{"findings": []}'`;

test.each([
  [{ findings: [of("note")], score: 3, verdict: "fail" }, "pass 100"],
  [{ findings: [of("Major")] }, "needs-work 83"],
  [{ findings: [minor({ line: "3", fix: null })] }, "pass 91"],
  [{ findings: [of("major", "usability"), of("major", "usability")] }, "needs-work 81"],
  [{ findings: [of("blocker", "architecture")] }, "fail 80"],
  [{ viewpoints: [{ id: "quality", level: 0, findings: [of("note")] }] }, "needs-work 65"],
  [
    {
      viewpoints: [
        { id: "vp-qe-verifiability", level: 4, findings: [of("minor")] },
        { id: "vp-qe-kata-conformance", level: 4 },
      ],
    },
    "pass 96",
  ],
])("%j is %s", (answer, expected) => {
  const { verdict, score } = scoresOf(readAnswer(answer, document, "en"));
  expect(`${verdict} ${score}`).toBe(expected);
});

test.each([
  [{ findings: null }, /findings is missing/],
  [{ findings: [of("high")] }, /findings\[0\].severity cannot be "high"; it is one of blocker/],
  [{ findings: [minor({ message: " " })] }, /message/],
  [{ findings: [minor({ line: 0 })] }, /line/],
  [{ findings: [minor({ line: 4 })] }, /line 4, but the document has 3 lines/],
  [{ documents: [] }, /missing/],
  [{ documents: [{ path: "b.md", findings: [] }] }, /another document/],
  [{ viewpoints: [] }, /missing/],
  [{ viewpoints: [{ id: "quality", level: 3 }] }, /no finding/],
  [{ viewpoints: [{ id: "vp-taste", level: 4 }] }, /vp-taste/],
])("%j is no answer", (answer, reason) => expect(readAnswer(answer, document, "en")).toMatch(reason));

test.each([
  ["repeats the prompt", "cat"],
  ["exits 1 after a clean answer", `${PASS}; exit 1`],
  ["ends with a bad answer", `${PASS}; echo '{"findings": [{"severity": "awful"}]}'`],
  ["is cut off", `${PASS}; echo '{"findings": [{"severity": "maj'`],
  ["runs out of time", `${PASS}; sleep 30`, { turnTimeout: 0.1 }],
])("a judge that %s has failed", async (_, judgeCmd, more) => {
  const place = documentFolder({ "a.md": `${CLEAN}{"findings": []}\n` });
  expect(await place.run({ judgeCmd, ...more })).toMatchObject({
    documents: [{ verdict: null }],
    failures: [{ path: "a.md", count: 1 }],
  });
});

test("the prompt numbers the lines, hides the last verdict, and gives the last findings", () => {
  const text = `${graded("pass", 97, "minor: 1")}<!-- specdojo:finding id=F1 severity=minor rule=r line=3 Too short. -->\n\`\`\`\n`;
  const prompt = promptFor(readDocument("a.md", text, undefined, "en"), "ja", (plain) => plain.replace("Some", "[x]"));
  expect(prompt).toContain(
    "````text\n1| ---\n2| specdojo:\n3|   id: x\n9| ---\n10| \n11| # Title\n12| \n13| [x] text.\n15| ```\n````",
  );
  expect(prompt).toMatch(/- minor, line 13: Too short\..*in Japanese/s);
});

test("apply stores nothing if one entry is bad or unselected, or on a dry run", async () => {
  const place = documentFolder({ "a.md": CLEAN, "b.md": CLEAN });
  const [a, b] = ["./a.md", "b.md"].map((path) => ({ path, findings: [] }));
  for (const [entries, options] of [
    [[a, { ...b, findings: [minor({ line: 9 })] }]],
    [[a, a]],
    [[a, b], { path: ["a.md"] }],
  ])
    await expect(place.apply(entries, options)).rejects.toMatchObject({ code: "bad-answer" });
  expect((await place.apply([a], { dryRun: true })).documents).toEqual([
    { path: "a.md", verdict: "pass", score: 100, findings: 0, stale: false },
  ]);
  expect(await place.paths({ ungraded: true })).toEqual(["a.md", "b.md"]);
});

test("the budget holds across jobs that run at the same time", async () => {
  const place = documentFolder(many(8));
  // After the first, no call can end until three are running.
  const meet =
    'echo >> "$HOME/calls"; while n=$(wc -l < "$HOME/calls"); [ $n -gt 1 ] && [ $n -lt 4 ]; do sleep 0.02; done';
  const result = await place.run({
    judgeCmd: `${meet}; ${PASS}; echo '{"cost_usd": 0.25}'`,
    maxBudget: 1.1,
    jobs: 8,
    recheckCmd: 'echo >> "$HOME/calls"',
  });
  expect(result).toMatchObject({
    costUsd: 1,
    documents: Array(4).fill({ verdict: "pass" }),
    failures: [],
    stopped: { reason: "budget", left: Object.keys(many(8)) },
  });
  expect(readFileSync(join(place.home, "calls"), "utf8")).toHaveLength(4);
});

test.each([
  ["none at all stops a run that was given a budget", "", { maxBudget: 1 }, 1],
  ["none at all is no bar otherwise", "", {}, 5],
  ["none counts as the dearest so far", `mkdir "$HOME/once" && echo '{"cost_usd": 0.3}'`, { maxBudget: 1 }, 3],
])("a judge's cost: %s", async (_, cost, budget, count) => {
  const { documents } = await documentFolder(many(5)).run({ judgeCmd: `${PASS}; ${cost}\ntrue`, jobs: 1, ...budget });
  expect(documents).toHaveLength(count);
});

test("a document that is edited while it is judged keeps the edit, and is stale", async () => {
  const place = documentFolder({ "a.md": graded("fail", 0, "") });
  await place.run({ judgeCmd: `echo Edited. >> a.md; ${PASS}` });
  expect(place.read("a.md")).toBe(`${graded("fail", 0, "")}Edited.\n`);
  expect((await place.list()).documents[0]).toMatchObject({ verdict: "pass", stale: true });
});

test("an interrupted run keeps what it has graded, and records no failure", async () => {
  const repo = project(many(3));
  const judge = `if [ $DONEWHEN_DOCUMENT = 1.md ]; then echo > "$HOME/waiting"; sleep 60; fi; ${PASS}`;
  const { child, done } = repo.start(["grade", "run", "--judge-cmd", judge, "--jobs", "1", "--json"]);
  await until(() => repo.trace("waiting"));
  child.kill("SIGINT");
  const { code, stdout } = await done;
  expect([code, JSON.parse(stdout).stopped]).toMatchObject([4, { reason: "interrupted", left: ["1.md", "2.md"] }]);
  expect(repo.sh("ls -A .donewhen/grades")).toBe("0.md.json");
});

test("a judge command from the settings needs a yes", async () => {
  const repo = project({
    "a.md": CLEAN,
    "donewhen.yaml": "grade:\n  judgeCmd: sh judge.sh",
    "judge.sh": `echo > "$HOME/ran"; ${PASS}`,
  });
  expect([(await repo.json(["grade", "run"])).code, repo.trace("ran")]).toEqual([3, ""]);
  expect([(await repo.json(["grade", "run", "--yes"])).code, repo.trace("ran")]).toEqual([0, "\n"]);
});

test("a pool lets its running jobs finish before it throws, and starts no more", async () => {
  const ended = [];
  const pool = runPool([1, 2, 3], { jobs: 2 }, async (item) => {
    if (item === 1) throw new Error("first");
    await new Promise(setImmediate);
    ended.push(item);
  });
  await expect(pool).rejects.toThrow("first");
  expect(ended).toEqual([2]);
});

test("a failed attempt shows in the last line of a run, and its reason in the verbose list", async () => {
  const place = documentFolder({ "a.md": graded("pass", 100, "") });
  expect(await place.shown("run", { judgeCmd: "echo No quota. >&2; exit 7" })).toMatchObject({
    text: expect.stringMatching(/\n1 document: 1 pass, 1 stale · 1 attempt failed · cost unknown$/),
    exitCode: 4,
  });
  expect((await place.shown("list", { verbose: true })).text).toMatch(/a\.md: .*exit code 7: No quota/);
});
