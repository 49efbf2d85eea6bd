import type { Messages } from "../../../core/locale.ts";

const en = {
  outcome: (subject: string, most: number) =>
    `Gate: ${subject}\nWhat will you see when this is done? Write 1 to ${most} criteria, one a line, such as an exit code, an HTTP status, a log line or a file.`,
  present: "The task has these now:",
  mechanism: "How is that evidence captured?",
  brief:
    "What is the subagent told? Give the text, or a file's path (<tag> stands for the target). It is passed on unchanged.",
  scope: "Does it run once, or for several targets? A rule in your own words runs once, and a person confirms it.",
  policy: "What happens when it fails?",
  again: {
    outcome: "Write all the criteria once more, so that each can be observed.",
    mechanism: "Once more: how is the evidence captured?",
    brief: "Once more: what is the subagent told?",
    scope: "Once more: does it run once, or for several targets?",
    policy: "Once more: what happens when it fails?",
  } as Record<string, string>,
  rest: {
    cli: "Which command?",
    api: "Which request (METHOD URL)?",
    inspect: "What does the person look at?",
    targets: "Which targets (a, b, …)?",
  },
  labels: {
    copy: "copy: keep these",
    generate: "generate: write it from the task's goal, files and criteria",
    mechanism: {
      cli: "cli: a shell command, which passes on exit 0",
      api: "api: an HTTP request, which passes on a 2xx status",
      subagent: "subagent: an agent reads and reports, and a person decides",
      inspect: "inspect: a person looks at a file, a log or a screen",
      "dry-trace": "dry-trace: a person follows the code by reading it, and nothing runs",
    },
    scope: {
      once: "once",
      "per-target": "per-target: for each of a list, with $TARGET set",
      "one-then-all": "one-then-all: the first target, and the rest only if it passes",
    },
    policy: {
      "stop-plan": "stop-plan: nothing more runs (recommended)",
      "reopen-continue": "reopen-continue: it stays open, and what does not depend on it goes on",
      "log-continue": "log-continue: the failure is recorded, and the task is closed",
    },
  },
  generated: {
    goal: (goal: string) => `Find out whether this was achieved: ${goal}`,
    files: "Files:",
    criteria: "Check each of these for yourself:",
  },
  credential: {
    message: "That holds a credential, and the plan would store it.",
    fix: "Name an environment variable in its place.",
  },
  unusedOutcome: (answer: string) => ({
    message: `A further answer to "outcome" was not used, so it is not a criterion: "${answer}"`,
    fix: "Give all the criteria in one answer, with a line break between them.",
  }),
  tooManyCriteria: (count: number, most: number) => ({
    message: `That is ${count} criteria, and a gate takes 1 to ${most}.`,
    fix: 'Keep those that decide it, or split the gate. To keep more, write them in the task and answer "copy".',
  }),
  dryTrace: (what: string) => `Dry trace, with nothing run: ${what || "follow each criterion through the code"}`,
  needsLiveCheck: (fixture: string) => ({
    message: `The task asks for a live check ("${fixture}"), and a dry trace is none.`,
    fix: "Give the command or request that checks it there: cli: CMD, or api: METHOD URL.",
  }),
  briefComesNext: { message: 'Answer "subagent" alone. Its brief is the next question.' },
  unknownPolicy: (answer: string) => ({
    message: `"${answer}" is not a failure policy.`,
    fix: "Answer stop-plan, reopen-continue or log-continue.",
  }),
  refused: (id: string, reasons: string) =>
    `The second answer to "${id}" cannot be used either, so nothing was written.\n${reasons}`,
  nothingToSpecify: (command: string) => ({
    message: "No gate is in progress, and no open gate needs a specification.",
    fix: `To specify a task all the same, name its id: ${command}`,
  }),
  hidden: {
    message: "A specification added to this task could not be read back, so nothing was written.",
    fix: "Close the HTML comment or the code fence that is left open in it.",
  },
  interrupted: { message: "Interrupted. Nothing was written." },
  specified: (id: string, subject: string) => `Specified task ${id}: ${subject}`,
  rows: { outcome: "outcome", mechanism: "mechanism" },
  ownScope: " (runs once; a person confirms)",
  unchanged: "The plan said so already. Nothing was run.",
  wrote: (files: string) => `Wrote ${files}. Nothing was run.`,
  next: (command: string) => `Next: ${command}`,
};

