import type { Messages } from "./language.ts";

const en = {
  longPlan: (most: number) => ({ message: `The plan has more than ${most} lines.`, fix: "Split it." }),
  deepYaml: (most: number) => ({
    message: `The YAML is nested more than ${most} deep.`,
    fix: "Close the brackets, or put quotes round the value.",
  }),
  deepJson: (most: number) => ({
    message: `The JSON is nested more than ${most} deep.`,
    fix: "Check that this is the right file, and that its brackets are closed.",
  }),
  manyJsonValues: (most: number) => ({
    message: `The JSON has more than ${most} values.`,
    fix: "Check that this is the right file.",
  }),
  manyAliases: (most: number) => ({
    message: `The YAML has more than ${most} aliases (*name), or one that stands inside its own anchor.`,
    fix: "Write the values out.",
  }),
  largeJournal: (mib: number) => ({
    message: `The run's journal is over ${mib} MiB.`,
    fix: "Start a new run. The work so far is on this run's branch.",
  }),
};

const ja: typeof en = {
  longPlan: (most) => ({ message: `計画が ${most} 行を超えています。`, fix: "計画を分割してください。" }),
  deepYaml: (most) => ({
    message: `YAML の入れ子が ${most} 段を超えています。`,
    fix: "括弧を閉じるか、値を引用符で囲んでください。",
  }),
  deepJson: (most) => ({
    message: `JSON の入れ子が ${most} 段を超えています。`,
    fix: "ファイルが正しいか、括弧が閉じているかを確認してください。",
  }),
  manyJsonValues: (most) => ({
    message: `JSON の値が ${most} 個を超えています。`,
    fix: "ファイルが正しいか確認してください。",
  }),
  manyAliases: (most) => ({
    message: `YAML のエイリアス（*名前）が ${most} 個を超えているか、自分自身を指しています。`,
    fix: "値をそのまま書いてください。",
  }),
  largeJournal: (mib) => ({
    message: `実行の記録が ${mib} MiB を超えています。`,
    fix: "新しく実行してください。ここまでの作業は、この実行のブランチにあります。",
  }),
};

export const limitMessages: Messages<typeof en> = { en, ja };
