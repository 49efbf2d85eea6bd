import type { Messages } from "../../../core/locale.ts";

const quoted = (items: readonly string[]): string => items.map((item) => `"${item}"`).join(", ");
const bracketed = (items: readonly string[]): string => items.map((item) => `「${item}」`).join("");

const en = {
  labels: {
    command: "command",
    request: "request",
    inspect: "inspect",
    brief: "brief",
    scope: "scope",
    policy: "on failure",
    folder: "folder",
    agent: "agent",
    budget: "budget",
    passEnv: "credentials",
  },
  dropped: (id: string, status: string) => ({
    message: `Task ${id} is ${status}, so its gate is not run.`,
    fix: 'To run it, set its status to "pending".',
  }),
  openBlockers: (id: string, ids: string) => `Gate ${id} comes after work that is still open: task ${ids}.`,
  briefRedacted: "The brief holds what looks like a secret. That part is masked before it is sent.",
  running: (id: string, what: string) => `gate ${id}: ${what}`,

  timedOut: (seconds: number) => `timed out after ${seconds} s`,
  killed: "was ended by a signal",
  noAnswer: (cause: string) => `got no answer (${cause})`,
  redirected: "a redirect is not followed, so name the final address",
  answered: "reported",
  lacksWords: (lists: readonly string[]) => `the output lacks the evidence words ${quoted(lists)}`,
  lacksLines: (criteria: readonly string[]) => `the report has no evidence line for ${quoted(criteria)}`,
  restNotRun: (targets: string) => `Not run: ${targets}`,
  saidNo: "A person did not confirm it.",

  noOutput: ", no output",
  inspected: (what: string) => `inspection: ${what}`,
  reported: (claim: string) => `the subagent's report: ${claim}`,
  confirmed: "confirmed by a person",
  shared: (count: number) => `shared by ${count} criteria`,

  toConfirm: (id: string, subject: string) => `A person decides gate ${id}: ${subject}`,
  lookAt: (what: string) => `Look at: ${what}`,
  ownScope: (scope: string) => `It ran once. Its scope is: ${scope}`,
  criteria: "Criteria:",
  confirm: "Is every criterion met?",
  needsConfirm: {
    message: "A person has to answer yes or no, and --yes does not answer this.",
    fix: "Run it in a terminal, or add --answer confirm=yes or --answer confirm=no.",
  },
  confirmInAgent: (agent: string) => ({
    message: `Only a person can confirm a gate, and this shell belongs to an agent (${agent}).`,
    fix: "Run the same command in a terminal of your own.",
  }),

  howUnknown: "It was not run, since how to verify it is not known.",
  planStopped: (id: string) => `Gate ${id} failed, and stopped the plan.`,
  waitsFor: (id: string) => `It waits for gate ${id}, which has not passed.`,
  waitsForPerson: "It waits for a person to confirm it.",
  notFinished: "It did not finish, and its status is unchanged.",
  notReached: "The run ended before it.",
  interrupted: { message: "Interrupted.", fix: "Run the same command to go on with the gates that are still open." },
  agentFailed: (why: string) => `The subagent gave no report: ${why}`,

  results: { passed: "passed", failed: "failed", skipped: "skipped", waiting: "waiting" },
  headline: (result: string, id: string, subject: string) => `Gate ${id} ${result}: ${subject}`,
  count: (count: number, result: string) => `${count} ${result}`,
  afterFailure: {
    "stop-plan": "stop-plan: the task stays open, and nothing more is run.",
    "reopen-continue": "reopen-continue: the task stays open, and gates that do not depend on it go on.",
    "log-continue": "log-continue: the failure is logged, and the plan goes on.",
  },
};

const ja: typeof en = {
  labels: {
    command: "コマンド",
    request: "リクエスト",
    inspect: "目視",
    brief: "指示文",
    scope: "範囲",
    policy: "失敗時",
    folder: "フォルダー",
    agent: "エージェント",
    budget: "予算",
    passEnv: "認証情報",
  },
  dropped: (id, status) => ({
    message: `タスク ${id} は ${status} のため、実行しません。`,
    fix: '実行するには、状態を "pending" に戻してください。',
  }),
  openBlockers: (id, ids) => `ゲート ${id} の前提となるタスク ${ids} がまだ終わっていません。`,
  briefRedacted: "指示文に秘密情報らしきものがあります。その部分は伏せて送ります。",
  running: (id, what) => `ゲート ${id}: ${what}`,

  timedOut: (seconds) => `${seconds} 秒で時間切れ`,
  killed: "シグナルで終了",
  noAnswer: (cause) => `応答なし（${cause}）`,
  redirected: "リダイレクトは追わないため、最終的な URL を指定してください",
  answered: "報告あり",
  lacksWords: (lists) => `出力に証拠の語${bracketed(lists)}がありません`,
  lacksLines: (criteria) => `報告に${bracketed(criteria)}の証拠の行がありません`,
  restNotRun: (targets) => `未実行: ${targets}`,
  saidNo: "確認した人が不合格と判断しました。",

  noOutput: "、出力なし",
  inspected: (what) => `目視: ${what}`,
  reported: (claim) => `サブエージェントの報告: ${claim}`,
  confirmed: "人が確認済み",
  shared: (count) => `${count} 件の基準で共通`,

  toConfirm: (id, subject) => `ゲート ${id} は人が判断します: ${subject}`,
  lookAt: (what) => `確認するもの: ${what}`,
  ownScope: (scope) => `1 回だけ実行しました。指定された範囲: ${scope}`,
  criteria: "基準:",
  confirm: "すべての基準を満たしていますか？",
  needsConfirm: {
    message: "人が yes か no で答える必要があります。--yes はこの質問の回答になりません。",
    fix: "端末で実行するか、--answer confirm=yes または --answer confirm=no を付けてください。",
  },
  confirmInAgent: (agent) => ({
    message: `ゲートの合否を決められるのは人だけです。このシェルはエージェント（${agent}）のものです。`,
    fix: "ご自身の端末で同じコマンドを実行してください。",
  }),

  howUnknown: "検証方法が決まっていないため、実行していません。",
  planStopped: (id) => `ゲート ${id} が失敗し、計画を停止しました。`,
  waitsFor: (id) => `先にゲート ${id} に合格する必要があります。`,
  waitsForPerson: "人の確認を待っています。",
  notFinished: "最後まで実行できませんでした。状態は変えていません。",
  notReached: "順番が来る前に終了しました。",
  interrupted: { message: "中断しました。", fix: "同じコマンドで、未完了のゲートから続けられます。" },
  agentFailed: (why) => `サブエージェントから報告を得られませんでした: ${why}`,

  results: { passed: "合格", failed: "不合格", skipped: "未実行", waiting: "保留" },
  headline: (result, id, subject) => `ゲート ${id} ${result}: ${subject}`,
  count: (count, result) => `${result} ${count} 件`,
  afterFailure: {
    "stop-plan": "stop-plan: タスクは未完了のままで、以降は何も実行しません。",
    "reopen-continue": "reopen-continue: タスクは未完了のままで、依存しないゲートは続けます。",
    "log-continue": "log-continue: 失敗を記録して、計画を続けます。",
  },
};

export const gateRunMessages: Messages<typeof en> = { en, ja };
