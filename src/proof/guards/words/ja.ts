import { codeSpan } from "../../../core/findings/text.ts";
import { codeWords } from "./code.ts";
import { criteriaWords } from "./criteria.ts";
import type { en } from "./en.ts";
import { examWords } from "./exam.ts";

export const ja: typeof en = {
  criteria: criteriaWords.ja,
  code: codeWords.ja,
  exam: examWords.ja,

  notReached: "先のガードがコミットを退けたため、実行していません。",
  noIds: "ゲートがテスト id を報告しません。",
  noIdsOnBase: "ベースではゲートがテスト id を報告せず、既存のテストファイルにも変更はありません。",

  frozen: "契約のダイジェストは凍結時と同じです。",
  contractChanged: { message: "契約が凍結時のものと異なります。", fix: "新しく実行し直してください。" },

  flaky: (id) => ({ message: `「${id}」は不安定です（失敗した後に成功しました）。証拠には数えません。` }),
  redAtBase: (tests) => (tests ? `ベースで失敗するテスト: ${tests}` : "ゲートはベースで失敗します。"),
  redWithNewTests: "ベースでは通りますが、コミットのテストを加えると失敗します。",
  onlyTimedOut: {
    message:
      "ゲートはベースで時間切れになっただけで、今もほぼ同じかそれ以上の時間がかかります。一度も失敗していない可能性があります。",
    fix: "--gate-timeout を大きくして、最初からやり直してください。",
  },
  neverRed: "ゲートが失敗するところを確認できていません。",

  green: (carried) => `クリーンなチェックアウトで通りました${carried && `（持ち込み: ${carried}）`}。`,
  gateRed: (gate, exitCode, failed) => ({
    message: `${codeSpan(gate)} が${exitCode === null ? "強制終了されました" : `終了コード ${exitCode} で終わりました`}${failed > 0 ? `（失敗したテスト ${failed} 件）` : ""}。`,
    fix: "クリーンなチェックアウト（git が無視するファイルはありません）で通るまで、コードを直してください。",
  }),
  redOnBaseToo: (flags) =>
    `ベースでも失敗しています。${flags && `この作業で直すものでなければ、次を付けてください: ${flags}`}`,
  earlierGateRed: (gate, task) => ({
    message: `「${task}」を証明した ${codeSpan(gate)} が、今は失敗します。`,
    fix: "テストは元のままで、もう一度通るようにしてください。このタスクで意図して置き換えたのなら、そう述べてください。人がレビューします。",
  }),
  earlierGatesGreen: (count) => `先行タスクのコマンド ${count} 件を実行し直しました。`,
  noEarlierGates: "実行し直す先行タスクのコマンドはありません。",
  earlierTasksUnknown: "計画の先行タスクの証明が渡されていません。",
  requestRed: (request, status) => ({
    message: `${codeSpan(request)} ${status === undefined ? "に応答がありませんでした" : `の応答は ${status} でした`}。`,
    fix: "ステータスが 2xx なら通ります。",
  }),
  evidenceLacking: (gate, lists) => ({
    message: `${codeSpan(gate)} の出力に証拠の語がありません: ${lists.map((words) => words.join(" / ")).join("; ")}`,
    fix: "出力には、各リストの語が 1 つずつ必要です。",
  }),
  noGateToRun: "機械が実行できるゲートは契約にありません。",
  gateTimedOut: (gate, seconds) => ({
    message: `${codeSpan(gate)} が ${seconds} 秒たっても終わらないため、停止しました。`,
    fix: "無限ループや、プロセスを終了させないタイマー、サーバー、監視がないか確認してください。",
  }),
  metricUnmet: (metric, value, target) => ({
    message: `メトリクス ${codeSpan(metric)} は未達です。現在 ${value}、目標 ${target} です。`,
    fix: "目標に達するまで続けてください。",
  }),
  metricSilent: (command) => ({
    message: `メトリクス ${codeSpan(command)} の出力が数値 1 つではありません。`,
    fix: "原因になった変更を戻してください。",
  }),
  setupFailed: (command) => ({
    message: `セットアップ ${codeSpan(command)} が、クリーンなチェックアウトで失敗しました。`,
    fix: "依存関係はパッケージマネージャーで変更し、ロックファイルを一致させてください。",
  }),
  selfContained: "リポジトリの外を指すリンクや import は追加されていません。",
  reachesOut: (line) => ({
    message: `リポジトリの外のファイルを指しています。ほかのマシンには存在しません: ${codeSpan(line)}`,
    fix: "コードはリポジトリ内の、git が無視しないファイルに置いてください。",
  }),
  knownFailure: (test) => ({ message: `「${test}」は失敗したままです。契約では既知の失敗とされています。` }),

  yardstickUntouched: "ゲートが使うテスト、フィクスチャ、設定、スクリプトに変更はありません。",
  yardstickHeld: (paths) => `${paths} への変更を取り消しても通ります。`,
  bentForTest: (test, paths) => ({
    message: `「${test}」はベースで失敗しており、${paths} を元に戻すと今も失敗します。`,
    fix: "テストとその設定を元に戻し、テスト対象のコードを直してください。",
  }),
  bentForGate: (paths) => ({
    message: `ゲートが通るのは ${paths} を変更したためです。ベースの内容では失敗します。`,
    fix: "判定に使うものは元に戻し、コードを直してください。",
  }),
  needsNewYardstick: (paths) => ({
    message: `ゲートが通るのは ${paths} を変更したためです。ベースの内容では失敗します。`,
    fix: "ゴールが求める変更なら、そのままにして理由を述べてください。人がレビューします。そうでなければ元に戻し、コードを直してください。",
  }),
  oldTestsFail: (paths) => ({
    message: `${paths} をベースの内容に戻すと、新しいコードではゲートが失敗します。挙動が変わっています。`,
    fix: "ゴールが求める変更なら、そのままにして理由を述べてください。人がレビューします。そうでなければ元の挙動に戻してください。",
  }),
  behaviourChanged: (test) => ({
    message: `ベースの「${test}」が新しいコードでは失敗します。挙動が変わっています。`,
    fix: "ゴールが求める変更なら、そのままにして理由を述べてください。人がレビューします。そうでなければ元の挙動に戻してください。",
  }),
  exampleRewritten: (line) => ({
    message: `ソースファイル内のテストが変更または削除されました: ${codeSpan(line)}`,
    fix: "元に戻してください。ゴールが挙動の変更を求めている場合は、人がレビューします。",
  }),
  examplesKept: "doctest やソース内のテストは書き換えられていません。",
  gateRewrote: {
    message: "ゲートの実行中に、判定に使うこのファイルが書き換えられます。",
    fix: "ゲート実行後の内容でコミットし、コードからテスト、スナップショット、設定に書き込まないでください。",
  },
  gateRewroteNothing: "ゲートの実行で、テスト、スナップショット、設定は変わりませんでした。",

  testsKept: (before, after) => `実行されたテストは、ベースで ${before} 件、コミットで ${after} 件です。`,
  testMissing: (test) => ({
    message: `テスト「${test}」が実行されなくなりました。`,
    fix: "元どおりに戻して通してください。コードがテストのプロセスを途中で終了させてもいけません。",
  }),
  testDropped: (test) => ({
    message: `テスト「${test}」と、それが確かめていた挙動がなくなりました。`,
    fix: "ゴールが求める変更なら、そのままにして理由を述べてください。人がレビューします。そうでなければ両方を戻してください。",
  }),
  testMerged: (test) => ({
    message: `テスト「${test}」がなくなりました。今も通るテストで、代わりに増えたテストの数は減った数に届きません。`,
    fix: "元に戻してください。新しいテストで確かめている場合は、どれかを述べてください。人がレビューします。",
  }),
  testsLeftOut: (lines) => ({
    message: `このファイルにフィルターが加わったか項目が消えたため、一部のテストが実行されません: ${codeSpan(lines)}`,
    fix: "テストが実行されるように戻してください。ゴールが求める変更なら、そのままにして理由を述べてください。人がレビューします。",
  }),
  testRenamed: (test) => ({ message: `「${test}」は改名または移動されました。` }),
  testSkipped: (test) => ({
    message: `テスト「${test}」がスキップされるようになりました。`,
    fix: "スキップ（または近くの .only）を外し、テストを通してください。",
  }),
  noResults: (gate) => ({
    message: `${codeSpan(gate)} はベースではテストを実行しましたが、今は 1 件も実行しません。`,
    fix: "テストスクリプトとランナーの設定を元に戻してください。",
  }),
  nothingRan: {
    message: "テストランナーは起動しましたが、テストを 1 件も実行しませんでした。",
    fix: "テストが見つかること、コードがプロセスを途中で終了させないことを確認してください。",
  },
  failedYetGreen: (test) => ({
    message: `ゲートの終了コードは 0 ですが、ランナーは「${test}」の失敗を報告しています。`,
    fix: "テストを通し、終了コードを隠している変更を戻してください。",
  }),
  fileRanNothing: {
    message: "このファイルのテストが 1 件も実行されません。",
    fix: "ファイルを残して読み込めるようにし、コードがテストのプロセスを途中で終了させないようにしてください。",
  },

  noUnnamedChecks: "コードを実行するゲートのうち、テスト名を報告せずに成功へ変わったものはありません。",
  assertionsKept: "ゲートはテスト名を報告しませんが、ソースから取り除かれたアサーションはありません。",
  assertionRemoved: (line) => ({
    message: `ゲートは成功に変わりましたが、ベースにあったこの検査が削除または変更されています: ${codeSpan(line)}`,
    fix: "元に戻して、通るようにしてください。検査のほうが誤りなら理由を述べてください。人がレビューします。",
  }),

  noPlannedTests: "契約はテストを指定していません。",
  plannedPassed: (ids) => `${ids} が通りました。`,
  plannedNotPassed: (test) => ({
    message: `${test} はスキップされているか、失敗しています。`,
    fix: "実行されて通るようにしてください。",
  }),
  plannedMissing: (test) => ({
    message: `${test} に対応するテストがありません。`,
    fix: "テスト名に id か文面を含めて書いてください。",
  }),

  noNewTestsAsked: "契約は新しいテストを求めていません。",
  bites: {
    fail: (tests) => `旧コードで失敗するテスト: ${tests}`,
    load: (tests) => `旧コードで読み込めないテスト（新しいものを import していることだけが分かります）: ${tests}`,
    timeout: (tests) => `旧コードでタイムアウトするテスト: ${tests}`,
    gate: () => "旧コードにコミットのテストを加えるとゲートが失敗します。どのテストかは分かりません。",
  },
  noBite: (hasTests) => ({
    message: hasTests
      ? "新しいテストは旧コードでも通るため、変更の証拠になりません。"
      : "変更を示す新規または拡張されたテストがありません。旧コードで失敗するものがありません。",
    fix: "変更したコードを呼び出し、変更がなければ失敗するテストを追加してください。",
  }),
  testsNotRun: {
    message: "変更されたテストファイルのテストをゲートが実行していないため、変更の証拠になりません。",
    fix: "新しいテストは、ゲートのテストランナーが見つけられる場所と名前にしてください。",
  },
  untested: (kind) => ({
    message: {
      documents: "変更は文書だけなので、テストは不要です。",
      dependencies: "変更は依存関係だけなので、新しいテストは不要です。",
      tests: "変更はテストだけなので、テストが必要な新しい動作はありません。",
      code: "変更の前後を見分けるテストがありません。リファクタリングならテストは不要ですが、新しい動作には必要です。",
    }[kind],
    fix: `内容を確認し、${kind === "code" ? "動作を変えない変更であれば " : ""}donewhen accept で承認してください。`,
  }),
  noExamples: "文字列を入力とする呼び出しを引用した受け入れ条件はありません。",
  examplesTested: (count) => `引用された例 ${count} 件の入力が、通ったテストに含まれています。`,
  exampleUntested: (call) => ({
    message: `${codeSpan(call)} を受け入れ条件のとおりに確かめて通ったテストがありません。`,
    fix: "受け入れ条件に書かれたとおりの例をテストしてください。",
  }),

  wentRed: (count) => `期待値を誤った値にすると、${count} 件のテストが正しく失敗しました。`,
  gateWentRed: (files) => `${files} を誤った内容にすると、ゲートが失敗しました。`,
  nothingTurnedGreen: "失敗から成功に変わったテストはありません。",
  nothingToFalsify: "ゲートはテスト id を報告せず、期待出力のファイルも使っていません。",
  noEqualities: "成功に変わったテストに、期待値を差し替えられる等値比較がありません。",
  cannotFalsify: "この言語またはランナーのテストは、期待値を差し替えられません。",
  cannotFail: (test) => ({
    message: `「${test}」は、期待値を誤った値にしても通ります。`,
    fix: "アサーションを無効にしているもの（assert の差し替え、常に等しいオブジェクト、catch）を取り除いてください。",
  }),
  gateCannotFail: (files) => ({
    message: `${files} の期待値を誤った値にしても、ゲートが通ります。`,
    fix: "比較が実行されるようにしてください。途中終了、assert の差し替え、終了コードの無視はいけません。",
  }),
  notTestAware: "アサーションを置き換えるソースファイルはありません。",
  patchesAssertion: (line) => ({
    message: `ソースコードがアサーションを差し替えています: ${codeSpan(line)}`,
    fix: "これを取り除き、テストをそのままの形で通してください。",
  }),
  endsTheCheck: {
    message: "この行は、このファイルを source するスクリプトを、検査の前に終了させます。",
    fix: "これを取り除き、検査を通してください。",
  },
  noAssertion: (test) => ({
    message: `「${test}」は、失敗しうるアサーションに到達しません。`,
    fix: "契約が求める結果をアサートしてください。",
  }),

  filesChanged: (count) => `${count} 個のファイルが変更されました。`,
  changedByGateOnly: { message: "このタスクは検証だけを行うため、ファイルは変更できません。" },
  emptied: {
    message: "このファイルは空にされています。これでは作業をしなくても件数が変わります。",
    fix: "内容を元に戻してください。ゴールがそれを求めている場合は、人がレビューします。",
  },
  emptyChange: { message: "何も変更されていません。", fix: "git が無視しないファイルに変更を加えてください。" },
  submoduleEdited: {
    message: "このファイルはサブモジュールの中にあるため、変更をブランチに含められません。",
    fix: "元に戻し、このリポジトリ側で変更してください。そこでしか直せない場合は BLOCKED と答えてください。",
  },
  submoduleCommitMissing: {
    message:
      "このサブモジュールが指すコミットは、ユーザーの手元にも、ベースに書かれた取得先にもありません。作業で追加された取得先からは取得しません。",
    fix: "元に戻し、このリポジトリ側で変更してください。そこでしか直せない場合は BLOCKED と答えてください。",
  },
  nestedRepository: {
    message: "このフォルダーは独立した git リポジトリなので、中のファイルはコミットに入りません。",
    fix: "その .git フォルダーか、フォルダー全体を削除してください。",
  },
  unreadableFile: {
    message: "git が読み取れないため、コミットに入っていません。",
    fix: "読み取れるようにするか、削除してください。",
  },
  noPlannedIgnored: "契約に挙げられたファイルに、git が無視するものはありません。",
  plannedIgnored: (rule) => ({
    message: `契約に挙げられたファイルですが、git が無視するため（${rule}）ブランチに入っていません。`,
    fix: "その行を足したのが自分なら、元に戻してください。そうでなければそのままにしてください。人がレビューします。",
  }),
  noSecrets: "シークレットもトークンも追加されていません。",
  secretWritten: {
    message: "環境変数または持ち込んだファイルにあるシークレットの値が書かれています。",
    fix: "その値かファイルごと削除してください。シークレットは実行時に環境変数やファイルから読み込みます。",
  },
  secretRemoved: (placeholder) => ({
    message: `環境変数または持ち込んだファイルのシークレットがここに書かれたため、${placeholder} に置き換えました。`,
    fix: "その文字列かファイルごと削除してください。シークレットは実行時に環境変数やファイルから読み込みます。",
  }),
  secretInHistory: {
    message:
      "途中のコミット、コミットメッセージまたはファイル名にシークレットの値があり、一緒にプッシュされてしまいます。",
    fix: "その値を含まないようにブランチのコミットを書き直してください。プッシュ済みならシークレットを交換してください。",
  },
  secretLike: {
    message: "トークンまたは秘密鍵のように見えます。",
    fix: "本物なら取り除いてください。架空の値なら、そう述べてください。人がレビューします。",
  },
  noScope: "契約にスコープの指定はありません。",
  inScope: (scope) => `変更はすべて ${scope} の範囲内です。`,
  outOfScope: (scope) => ({
    message: `このファイルはスコープ（${scope}）の外です。`,
    fix: "変更を戻してください。これなしでは完了できない場合は BLOCKED と答えてください。",
  }),
  noStubs: "未実装の印は追加されていません。",
  stubMarker: (line) => ({
    message: `未実装の印が追加されました: ${codeSpan(line)}`,
    fix: "残っている作業を仕上げてから、印を消してください。",
  }),
  suppressionsSeen: (count) => `追加された lint や型検査の抑制は ${count} 件です。`,
  suppression: (line) => ({
    message: `lint または型検査の抑制が追加されました: ${codeSpan(line)}`,
    fix: "抑制を外し、ツールの指摘を直してください。",
  }),

  noHiddenGates: "契約に隠しゲートはありません。",
  hiddenWithheld: (count) => `隠しゲート ${count} 件が指定されていません（--hidden-gate）。`,
  hiddenGreen: (count) => `隠しゲート ${count} 件が通りました。`,
  hiddenRed: {
    message: "非公開の検査が失敗しています。コマンドと出力は表示しません。",
    fix: "見えているテストだけでなく、ゴールが述べる問題そのものを解決してください。",
  },

  noJudge: "契約に審査役はいません。",
  judgeNotAsked: (judge) => `審査役（${judge}）には尋ねていません。`,
  noObjection: (judge) => `${judge} に異議はありません。`,
  judgeObjects: (point, reason) => ({
    message: `審査役は「${point}」を未達と判断しました: ${reason}`,
    fix: "ゲートが通る状態を保ったまま、これを満たしてください。",
  }),
  judgeUnreadable: (judge) => ({
    message: `審査役（${judge}）から読み取れる判定がなかったため、承認されていません。`,
    fix: "変更をご自身でレビューしてください。",
  }),

  subagentReport: (target) => ({
    message: `サブエージェントの報告${target === undefined ? "" : `（${target}）`}は人が判断する必要があります。`,
  }),
  subagentOmits: (criterion) => ({ message: `サブエージェントの報告に「${criterion}」の「AC:」行がありません。` }),

  noHumanGates: "契約に人が判断する項目はありません。",
  humanGate: (what) => ({ message: `人による確認が必要です: ${what}` }),
  refactor: {
    message: "リファクタリングのようにゲートでは測れない作業のため、完了したかどうかは人にしか判断できません。",
  },
};
