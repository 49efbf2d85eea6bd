import type { Messages } from "../../../core/locale.ts";

const en = {
  notJson: (reason: string) => ({
    message: `The answers are not valid JSON: ${reason}.`,
    fix: 'Write " : and , in their plain, half-width forms, and leave out comments, code fences and trailing commas.',
  }),
  notText: (id: string) => ({
    message: `The answer to "${id}" is neither text nor a list of texts.`,
    fix: "Put it in quotes, or remove the key.",
  }),
};

const ja: typeof en = {
  notJson: (reason) => ({
    message: `回答が正しい JSON ではありません（${reason}）。`,
    fix: '記号（" : ,）は半角で書いてください。コメント、コードフェンス、末尾のカンマは使えません。',
  }),
  notText: (id) => ({
    message: `「${id}」への回答が、文字列でも文字列の配列でもありません。`,
    fix: "引用符で囲むか、そのキーを削除してください。",
  }),
};

export const answersFileMessages: Messages<typeof en> = { en, ja };
