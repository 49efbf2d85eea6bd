import { describe, expect, test } from "vitest";
import { checkWording, explainFault } from "../../../src/core/wording/check.ts";
import { isPlaceholder } from "../../../src/core/wording/placeholder.ts";

function faultIn(text) {
  const { fault } = checkWording(text);
  return fault && [fault.kind, text.slice(fault.start, fault.end)];
}

const FAULTS = [
  ["placeholder", "- [ ] TBD", "TBD"],
  ["placeholder", "Exports are kept for [NEEDS CLARIFICATION: how long?]", "[NEEDS CLARIFICATION: how long?]"],
  ["placeholder", "保存期間は未定", "未定"],
  ["bare-works", "The whole thing works", "works"],
  ["bare-works", "全体がきちんと動く", "きちんと動く"],
  ["bare-works", "Login works properly", "works properly"],
  ["bare-works", "ログインが正しく動作する", "正しく動作"],
  ["boilerplate", "Import functionality implemented", "implemented"],
  ["boilerplate", "Code reviewed", "reviewed"],
  ["boilerplate", "取り込み機能が実装されていること", "実装"],
  ["manner", "Odd dates are treated sensibly", "sensibly"],
  ["manner", "通信エラーに適切に対処する", "適切"],
  ["taste", "The toolbar is elegant", "elegant"],
  ["taste", "初回の設定で迷わない", "迷わ"],
  ["quality", "The indexer is robust", "robust"],
  ["quality", "ジョブの信頼性が高い", "信頼性が高い"],
  ["change", "Streamline the release", "Streamline"],
  ["change", "検索を改善する", "改善"],
  ["amount", "Keeps a reasonable backlog", "reasonable"],
  ["amount", "余白が十分にある", "十分"],
  ["escape", "Share helpers where practical", "where practical"],
  ["escape", "できるだけ共通の部品を使う", "できるだけ"],
  ["standard", "The chart uses industry standards", "industry standards"],
  ["standard", "認証はベストプラクティスに従う", "ベストプラクティス"],
  ["activity", "Look into sharding", "Look into"],
  ["activity", "移行の時期を検討する", "検討する"],
  ["topic", "Incident reporting", "Incident reporting"],
  ["topic", "The service must ensure tenant privacy", "tenant privacy"],
  ["topic", "Maintainability", "Maintainability"],
  ["topic", "セキュリティ周りの対策", "セキュリティ"],
];

test.each(FAULTS)("%s: %s", (kind, text, words) => {
  expect(faultIn(text)).toEqual([kind, words]);
});

test.each([
  ["a threshold", "Export is quick", "Export is quick: within 3 s"],
  ["a threshold", "書き出しが軽快", "書き出しが軽快（3秒以内）"],
  ["a stated result", "Recovers gracefully", "Recovers gracefully: reopens the last file"],
  ["a stated result", "適切に対処する", "適切に対処し、409を返す"],
  ["an object for the adverb", "Works properly", "Tabs reorder properly by drag"],
  ["an object for the adverb", "正しく動く", "税額が正しく切り捨てられる"],
  ["quotes", "The badge is nice and fast", 'The badge is "nice and fast"'],
  ["code", "The default is optimal", "The default is `optimal`"],
  ["quotes", "見出しは使いやすい", "見出しは「使いやすい」"],
  ["another sense", "The history is clear", "Owners can clear the history"],
  ["another sense", "入力が自然", "入力は自然数"],
  ["being only the purpose", "Improve readability", "Digits are grouped to improve readability"],
  ["being only the purpose", "押しやすい", "押しやすいようボタンを下端に置く"],
  ["a named standard", "Meets accessibility standards", "Meets the accessibility standards of Section 508"],
  ["a named standard", "業界標準に従う", "業界標準の ISO 4217 に従う"],
  ["being a name", "The viewer offers pretty and fast modes", "The viewer offers Pretty and Fast modes"],
  ["a baseline", "Improves ranking", "Improves ranking vs the BM25 run"],
])("%s rescues: %s", (_, vague, rescued) => {
  expect(checkWording(vague).verifiable).toBe(false);
  expect(faultIn(rescued)).toBeUndefined();
});

test.each([
  ["an id", "**SC-011**: The wizard is pleasant", "pleasant"],
  ["an issue's number", "The flow from #77 is smoother", "smoother"],
  ["a number that sets the scene", "The tree is snappy with 800 nodes", "snappy"],
  ["a number that sets the scene", "300件でも快適に動く", "快適"],
  ["a bound that sets the scene", "50店舗以上でも快適に動く", "快適"],
  ["code that sets the scene", "`Planner` is extensible", "extensible"],
  ["EARS", "WHEN 3 retries fail THE SYSTEM SHALL behave sensibly", "sensibly"],
  ["a scenario", "Given 2 saved carts\nWhen I open the list\nThen it looks great", "great"],
  ["a scenario", "WHEN 保存に3回失敗した THEN システムは柔軟に対応する", "柔軟"],
])("%s rescues nothing: %s", (_, text, words) => {
  expect(faultIn(text)?.[1]).toBe(words);
});

test.each([
  "The tag filter works",
  "Changelog updated",
  "The [Add to cart] button is disabled at zero stock",
  "The <address> element holds the shop's street",
  "Frobnicator reticulates splines",
  "Die Liste ist nach Datum sortiert",
  "タグの絞り込みが動く",
])("without evidence of vagueness it passes: %s", (text) => {
  expect(faultIn(text)).toBeUndefined();
});

