import { expect, test } from "vitest";
import { parseIssue } from "../../../src/features/qualify/issue/issue.ts";
import { qualifyIssue } from "../../../src/features/qualify/verdict.ts";
import { PLAN, READY, REQUEST, rulesOf, unit } from "./support.js";
import "./doubts.cases.js";

const FILES = new Map([
  ["src", {}],
  ["src/sum.js", { text: "export const sum = 1;" }],
]);
const reportOf = (text, folder = "") =>
  qualifyIssue(parseIssue({ text, name: "issue.md" }, "en"), "en", { folder, files: FILES }).report;
const blockersOf = (text, folder) => rulesOf(reportOf(text, folder).blockers);
const withCriterion = (text) => READY.replace("The total file holds `5`", text);
const withUnits = (...units) => READY.slice(0, READY.indexOf("### U-001")) + units.join("");

test.each([
  "The page shows the customer's details",
  "Order information is displayed on the receipt",
  "Render all fields of the invoice",
  "Given a cart, when it is opened, then the page shows a summary of order details",
  "顧客の情報が表示される",
  "クリック時、注文の詳細をモーダルに表示する",
])("%s leaves the fields open", (text) => expect(blockersOf(withCriterion(text))).toEqual(["display-fields"]));

test.each([
  "A click shows the details page",
  "The page shows its details: date and total",
  "The page shows the details (date, total)",
  "The page shows these fields\n  - date\n  - total",
  "The page shows the name and email fields",
  "The page shows the fields in `docs/order.md`",
  "The form shows an error for empty fields",
  "Errors for empty fields are shown in red",
  "The page does not show card details",
  'The button shows "More information"',
  "詳細ページが表示される",
  "詳細を押すと注文番号が表示される",
  "名前、住所などの情報を表示する",
  "カード情報は表示されない",
])("%s does not", (text) => expect(blockersOf(withCriterion(text))).toEqual([]));

test("two tests that each show a field settle which fields are meant", () => {
  const open = `${withCriterion("The page shows the order's details")}- T-001 the page shows the date\n`;
  expect(blockersOf(open)).toEqual(["display-fields"]);
  expect(blockersOf(`${open}- T-002 the total is displayed\n`)).toEqual([]);
});

test.each([
  ["Create `src/sum.js`", true],
  ["Add a new file src/sum.js.", true],
  ["Create `a.js` and `./src/sum.js`", true],
  ["`sum.js` is created", true],
  ["`src/sum.js` を新規作成する", true],
  ["`src/sum.js` を `a.js` に倣って作成", true],
  ["Add `total` to `src/sum.js`", false],
  ["Create `a.js` after `src/sum.js`", false],
  ["Do not create `src/sum.js` again", false],
  ["`src/sum.js` に処理を追加する", false],
  ["`a.js` を `src/sum.js` に倣って作成", false],
  ["`src/sum.js` を参考に作成する", false],
])("the contract %s", (contract, creates) => {
  const text = withUnits(unit(1, "a.js, src/sum.js").replace("change it", contract));
  expect(blockersOf(text)).toEqual(creates ? ["new-file-exists"] : []);
});

test.each([
  ["a file marked new", withUnits(unit(1, "`src/sum.js` (new)")), "new-file-exists"],
  ["a path above the root", withUnits(unit(1, "../a.js")), "path-outside"],
  ["an absolute path", withUnits(unit(1, "/tmp/a.js")), "path-outside"],
  ["a sentence for a command", READY.replace(/grep.*/, "make sure that it all passes"), "test-command-missing"],
  ["a token in the command", READY.replace("grep", `KEY=ghp_${"a1".repeat(18)} grep`), "literal-secret"],
  ["a placeholder", withCriterion("TBD"), "ac-unverifiable"],
])("%s is a blocker", (_, text, rule) => expect(blockersOf(text)).toEqual([rule]));

test("a path may start at the folder that the user is in", () => {
  expect(blockersOf(withUnits(unit(1, "../a.js")), "src")).toEqual([]);
  expect(blockersOf(withUnits(unit(1, "sum.js (new)")), "src")).toEqual(["new-file-exists"]);
});

test("a criterion that a person decides is not checked for wording", () => {
  expect(reportOf(withCriterion("The menu is intuitive")).blockers[0].fix).toContain("(manual:");
  expect(blockersOf(withCriterion("The menu is intuitive (manual: the designer)"))).toEqual([]);
});

test("each missing premise is advice on its own line", () => {
  const premises = ["`src/sum.js` `sum`", "`src/sum.js` `total`", "`src/`", "`src/*.js`", "`lib/a.js`"];
  const { verdict, advice } = reportOf(`${READY}### Preconditions\n- ${premises.join("\n- ")}`);
  expect(verdict).toBe("build-ready");
  expect(advice.filter(({ rule }) => rule === "precondition-missing").map(({ line }) => line)).toEqual([25, 28]);
});

test.each([
  [[unit(1, "a.js, test/b.test.js")], 1, 1],
  [[unit(1, "src/a.py"), unit(2, "tests/test_a.py"), unit(3, "tests/test_b.py")], 2, 3],
  [[unit(1, "./a.md, .ja/a.md")], 1, 1],
  [[unit(1, "a.js"), unit(2, "b.js"), unit(3, "a.js, b.js")], 2, 1],
  [[unit(1, "a.js"), unit(2, "b.js"), unit(3, "a.js, b.js, c.js", "- seam: true\n")], 3, 2],
])("size %#", (units, files, features) => expect(reportOf(withUnits(...units)).size).toEqual({ files, features }));

test("without a Plan only the criteria are asked about", () => {
  const vague = REQUEST.replace("The total file holds `5`", "The UX improves").replace("What & Why", "Notes");
  expect(reportOf(vague).questions.map(({ id }) => id)).toEqual(["ac-unverifiable:9"]);
  expect(reportOf(vague + PLAN).questions.map(({ id }) => id)).toEqual(["ac-unverifiable:9", "what-why:1"]);
});

test("a contract with a very long run of marks is read to its end", () => {
  const contract = `${".".repeat(300_000)} Create ./src/sum.js`;
  expect(blockersOf(withUnits(unit(1, "src/sum.js").replace("change it", contract)))).toEqual(["new-file-exists"]);
});

test.each([
  ["`npm test` を実行", "npm test"],
  ["`npm run lint`, `npm test`", "npm run lint && npm test"],
  ["`cd web; make` && `make`", "(cd web; make\n) && make"],
  ['"npm test"', "npm test"],
  ["npm\u3000test -t 'あ\u3000い'", "npm test -t 'あ\u3000い'"],
  ["npm test\ntest_command: make check", "npm test && make check"],
  ["none", undefined],
])("test_command: %j is %j", (written, command) => {
  const text = READY.replace("grep -qx 5 total.txt", written);
  expect(parseIssue({ text, name: "issue.md" }, "en").plan.testCommand?.value).toBe(command);
});

test.each([
  ["原因はこれから調べます。", ["root-cause-missing"]],
  ["原因はキャッシュではない。", ["root-cause-missing"]],
  ["Caused by: java.lang.NullPointerException", ["root-cause-missing"]],
  ["Root cause: parse does not check for a possibly empty list", []],
])("a bug that says %s", (line, blockers) => {
  expect(blockersOf(READY.replace("[Feature] Total a cart", `[Bug] Total a cart\n\n${line}`))).toEqual(blockers);
});

test("a label with a square starts the criteria, even straight after a line of prose", () => {
  expect(blockersOf(READY.replace("\n\n## Acceptance Criteria\n", "\n■ 完了条件"))).toEqual([]);
});
