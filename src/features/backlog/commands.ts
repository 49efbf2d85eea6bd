import * as z from "zod";
import { type CommandGroup, defineCommand } from "../../commands/define-command.ts";
import { withDryRun } from "../../commands/dry-run.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { fields, findings } from "../../commands/outputs.ts";
import { isOutage } from "../../engine/results/failure.ts";
import { qualification, runnable } from "../qualify/index.ts";
import { backlogCheck } from "./check.ts";
import { backlogRunOptions, issuesOperand, sourceOptions, workerOptions } from "./options.ts";
import { backlogMessages } from "./words.ts";

const verdict = z.enum([...qualification.shape.verdict.options, "done", "unreadable"]);

const check = defineCommand({
  name: "backlog check",
  words: {
    en: "Which of these files, folders or labelled issues are ready?",
    ja: "ファイル、フォルダー、ラベル付きの issue のうち、着手できるものを調べる",
  },
  example: "issues/",
  operands: issuesOperand,
  options: sourceOptions,
  offer: {
    description: "Qualifies many issues at once: files, folders, or the open GitHub issues with a label.",
    output: fields({ issues: z.array(fields({ ref: z.string(), verdict, runnable, blockers: findings })) }),
    effect: "reads",
    isRemote: true,
  },
  isInstant: true,
  run: backlogCheck,
  async show(checked, terminal) {
    const isReady = checked.issues.every((issue) => ["build-ready", "done"].includes(issue.verdict));
    const failed = checked.issues.some(({ error }) => isOutage(error)) ? EXIT.environment : EXIT.no;
    const text = terminal.wantsJson ? "" : (await import("./show-check.ts")).renderBacklog(checked, terminal);
    return { text, exitCode: isReady ? EXIT.yes : failed };
  },
});

// Running needs the whole engine, which `backlog check` should not have to load.
const run = defineCommand({
  name: "backlog run",
  words: {
    en: "Run the ready ones, each on its own branch. Run it again to go on",
    ja: "着手できる issue をそれぞれのブランチで実行する（再実行すると続きから進む）",
  },
  example: "--label ready --jobs 4 --total-budget 40 --pr",
  operands: issuesOperand,
  options: backlogRunOptions,
  run: async (values, context, terminal) => (await import("./show-run.ts")).runWithTable(values, context, terminal),
  show: async (result, terminal) => (await import("./show-run.ts")).showRun(result, terminal),
});

const runOrPreview = withDryRun(run, { ...issuesOperand, ...backlogRunOptions }, async (values, terminal) =>
  (await import("./dry-run.ts")).showDryRun(values, terminal),
);

export const backlogCommands: CommandGroup = {
  name: "backlog",
  words: { en: "Qualify or run a whole queue of issues", ja: "複数の issue をまとめて判定・実行する" },
  commands: [check, runOrPreview],
};

export const workerCommand = defineCommand({
  name: "worker",
  words: {
    en: "Work on the runs of `backlog run --engine temporal`",
    ja: "`backlog run --engine temporal` の実行を引き受ける",
  },
  example: "--remote git@github.com:acme/shop.git",
  options: workerOptions,
  async run(values, context, terminal) {
    const { planFormat } = await import("../plans/index.ts");
    const { worker } = await import("../../engine/temporal/worker.ts");
    return worker(values, planFormat, context, (line) => terminal?.say(line));
  },
  show: (_, { lang }) => ({ text: backlogMessages[lang].workerStopped, exitCode: EXIT.yes }),
});