test.each([
  ["Deleting a row asks first", true, false],
  ["The tag filter works", true, true],
  ["Clear guidance on upgrades", false, true],
  ["The toolbar is elegant", false, false],
])("doubt marks the borderline on either side: %s", (text, verifiable, doubtful) => {
  expect(checkWording(text)).toMatchObject({ verifiable, doubtful });
});

test("the span is in the text as given, whatever folding did to its length", () => {
  expect(faultIn("ﾀﾞｲｱﾛｸﾞが😀**ｼﾝﾌﾟﾙ**である")).toEqual(["taste", "ｼﾝﾌﾟﾙ"]);
  expect(faultIn("The ﬁrst `İ` page is ＳＬＥＥＫ")).toEqual(["taste", "ＳＬＥＥＫ"]);
});

test.each(["a", "1,", "very ", "when ", '"', "[(", "_", "`a", "\n- [ ] ", "handles ", "の", "ため、", "適切に"])(
  "a long run of %j is read to its end",
  (unit) => {
    expect(faultIn(`It is elegant. ${unit.repeat(5_000)}. It answers within 5 ms`)).toBeUndefined();
  },
);

test("a placeholder is told from a value", () => {
  const values = ["", "_No response_", "(TBD)", "ＴＯＤＯ", "<path>", "調査中。", "none", "todo list", "未定義"];
  expect(values.filter((value) => !isPlaceholder(value))).toEqual(["none", "todo list", "未定義"]);
});

describe("explainFault", () => {
  test.each(FAULTS)("names the words of a %s fault, and gives a fix in each language", (_, text, words) => {
    const [en, ja] = ["en", "ja"].map((lang) => explainFault(text, checkWording(text).fault, lang));
    expect(en.message).toContain(`"${words}"`);
    expect(ja.message).toContain(`「${words}」`);
    expect(ja.fix).toMatch(/ください/);
    for (const [example] of `${en.fix}${ja.fix}`.matchAll(/(?<= ")[^"]+(?=")|(?<=「)[^」]+/g)) {
      expect(faultIn(example), example).toBeUndefined();
    }
  });

  test("says so when there are no words", () => {
    expect(explainFault("", checkWording("").fault, "en").message).toBe("The criterion is empty.");
  });
});

test("a vague ending is still the ending when an aside follows it", () => {
  const texts = ["Disk usage stays low during a nightly import", "Disk usage stays below 2 GB during a nightly import"];
  expect(texts.map((text) => checkWording(text).verifiable)).toEqual([false, true]);
});

test.each([
  ["Checkout works as expected", "Checkout works as expected with an expired card"],
  ["The wishlist functionality works", "The wishlist works offline"],
  ["The page renders correctly", "The page renders Hebrew correctly"],
  ["Throttling has been implemented and tested", "The `throttle` function is implemented"],
  ["Billing is integrated", "The sum function is implemented"],
  ["Changes are reviewed by a maintainer", "A refund is approved by a manager"],
  ["The migration guide is complete", "The upload is complete"],
  ["Browser compatibility verified", "The signature is verified"],
  ["The feature is ready for release", "The parcel is ready for pickup"],
  ["All acceptance criteria are met", "All 3 latency targets of 200 ms are met"],
  ["The proxy is properly configured", "The proxy is configured with a 5 s timeout"],
  ["Handles truncated archives from old clients gracefully", "Handles truncated archives gracefully (skips the entry)"],
  [
    "Handles disk errors gracefully (full disk, lost mount, etc.)",
    "Handles disk errors gracefully (no crash, exits 2)",
  ],
  ["Returns appropriate status codes", "Returns 404 or another appropriate status code"],
  ["Add error handling for the mailer", "Error handling returns 502 for the mailer"],
  ["Tax totals are accurate", "Tax totals are accurate to the cent"],
  ["Cross-browser testing", "A banner asks for email verification"],
  ["予約フォームが期待どおりに動作すること", "予約フォームがオフラインでも期待どおりに動作すること"],
  ["すべての画面遷移が動作する", "戻るボタンが動作する"],
  ["在庫連携が実装されている", "`syncStock` 関数が実装されている"],
  ["請求書の画面が完成している", "請求書の画面が実装されていない"],
  ["結合の確認が完了していること", "決済が完了する"],
  ["コードレビュー済み", "商品のレビューを投稿できる"],
  ["キャッシュが正しく設定されている", "キャッシュの期限が 60 秒に正しく設定されている"],
  ["エラー時に適切なメッセージを表示する", "在庫がないとき「売り切れ」と表示する"],
])("%j is hollow, and %j is not", (hollow, sound) => {
  expect([hollow, sound].map((text) => checkWording(text).verifiable)).toEqual([false, true]);
});

test.each([
  ["a number", "Quota tracking", "90-day quota tracking"],
  ["code", "Quota tracking", "`disk` quota tracking"],
  ["a name", "Monthly invoice management", "Monthly Stripe invoice management"],
  ["a thing to point at", "Gesture handling", "Back button handling"],
  ["a condition", "Quota tracking", "When a file is saved, then quota tracking"],
  ["a concrete verb", "Support quota tracking", "Disable quota tracking"],
  ["a verb of its own", "Guest quota tracking", "Logout stops tracking"],
  ["a list", "Supports various layouts", "Supports various layouts (grid, list)"],
  ["a concrete head", "Advanced search capabilities", "Advanced search panel"],
  ["a place", "Tenant management verified", "Tenant management verified on staging"],
  ["a place", "Secrets are stored securely", "Secrets are stored securely in the keychain"],
  ["a concrete verb", "Refunds are processed correctly", "Refunds are rounded correctly"],
])("%s is something to observe: %j is bare, and %j is not", (_, bare, sound) => {
  expect([bare, sound].map((text) => checkWording(text).verifiable)).toEqual([false, true]);
});
