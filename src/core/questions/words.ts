import type { Messages } from "../locale.ts";

const en = {
  yesNo: { yes: "yes", no: "no" } as Record<string, string>,
  answer: "Your answer",
  menuKeys: "↑↓ navigate • ⏎ select",
  numberOrWords: "a number, or your own words",
  endWithEmptyLine: "an empty line ends the answer",
  enterGives: (preset: string) => `Enter: ${preset}`,
  unanswered: (id: string, text: string) => ({
    message: `This needs an answer: ${text}`,
    fix: `Run it in a terminal, or answer ahead with: --answer '${id}=…'`,
  }),
  brokenOff: { message: "Stopped before the last question." },
  notOneOf: (flag: string, value: string, known: string) => ({
    message: `${flag} cannot be "${value}".`,
    fix: `Choose one of: ${known}`,
  }),
};

const ja: typeof en = {
  // Typing y or n picks one, as in English.
  yesNo: { yes: "yes（はい）", no: "no（いいえ）" },
  answer: "回答",
  menuKeys: "↑↓ で移動 • ⏎ で決定",
  numberOrWords: "番号、または自由に入力",
  endWithEmptyLine: "空行で入力を終えます",
  enterGives: (preset) => `Enter: ${preset}`,
  unanswered: (id, text) => ({
    message: `回答が必要です: ${text}`,
    fix: `端末で実行するか、前もって答えてください: --answer '${id}=…'`,
  }),
  brokenOff: { message: "最後の質問の前に中断しました。" },
  notOneOf: (flag, value, known) => ({
    message: `${flag} に「${value}」は指定できません。`,
    fix: `次のいずれかを指定してください: ${known}`,
  }),
};

export const questionMessages: Messages<typeof en> = { en, ja };
