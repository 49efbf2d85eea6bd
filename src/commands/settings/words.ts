import type { Messages } from "../../core/locale.ts";

export type ValueKind = "text" | "count" | "amount" | "whole" | "switch" | "mode" | "sets";

const EXAMPLES: Readonly<Record<ValueKind, string>> = {
  text: "…",
  count: "10",
  amount: "10",
  whole: "1",
  switch: "true",
  mode: "auto",
  sets: "{ guides: [docs/guides] }",
};
const example = (key: string, kind: ValueKind): string =>
  key === "grade" ? `grade.targets: ${EXAMPLES.sets}` : `${key}: ${EXAMPLES[kind]}`;

const EN_KINDS: Readonly<Record<ValueKind, string>> = {
  text: "text",
  count: "a positive whole number",
  amount: "a positive number",
  whole: "a whole number, 0 or more",
  switch: "true or false",
  mode: "auto or off",
  sets: "a set of names, each with its value",
};

const JA_KINDS: typeof EN_KINDS = {
  text: "文字列",
  count: "正の整数",
  amount: "正の数",
  whole: " 0 以上の整数",
  switch: " true または false ",
  mode: " auto または off ",
  sets: "名前と値の組",
};

const en = {
  tooLarge: (kib: number) => ({
    message: `The settings are over ${kib} KiB.`,
    fix: "Move long commands into scripts.",
  }),
  notYaml: (reason: string) => ({
    message: `This is not valid YAML: ${reason}`,
    fix: 'Write one "key: value" a line, and put quotes round a value that holds ": " or " #", or starts with * or !.',
  }),
  notAMap: {
    message: "The settings are not a list of keys.",
    fix: 'Write one "key: value" a line, such as "gate: npm test".',
  },
  unknownKey: (key: string, known: string) => ({
    message: `"${key}" is not a setting.`,
    fix: `The settings are: ${known}.`,
  }),
  twice: (key: string) => ({ message: `"${key}" is set twice.`, fix: "Keep one of them." }),
  newer: (version: number) => ({
    message: `These settings have format ${version}, for a newer donewhen.`,
    fix: "Upgrade donewhen.",
  }),
  badValue: (key: string, value: string, kind: ValueKind) => ({
    message: `"${key}" is ${value}, which is not ${EN_KINDS[kind]}.`,
    fix: `Write it as "${example(key, kind)}", or remove the line.`,
  }),
};

const ja: typeof en = {
  tooLarge: (kib) => ({
    message: `設定が ${kib} KiB を超えています。`,
    fix: "長いコマンドはスクリプトに移してください。",
  }),
  notYaml: (reason) => ({
    message: `YAML として正しくありません: ${reason}`,
    fix: "1 行に 1 つ「キー: 値」と書き、「: 」や「 #」を含む値と、* や ! で始まる値は引用符で囲んでください。",
  }),
  notAMap: {
    message: "設定がキーと値の形になっていません。",
    fix: "「gate: npm test」のように、1 行に 1 つ「キー: 値」と書いてください。",
  },
  unknownKey: (key, known) => ({ message: `「${key}」という設定はありません。`, fix: `使える設定: ${known}` }),
  twice: (key) => ({ message: `「${key}」が 2 回設定されています。`, fix: "どちらか一方にしてください。" }),
  newer: (version) => ({
    message: `この設定は形式 ${version} で、より新しい donewhen 向けです。`,
    fix: "donewhen を更新してください。",
  }),
  badValue: (key, value, kind) => ({
    message: `「${key}」の値 ${value} は${JA_KINDS[kind]}ではありません。`,
    fix: `「${example(key, kind)}」のように書くか、この行を削除してください。`,
  }),
};

export const settingsMessages: Messages<typeof en> = { en, ja };
