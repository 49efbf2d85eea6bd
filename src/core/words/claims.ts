import type { Advice, Messages } from "../locale.ts";

const SHAPE = '{"AC-1": {"tests": ["…"]}}';

const en = {
  notJson: (why: string): Advice => ({ message: `This is not JSON (${why}).`, fix: `Write it as ${SHAPE}` }),
  notATable: { message: "This does not give the claims by criterion.", fix: `Write it as ${SHAPE}` },
  isLink: { message: "This is a link, or lies behind one.", fix: "Write a plain file in its place." },
  isFolder: { message: "This is a folder, not a file.", fix: "Write a plain file in its place." },
  tooLarge: (mib: number): Advice => ({
    message: `The file is over the limit of ${mib} MiB.`,
    fix: "A test or two for each criterion is enough.",
  }),
  leftOver: { message: "Earlier work left this file, so it was not read.", fix: "Write it anew for these criteria." },
  noSuchCriterion: (keys: string, count: number): Advice => ({
    message: `These keys name no criterion: ${keys}`,
    fix: count > 0 ? `The criteria are AC-1 to AC-${count}, in the issue's order.` : "The issue has no criteria.",
  }),
};

const ja: typeof en = {
  notJson: (why) => ({ message: `JSON として読めません（${why}）。`, fix: `次の形で書いてください: ${SHAPE}` }),
  notATable: { message: "受け入れ条件ごとの申告になっていません。", fix: `次の形で書いてください: ${SHAPE}` },
  isLink: { message: "リンク、またはリンクの先にあるファイルです。", fix: "通常のファイルに置き換えてください。" },
  isFolder: { message: "ファイルではなくフォルダーです。", fix: "通常のファイルに置き換えてください。" },
  tooLarge: (mib) => ({
    message: `ファイルが上限の ${mib} MiB を超えています。`,
    fix: "テストは条件ごとに 1、2 件で十分です。",
  }),
  leftOver: {
    message: "以前の作業が残したファイルなので、読み込んでいません。",
    fix: "今回の受け入れ条件に合わせて書き直してください。",
  },
  noSuchCriterion: (keys, count) => ({
    message: `次のキーは、どの受け入れ条件にも対応しません: ${keys}`,
    fix:
      count > 0 ? `条件は issue の記載順に AC-1 から AC-${count} です。` : "この issue には受け入れ条件がありません。",
  }),
};

export const claimsMessages: Messages<typeof en> = { en, ja };
