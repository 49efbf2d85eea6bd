import { defineCommand } from "../../commands/define-command.ts";
import { runOutput, showResult } from "../run/index.ts";
import { verifyOperands, verifyOptions } from "./options.ts";
import { verify } from "./verify.ts";

export const verifyCommand = defineCommand({
  name: "verify",
  words: { en: "Repeat a proof from git alone", ja: "git だけから証明をやり直す" },
  example: "donewhen/fix-the-date-parser --expect issue.md",
  operands: verifyOperands,
  options: verifyOptions,
  offer: { description: "Repeats a proof from git alone. It needs the user's yes.", output: runOutput, effect: "runs" },
  run: verify,
  show: showResult,
});
