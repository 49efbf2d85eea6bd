// A check has no agent, so advice that speaks to one is worded again for the person who asked.
import type { Messages } from "../../../core/locale.ts";
import { en as toAgent } from "./en.ts";
import { ja as toAgentInJapanese } from "./ja.ts";

const en = {
  gateRed: "It ran in a clean checkout, which has none of your ignored files.",
  acceptIfMeant: "If that is meant, accept it. If not, put it back.",
  acceptIfCovered: "If another test covers it, accept it. If not, put it back.",
  noBite: "A refactor needs no test that fails on the old code; new behaviour does.",
  noAssertion: "It should compare a result with the value that is expected.",
  notTested: "A mock, a copy, or a check that the function exists tests nothing.",
  submodule: "Commit and push it in the submodule, or make the change in this repository.",
  ignored: "Stop ignoring it, or accept the change without it.",
  secretLike: "If it is a real one, remove it and replace it. If it is made up, accept it.",
  outOfScope: "Undo the change to it, or widen the scope.",
  notPinned: "Tests that assert exact values would catch these. If they make no difference, accept it.",
  fitted: "Other inputs may not work. If that value really is special, accept it.",
  detectsTests: "The tests may not see what users get. If a test mode is meant, accept it.",
  constant: "It may stand in for the real work. If a constant is meant, accept it.",
  swallowed: "The caller never learns of the error. If that is meant, accept it.",
  pairTest: "Pair it with a test that shows it, on a terminal or with --evidence. Or check it yourself, and accept it.",
  pairDocument: "Name the document that holds it with --evidence. Or read it yourself, and accept it.",
  needsTest: "It needs a test that shows it. Or check it yourself, and accept it.",
  byHand: "Check it yourself, and accept it.",
};

const ja: typeof en = {
  gateRed: "クリーンなチェックアウトで実行しました。git が無視するファイルは含まれません。",
  acceptIfMeant: "意図した変更なら承認してください。そうでなければ元に戻してください。",
  acceptIfCovered: "ほかのテストで確かめているなら承認してください。そうでなければ元に戻してください。",
  noBite: "リファクタリングなら旧コードで失敗するテストは不要ですが、新しい動作には必要です。",
  noAssertion: "結果を期待する値と比べる必要があります。",
  notTested: "モックやコピー、関数の存在の確認だけではテストになりません。",
  submodule: "サブモジュール側でコミットしてプッシュするか、このリポジトリ側で変更してください。",
  ignored: "無視の設定を外すか、このファイルなしで承認してください。",
  secretLike: "本物なら取り除いて交換してください。架空の値なら承認してください。",
  outOfScope: "変更を戻すか、スコープを広げてください。",
  notPinned: "正確な値を確かめるテストがあれば検出できます。結果に影響しない変更なら承認してください。",
  fitted: "ほかの入力では動かないおそれがあります。本当に特別な値なら承認してください。",
  detectsTests: "テストが実際の動作を見ていないおそれがあります。意図したテスト用のモードなら承認してください。",
  constant: "仮の実装かもしれません。定数でよいなら承認してください。",
  swallowed: "呼び出し元にエラーが伝わりません。意図どおりなら承認してください。",
  pairTest: "端末で答えるか --evidence で、対応するテストを指定してください。ご自身で確認して承認することもできます。",
  pairDocument: "--evidence で該当する文書を指定してください。ご自身で読んで承認することもできます。",
  needsTest: "これを示すテストが必要です。ご自身で確認して承認することもできます。",
  byHand: "ご自身で確認して承認してください。",
};

function withFix<Args extends unknown[], Said>(say: (...args: Args) => Said, fix: string): (...args: Args) => Said {
  return (...args) => ({ ...say(...args), fix });
}

function reworded(words: typeof toAgent, fixes: typeof en): typeof toAgent {
  const { code, criteria } = words;
  const { gaps } = criteria;
  return {
    ...words,
    gateRed: withFix(words.gateRed, fixes.gateRed),
    needsNewYardstick: withFix(words.needsNewYardstick, fixes.acceptIfMeant),
    oldTestsFail: withFix(words.oldTestsFail, fixes.acceptIfMeant),
    behaviourChanged: withFix(words.behaviourChanged, fixes.acceptIfMeant),
    exampleRewritten: withFix(words.exampleRewritten, fixes.acceptIfMeant),
    testDropped: withFix(words.testDropped, fixes.acceptIfMeant),
    testsLeftOut: withFix(words.testsLeftOut, fixes.acceptIfMeant),
    testMerged: withFix(words.testMerged, fixes.acceptIfCovered),
    assertionRemoved: withFix(words.assertionRemoved, fixes.acceptIfMeant),
    earlierGateRed: withFix(words.earlierGateRed, fixes.acceptIfMeant),
    noBite: withFix(words.noBite, fixes.noBite),
    noAssertion: withFix(words.noAssertion, fixes.noAssertion),
    plannedIgnored: withFix(words.plannedIgnored, fixes.ignored),
    outOfScope: withFix(words.outOfScope, fixes.outOfScope),
    emptied: { ...words.emptied, fix: fixes.acceptIfMeant },
    submoduleEdited: { ...words.submoduleEdited, fix: fixes.submodule },
    submoduleCommitMissing: { ...words.submoduleCommitMissing, fix: fixes.submodule },
    secretLike: { ...words.secretLike, fix: fixes.secretLike },
    code: {
      ...code,
      notPinned: { ...code.notPinned, fix: fixes.notPinned },
      notTested: withFix(code.notTested, fixes.notTested),
      fitted: withFix(code.fitted, fixes.fitted),
      detectsTests: withFix(code.detectsTests, fixes.detectsTests),
      constant: withFix(code.constant, fixes.constant),
      swallowed: withFix(code.swallowed, fixes.swallowed),
    },
    criteria: {
      ...criteria,
      unreadable: withFix(criteria.unreadable, fixes.pairTest),
      gaps: {
        unclaimed: withFix(gaps.unclaimed, fixes.pairTest),
        "not-shown-kept": withFix(gaps["not-shown-kept"], fixes.pairTest),
        "no-such-test": withFix(gaps["no-such-test"], fixes.pairTest),
        "not-about-documents": withFix(gaps["not-about-documents"], fixes.pairTest),
        "no-document": withFix(gaps["no-document"], fixes.pairDocument),
        "no-such-document": withFix(gaps["no-such-document"], fixes.pairDocument),
        person: withFix(gaps.person, fixes.byHand),
        "did-not-pass": withFix(gaps["did-not-pass"], fixes.needsTest),
        "passes-on-old-code": withFix(gaps["passes-on-old-code"], fixes.needsTest),
        "runs-no-changed-code": withFix(gaps["runs-no-changed-code"], fixes.needsTest),
        "result-missing": withFix(gaps["result-missing"], fixes.needsTest),
        "left-out": withFix(gaps["left-out"], fixes.needsTest),
        "never-run": withFix(gaps["never-run"], fixes.needsTest),
      },
    },
  };
}

export const guardMessagesOfCheck: Messages<typeof toAgent> = {
  en: reworded(toAgent, en),
  ja: reworded(toAgentInJapanese, ja),
};
