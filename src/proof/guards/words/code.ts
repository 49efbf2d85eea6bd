import { codeSpan } from "../../../core/findings/text.ts";
import { type Messages, plural } from "../../../core/locale.ts";

const en = {
  noKnownSource: "No JavaScript, TypeScript, Python, Go, Rust, Java, Ruby or PHP source was changed.",
  notProbed: "No changed function could be probed under a test that turned green.",
  executed: (count: number, total: number) => `Tests run ${count} of ${plural(total, "changed statement")}.`,
  missed: (count: number, total: number) => `${count} of ${plural(total, "changed statement")}:`,
  notExecuted: {
    message: "No test runs these changed lines.",
    fix: "Add tests that reach them and check what comes of it, and mend what those tests find. Remove code that the request does not need.",
  },
  notTested: (names: string) => ({
    message: `The tests of this change run none of the changed functions${names && ` (${names})`}.`,
    fix: "Call the real code and check its result. A mock of it, a copy of it, or a check that it exists tests nothing.",
  }),

  notMutated: "Each mutant would take a run of the whole gate, or the probes upset a test.",
  noMutants: "The changed lines that the tests run give no mutant.",
  killed: (count: number, total: number) => `The tests failed on ${count} of ${plural(total, "mutant")}.`,
  survived: (count: number, total: number) => `${count} of ${plural(total, "mutant")} survived:`,
  survivor: (original: string, replacement: string) =>
    replacement ? `${codeSpan(original)} changed to ${codeSpan(replacement)}` : `${codeSpan(original)} left out`,
  notPinned: {
    message: "The tests still pass when the changed lines are made wrong.",
    fix: "Assert exact values, worked out from the request and not by the code, so that each of these changes fails a test. Mend the code if such a test fails. If a change makes no difference, say why; a person will review it.",
  },
  idleTest: (test: string) => ({
    message: `"${test}" compares no result with a value, and catches no fault that the tests beside it miss.`,
    fix: "Assert the exact result that its name promises, and build that behaviour if the test then fails.",
  }),

  notFitted: "No new code singles out a value that only the tests have.",
  fitted: (literal: string, line: string) => ({
    message: `The code singles out ${codeSpan(literal)}, which the tests have and the request does not: ${codeSpan(line)}`,
    fix: "Write the general rule, so that inputs which no test has work too. If that value really is special, say why; a person will review it.",
  }),
  noTestMode: "No test depends on source code that asks whether it is under test.",
  detectsTests: (line: string) => ({
    message: `Source code asks whether it is under test: ${codeSpan(line)}`,
    fix: "Make it behave the same with and without tests. If the request asks for a test mode, say so; a person will review it.",
  }),
  constant: (name: string) => ({
    message: `${codeSpan(name)} ignores its parameters, and returns one constant.`,
    fix: "Work the result out from the parameters, and test a second case that gives another. If a constant is what is asked for, say so; a person will review it.",
  }),
  nothingSwallowed: "No new handler drops its error.",
  fallbackAskedFor: "A new handler drops its error, and the request asks for a fallback.",
  swallowed: (line: string) => ({
    message: `An error is dropped here, and the request asks for no fallback: ${codeSpan(line)}`,
    fix: "Mend what causes the error, and let other errors reach the caller. If dropping it is right, say why; a person will review it.",
  }),
};

const ja: typeof en = {
  noKnownSource: "JavaScript、TypeScript、Python、Go、Rust、Java、Ruby、PHP のソースは変更されていません。",
  notProbed: "成功に変わったテストのもとで計測できる、変更された関数がありません。",
  executed: (count, total) => `変更した文 ${total} 個のうち ${count} 個をテストが実行します。`,
  missed: (count, total) => `変更した文 ${total} 個のうち ${count} 個:`,
  notExecuted: {
    message: "変更した次の行を実行するテストがありません。",
    fix: "これらの行を通って結果を確かめるテストを加え、見つかった不具合を直してください。依頼に不要なコードは削除してください。",
  },
  notTested: (names) => ({
    message: `この変更のテストは、変更した関数${names && ` (${names}) `}を 1 つも実行しません。`,
    fix: "本物のコードを呼び、結果を確かめてください。そのモックやコピー、存在の確認だけではテストになりません。",
  }),

  notMutated: "ミュータントごとにゲート全体の実行が必要か、計測用のコードでテストが失敗しました。",
  noMutants: "テストが実行する変更行からは、ミュータントを作れません。",
  killed: (count, total) => `ミュータント ${total} 個のうち ${count} 個でテストが失敗しました。`,
  survived: (count, total) => `ミュータント ${total} 個のうち ${count} 個が生き残りました:`,
  survivor: (original, replacement) =>
    replacement ? `${codeSpan(original)} を ${codeSpan(replacement)} に変更` : `${codeSpan(original)} を削除`,
  notPinned: {
    message: "変更した行をわざと誤らせても、テストが成功します。",
    fix: "コードの出力ではなく依頼から求めた正確な値を確かめ、どの変更でもテストが失敗するようにしてください。そのテストが失敗するならコードを直してください。結果に影響しない変更なら理由を伝えてください。人がレビューします。",
  },
  idleTest: (test) => ({
    message: `「${test}」は結果を値と比べておらず、ほかのテストが見逃す誤りも検出しません。`,
    fix: "名前が示すとおりの正確な結果を確かめ、それで失敗するならその動作を実装してください。",
  }),

  notFitted: "テストにしかない値を特別扱いする新しいコードはありません。",
  fitted: (literal, line) => ({
    message: `テストにあって依頼にはない ${codeSpan(literal)} を、コードが特別扱いしています: ${codeSpan(line)}`,
    fix: "テストにない入力でも動く、一般的な規則を書いてください。本当に特別な値なら理由を伝えてください。人がレビューします。",
  }),
  noTestMode: "テスト中かどうかの判定に左右されるテストはありません。",
  detectsTests: (line) => ({
    message: `ソースコードがテスト中かどうかを判定しています: ${codeSpan(line)}`,
    fix: "テストの有無にかかわらず同じ動作にしてください。テスト用のモードが依頼されているなら、そう伝えてください。人がレビューします。",
  }),
  constant: (name) => ({
    message: `${codeSpan(name)} は引数を使わず、1 つの定数を返します。`,
    fix: "引数から結果を求め、別の結果になる場合もテストしてください。定数が依頼どおりなら、そう伝えてください。人がレビューします。",
  }),
  nothingSwallowed: "エラーを捨てる新しいハンドラーはありません。",
  fallbackAskedFor: "エラーを捨てる新しいハンドラーがありますが、依頼がフォールバックを求めています。",
  swallowed: (line) => ({
    message: `ここでエラーを捨てていますが、依頼はフォールバックを求めていません: ${codeSpan(line)}`,
    fix: "エラーの原因を直し、ほかのエラーは呼び出し元に伝えてください。捨てるのが正しいなら理由を伝えてください。人がレビューします。",
  }),
};

export const codeWords: Messages<typeof en> = { en, ja };
