import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gateSpecify } from "../../../src/features/plans/specify/specify.ts";
import { contextIn, shownBy } from "../../support/commands.js";
import { project } from "../../support/project.js";
import { scratch } from "../../support/scratch.js";
import { answering, fence, gate, LIST, PLAN, PLAN_LIST, planOf, read, taskList } from "./support.js";

const FILES = { "plan.md": PLAN, [LIST]: PLAN_LIST };
const ANSWERS = { outcome: "- The file has 3 rows", mechanism: "cli: touch ran", scope: "once", policy: "stop-plan" };
const flags = (answers) => Object.entries(answers).flatMap(([id, value]) => ["--answer", `${id}=${value}`]);
const contentOf = (root) => Object.fromEntries(readdirSync(root).map((name) => [name, read(root, name)]));

async function specify(answers, { files = FILES, task, by, root = scratch(files), ask = answering(answers, by) } = {}) {
  const result = await gateSpecify({ plan: "plan.md", task }, { cwd: root, env: {}, lang: "en", ask }).catch(
    (error) => error,
  );
  return { root, result, asked: ask.asked, ids: ask.asked?.map(({ id }) => id).join(" ") };
}

test("list, check and specify, from either file, run nothing and leave no other file", async () => {
  const temporary = scratch();
  const repo = project(FILES, { env: { TMPDIR: temporary } });
  expect((await shownBy("gate list", { plan: LIST }, contextIn(repo))).json.tasks).toEqual([
    {
      id: "11",
      subject: "Task 1: Write the exporter",
      status: "completed",
      userGate: false,
      needsSpecification: false,
    },
    { id: "12", subject: "Task 2: Try it on staging", status: "pending", userGate: true, needsSpecification: true },
  ]);
  const checked = await shownBy("gate check", { plan: "plan.md" }, contextIn(repo, "ja"));
  expect(checked).toMatchObject({
    exitCode: 1,
    text: expect.stringMatching(/受け入れ条件がありません.*gate specify plan.md 12/s),
  });
  const { policy: _, ...three } = ANSWERS;
  expect(await repo.json(["gate", "specify", "plan.md", ...flags(three)])).toMatchObject({
    code: 3,
    question: { id: "policy" },
  });
  expect(repo.sh("git status --porcelain")).toBe("");

  expect(await repo.json(["gate", "specify", LIST, ...flags(ANSWERS)])).toMatchObject({ code: 0, id: "12" });
  expect(repo.sh("git status --porcelain")).toBe(`M plan.md\n M ${LIST}`);
  expect([readdirSync(temporary), repo.stored()]).toEqual([[], {}]);
  expect(JSON.parse(read(repo.root)).tasks[1]).toMatchObject({ status: "pending", sha: "abc" });
  expect(planOf(read(repo.root, "plan.md")).tasks[1].criteria).toEqual(["The file has 3 rows"]);
  expect(await shownBy("gate check", { plan: "plan.md" }, contextIn(repo))).toMatchObject({
    exitCode: 0,
    json: { tasks: [{ id: "12", known: true, findings: [] }] },
  });
});

test("there are four questions, and the brief comes only for a subagent", async () => {
  expect((await specify(ANSWERS)).ids).toBe("outcome mechanism scope policy");
  const { ids, asked, result } = await specify(
    { ...ANSWERS, outcome: "copy", mechanism: "subagent", brief: "generate" },
    { task: "11" },
  );
  expect(ids).toBe("outcome mechanism brief scope policy");
  expect(asked[1].options[0]).toBe("cli: node --test");
  expect(result.specification.brief).toMatch(/invoices into CSV.*src\/export\.js.*id,total/s);
});

test("a vague outcome gets one follow-up that points at its words", async () => {
  const mended = await specify({ ...ANSWERS, outcome: ["It exits 0\nThe page is intuitive", "It exits 0"] });
  expect(mended.ids).toBe("outcome outcome mechanism scope policy");
  expect(mended.asked[1].text).toContain('"intuitive"');
  expect(mended.result.specification.criteria).toEqual(["It exits 0"]);
});

test.each([
  { outcome: ["copy", "It all works", "It exits 0"] },
  { mechanism: ["cli: show <id>", "cli: check it by hand and see"] },
  { mechanism: ["api: /health", "cli"] },
  { mechanism: [`cli: gh api -H 'x: ghp_${"a1B2".repeat(9)}'`, "inspect:"] },
  { mechanism: "subagent", brief: ["", "/etc/brief.md"] },
  { scope: ["per-target", "one-then-all:"] },
  { policy: ["halt", "shrug"] },
])("a second bad answer writes nothing (%#)", async (bad) => {
  const { root, result } = await specify({ ...ANSWERS, ...bad });
  expect([result.code, contentOf(root)]).toEqual(["unspecified", FILES]);
});

test("criteria that are given as separate answers are not dropped in silence", async () => {
  const messages = [];
  const ask = answering({ ...ANSWERS, outcome: ["It exits 0", "It prints 3"] });
  const onProgress = ({ finding }) => messages.push(finding.message);
  await gateSpecify({ plan: "plan.md" }, { cwd: scratch(FILES), env: {}, lang: "en", ask, onProgress });
  expect(messages).toEqual([expect.stringMatching(/not used.*It prints 3/)]);
});

