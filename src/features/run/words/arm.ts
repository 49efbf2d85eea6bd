import type { Messages } from "../../../core/locale.ts";

const en = {
  alreadyArmed: (runId: string) => ({
    message: `This checkout is already armed, with run ${runId}.`,
    fix: "Finish that work, or end it with: donewhen disarm",
  }),
  gateTimeoutTooLong: (most: number) => ({
    message: `The Stop hook cannot wait for a gate that takes more than ${most} s.`,
    fix: "Lower --gate-timeout, or use donewhen run.",
  }),
  inAgentsSandbox: (agent: string, folder: string) => ({
    message: `Nothing was armed: this shell of ${agent} may not write to ${folder}.`,
    fix: "Have the user allow this command outside the sandbox, or run it in their own terminal. The hook needs no such permission.",
  }),
  leftOut: (files: string) => ({
    message: `These are uncommitted, and stay out of the work unless the conversation changes them: ${files}`,
    fix: "Commit first what the gates need.",
  }),
  nextConversation: {
    message: "This shell names no conversation, so the next one that starts or stops in this checkout is held.",
    fix: "It needs the hook: the plugin for Claude Code, or donewhen init --agent codex (or gemini, copilot, cursor).",
  },
  notChecked: "donewhen could not check this conversation, so nothing is proven.",
  disarmed: (runId: string) => `Disarmed; nothing is proven. To arm it again: donewhen resume ${runId}`,
  nothingArmed: "Nothing is armed in this checkout.",
};

const ja: typeof en = {
  alreadyArmed: (runId) => ({
    message: `このチェックアウトは、すでに実行 ${runId} で arm されています。`,
    fix: "その作業を終えるか、解除してください: donewhen disarm",
  }),
  gateTimeoutTooLong: (most) => ({
    message: `Stop フックは ${most} 秒を超えるゲートを待てません。`,
    fix: "--gate-timeout を短くするか、donewhen run を使ってください。",
  }),
  inAgentsSandbox: (agent, folder) => ({
    message: `${agent} のこのシェルからは ${folder} に書き込めないため、arm していません。`,
    fix: "このコマンドをサンドボックスの外で実行する許可を利用者に求めるか、利用者自身の端末で実行してください。フック自体に許可は要りません。",
  }),
  leftOut: (files) => ({
    message: `次のファイルは未コミットのため、会話が変更しない限り作業に含めません: ${files}`,
    fix: "ゲートに必要なものは先にコミットしてください。",
  }),
  nextConversation: {
    message: "このシェルからは会話を特定できないため、このチェックアウトで次に開始または停止した会話が対象になります。",
    fix: "フックが必要です。Claude Code ではプラグインを入れ、ほかでは donewhen init --agent codex（または gemini、copilot、cursor）を実行してください。",
  },
  notChecked: "donewhen はこの会話を検査できなかったため、何も証明されていません。",
  disarmed: (runId) => `解除しました（何も証明されていません）。もう一度 arm するには: donewhen resume ${runId}`,
  nothingArmed: "このチェックアウトに arm されているものはありません。",
};

export const armMessages: Messages<typeof en> = { en, ja };
