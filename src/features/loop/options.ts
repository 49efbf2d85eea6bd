import * as z from "zod";
import {
  commandLineOnly,
  keyword,
  list,
  requiredOfPrograms,
  text,
  toggle,
  type ValuesOf,
} from "../../commands/option.ts";
import { answering, limitOptions, metric } from "../../commands/options.ts";

export const goalOperand = { goal: requiredOfPrograms(text("[goal]", "one line, in English or Japanese")) };

export const designOptions = {
  maxBudget: limitOptions.maxBudget,
  maxTurns: limitOptions.maxTurns,
  verifier: text(
    "--verifier <name>",
    "codex, gemini, haiku or none (default: from the goal)",
    "codex、gemini、haiku、none（既定: ゴールから推定）",
  ),
  type: keyword(
    z.enum(["deterministic", "non-deterministic", "hybrid"]),
    "--type <type>",
    "deterministic, non-deterministic or hybrid (default: from the goal)",
    "deterministic、non-deterministic、hybrid（既定: ゴールから推定）",
  ),
  gate: list(
    "--gate <cmd>",
    "a command that must exit 0 (repeatable; default: found in the project)",
    "終了コード 0 を返すべきコマンド（複数可。既定: プロジェクトから検出）",
  ),
  metric,
  interactive: commandLineOnly(
    toggle("--interactive", "ask about each of the seven elements", "7 つの要素を 1 つずつ質問する"),
  ),
  failHooks: toggle("--no-fail-hooks", "leave out the F1 to F10 lines", "F1〜F10 の対策の行を入れない"),
  ...answering,
};
export type LoopDesignOptions = ValuesOf<typeof goalOperand & typeof designOptions>;
