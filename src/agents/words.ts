import type { Messages } from "../core/locale.ts";

const en = {
  notInstalled: (title: string, program: string): string => `${title} is not installed: "${program}" is not on PATH.`,
  install: (command: string): string => `Install it with: ${command}`,
  unknownAgent: (name: string): string => `There is no agent named "${name}".`,
  chooseAgent: (names: string): string => `Choose one of ${names}, or give any shell command with --agent-cmd.`,
  doesNotStart: (command: string): string => `It does not start. Reinstall it with: ${command}`,
  logIn: (command: string, variable: string): string => `Log in with "${command}", or set a valid ${variable}.`,
  logInCommand: "Log in where the agent's command runs, or pass it a valid API key.",
  addCredit: "Add credit to the provider's account, or choose another agent with --agent.",
  chooseModel: (name: string): string => `Name a model that this account can use, as in ${name}:MODEL.`,
  update: (command: string): string => `This version lacks an option that is needed. Update it with: ${command}`,
  mendSettings: (title: string): string => `${title} cannot read its own settings. Mend that file.`,
  checkCommand: "Check that the agent's command names a program that is installed and executable.",
  cannotPrepare: (reason: string): string => `The agent's files could not be written: ${reason}`,
  exited: (code: number | null, lastWords: string): string =>
    `${code === null ? "ended by a signal" : `exit code ${code}`}${lastWords && `: ${lastWords}`}`,
  noResult: "The agent's output ended before its result.",
  retrying: (reason: string): string => `retrying: ${reason}`,
};

const ja: typeof en = {
  notInstalled: (title, program) => `${title} がインストールされていません。PATH に「${program}」が見つかりません。`,
  install: (command) => `次のコマンドでインストールしてください: ${command}`,
  unknownAgent: (name) => `「${name}」というエージェントはありません。`,
  chooseAgent: (names) => `${names} のいずれかを選ぶか、--agent-cmd でシェルコマンドを指定してください。`,
  doesNotStart: (command) => `起動できません。次のコマンドで再インストールしてください: ${command}`,
  logIn: (command, variable) => `「${command}」でログインするか、有効な ${variable} を設定してください。`,
  logInCommand: "エージェントのコマンドが動く環境でログインするか、有効な API キーを渡してください。",
  addCredit: "プロバイダーのアカウントに残高を追加するか、--agent で別のエージェントを選んでください。",
  chooseModel: (name) => `このアカウントで使えるモデルを ${name}:MODEL の形で指定してください。`,
  update: (command) => `このバージョンには必要なオプションがありません。次のコマンドで更新してください: ${command}`,
  mendSettings: (title) => `${title} が自身の設定を読み込めません。そのファイルを修正してください。`,
  checkCommand: "エージェントのコマンドに書いたプログラムがインストール済みで、実行できることを確認してください。",
  cannotPrepare: (reason) => `エージェント用のファイルを書き込めませんでした: ${reason}`,
  exited: (code, lastWords) =>
    `${code === null ? "シグナルで終了" : `終了コード ${code}`}${lastWords && `: ${lastWords}`}`,
  noResult: "エージェントの出力が、結果を返す前に途切れました。",
  retrying: (reason) => `再試行中: ${reason}`,
};

export const agentMessages: Messages<typeof en> = { en, ja };
