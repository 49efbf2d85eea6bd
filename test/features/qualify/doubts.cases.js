import { expect, test } from "vitest";
import { gatherDecisions } from "../../../src/core/questions/inquiry.ts";
import { parseIssue } from "../../../src/features/qualify/issue/issue.ts";
import { qualifyIssue } from "../../../src/features/qualify/verdict.ts";
import { READY, rulesOf, unit } from "./support.js";

const files = new Map([
  ["src/sum.js", { text: "export const sumAll = (a, b) => { post(a, b) };" }],
  ["src/app.js", { text: "" }],
]);
const qualified = (text, lang = "en") =>
  qualifyIssue(parseIssue({ text, name: "issue.md" }, lang), lang, { folder: "", files });
const blockersOf = (text) => rulesOf(qualified(text).report.blockers);
const adviceOf = (text, rule) => qualified(text).report.advice.filter((finding) => finding.rule === rule);
const withCriterion = (text) => READY.replace("The total file holds `5`", text);
const withMotive = (text) => READY.replace(/Shoppers.*/, text);
const withPremise = (text) => `${READY}### Preconditions\n${text}\n`;
const withContract = (contract, paths = "src/sum.js, test/sum.test.js") =>
  READY.slice(0, READY.indexOf("### U-001")) + unit(1, paths).replace("change it", contract);
const both = (yes, no) => [...yes.map((text) => [text, true]), ...no.map((text) => [text, false])];

test.each(
  both(
    [
      "注文一覧に顧客の属性を追加して表示する",
      "商品のプロパティが表示される",
      "顧客データを取得し、表示する",
      "一覧に配送の情報を追加する",
      "関連項目を詳細画面に載せる",
      "カードにメタデータを出す",
      "The list shows the customer's attributes",
      "Add customer properties to the order list",
      "The order page includes shipping details",
      "File metadata appears in the sidebar",
      "The table shows additional columns",
    ],
    [
      "注文一覧に顧客の属性（年齢、地域）を追加して表示する",
      "alt 属性が表示される",
      "入力フィールドが表示される",
      "一覧に項目を追加すると件数が 1 増える",
      "一覧に顧客の情報を追加しない",
      "The grid shows 3 columns",
      "Add customer attributes to the list: age and region",
      "A user can add details to the card with Enter",
      "The properties panel shows the width",
    ],
  ),
)("%s leaves fields open: %s", (text, isOpen) =>
  expect(blockersOf(withCriterion(text)).includes("display-fields")).toBe(isOpen),
);

test.each(
  both(
    [
      "台帳モジュールを新しく作る",
      "新しい集計モジュールを追加する",
      "集計クラスを新設し、合計を返す",
      "新規作成。合計を返す",
      "`src/sum.js` を新たに用意する",
      "`src/sum.js` を作り、合計を返す",
      "新規ファイル `src/sum.js` に合計を書く",
      "`src/sum.js` (new) exports total",
      "Create a ledger module",
      "Add a new module that sums a cart",
      "Write a new `src/sum.js`",
      "`src/sum.js` is a new file",
      "Write the sum module from scratch",
    ],
    [
      "関数を新しく作る",
      "モジュールを新しく作らない",
      "`src/sum.js` を作り直す",
      "`src/sum.js` にクラスを新しく作る",
      "日付が変わると新しいファイルを作る",
      "ログファイルを作成する",
      "Add a new function to the module",
      "Add a new class to `src/sum.js`",
      "Create a new file for each day",
      "Do not create a new module",
      "Create a new test file for sums",
    ],
  ),
)("the contract %s creates the file that exists: %s", (contract, creates) =>
  expect(blockersOf(withContract(contract))).toEqual(creates ? ["new-file-exists"] : []),
);

test("a module with no path is the unit's file that is not there, if there is one", () => {
  expect(blockersOf(withContract("Create a new module", "src/app.js, src/tax.js"))).toEqual([]);
  expect(blockersOf(withContract("Create a new module", "src/app.js, src/sum.js"))).toEqual(["new-file-exists"]);
});

