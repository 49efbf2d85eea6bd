import type { Messages } from "../../core/locale.ts";

const en = {
  badOut: { message: "--out cannot be written here.", fix: "Name a file in a folder that exists and can be written." },
  changedMeanwhile: {
    message: "The file changed while the issue was being drafted, so it was not overwritten.",
    fix: "Run the command again.",
  },
};

const ja: typeof en = {
  badOut: {
    message: "--out の場所に書き込めません。",
    fix: "存在し、書き込めるフォルダーの中のファイルを指定してください。",
  },
  changedMeanwhile: {
    message: "下書きの間にファイルが変更されたため、上書きしませんでした。",
    fix: "もう一度実行してください。",
  },
};

export const outFileMessages: Messages<typeof en> = { en, ja };
