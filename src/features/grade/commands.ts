import * as z from "zod";
import { type CommandGroup, defineCommand } from "../../commands/define-command.ts";
import { costUsd, fields, findings, named, validation } from "../../commands/outputs.ts";
import { gradeApply } from "./apply.ts";
import { gradeList } from "./list.ts";
import { applyOptions, gradeRunOptions, listOptions, selectionOptions, verdict } from "./options.ts";
import { gradePlan } from "./plan.ts";
import { showApplied, showList, showPlans, showRun, showValidation } from "./show.ts";
import { gradeValidate } from "./validate.ts";

const path = z.string();
const grades = named(
  "Grades",
  fields({
    documents: z.array(
      fields({
        path,
        verdict: verdict.nullable(),
        score: z.number().nullable(),
        findings: z.number().nullable(),
        stale: z.boolean().nullable(),
      }),
    ),
    problems: findings.optional().describe("Files that could not be read."),
  }),
);

const run = defineCommand({
  name: "grade run",
  words: {
    en: "Have a judge grade the documents (default: the offline rules)",
    ja: "審査役に文書を評価させる（既定: オフラインの rules）",
  },
  example: "--changed-only --recheck-with claude",
  options: gradeRunOptions,
  offer: {
    description:
      "Grades the selected documents and stores the grades. The default judge is offline; another costs money.",
    output: grades.extend({ failures: z.array(fields({ path, reason: z.string() })), costUsd }),
    effect: "runs",
  },
  // The judges need agents and every rule, which `grade list` should not have to load.
  run: async (values, context) => (await import("./run.ts")).gradeRun(values, context),
  show: showRun,
});

const list = defineCommand({
  name: "grade list",
  words: { en: "Show each document's last grade", ja: "各文書の前回の評価を表示する" },
  example: "--verdict pass --max-findings 1",
  options: listOptions,
  offer: {
    description: "Selects Markdown documents by their last grade, and shows it. The conditions combine with AND.",
    output: grades,
    effect: "reads",
    optionsType: "Selection",
  },
  isInstant: true,
  run: gradeList,
  show: showList,
});

const plan = defineCommand({
  name: "grade plan",
  words: { en: "Print a judge's prompt for each document", ja: "審査役に渡すプロンプトを文書ごとに出力する" },
  example: "--path docs/deploy.md",
  options: selectionOptions,
  offer: {
    description: "Gives a judge's prompt for each selected document. Hand the findings to `grade_apply`.",
    output: fields({ plans: z.array(fields({ path, prompt: z.string() })) }),
    effect: "reads",
  },
  isInstant: true,
  run: gradePlan,
  show: showPlans,
});

const apply = defineCommand({
  name: "grade apply",
  words: {
    en: "Check, score and store the findings of a judge that you ran yourself",
    ja: "別に実行した審査役の指摘を検査し、採点して保存する",
  },
  example: "--from findings.json --by reviewer",
  options: applyOptions,
  offer: {
    description:
      "Checks a judge's findings, computes scores and verdicts, and stores them. One bad entry stores nothing.",
    output: grades,
    effect: "writes",
  },
  run: gradeApply,
  show: showApplied,
});

const validate = defineCommand({
  name: "grade validate",
  words: {
    en: "Say which documents are ungraded, or have changed since their grade",
    ja: "未評価の文書と、評価後に変更された文書を報告する",
  },
  example: "--path docs",
  options: selectionOptions,
  offer: {
    description: "Reports each selected document that is ungraded or stale.",
    output: grades.extend(validation.shape),
    effect: "reads",
  },
  isInstant: true,
  run: gradeValidate,
  show: showValidation,
});

export const gradeCommands: CommandGroup = {
  name: "grade",
  words: {
    en: "Grade Markdown documents, and select them by their last grade",
    ja: "Markdown 文書を評価し、前回の結果で対象を絞り込む",
  },
  commands: [run, list, plan, apply, validate],
};
