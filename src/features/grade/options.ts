import * as z from "zod";
import {
  amount,
  commandLineOnly,
  count,
  data,
  keyword,
  list,
  notForModels,
  once,
  requiredOfPrograms,
  someText,
  text,
  toggle,
  type ValuesOf,
  whole,
} from "../../commands/option.ts";
import { consent, dryRun, limitOptions } from "../../commands/options.ts";
import { fields, named } from "../../commands/outputs.ts";
import { SEVERITIES, VERDICTS } from "./rubric.ts";

export const verdict = named("GradeVerdict", z.enum(VERDICTS));
const severity = named("GradeSeverity", z.enum(SEVERITIES));

/** The conditions combine with AND. */
export const selectionOptions = {
  path: list(
    "--path <file|glob...>",
    "files, folders or globs (default: every .md that git does not ignore)",
    "ファイル、フォルダー、glob（既定: git が無視しないすべての .md）",
  ),
  target: once(
    text(
      "--target <set>",
      "a set that grade.targets names in donewhen.yaml",
      "donewhen.yaml の grade.targets に定義した名前",
    ),
  ),
  changedOnly: toggle(
    "--changed-only",
    "changed since the last grade, or ungraded",
    "評価後に変更された文書と、未評価の文書",
  ),
  verdict: once(
    keyword(
      verdict,
      "--verdict <verdict>",
      "the last verdict is this: pass, needs-work or fail",
      "前回の判定で絞る: pass、needs-work、fail のいずれか",
    ),
  ),
  maxFindings: whole(
    "--max-findings <n>",
    "the last grade has this many findings or fewer",
    "前回の指摘がこの件数以下の文書",
  ),
  minScore: whole("--min-score <n>", "the last score is this or more", "前回の点数がこの値以上の文書"),
  maxSeverity: once(
    keyword(
      severity,
      "--max-severity <severity>",
      "no finding is worse than this: blocker, major, minor or note",
      "これより重い指摘がない文書: blocker、major、minor、note のいずれか",
    ),
  ),
  ungraded: toggle(
    "--ungraded",
    "no grade: never tried, or every attempt failed",
    "評価のない文書（未実施、またはすべて失敗）",
  ),
  failed: toggle("--failed", "the last attempt failed", "直近の評価に失敗した文書"),
};
export type Selection = ValuesOf<typeof selectionOptions>;

export const listOptions = {
  ...selectionOptions,
  verbose: commandLineOnly(
    toggle(
      "--verbose",
      "show the stored findings too, and why a last attempt failed",
      "保存されている指摘と、直前の審査が失敗した理由も表示する",
    ),
  ),
};
export type ListOptions = ValuesOf<typeof listOptions>;

const judgement = named(
  "Judgement",
  fields({
    path: someText,
    findings: z.array(
      fields({
        severity,
        message: someText,
        category: someText.optional().describe("quality, usability, consistency or architecture"),
        line: z.int().optional(),
        rule: z.string().optional(),
        fix: z.string().optional(),
      }),
    ),
  }),
);

export const applyOptions = {
  from: commandLineOnly(
    text("--from <file>", "the judge's answer, as JSON; - for standard input", "審査役の回答（JSON）。- は標準入力"),
  ),
  documents: data(z.array(judgement), "the judge's findings, for each document"),
  by: requiredOfPrograms(text("--by <name>", "who judged", "評価者の名前")),
  dryRun,
  ...selectionOptions,
};
export type ApplyOptions = ValuesOf<typeof applyOptions>;

/** A model's call needs no yes, so it may choose only among the installed judges, within the default budget. */
export const gradeRunOptions = {
  ...selectionOptions,
  judge: text(
    "--judge <name>",
    "rules, claude, codex, gemini, opencode, copilot or qwen; NAME:MODEL picks a model (default: rules)",
    "rules、claude、codex、gemini、opencode、copilot、qwen のいずれか。名前:モデル でモデルを指定（既定: rules）",
  ),
  judgeCmd: notForModels(
    text(
      "--judge-cmd <cmd>",
      "any shell command as the judge; the prompt is on its standard input",
      "任意のシェルコマンドを審査役にする。プロンプトは標準入力に渡す",
    ),
  ),
  recheckWith: text(
    "--recheck-with <name>",
    "a second judge, for passes with almost no findings and for what is still ungraded",
    "指摘がほとんどない pass の文書と、未評価のままの文書を再確認する審査役",
  ),
  recheckCmd: notForModels(
    text("--recheck-cmd <cmd>", "any shell command as the second judge", "任意のシェルコマンドを再確認の審査役にする"),
  ),
  jobs: commandLineOnly(
    count("--jobs <n>", "documents that are judged at a time (default: 4)", "同時に評価する文書の数（既定: 4）"),
  ),
  turnTimeout: amount(
    "--turn-timeout <seconds>",
    "for one document (default: 600)",
    "文書 1 件の制限時間（既定: 600）",
  ),
  maxBudget: notForModels(limitOptions.maxBudget),
  ...consent,
};
export type GradeRunOptions = ValuesOf<typeof gradeRunOptions>;