test.each([
  "- {path: PATH, pattern: NAME}",
  '- {"pattern": "NAME", "path": "PATH"}',
  "- `{path: PATH, pattern: NAME}`",
  "- {path: `PATH`, pattern: `NAME`} (merged in May)",
  "- ｛path： PATH， pattern： NAME｝",
  "- {path: src/app.js}, {path: PATH, pattern: NAME}",
  "- {PATH, NAME}",
  "- path: PATH, pattern: NAME",
  "- path: PATH\n  pattern: NAME",
  "- パス: PATH、パターン: NAME",
  "- PATH の NAME",
  "- PATH: NAME",
  "| path | pattern |\n| --- | --- |\n| PATH | NAME |",
  "preconditions: [{path: PATH, pattern: NAME}]",
])("the precondition %j is looked up", (form) => {
  const said = (path, name) =>
    adviceOf(withPremise(form.replace("PATH", path).replace("NAME", name)), "precondition-missing").map(
      ({ message }) => message,
    );
  expect(said("src/sum.js", "post")).toEqual([]);
  expect(said("gone.js", "post")).toEqual(["`gone.js` is not in the repository."]);
  expect(said("src/sum.js", "undo")).toEqual(["`src/sum.js` does not contain `undo`."]);
});

test("a pattern may hold commas and braces, and a line that cannot be looked up is named", () => {
  const text = withPremise(
    "- {path: src/sum.js, pattern: { post(a, b) }}\n- The ledger is merged\n\n```\ngone.js\n```",
  );
  expect(adviceOf(text, "precondition-missing")).toEqual([]);
  expect(adviceOf(text, "not-checked")[0].message).toContain("the Preconditions at line 25, 27,");
});

test.each([
  ["返金機能がほしい。", "not who"],
  ["3 種類の形式で出力したい。", "not who"],
  ["We want 3 export formats.", "not who"],
  ["Add refunds to the API.", "not who"],
  ["Users cannot refund part of an order.", "no evidence"],
  ["経理が手作業で転記していて困っている。", "no evidence"],
  ["サポート担当が全額を返金して再請求している。3月に9件。", undefined],
  ["Accountants retype invoices each month.", undefined],
  ["Users want a file, since the export fails (#12).", undefined],
])("the motive %s", (motive, lack) =>
  expect(adviceOf(withMotive(motive), "what-why").map(({ message }) => message)).toEqual(
    lack ? [expect.stringContaining(lack)] : [],
  ),
);

const BUG = READY.replace("[Feature]", "[Bug]");
const pick =
  (answers) =>
  async ({ id }) => {
    const value = answers[id.endsWith(".text") ? 1 : 0];
    return value && { value, by: "flag" };
  };

test.each([
  [withCriterion("The search is fast"), "en", '"The search is fast": 95 of 100 runs finish within 1 s'],
  [withCriterion("UX が改善される"), "ja", "「UX が改善される」: 最初の画面から 3 操作以内で完了する"],
  [`${withCriterion("Rounding is elegant")}- T-001 rounding 1.5 gives 2\n`, "en", "rounding 1.5 gives 2"],
  [withCriterion("TBD"), "en", "a cart has a total"],
  [READY.replace(/## Acceptance.*\n\n.*/, ""), "en", "a cart has a total"],
  [withCriterion("注文一覧に顧客の属性を表示する"), "ja", "名前、メールアドレス"],
  [BUG.replace("Outcome", "root_cause: maybe the cache is stale\nOutcome"), "en", "the cache is stale"],
  [BUG, "en", "`total.txt` lacks the code for this: The total is written down."],
  [withContract("Create a new module"), "en", "It is done."],
  [withPremise("- `src/sum.js` `sum_all`"), "en", "sumAll"],
  [withPremise("- `sum.js`"), "en", "src/sum.js"],
  [withMotive("Add totals."), "en", 'Without "Total a cart", users have to do it by hand.'],
])("the first option is a hypothesis, which becomes the edit (%#)", async (text, lang, guess) => {
  const { inquiries, report } = qualified(text, lang);
  expect(report.questions.map(({ options }) => options[0])).toEqual([expect.stringContaining(guess)]);
  const added = async (...answers) => (await gatherDecisions(inquiries, pick(answers), 0))[0].edit.add;
  expect(await added("1")).toContain(guess);
  expect(await added("1", "my words")).toContain("my words");
  expect(await added("my words")).toContain("my words");
});

test.each(["en", "ja"])("each hypothesis for a criterion can itself be verified (%s)", (lang) => {
  const vague = ["It is fast", "It is robust", "It is secure", "The docs improve", "Accessibility improves"];
  for (const criterion of [...vague, "The code is clean", "It is intuitive", "It is elegant"]) {
    const [{ guess }] = qualified(withCriterion(criterion), lang).inquiries[0].choices;
    expect(blockersOf(withCriterion(guess)), guess).toEqual([]);
  }
});

test("a motive with a very long run of numerals is read to its end", () =>
  expect(adviceOf(withMotive(`${"一".repeat(200_000)}。問い合わせが 9 件。`), "what-why")).toEqual([]));