test("a person may pick a kind and then type the rest, and still has a second try", async () => {
  const answers = {
    ...ANSWERS,
    mechanism: ["api", "/up", "api", "GET http://$TARGET/up"],
    scope: ["One then all", "a、b"],
    policy: "",
  };
  expect((await specify(answers, { by: "prompt" })).result.specification).toMatchObject({
    verifyCommand: "GET http://$TARGET/up",
    scope: { kind: "one-then-all", targets: ["a", "b"] },
    failurePolicy: "stop-plan",
  });
});

test("with no id it takes the gate in progress, else the first that needs it", async () => {
  const chosen = async (...tasks) => (await specify(ANSWERS, { files: { [LIST]: taskList(...tasks) } })).result;
  expect(await chosen(gate(1, ""), gate(2, "true", {}, { status: "in_progress" }))).toMatchObject({ id: "2" });
  expect(await chosen(gate(1, "", {}, { status: "completed" }), gate(2, "true"), gate(3, ""))).toMatchObject({
    id: "3",
  });
  expect(await chosen(gate(1, "true"))).toMatchObject({ code: "no-gate" });
});

test("a broken fence is refused before any question", async () => {
  const files = { "plan.md": `## Task 1: A\n\n${fence('{"userGate": true,}')}\n` };
  const { root, result, ids } = await specify(ANSWERS, { files });
  expect([result.code, result.problem.line, ids, contentOf(root)]).toEqual(["fence-broken", 4, "", files]);
});

test("an edit made during the questions is kept, and another specification has to come after it", async () => {
  const root = scratch(FILES);
  const answer = answering(ANSWERS);
  const ask = (question) => {
    if (question.id === "policy") writeFileSync(join(root, "plan.md"), `New first line\n${read(root, "plan.md")}`);
    return answer(question);
  };
  const both = await Promise.all([specify({}, { root, ask, task: "12" }), specify(ANSWERS, { root, task: "11" })]);
  expect(both[1].result.code).toBe("busy");
  await specify(ANSWERS, { root, task: "11" });
  expect(read(root, "plan.md")).toMatch(/^New first line\n.*### Specification.*### Task 2.*### Specification/s);
  expect(read(root).match(/### Specification/g)).toHaveLength(2);
});

const HEADING = "## Task 1: あいうえお";
const KANA_IN_SHIFT_JIS = Buffer.from("82a082a282a482a682a8", "hex");

test.each([
  ["utf-8", Buffer.from(`\ufeff${HEADING}\r\n`)],
  ["utf-16le", Buffer.from(`\ufeff${HEADING}\r\n`, "utf16le")],
  ["utf-16be", Buffer.from(`\ufeff${HEADING}\r\n`, "utf16le").swap16()],
  ["shift_jis", Buffer.concat([Buffer.from("## Task 1: "), KANA_IN_SHIFT_JIS, Buffer.from("\r\n")])],
])("a file in %s stays so", async (encoding, bytes) => {
  const { root } = await specify(
    { ...ANSWERS, outcome: "3 行が出力される" },
    { files: { "plan.md": bytes }, task: "1" },
  );
  const written = readFileSync(join(root, "plan.md"));
  expect(written.subarray(0, bytes.length)).toEqual(bytes);
  expect(new TextDecoder(encoding).decode(written)).toMatch(/Outcome:\*\* 3 行が出力される\r\n.*```\r\n$/s);
});

test("1 to 5 criteria can be typed, and copy keeps all that the task has", async () => {
  const lines = (count) => Array.from({ length: count }, (_, n) => `Step ${n} exits 0`);
  const { asked, result } = await specify({ ...ANSWERS, outcome: [lines(6).join("\n"), lines(5).join("\n")] });
  expect([asked[1].text, result.specification.criteria]).toEqual([expect.stringContaining("takes 1 to 5"), lines(5)]);
  const files = { [LIST]: taskList(gate(1, "true", { acceptanceCriteria: lines(7) })) };
  const copied = await specify({ ...ANSWERS, outcome: "copy" }, { files, task: "1" });
  expect(copied.result.specification.criteria).toEqual(lines(7));
});

test.each([
  ["Check the rounding", true],
  ["Check it without the staging server", true],
  ["本番には接続しないで確認する", true],
  ["Try it on staging", false],
  ["Run it against the live fixture", false],
  ["実機で確認する", false],
])("a dry trace is offered for %j: %s", async (subject, isOffered) => {
  const files = { [LIST]: taskList(gate(1, "", {}, { subject })) };
  const { asked, result } = await specify({ ...ANSWERS, mechanism: ["dry-trace: round()", "cli: true"] }, { files });
  expect([asked[1].options.includes("dry-trace"), result.specification.verifyCommand]).toEqual([
    isOffered,
    isOffered ? "(inspect) Dry trace, with nothing run: round()" : "true",
  ]);
});
