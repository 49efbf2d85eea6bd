import type { Messages } from "../../core/locale.ts";

const en = {
  program: "Takes work from a vague request to a branch with evidence. A model may write; only code decides.",
  example: "Example",
  /** By the title that the parser would print. */
  titles: {
    "Usage:": "Usage:",
    "Options:": "Options:",
    "Global Options:": "Global Options:",
    "Commands:": "Commands:",
  },
  help: "show the help of a command",
  version: "print the version",
  usage: (message: string, command: string) => ({ message, fix: `See: ${command} --help` }),
  similar: (names: string) => ` Did you mean ${names}?`,
  noCommand: "No command was given.",
  nothingToArm: {
    message: "Name an issue, or give --goal.",
    fix: 'donewhen arm issue.md, or donewhen arm --goal "Fix the date parser" --gate "npm test"',
  },
  notPositive: (flag: string, value: string, whole: boolean) => ({
    message: `${flag} is "${value}", which is not a positive ${whole ? "whole " : ""}number.`,
    fix: `Write it as: ${flag} 10`,
  }),
  notWhole: (flag: string, value: string) => ({
    message: `${flag} is "${value}", which is not a whole number of 0 or more.`,
    fix: "Write it in digits alone, with no sign, unit or decimal point.",
  }),
  repeated: (flag: string, values: string) => ({
    message: `${flag} takes one value, but was given several: ${values}`,
    fix: "Run the command once with each.",
  }),
  blank: (flag: string) => ({ message: `${flag} is empty.`, fix: "Give it a value, or leave it out." }),
  badAnswer: (value: string) => ({ message: `--answer is "${value}".`, fix: "Write it as ID=VALUE." }),
  badAnswers: {
    message: "This is not a JSON object of answers.",
    fix: 'Write it as {"approve": "yes"}; a list gives one answer each time.',
  },
  badOptions: (faults: string) => ({
    message: `The options are not valid: ${faults}`,
    fix: "Pass one object, as the types declare it.",
  }),
  bug: "This is a bug in donewhen. Please report it, with the lines above.",
  eitherOr: (one: string, other: string) => ({
    message: `${one} and ${other} cannot go together.`,
    fix: "Keep one of them.",
  }),
};

const ja: typeof en = {
  program: "あいまいな依頼から、証拠つきのブランチまで進めます。書くのはモデル、判定するのはコードだけです。",
  example: "例",
  titles: {
    "Usage:": "使い方:",
    "Options:": "オプション:",
    "Global Options:": "共通のオプション:",
    "Commands:": "コマンド:",
  },
  help: "コマンドのヘルプを表示する",
  version: "バージョンを表示する",
  usage: (message, command) => ({ message, fix: `使い方: ${command} --help` }),
  similar: (names) => `${names} の間違いではありませんか。`,
  noCommand: "コマンドが指定されていません。",
  nothingToArm: {
    message: "issue か --goal を指定してください。",
    fix: 'donewhen arm issue.md、または donewhen arm --goal "日付パーサーを直す" --gate "npm test"',
  },
  notPositive: (flag, value, whole) => ({
    message: `${flag} の値「${value}」は正の${whole ? "整数" : "数"}ではありません。`,
    fix: `書き方: ${flag} 10`,
  }),
  notWhole: (flag, value) => ({
    message: `${flag} の値「${value}」は 0 以上の整数ではありません。`,
    fix: "符号、単位、小数点を付けず、数字だけで書いてください。",
  }),
  repeated: (flag, values) => ({
    message: `${flag} に指定できる値は 1 つですが、複数あります: ${values}`,
    fix: "それぞれ別に実行してください。",
  }),
  blank: (flag) => ({ message: `${flag} が空です。`, fix: "値を指定するか、このオプションを外してください。" }),
  badAnswer: (value) => ({ message: `--answer の値が「${value}」です。`, fix: "ID=VALUE の形で書いてください。" }),
  badAnswers: {
    message: "回答の JSON オブジェクトではありません。",
    fix: '{"approve": "yes"} のように書いてください。配列にすると、聞かれるたびに 1 つずつ答えます。',
  },
  badOptions: (faults) => ({
    message: `オプションが正しくありません: ${faults}`,
    fix: "型の宣言どおりのオブジェクトを 1 つ渡してください。",
  }),
  bug: "donewhen の不具合です。上の内容を添えて報告してください。",
  eitherOr: (one, other) => ({
    message: `${one} と ${other} は同時に指定できません。`,
    fix: "どちらか一方にしてください。",
  }),
};

export const helpMessages: Messages<typeof en> = { en, ja };
