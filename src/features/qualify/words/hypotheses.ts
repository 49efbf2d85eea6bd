import type { Messages } from "../../../core/locale.ts";

const en = {
  means: (criterion: string, result: string) => `"${criterion}": ${result}`,
  concerns: {
    speed: "95 of 100 runs finish within 1 s",
    failure: "a failure shows a message that names its cause, and changes no stored data",
    security: "a request without permission is refused with 403",
    access: "every control can be reached with Tab and has a label",
    docs: "the README has 1 example of it that runs as written",
    upkeep: "the linter reports 0 warnings on the changed files",
    use: "the task takes at most 3 steps from the first screen",
  },
  newTest: (subject: string) => `A test of "${subject}" fails before the change and passes after it`,
  fields: {
    order: "number, date, total",
    person: "name, email address",
    product: "name, price, stock",
    file: "name, size, date modified",
    error: "code, message, time",
    other: "name, status, date updated",
  },
  fileLacks: (file: string, goal: string) => `${file} lacks the code for this: ${goal}`,
  caseMissed: (subject: string) => `the code has no branch for the case in "${subject}"`,
  motive: {
    bug: (subject: string) =>
      `Users cannot finish their work because of "${subject}". Evidence: <a count, a report or a log>`,
    other: (subject: string) =>
      `Without "${subject}", users have to do it by hand. Evidence: <a count, a report or a log>`,
  },
};

const ja: typeof en = {
  means: (criterion, result) => `「${criterion}」: ${result}`,
  concerns: {
    speed: "100 回中 95 回が 1 秒以内に終わる",
    failure: "失敗すると原因を示すメッセージが出て、保存済みのデータは変わらない",
    security: "権限のないリクエストは 403 で拒否される",
    access: "すべての操作部品に Tab キーで移動でき、ラベルが付いている",
    docs: "README に、そのまま実行できる使用例が 1 つある",
    upkeep: "変更したファイルでリンターの警告が 0 件になる",
    use: "最初の画面から 3 操作以内で完了する",
  },
  newTest: (subject) => `「${subject}」のテストが、変更前は失敗し、変更後は成功する`,
  fields: {
    order: "番号、日付、合計金額",
    person: "名前、メールアドレス",
    product: "名前、価格、在庫数",
    file: "名前、サイズ、更新日時",
    error: "コード、メッセージ、発生時刻",
    other: "名前、状態、更新日時",
  },
  fileLacks: (file, goal) => `${file} に次の処理がない: ${goal}`,
  caseMissed: (subject) => `「${subject}」の場合を扱う分岐がコードにない`,
  motive: {
    bug: (subject) => `「${subject}」のせいで、利用者が作業を終えられない。根拠: <件数、報告、ログ>`,
    other: (subject) => `「${subject}」がないため、利用者が手作業で対応している。根拠: <件数、報告、ログ>`,
  },
};

export const hypothesisMessages: Messages<typeof en> = { en, ja };
