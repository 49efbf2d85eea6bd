import fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test, vi } from "vitest";
import { unpainted } from "../../../src/commands/display/lines.ts";
import { renderSummary } from "../../../src/commands/display/summary.ts";
import { withSource } from "../../../src/engine/results/changed-code.ts";
import { emptyResult } from "../../../src/engine/results/result.ts";
import { renderReport } from "../../../src/features/report/markdown.ts";
import { renderPage } from "../../../src/features/report/page/render.ts";
import { GUARDS } from "../../../src/proof/guards/table.ts";
import { halfBuilt } from "../../support/half-built.js";
import { project } from "../../support/project.js";
import { assessment, COMMIT, contract, EVIDENCE, resultWith, review } from "./assessed.js";

// The build puts this in.
vi.stubGlobal("DONEWHEN_VERSION", "0.0.0");

const wordsOf = (markup) =>
  markup
    .slice(markup.indexOf("<body>"))
    .replace(/<\/?code>/g, "`")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");

/** The terminal's summary, the Markdown, and the page's words and markup. */
function viewsOf(found, { lang = "en", diff = null, ...state } = {}) {
  const result = resultWith(found, state);
  const approval = { by: "flag", insideAgent: null };
  const subject = {
    ...result,
    contract,
    assessment: found,
    approval,
    findings: [...result.violations, ...result.notes],
  };
  const part = { ...subject, hasProof: true, moments: [], diff };
  const markup = renderPage({ ...subject, parts: [part], recordFindings: [], at: "2026-01-01T00:00" }, lang);
  const texts = {
    terminal: renderSummary(result, lang, unpainted),
    markdown: renderReport(subject, lang),
    page: wordsOf(markup),
  };
  return { ...texts, markup };
}

const count = (text, piece) => text.split(piece).length - 1;
const gate = (command, passed) => ({
  ...{ command, green: true, hidden: false, exitCode: 0, durationMs: 100, excerpt: "", onBase: null },
  tests: passed ? { passed, failed: 0, skipped: 0 } : null,
});
const leftOut = (command) => ({
  rule: "gate-left-out",
  severity: "note",
  message: `\`${command}\` is left out: it cannot run here.`,
});
const checkOf = (uncommitted) => ({
  published: undefined,
  start: { judged: { from: "origin/main", commits: 2, uncommitted } },
});
const turnedGreen = [{ id: "t", name: "refuses an old coupon", file: "test/cart.test.js", line: 9 }];
const changedCode = {
  statements: 8,
  unexecuted: [{ file: "src/cart.js", line: 3 }],
  mutants: 5,
  survivors: [{ file: "src/cart.js", line: 2, original: "a > b", replacement: "a < b" }],
};

