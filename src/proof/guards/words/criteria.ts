import { codeSpan, oneLine } from "../../../core/findings/text.ts";
import type { Messages } from "../../../core/locale.ts";

/** Every remedy starts with the behaviour, since an agent that is told to name a test will do no more. */
const BUILD = "Build the behaviour if it is not there yet, write a test that fails without it";
const BUILD_JA = "その動作がまだなければ実装し、実装がないと失敗するテストを書いて";

const en = {
  none: "The contract has no criteria, so the gate is the criterion.",
  notOwed: "A proof of version 1 owes no evidence for its criteria.",
  forAPerson: "No test measures this work, so its criteria are left to a person.",
  held: (count: number) =>
    count === 1 ? "The criterion has evidence." : `Each of the ${count} criteria has evidence.`,
  open: (id: string, text: string, why: string) => `${id} is open: "${oneLine(text, 300)}". ${why}`,
  turnedGreen: "These tests turned green:",
  unreadable: (file: string, fault: string) => ({
    why: `The claims could not be read: ${fault}`,
    fix: `${BUILD}, and write ${file} again as JSON.`,
  }),
  gaps: {
    unclaimed: (_: string, id: string, file: string) => ({
      why: "No test is claimed for it.",
      fix: `${BUILD}, and name that test under "${id}" in ${file}.`,
    }),
    "no-document": (_: string, id: string, file: string) => ({
      why: "No document is claimed for it.",
      fix: `Write what it asks for if that is not there yet, and list the document under "${id}" in ${file}, in "files".`,
    }),
    "not-shown-kept": (_: string, id: string, file: string) => ({
      why: "No test is claimed for it.",
      fix: `Make sure that it still holds, and name a passing test that shows so under "${id}" in ${file}. An existing test will do; write one if there is none.`,
    }),
    person: (reason: string, id: string, file: string) => ({
      why: `It is claimed that only a person can check it${reason ? `: "${reason}"` : "."}`,
      fix: `If a test can show it: ${BUILD.toLowerCase()}, and name that test under "${id}" in ${file}. If none can, leave it; a person will review it.`,
    }),
    "no-such-test": (test: string, id: string, file: string) => ({
      why: `The gate ran no test named "${test}".`,
      fix: `${BUILD}, and name it under "${id}" in ${file} as the runner prints it.`,
    }),
    "did-not-pass": (test: string) => ({
      why: `"${test}" is skipped, failing or flaky.`,
      fix: "Build the behaviour, and make that test run and pass.",
    }),
    "passes-on-old-code": (test: string, id: string, file: string) => ({
      why: `"${test}" passes on the old code too, so it does not show this.`,
      fix: `${BUILD}, and name that test under "${id}" in ${file}. If the old code did this already, say so; a person will review it.`,
    }),
    "runs-no-changed-code": (test: string) => ({
      why: `"${test}" runs none of the changed functions. It fails on the old code only because a name is missing there.`,
      fix: "Build the behaviour if it is not there yet, and have the test call the real code and check its result.",
    }),
    "no-such-document": (path: string) => ({
      why: `${path} is no document that this work changes.`,
      fix: "Write what the criterion asks for, and claim the document that holds it.",
    }),
    "not-about-documents": (paths: string, id: string, file: string) => ({
      why: `It is about behaviour, which ${paths} cannot show.`,
      fix: `${BUILD}, and name that test under "${id}" in ${file}, in "tests".`,
    }),
    "result-missing": (result: string) => ({
      why: `No test that counts for it expects ${codeSpan(result)}.`,
      fix: "Make the code give that result, and have a test compare with it exactly as the criterion quotes it.",
    }),
    "left-out": (term: string, id: string, file: string) => ({
      why: `${codeSpan(term)} is in no changed line, and in no test that counts for it.`,
      fix: `Build that part if it is not there yet, test it with ${codeSpan(term)} itself, and name that test under "${id}" in ${file}.`,
    }),
    "never-run": (command: string) => ({
      why: `No test of this change runs ${codeSpan(command)}, with its flags.`,
      fix: "Wire the behaviour into the program, and add a test that runs the command and checks what it prints.",
    }),
  },
};

