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
  refused: (step: string): string => `refused: ${step}`,
  endedEarly: (reason: string): string => `The agent ended its turn early (${reason}).`,
  noSuchModel: (model: string): string => `The agent does not offer the model ${model}.`,
  noSession: (reason: string): string => `The agent did not open an Agent Client Protocol session: ${reason}`,
  silent: (seconds: number): string => `no answer in ${seconds} s`,
  printed: (line: string): string => `it printed "${line}"`,
  otherVersion: (its: string, ours: number): string => `it speaks version ${its}, and donewhen version ${ours}`,
  noSessionId: "its answer names no session",
  checkAcpCommand:
    'Give the command that starts an installed agent in that protocol, version 1, such as "opencode acp". A command that reads a plain prompt goes with --agent-cmd.',
  checkAcpAgent: (program: string, install: string): string =>
    `Run "${program}" once to see that it starts and is logged in, or update it with: ${install}`,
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
  refused: (step) => `拒否: ${step}`,
  endedEarly: (reason) => `エージェントがターンを途中で終えました（${reason}）。`,
  noSuchModel: (model) => `このエージェントではモデル ${model} を使えません。`,
  noSession: (reason) => `エージェントと Agent Client Protocol のセッションを開始できませんでした: ${reason}`,
  silent: (seconds) => `${seconds} 秒待っても応答がありません`,
  printed: (line) => `「${line}」と出力されました`,
  otherVersion: (its, ours) => `エージェントのバージョンは ${its} ですが、donewhen が対応するのは ${ours} です`,
  noSessionId: "応答にセッションの ID がありません",
  checkAcpCommand:
    "インストール済みのエージェントをこのプロトコル（バージョン 1）で起動するコマンドを指定してください（例: opencode acp）。プロンプトをそのまま読むコマンドには --agent-cmd を使います。",
  checkAcpAgent: (program, install) =>
    `「${program}」を一度実行して、起動とログインができることを確認するか、次のコマンドで更新してください: ${install}`,
};

export const agentMessages: Messages<typeof en> = { en, ja };