const ja: typeof en = {
  outcome: (subject, most) =>
    `ゲート: ${subject}\n完了したとき、何を見れば分かりますか？ 終了コード、HTTP ステータス、ログの行、ファイルなどを、1 行に 1 つずつ、1〜${most} 件書いてください。`,
  present: "現在の基準:",
  mechanism: "その証拠はどうやって取りますか？",
  brief:
    "サブエージェントに何を指示しますか？ 指示文か、ファイルのパス（<tag> には対象が入ります）を入力してください。そのまま渡します。",
  scope: "実行は 1 回ですか、対象ごとですか？ 自由に書いた場合は 1 回実行し、人が確認します。",
  policy: "失敗したらどうしますか？",
  again: {
    outcome: "見て確かめられる形で、すべての基準をもう一度書いてください。",
    mechanism: "もう一度お聞きします。証拠はどうやって取りますか？",
    brief: "もう一度お聞きします。サブエージェントに何を指示しますか？",
    scope: "もう一度お聞きします。実行は 1 回ですか、対象ごとですか？",
    policy: "もう一度お聞きします。失敗したらどうしますか？",
  },
  rest: {
    cli: "実行するコマンドは？",
    api: "送るリクエストは？（メソッド URL）",
    inspect: "何を見て確かめますか？",
    targets: "対象は？（a, b, …）",
  },
  labels: {
    copy: "copy: このまま使う",
    generate: "generate: タスクの目的、ファイル、基準から作る",
    mechanism: {
      cli: "cli: シェルコマンド（終了コード 0 で合格）",
      api: "api: HTTP リクエスト（2xx で合格）",
      subagent: "subagent: エージェントが調べて報告し、人が判断する",
      inspect: "inspect: 人がファイル、ログ、画面を見る",
      "dry-trace": "dry-trace: 何も実行せず、人がコードを読んで処理を追う（ドライトレース）",
    },
    scope: {
      once: "once: 1 回だけ",
      "per-target": "per-target: 対象ごとに $TARGET を設定して実行",
      "one-then-all": "one-then-all: 最初の対象で合格したら、残りも実行",
    },
    policy: {
      "stop-plan": "stop-plan: 以降は何も実行しない（推奨）",
      "reopen-continue": "reopen-continue: 未完了のままにして、依存しないものは続ける",
      "log-continue": "log-continue: 失敗を記録して、タスクは閉じる",
    },
  },
  generated: {
    goal: (goal) => `次のことが達成されているか調べてください: ${goal}`,
    files: "ファイル:",
    criteria: "以下を 1 つずつ自分で確かめてください:",
  },
  credential: {
    message: "認証情報が含まれており、計画に保存されてしまいます。",
    fix: "代わりに環境変数を使ってください。",
  },
  unusedOutcome: (answer) => ({
    message: `「outcome」への残りの回答は使われず、基準に入っていません:「${answer}」`,
    fix: "基準は改行で区切り、1 つの回答にまとめてください。",
  }),
  tooManyCriteria: (count, most) => ({
    message: `基準が ${count} 件あります。1 つのゲートに書けるのは 1〜${most} 件です。`,
    fix: "合否を決めるものに絞るか、ゲートを分けてください。すべて残すには、タスクに書いてから「copy」と答えます。",
  }),
  dryTrace: (what) => `ドライトレース（何も実行しない）: ${what || "基準ごとにコードを読んで処理を追う"}`,
  needsLiveCheck: (fixture) => ({
    message: `このタスクは実物での確認（「${fixture}」）を指定しているため、ドライトレースでは代えられません。`,
    fix: "そこで確かめるコマンドかリクエストを答えてください（cli: コマンド、または api: メソッド URL）。",
  }),
  briefComesNext: { message: "「subagent」とだけ答えてください。指示文は次の質問で聞きます。" },
  unknownPolicy: (answer) => ({
    message: `「${answer}」という方針はありません。`,
    fix: "stop-plan、reopen-continue、log-continue のいずれかで答えてください。",
  }),
  refused: (id, reasons) => `「${id}」への 2 回目の回答も使えないため、何も書き込みませんでした。\n${reasons}`,
  nothingToSpecify: (command) => ({
    message: "進行中のゲートも、仕様が必要な未完了のゲートもありません。",
    fix: `それでも指定するには、タスクの ID を付けてください: ${command}`,
  }),
  hidden: {
    message: "このタスクに仕様を追記しても読み取れないため、何も書き込みませんでした。",
    fix: "閉じ忘れている HTML コメントかコードフェンスを閉じてください。",
  },
  interrupted: { message: "中断しました。何も書き込んでいません。" },
  specified: (id, subject) => `タスク ${id} の検証方法を確定しました: ${subject}`,
  rows: { outcome: "基準", mechanism: "方法" },
  ownScope: "（1 回実行し、人が確認します）",
  unchanged: "計画はすでに同じ内容です。検証はまだ実行していません。",
  wrote: (files) => `${files} に書き込みました。検証はまだ実行していません。`,
  next: (command) => `次は: ${command}`,
};

export const gateSpecifyMessages: Messages<typeof en> = { en, ja };
