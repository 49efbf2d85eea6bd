import type { Messages } from "../../../core/locale.ts";

const titles = {
  "issue-closed": "The issue is closed",
  "issue-blocked": "An open issue blocks this one",
  "ac-missing": "The issue has no acceptance criteria",
  "ac-unverifiable": "A criterion cannot be verified",
  "display-fields": "The fields to show are not listed",
  "root-cause-missing": "A bug's cause is not stated",
  "new-file-exists": "A file to be created exists",
  "no-units": "The Plan has no unit",
  "test-command-missing": "The Plan has no test command",
  "literal-secret": "The test command holds a secret",
  "reference-module": "The reference module is missing or incomplete",
  "unit-incomplete": "A unit is incomplete",
  "path-outside": "A unit's file is outside the repository",
  "duplicate-id": "An id is defined twice",
  "malformed-id": "An id has the wrong form or place",
  "seam-missing": "No test joins the units",
  "unit-oversized": "A unit is too large",
  "precondition-missing": "Something that the Plan relies on is not there",
  "what-why": "The issue does not say why the work is wanted",
  "title-type": "The title does not name the kind of work",
  "priority-label": "The issue has no priority label",
  "not-checked": "Some checks were left out",
};

const en = {
  titles: titles as Readonly<Record<keyof typeof titles, string> & Partial<Record<string, string>>>,
  help: "Edit the issue as the alert says. To see what is left, run: donewhen qualify FILE",
};

const ja: typeof en = {
  titles: {
    "issue-closed": "issue がクローズされています",
    "issue-blocked": "未完了の issue にブロックされています",
    "ac-missing": "受け入れ条件がありません",
    "ac-unverifiable": "検証できない受け入れ条件があります",
    "display-fields": "表示する項目が列挙されていません",
    "root-cause-missing": "バグの原因が書かれていません",
    "new-file-exists": "新規作成するファイルがすでにあります",
    "no-units": "Plan にユニットがありません",
    "test-command-missing": "Plan にテストコマンドがありません",
    "literal-secret": "テストコマンドに秘密情報が含まれています",
    "reference-module": "参照モジュールの記載がないか、不完全です",
    "unit-incomplete": "ユニットの記載が足りません",
    "path-outside": "ユニットのファイルがリポジトリの外にあります",
    "duplicate-id": "ID が重複しています",
    "malformed-id": "ID の形式か位置が正しくありません",
    "seam-missing": "ユニットをつなぐテストがありません",
    "unit-oversized": "ユニットが大きすぎます",
    "precondition-missing": "Plan の前提となるものが見つかりません",
    "what-why": "作業が必要な理由が書かれていません",
    "title-type": "タイトルに作業の種類がありません",
    "priority-label": "優先度のラベルがありません",
    "not-checked": "行わなかった検査があります",
  },
  help: "アラートの内容に従って issue を直してください。残りの指摘は donewhen qualify FILE で確認できます。",
};

/** What a rule is about, for a reader that lists rules apart from their findings. */
export const ruleTitleMessages: Messages<typeof en> = { en, ja };
