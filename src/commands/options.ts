// The options that several features share.
import * as z from "zod";
import { SANDBOX_MODES } from "../core/contract/sandbox.ts";
import { amount, commandLineOnly, count, keyword, list, notForModels, text, toggle } from "./option.ts";

/** A program passes its answers as one object, beside the options. */
export const answering = {
  answer: commandLineOnly(
    list("--answer <id=value>", "answer a question ahead (repeatable)", "質問に前もって答える（複数可）"),
  ),
  answers: commandLineOnly(text("--answers <file>", "a JSON file of answers", "回答を書いた JSON ファイル")),
};
export const yes = notForModels(
  toggle("-y, --yes", "approve the commands that are shown", "表示されるコマンドを承認する"),
);
export const consent = { yes, ...answering };
export const trustDigest = notForModels(
  text(
    "--trust-digest <digest>",
    "vouch for the text of an outsider's GitHub issue",
    "外部の人が書いた GitHub issue の本文を承認する",
  ),
);

export const gate = list(
  "--gate <cmd>",
  "a command that must exit 0 (repeatable)",
  "終了コード 0 を返すべきコマンド（複数可）",
);
export const metric = list(
  "--metric <rule>",
  "a number that must reach a target: 'CMD <= base / 2' (repeatable)",
  "目標に達すべき数値: 'CMD <= base / 2'（複数可）",
);

export const agentOptions = {
  agent: text(
    "--agent <name>",
    "claude, codex, gemini, opencode, copilot or qwen (default: the one installed)",
    "claude、codex、gemini、opencode、copilot、qwen のいずれか（既定: インストール済みのもの）",
  ),
  agentCmd: text(
    "--agent-cmd <cmd>",
    "any shell command as the agent; the prompt is on its standard input",
    "任意のシェルコマンドをエージェントにする。プロンプトは標準入力に渡る",
  ),
  agentAcp: text(
    "--agent-acp <cmd>",
    "any command that speaks the Agent Client Protocol, as the agent",
    "Agent Client Protocol に対応した任意のコマンドをエージェントにする",
  ),
};

export const limitOptions = {
  maxTurns: count("--max-turns <n>", "turns in all (default: 30)", "合計ターン数（既定: 30）"),
  maxBudget: amount("--max-budget <usd>", "US dollars in all (default: 5)", "合計予算、米ドル（既定: 5）"),
  turnTimeout: amount("--turn-timeout <seconds>", "for one turn (default: 1800)", "1 ターンの制限時間（既定: 1800）"),
  gateTimeout: amount(
    "--gate-timeout <seconds>",
    "for one gate or set-up (default: 1800)",
    "ゲートやセットアップ 1 回の制限時間（既定: 1800）",
  ),
};

/** A model may not open the sandbox. */
export const sandboxOptions = {
  sandbox: notForModels(
    keyword(
      z.enum(SANDBOX_MODES),
      "--sandbox <mode>",
      "auto (default), or off to let commands run as you",
      "auto（既定）、またはコマンドをあなたの権限で動かす off",
    ),
  ),
  writable: notForModels(
    list("--writable <path>", "a path that commands may write (repeatable)", "コマンドが書き込んでよいパス（複数可）"),
  ),
  readable: notForModels(
    list(
      "--readable <path>",
      "a key or login that commands may read (repeatable)",
      "コマンドが読んでよい鍵やログイン情報（複数可）",
    ),
  ),
};

export const verbose = commandLineOnly(
  toggle("--verbose", "show the agent's steps as it works", "エージェントの作業をその場で表示する"),
);
export const dryRun = toggle(
  "--dry-run",
  "show what would be written, and write nothing",
  "書き込む内容を表示するだけで、何も書き込まない",
);

export const runName = text("[run]", "a run's id or branch");
