import * as z from "zod";
import { commandLineOnly, file, notForModels, requiredOfPrograms, text, type ValuesOf } from "../../commands/option.ts";
import {
  agentOptions,
  answering,
  consent,
  limitOptions,
  sandboxOptions,
  trustDigest,
  verbose,
} from "../../commands/options.ts";
import { fields, findings, named, question } from "../../commands/outputs.ts";

export const issueOperand = {
  issue: requiredOfPrograms(file("[issue]", "an issue's file, or a GitHub issue's number or URL")),
};

export const qualifyOptions = {
  format: commandLineOnly(
    text(
      "--format <name>",
      "text, json, sarif or github (default: text)",
      "text、json、sarif、github のいずれか（既定: text）",
    ),
  ),
  judge: commandLineOnly(
    text(
      "--judge <name>",
      "claude, codex, gemini, opencode, copilot or qwen, to rule on doubtful wording",
      "判断の分かれる表現を審査させる: claude、codex、gemini、opencode、copilot、qwen のいずれか",
    ),
  ),
  judgeCmd: commandLineOnly(
    text("--judge-cmd <cmd>", "any shell command as that judge", "任意のシェルコマンドをその審査役にする"),
  ),
  trustDigest: commandLineOnly(trustDigest),
  ...answering,
};
export type QualifyOptions = ValuesOf<typeof issueOperand & typeof qualifyOptions>;

/** A model's call needs no yes, so it may choose only among the installed agents, within the default limits. */
export const planOptions = {
  agent: agentOptions.agent,
  agentCmd: notForModels(agentOptions.agentCmd),
  agentAcp: notForModels(agentOptions.agentAcp),
  out: commandLineOnly(
    text(
      "--out <file>",
      "write the new issue to this file (default: standard output)",
      "新しい issue を書き込むファイル（既定: 標準出力）",
    ),
  ),
  maxBudget: notForModels(limitOptions.maxBudget),
  turnTimeout: notForModels(limitOptions.turnTimeout),
  ...sandboxOptions,
  verbose,
  trustDigest,
  ...consent,
};
export type PlanOptions = ValuesOf<typeof issueOperand & typeof planOptions>;

export const qualification = named(
  "Qualification",
  fields({
    verdict: z.enum(["build-ready", "needs-plan", "needs-fix", "needs-split"]),
    nextSteps: z.array(z.string()),
    blockers: findings,
    advice: findings,
    questions: z.array(question),
  }),
);

export const runnable = z.boolean().describe("Whether `run` would start it with this repository's settings.");
