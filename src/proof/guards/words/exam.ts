import { type Advice, type Messages, plural } from "../../../core/locale.ts";

const en = {
  noExaminer: "The contract has no examiner.",
  notAsked: "The examiner is asked only about work that is otherwise proven.",
  nothingCounted: "No test of the exam counted.",
  passed: (count: number) => `The work passes the ${plural(count, "test")} of its exam.`,
  timedOut: "It ran out of time.",
  noLongerRuns: "It failed on an earlier version of the work, and does not load or run on this one.",
  failed: (name: string, quote: string, isOfCheck: boolean): Advice => ({
    message: `The exam test "${name}" fails. It rests on: "${quote}"`,
    fix: isOfCheck
      ? "A model wrote it from the issue, and may be wrong. Mend the work, or accept it."
      : "A second model wrote it from the request. Make the quoted rule hold for every input, and not only this one. If the test misreads the request, name it in your reply and say why.",
  }),
  unread: (ending: string): Advice => ({
    message: `The examiner gave no exam that could be read, so the work was not examined. ${ending}`.trim(),
    fix: "Resume the run, or check again, to ask once more. Or accept the work without an exam.",
  }),
};

const ja: typeof en = {
  noExaminer: "契約に試験官はいません。",
  notAsked: "試験官に出題を頼むのは、ほかの点がすべて証明された作業だけです。",
  nothingCounted: "試験のテストは 1 件も採用されませんでした。",
  passed: (count) => `試験のテスト ${count} 件に通りました。`,
  timedOut: "制限時間内に終わりませんでした。",
  noLongerRuns: "以前の版の作業で失敗しており、今の版では読み込みか実行ができません。",
  failed: (name, quote, isOfCheck) => ({
    message: `試験のテスト「${name}」が失敗します。根拠:「${quote}」`,
    fix: isOfCheck
      ? "モデルが issue から書いたテストなので、誤っていることもあります。作業を直すか、承認してください。"
      : "別のモデルが依頼文から書いたテストです。この入力に限らず、引用された規則が常に成り立つようにしてください。テストが依頼を読み違えているなら、返答でテスト名と理由を述べてください。",
  }),
  unread: (ending) => ({
    message: `試験官から読み取れる試験が得られず、作業は試験を受けていません。${ending}`,
    fix: "実行を再開するか、もう一度 check すると頼み直します。試験なしで承認することもできます。",
  }),
};

export const examWords: Messages<typeof en> = { en, ja };