const ja: typeof en = {
  none: "契約に受け入れ条件がないため、ゲートが条件になります。",
  notOwed: "バージョン 1 の証明には、条件ごとの証拠を求めません。",
  forAPerson: "この作業を測るテストがないため、条件の確認は人に任せます。",
  held: (count) => `${count} 件の条件すべてに証拠があります。`,
  open: (id, text, why) => `${id} は未達です:「${oneLine(text, 300)}」。${why}`,
  turnedGreen: "成功に変わったテスト:",
  unreadable: (file, fault) => ({
    why: `申告を読めません: ${fault}`,
    fix: `${BUILD_JA}、${file} を JSON で書き直してください。`,
  }),
  gaps: {
    unclaimed: (_, id, file) => ({
      why: "対応するテストが申告されていません。",
      fix: `${BUILD_JA}、その名前を ${file} の "${id}" に書いてください。`,
    }),
    "no-document": (_, id, file) => ({
      why: "対応する文書が申告されていません。",
      fix: `求められた内容がまだなければ書き、その文書を ${file} の "${id}" の "files" に書いてください。`,
    }),
    "not-shown-kept": (_, id, file) => ({
      why: "対応するテストが申告されていません。",
      fix: `今も成り立つことを確かめ、それを示す成功するテストの名前を ${file} の "${id}" に書いてください。既存のテストで構いません。なければ書いてください。`,
    }),
    person: (reason, id, file) => ({
      why: `人にしか確認できないと申告されています${reason ? `:「${reason}」` : "。"}`,
      fix: `テストで示せるなら、${BUILD_JA}、その名前を ${file} の "${id}" に書いてください。示せなければそのままで構いません。人がレビューします。`,
    }),
    "no-such-test": (test, id, file) => ({
      why: `ゲートが実行したテストに「${test}」はありません。`,
      fix: `${BUILD_JA}、ランナーが表示するとおりの名前を ${file} の "${id}" に書いてください。`,
    }),
    "did-not-pass": (test) => ({
      why: `「${test}」はスキップされたか、失敗したか、不安定です。`,
      fix: "その動作を実装し、テストが実行されて成功するようにしてください。",
    }),
    "passes-on-old-code": (test, id, file) => ({
      why: `「${test}」は旧コードでも成功するため、この条件の証拠になりません。`,
      fix: `${BUILD_JA}、その名前を ${file} の "${id}" に書いてください。旧コードですでに満たしていたなら、そう伝えてください。人がレビューします。`,
    }),
    "runs-no-changed-code": (test) => ({
      why: `「${test}」は変更した関数を 1 つも実行しません。旧コードで失敗するのは、名前が見つからないからにすぎません。`,
      fix: "その動作がまだなければ実装し、テストから本物のコードを呼んで結果を確かめてください。",
    }),
    "no-such-document": (path) => ({
      why: `${path} は、この作業で変更された文書ではありません。`,
      fix: "条件が求める内容を書き、それを含む文書を申告してください。",
    }),
    "not-about-documents": (paths, id, file) => ({
      why: `動作についての条件なので、${paths} では示せません。`,
      fix: `${BUILD_JA}、その名前を ${file} の "${id}" の "tests" に書いてください。`,
    }),
    "result-missing": (result) => ({
      why: `証拠になるテストのどれも ${codeSpan(result)} を期待していません。`,
      fix: "コードがその結果を返すようにし、条件に書かれたとおりの値とテストで比べてください。",
    }),
    "left-out": (term, id, file) => ({
      why: `${codeSpan(term)} が、変更した行にも、証拠になるテストにもありません。`,
      fix: `その部分がまだなければ実装し、${codeSpan(term)} そのものを使うテストを書いて、その名前を ${file} の "${id}" に書いてください。`,
    }),
    "never-run": (command) => ({
      why: `この変更のテストはどれも ${codeSpan(command)} をオプションつきで実行しません。`,
      fix: "その動作をプログラムに組み込み、コマンドを実行して出力を確かめるテストを加えてください。",
    }),
  },
};

export const criteriaWords: Messages<typeof en> = { en, ja };
