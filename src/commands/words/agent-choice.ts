import type { Messages } from "../../core/locale.ts";

const en = {
  commandNotFound: (program: string) => ({
    message: `The command for an agent cannot start: ${program} was not found.`,
    fix: "Check its path, or install it.",
  }),
  noAgent: (known: string) => ({
    message: `No coding agent is installed (looked for ${known}).`,
    fix: "Install one (donewhen doctor says how), or give any command with --agent-cmd.",
  }),
  unknownAgent: (name: string, known: string, flag: string) => ({
    message: `"${name}" is not an agent that donewhen knows.`,
    fix: `Choose one of ${known}, or give any command with ${flag}-cmd.`,
  }),
  stopped: {
    timeout: "it ran out of time",
    budget: "the budget is spent",
    interrupted: "it was interrupted",
  },
};

const ja: typeof en = {
  commandNotFound: (program) => ({
    message: `エージェントまたは審査役のコマンドを起動できません。${program} が見つかりません。`,
    fix: "パスを確認するか、インストールしてください。",
  }),
  noAgent: (known) => ({
    message: `コーディングエージェントがインストールされていません（${known} を探しました）。`,
    fix: "いずれかをインストールするか（手順は donewhen doctor）、--agent-cmd で任意のコマンドを指定してください。",
  }),
  unknownAgent: (name, known, flag) => ({
    message: `「${name}」は donewhen が対応しているエージェントではありません。`,
    fix: `${known} から選ぶか、${flag}-cmd で任意のコマンドを指定してください。`,
  }),
  stopped: { timeout: "制限時間を超えました", budget: "予算を使い切りました", interrupted: "中断されました" },
};

export const agentChoiceMessages: Messages<typeof en> = { en, ja };