describe.each(["terminal", "markdown", "page"])("the %s", (view) => {
  const shown = (...args) => viewsOf(...args)[view];

  test("has each criterion beside its test, and names the open one", () => {
    const text = shown(assessment());
    expect(text).toMatch(/AC-1:? A coupon takes its percentage off[\s—]+PROVEN BY test "takes 10% off"/);
    expect(text).toMatch(/AC-2:? An expired coupon is refused[\s—*]+OPEN/);
    expect(["PROVEN BY", "An expired coupon", "No test is claimed"].map((piece) => count(text, piece))).toEqual([
      1, 1, 1,
    ]);
    expect(text).not.toContain("donewhen land");
    expect(shown(assessment(), { lang: "ja" })).toMatch(/An expired coupon is refused[\s—*]+未達/);
  });

  test("lists the tests that turned green only where none was claimed", () => {
    expect(shown(assessment({ turnedGreen }))).toContain("refuses an old coupon (test/cart.test.js:9)");
    expect(shown(assessment({ turnedGreen, claims: { "AC-1": { tests: ["t"] } } }))).not.toContain("an old coupon");
  });

  test("does not list the test that proves one criterion as free for another", () => {
    const [, name, file, line] = /"(.*)" \((.*):(\d+)\)/.exec(EVIDENCE);
    const text = shown(assessment({ turnedGreen: [...turnedGreen, { id: name, name, file, line: Number(line) }] }));
    expect([count(text, name), count(text, "an old coupon")]).toEqual([1, 1]);
  });

  test("does not pass off the evidence of a version 1 proof as a claim that held", () => {
    const text = shown(assessment({ guards: [], findings: [] }), { outcome: "proven" });
    expect(text).toContain(`not checked by today's rules; a version 1 proof names ${EVIDENCE}`);
    expect(text).not.toMatch(/PROVEN BY|OPEN|\[x\]|1 of 2|1 \/ 2/);
  });

  test("shows no evidence for work that the judge turned back", () => {
    const findings = [{ rule: "judge", severity: "violation", message: "No." }];
    expect(shown(assessment({ findings }), { outcome: "stalled" })).not.toContain("takes 10% off");
  });

  test("puts the agent's words beside the review that they name, and nowhere else", () => {
    const text = shown(assessment(), { lastMessage: "I did a lot.\n\nAC-2 needs a clock." });
    expect(text).toMatch(/which clear nothing:[\s“]+AC-2 needs a clock\./);
    expect([count(text, "needs a clock"), count(text, "I did a lot")]).toEqual([1, 0]);
  });

  test("shows the end of the message once, for the reviews that it does not name", () => {
    const findings = [review("not-pinned", "Weak.", { file: "src/cart.js" }), review("stub-marker", "A stub.")];
    const text = shown(assessment({ findings }), { lastMessage: "It is fine as it is." });
    expect(text).toMatch(/A stub\.[\s\S]*which clear nothing:[\s│`text]+It is fine as it is\./);
    expect(count(text, "It is fine")).toBe(1);
  });

  test("names no guard, and no feature that was never asked for", () => {
    const guards = GUARDS.map(({ id }, at) => ({
      id,
      status: at % 2 ? "passed" : "not-checked",
      detail: at % 2 ? "Seen." : "Unasked.",
    }));
    const text = shown(assessment({ guards, gates: [gate("npm test", 3)], findings: [] }), { outcome: "proven" });
    expect(GUARDS.filter(({ id }) => id.includes("-") && text.includes(id))).toEqual([]);
    expect(text).not.toMatch(/Unasked|not checked$|judge|hidden/im);
  });

  test("says what a check looked at and left out, and once what limits it", () => {
    const found = assessment({ gates: [gate("sh check.sh"), gate("make lint")], findings: [leftOut("npm run e2e")] });
    const text = shown(found, { outcome: "proven", ...checkOf(3) });
    expect(text).toMatch(/Looked at:? +2 commits and 3 uncommitted files, against origin\/main \(bbbbbbb\)/);
    expect([count(text, "npm run e2e"), count(text, "No command names its tests")]).toEqual([1, 1]);
    expect(text).not.toContain("donewhen verify");
  });

  test("says which lines no test runs, and which mutants survived", () => {
    const text = shown(assessment({ changedCode }));
    expect(text).toMatch(/4 of 5 mutants caught/);
    expect(text).toMatch(/src\/cart\.js:2[\s:@!`]+the tests still pass when `a > b` becomes `a < b`/);
    expect(text).toMatch(/src\/cart\.js:3[\s:@!`]+no test of this change runs this line/);
  });
});

test("the page marks the diff's own lines, and unfolds their file in a long diff", () => {
  const lines = [
    { kind: "removed", number: 2, text: "old" },
    ...Array.from({ length: 350 }, (_, at) => ({ kind: "added", number: at + 1, text: `new ${at + 1}` })),
  ];
  const file = (path) => ({ path, added: 350, removed: 1, lines, cutLines: 0 });
  const diff = { from: "b", to: "c", files: [file("src/cart.js"), file("src/other.js")], unlisted: 0 };
  const { page, markup } = viewsOf(assessment({ changedCode }), { diff });
  expect(page).toMatch(
    /2 marked lines .* − old 1 \+ new 1 2 \+ new 2 ! the tests still .* new 3 ! no test of this change runs this line 4/,
  );
  expect([count(markup, '<tr class="remark">'), count(markup, '<details class="file" open>')]).toEqual([2, 1]);
  expect(page).not.toContain("what was left out");
});

test("a thousand marked lines take a few of a proven result, and twenty of the Markdown", () => {
  const unexecuted = Array.from({ length: 1000 }, (_, at) => ({ file: "a.js", line: at + 1 }));
  const found = assessment({ findings: [], changedCode: { statements: 1000, unexecuted, mutants: 0, survivors: [] } });
  const { terminal, markdown } = viewsOf(found, { outcome: "proven" });
  expect([count(terminal, "no test of this change runs"), count(markdown, "no test of this change runs")]).toEqual([
    2, 20,
  ]);
  expect(terminal).toContain("998 more marked lines");
});

test("reports fold the gates that are green, and offer to verify committed work", () => {
  const found = assessment({ gates: [gate("npm test", 3)] });
  const { markdown, markup } = viewsOf(found, checkOf(0));
  for (const text of [markdown, markup]) {
    expect(text.replace(/<details[\s\S]*<\/details>/, "")).toMatch(
      /^(?![\s\S]*npm test)[\s\S]*OPEN[\s\S]*donewhen verify/,
    );
    expect(text).toContain("npm test");
  }
});

test("a proven answer fits, whatever it has to say, and keeps each step that was left out", () => {
  const upTo = (max) => fc.integer({ min: 0, max });
  const sizes = fc.record({ criteria: upTo(30), notes: upTo(20), marked: upTo(30), gates: upTo(9), steps: upTo(6) });
  const times = (length, make) => Array.from({ length }, (_, at) => make(at + 1));
  const long = "word ".repeat(60);
  const fits = (size, isCheck, lang) => {
    const texts = times(size.criteria, (at) => `${at} ${long}`);
    const found = assessment({
      turnedGreen,
      criteria: texts.map((text) => ({ text, evidence: EVIDENCE })),
      gates: times(size.gates, (at) => gate(`npm run a-step-with-a-long-name-${at}`, at)),
      findings: [
        ...times(size.notes, (at) => ({
          rule: "flaky-test",
          severity: "note",
          message: `${at}\n${long}`,
          detail: long,
        })),
        ...times(size.steps, (at) => leftOut(`npm run step-${at}`)),
      ],
      changedCode: { ...changedCode, unexecuted: times(size.marked, (line) => ({ file: "a.js", line })) },
    });
    const { start, ...state } = isCheck ? checkOf(1) : {};
    const contracts = [{ contract: { ...contract, criteria: texts } }];
    const text = renderSummary(
      resultWith(found, { outcome: "proven", ...state, start: { ...start, contracts } }),
      lang,
      unpainted,
    );
    expect(text.split("\n").length).toBeLessThanOrEqual(isCheck ? 14 : 18);
    expect(Math.max(...text.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(120);
    expect(count(text, "npm run step-")).toBe(size.steps);
    expect(count(text, "takes 10% off")).toBe(count(text, "AC-"));
    expect(count(text, "AC-")).toBeGreaterThanOrEqual(Math.min(size.criteria, 3));
  };
  fc.assert(fc.property(sizes, fc.boolean(), fc.constantFrom("en", "ja"), fits), { seed: 20, numRuns: 40 });
});

test("the agent's words, a test's name and a mutant stay text", () => {
  const odd = "<img src=x> @all [a](b) \u001b[31m";
  const survivors = [{ file: "a.js", line: 1, original: "```\n<img src=y>", replacement: "" }];
  const found = assessment({ turnedGreen: [{ id: "t", name: odd }], changedCode: { ...changedCode, survivors } });
  const { terminal, markdown, markup } = viewsOf(found, { lastMessage: `AC-2 ${odd}` });
  expect(terminal).not.toContain("\u001b");
  expect(count(markdown, "&lt;img src=x> @&#8203;all \\[a\\](b)")).toBe(2);
  expect(markdown).toMatch(/^`````diff\n@@ a\.js:1 @@\n! .*<img src=y>/m);
  expect(markup).not.toContain("<img");
});

describe("the result", () => {
  test("lists the criteria in order, with null for an open one", () => {
    expect(resultWith(assessment()).criteria).toEqual({
      checked: 1,
      total: 2,
      items: [
        { id: "AC-1", text: contract.criteria[0], evidence: EVIDENCE, status: "proven" },
        { id: "AC-2", text: contract.criteria[1], evidence: null, status: "open", why: "No test is claimed for it." },
      ],
    });
  });

  test("has no evidence from an earlier commit", () => {
    const result = resultWith(assessment({ changedCode }), {
      outcome: "interrupted",
      head: { commit: "f".repeat(40) },
    });
    expect(result).toMatchObject({ criteria: { checked: 0, total: 2 }, changedCode: null });
  });

  test("numbers each task's criteria anew, even where nothing was started", () => {
    const tasks = ["1", "2b"].map((id) => ({ ...contract, task: { id } }));
    const { items } = emptyResult("not-ready", "Plan", tasks, []).criteria;
    expect(items.map(({ task, id }) => `${task} ${id}`)).toEqual(["1 AC-1", "1 AC-2", "2b AC-1", "2b AC-2"]);
  });

  test("quotes a marked line from its commit with secrets masked, and none from a commit that is not here", async () => {
    const repo = project({ "src/cart.js": 'one\r\n  if (a > b) pay("kept-in-77");\r\n' });
    const place = { root: repo.root, env: { ...repo.env, SHOP_API_KEY: "kept-in-77" }, lang: "en" };
    const linesAt = async (commit) => {
      const result = resultWith(assessment({ commit, changedCode }), { head: { commit } });
      return (await withSource(result, contract, place)).changedCode.lines.map(({ text }) => text);
    };
    const [quoted] = await linesAt(repo.sh("git rev-parse HEAD"));
    expect(quoted).toMatch(/^if \(a > b\) pay\(".*"\);$/);
    expect(quoted).not.toContain("kept-in");
    expect(await linesAt(COMMIT)).toEqual([undefined, undefined]);
  });
});

test("a real run that is half built shows what is open, and a sign-off keeps the agent's reason", async () => {
  const repo = project(halfBuilt.files);
  const { runId, outcome, criteria } = await repo.run(halfBuilt.agent, halfBuilt.args);
  expect([outcome, ...criteria.items.map(({ status }) => status)]).toEqual(["needs-review", "proven", "open"]);
  const { stdout } = await repo.text(["status", runId]);
  expect(stdout).toMatch(/AC-2 An expired.*\n +OPEN: No test is claimed.*\n.*clear nothing: “AC-2 needs a clock\.”/);
  expect(stdout).toMatch(
    /src\/cart\.js:6: no test of this change runs this line\n +│ \+return total\(items\) - items\.length;/,
  );
  expect(stdout).not.toContain("donewhen land");

  const accepted = await repo.json(["accept", runId]);
  for (const { criteria, notes } of [accepted, await repo.json(["verify", accepted.commit, "--yes"])]) {
    expect(criteria.items[1].evidence).toContain("the review of Tester");
    expect(notes.map(({ rule }) => rule)).not.toContain("criterion-open");
  }
  const { markdown } = await repo.json(["report", runId]);
  expect(markdown).toMatch(/“AC-2 needs a clock\.”[\s\S]*\[x\] AC-2: .* — PROVEN BY the review of Tester/);
  expect(markdown).toContain(
    "@@ src/cart.js:6 @@\n+ return total(items) - items.length;\n! no test of this change runs this line",
  );
});
