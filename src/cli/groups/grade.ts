import type { CommandGroup } from "../command-spec.ts";
import { CONSENT } from "../options.ts";

const SELECTION = [
  "path",
  "target",
  "changedOnly",
  "verdict",
  "maxFindings",
  "minScore",
  "maxSeverity",
  "ungraded",
  "failed",
] as const;

const JUDGING = ["judge", "judgeCmd", "recheckWith", "recheckCmd", "jobs", "turnTimeout"] as const;

type Option = (typeof SELECTION | typeof JUDGING)[number] | "verbose" | "from" | "by";

export const group: CommandGroup<"run" | "list" | "plan" | "apply" | "validate", Option> = {
  commands: {
    run: {
      options: [...SELECTION, ...JUDGING, "maxBudget", ...CONSENT],
      example: "grade run --changed-only --recheck-with claude",
      load: () => import("../commands/grade-run.ts"),
    },
    list: {
      options: [...SELECTION, "verbose"],
      example: "grade list --verdict pass --max-findings 1",
      isInstant: () => true,
      load: () => import("../commands/grade-list.ts"),
    },
    plan: {
      options: SELECTION,
      example: "grade plan --path docs/deploy.md",
      isInstant: () => true,
      load: () => import("../commands/grade-plan.ts"),
    },
    apply: {
      options: ["from", "by", "dryRun", ...SELECTION],
      example: "grade apply --from findings.json --by reviewer",
      load: () => import("../commands/grade-apply.ts"),
    },
    validate: {
      options: SELECTION,
      example: "grade validate --path docs",
      isInstant: () => true,
      load: () => import("../commands/grade-validate.ts"),
    },
  },
  flags: {
    path: ["--path <file|glob...>", "list"],
    target: ["--target <set>", "filter"],
    changedOnly: ["--changed-only", "switch"],
    verdict: ["--verdict <verdict>", "filter"],
    maxFindings: ["--max-findings <n>", "whole"],
    minScore: ["--min-score <n>", "whole"],
    maxSeverity: ["--max-severity <severity>", "filter"],
    ungraded: ["--ungraded", "switch"],
    failed: ["--failed", "switch"],
    verbose: ["--verbose", "switch"],
    from: ["--from <file>", "text"],
    by: ["--by <name>", "text"],
    judge: ["--judge <name>", "text"],
    judgeCmd: ["--judge-cmd <cmd>", "text"],
    recheckWith: ["--recheck-with <name>", "text"],
    recheckCmd: ["--recheck-cmd <cmd>", "text"],
    jobs: ["--jobs <n>", "count"],
    turnTimeout: ["--turn-timeout <seconds>", "amount"],
  },
  words: {
    en: {
      summary: "Grade Markdown documents, and select them by their last grade",
      commands: {
        run: "Have a judge grade the documents (default: the offline rules)",
        list: "Show each document's last grade",
        plan: "Print a judge's prompt for each document",
        apply: "Check, score and store the findings of a judge that you ran yourself",
        validate: "Say which documents are ungraded, or have changed since their grade",
      },
      options: {
        path: "files, folders or globs (default: every .md that git does not ignore)",
        target: "a set that grade.targets names in donewhen.yaml",
        changedOnly: "changed since the last grade, or ungraded",
        verdict: "the last verdict is this: pass, needs-work or fail",
        maxFindings: "the last grade has this many findings or fewer",
        minScore: "the last score is this or more",
        maxSeverity: "no finding is worse than this: blocker, major, minor or note",
        ungraded: "no grade: never tried, or every attempt failed",
        failed: "the last attempt failed",
        verbose: "show the stored findings too, and why a last attempt failed",
        from: "the judge's answer, as JSON; - for standard input",
        by: "who judged",
        judge: "rules, claude, codex or gemini; NAME:MODEL picks a model (default: rules)",
        judgeCmd: "any shell command as the judge; the prompt is on its standard input",
        recheckWith: "a second judge, for passes with almost no findings and for what is still ungraded",
        recheckCmd: "any shell command as the second judge",
        jobs: "documents that are judged at a time (default: 4)",
        turnTimeout: "for one document (default: 600)",
      },
    },
    ja: {
      summary: "Markdown 文書を評価し、前回の結果で対象を絞り込む",
      commands: {
        run: "審査役に文書を評価させる（既定: オフラインの rules）",
        list: "各文書の前回の評価を表示する",
        plan: "審査役に渡すプロンプトを文書ごとに出力する",
        apply: "別に実行した審査役の指摘を検査し、採点して保存する",
        validate: "未評価の文書と、評価後に変更された文書を報告する",
      },
      options: {
        path: "ファイル、フォルダー、glob（既定: git が無視しないすべての .md）",
        target: "donewhen.yaml の grade.targets に定義した名前",
        changedOnly: "評価後に変更された文書と、未評価の文書",
        verdict: "前回の判定で絞る: pass、needs-work、fail のいずれか",
        maxFindings: "前回の指摘がこの件数以下の文書",
        minScore: "前回の点数がこの値以上の文書",
        maxSeverity: "これより重い指摘がない文書: blocker、major、minor、note のいずれか",
        ungraded: "評価のない文書（未実施、またはすべて失敗）",
        failed: "直近の評価に失敗した文書",
        verbose: "保存されている指摘と、直前の審査が失敗した理由も表示する",
        from: "審査役の回答（JSON）。- は標準入力",
        by: "評価者の名前",
        judge: "rules、claude、codex、gemini のいずれか。名前:モデル でモデルを指定（既定: rules）",
        judgeCmd: "任意のシェルコマンドを審査役にする。プロンプトは標準入力に渡す",
        recheckWith: "指摘がほとんどない pass の文書と、未評価のままの文書を再確認する審査役",
        recheckCmd: "任意のシェルコマンドを再確認の審査役にする",
        jobs: "同時に評価する文書の数（既定: 4）",
        turnTimeout: "文書 1 件の制限時間（既定: 600）",
      },
    },
  },
};
