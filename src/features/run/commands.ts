import { conversationOf } from "../../agents/parent.ts";
import { defineCommand } from "../../commands/define-command.ts";
import { columns } from "../../commands/display/columns.ts";
import { withDryRun } from "../../commands/dry-run.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { required } from "../../commands/option.ts";
import { runName, yes } from "../../commands/options.ts";
import { displayMessages } from "../../commands/words/display.ts";
import { helpMessages } from "../../commands/words/help.ts";
import { InputError } from "../../core/findings/errors.ts";
import { plainText } from "../../core/findings/text.ts";
import { accept } from "./accept.ts";
import { check } from "./check/check.ts";
import { checkMessages } from "./check/words.ts";
import { clean } from "./clean.ts";
import { arm, disarm } from "./conversation/arm.ts";
import { dryRun, renderDryRun } from "./dry-run.ts";
import { describeKept } from "./kept-work-trees.ts";
import {
  armOptions,
  checkOperands,
  checkOptions,
  resumeOptions,
  runNameOperands,
  runOperands,
  startOptions,
} from "./options.ts";
import { runOutput, showResult } from "./result.ts";
import { resume } from "./resume.ts";
import { run } from "./run.ts";
import { armMessages } from "./words/arm.ts";

const start = defineCommand({
  name: "run",
  words: { en: "Drive an agent until the work is proven", ja: "作業が証明されるまでエージェントを動かす" },
  example: 'issue.md --gate "npm test" --agent claude',
  operands: runOperands,
  options: startOptions,
  offer: {
    description:
      "Drives a coding agent, in a work tree of its own, from an issue, a task plan, a loop spec or a goal to a branch with a proof. It needs the user's yes, and costs money.",
    output: runOutput,
    effect: "runs",
    optionsType: "RunOptions",
  },
  run,
  show: showResult,
});

export const runCommand = withDryRun(start, { ...runOperands, ...startOptions }, async (values, terminal) =>
  renderDryRun(await dryRun(values, terminal.context), terminal),
);

export const resumeCommand = defineCommand({
  name: "resume",
  words: {
    en: "Go on with a run (default: the newest unproven one)",
    ja: "実行を再開する（既定: 未証明の最新の実行）",
  },
  example: '--hint "The dates are in UTC" --max-turns 40',
  operands: runNameOperands,
  options: resumeOptions,
  offer: {
    description: "Goes on with a run (default: the newest unproven one), within the limits that had the user's yes.",
    output: runOutput,
    effect: "runs",
  },
  run: resume,
  show: showResult,
});

export const checkCommand = defineCommand({
  name: "check",
  words: {
    en: "Is it done? Judge the checkout as it stands; no agent",
    ja: "本当に終わったか、チェックアウトをそのまま判定する（エージェント不要）",
  },
  example: "issue.md",
  operands: checkOperands,
  options: checkOptions,
  offer: {
    description:
      "Judges the checkout as it stands, commits and edits together, against where it left the default branch, with the commands that CI runs. Given an issue, each criterion needs evidence too. It needs the user's yes.",
    output: runOutput,
    effect: "runs",
  },
  run: check,
  show: showResult,
});

export const acceptCommand = defineCommand({
  name: "accept",
  words: { en: "Sign off what a run held for review", ja: "レビュー待ちの点を承認する" },
  example: "donewhen/fix-the-date-parser",
  operands: { run: required({ ...runName, usage: "<run>" }) },
  options: { yes },
  run: accept,
  show: showResult,
});

export const armCommand = defineCommand({
  name: "arm",
  words: {
    en: "Have your agent's stop hook hold this conversation until the work is proven",
    ja: "作業が証明されるまで、エージェントの stop フックにこの会話を続けさせる",
  },
  example: '--goal "Fix the date parser" --gate "npm test"',
  operands: runOperands,
  options: armOptions,
  run(values, context) {
    if ((values.issue ?? values.goal) === undefined)
      throw new InputError("usage", helpMessages[context.lang].nothingToArm);
    return arm(values, context);
  },
  show(result, terminal) {
    const shown = showResult(result, terminal);
    // What is printed inside a conversation is how the model learns of its contract.
    const isForModel = result.instructions !== null && conversationOf(terminal.context.env) !== undefined;
    return isForModel ? { ...shown, text: plainText(result.instructions ?? "") } : shown;
  },
});

export const disarmCommand = defineCommand({
  name: "disarm",
  words: { en: "Let an armed conversation go, unproven", ja: "arm した会話を、未証明のまま解除する" },
  example: "",
  run: (_, context) => disarm(context),
  show({ disarmed }, { lang }) {
    const words = armMessages[lang];
    return { text: disarmed ? words.disarmed(disarmed.runId ?? "") : words.nothingArmed, exitCode: EXIT.yes };
  },
});

export const cleanCommand = defineCommand({
  name: "clean",
  words: {
    en: "Remove what finished runs left; never unmerged work",
    ja: "終了した実行の残りを削除する（未マージの作業は残す）",
  },
  example: "",
  run: (_, context) => clean(context),
  show({ removed, kept, forgotten }, { lang }) {
    const words = displayMessages[lang];
    const rows = [
      ...removed.map(({ runId, folders, branch }) => [runId, words.cleaned(folders.length, branch)]),
      ...kept.map(({ runId, reason, branch }) => [runId, `${words.kept[reason]}${branch ? ` (${branch})` : ""}`]),
    ];
    const workTrees = kept.flatMap((one) => one.workTrees ?? []).map((tree) => describeKept(tree, lang));
    const lines = [columns(rows), ...workTrees.map(({ message }) => message), workTrees[0]?.fix];
    if (forgotten.length > 0) lines.push(checkMessages[lang].forgotten);
    return { text: lines.filter(Boolean).join("\n") || words.nothingToClean, exitCode: EXIT.yes };
  },
});
