import type { Messages } from "../locale.ts";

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
  hidesExitCode: (command: string) => ({
    message: `The gate hides its exit code, so it would pass after a failure: ${command}`,
    fix: 'Take out what follows the command ("|| true", "| tee", "; …"), or join commands with "&&". donewhen keeps the log itself.',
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
  hidesExitCode: (command) => ({
    message: `ゲートが終了コードを隠すため、失敗しても合格になります: ${command}`,
    fix: "コマンドの後ろの「|| true」「| tee」「; …」を外すか、「&&」でつないでください。ログは donewhen が保存します。",
  }),
};

export const limitMessages: Messages<typeof en> = { en, ja };
