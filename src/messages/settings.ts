import type { Messages } from "./language.ts";

const en = {
  tooLarge: (kib: number) => ({
    message: `The settings are over ${kib} KiB.`,
    fix: "Move long commands into scripts.",
  }),
  notYaml: (reason: string) => ({
    message: `This is not valid YAML: ${reason}`,
    fix: 'Write one "key: value" a line, and put quotes round a value that holds ": " or " #".',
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
  badValue: (key: string, value: string, isNumber: boolean) => ({
    message: `"${key}" is ${value}, which is not ${isNumber ? `a positive ${key === "maxTurns" ? "whole " : ""}number` : "text"}.`,
    fix: `Write it as "${key}: ${isNumber ? "10" : "…"}", or remove the line.`,
  }),
};

const ja: typeof en = {
  tooLarge: (kib) => ({
    message: `設定が ${kib} KiB を超えています。`,
    fix: "長いコマンドはスクリプトに移してください。",
  }),
  notYaml: (reason) => ({
    message: `YAML として正しくありません: ${reason}`,
    fix: "1 行に 1 つ「キー: 値」と書き、「: 」や「 #」を含む値は引用符で囲んでください。",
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
  badValue: (key, value, isNumber) => ({
    message: `「${key}」の値 ${value} は${isNumber ? `正の${key === "maxTurns" ? "整数" : "数"}` : "文字列"}ではありません。`,
    fix: `「${key}: ${isNumber ? "10" : "…"}」のように書くか、この行を削除してください。`,
  }),
};

export const settingsMessages: Messages<typeof en> = { en, ja };
