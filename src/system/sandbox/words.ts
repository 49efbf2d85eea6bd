import { oneLine, shellWord } from "../../core/findings/text.ts";
import type { Advice, Locale, Messages } from "../../core/locale.ts";
import type { Denial } from "./denial.ts";

const INSTALL = "`sudo apt install bubblewrap perl` (`sudo dnf install bubblewrap perl`)";

const en = {
  names: { bubblewrap: "bubblewrap", landlock: "landlock", seatbelt: "seatbelt (untested)", none: "none" },
  label: "Sandbox",
  off: "off: commands run as you",
  unavailable: "none can be had here: commands run as you",
  ofEachWorker: "that of each worker",
  alsoOpen: (flag: Denial["flag"], paths: string) => `${flag}: ${paths}`,
  noneForAgent: {
    message: "No sandbox can be had here, so no agent is started.",
    fix: `On Linux, install one: ${INSTALL}. Or add --sandbox off to let the agent run as you.`,
  },
  noneForGates: {
    message: "No sandbox can be had here, so set-up and gates run as you.",
    fix: `On Linux, install one: ${INSTALL}. Or add --sandbox off.`,
  },
  didNotStart: (reason: string) => ({
    message: `The sandbox did not start: ${reason}`,
    fix: "Run the command again. If it fails in the same way, add --sandbox off.",
  }),
  cannotOpen: (path: string, reason: string) => ({
    message: `${path} is to be writable, and cannot be made: ${reason}`,
    fix: "Make it yourself, or correct --writable or `writable` in donewhen.yaml.",
  }),
  denied: {
    writable: (path: string) => `The sandbox denied a write to ${path}.`,
    readable: (path: string) => `The sandbox denied access to ${path}.`,
  },
  staysClosed: "That folder is donewhen's own, and stays closed. Use the checkout, or the temporary folder.",
  allow: (flag: string, setting: string, mayBeNewFile: boolean) =>
    `To allow it, add ${flag}, or put it under \`${setting}\` in donewhen.yaml.${mayBeNewFile ? " If it is to be a file, create it first." : ""}`,
};

const ja: typeof en = {
  names: { bubblewrap: "bubblewrap", landlock: "landlock", seatbelt: "seatbelt（未検証）", none: "なし" },
  label: "サンドボックス",
  off: "オフ: コマンドはあなたの権限で動きます",
  unavailable: "この環境では使えません: コマンドはあなたの権限で動きます",
  ofEachWorker: "各ワーカーのもの",
  alsoOpen: (flag, paths) => `${flag === "writable" ? "書き込み可" : "読み取り可"}: ${paths}`,
  noneForAgent: {
    message: "この環境ではサンドボックスを使えないため、エージェントを起動しません。",
    fix: `Linux では ${INSTALL} でインストールしてください。あなたの権限で動かしてよければ --sandbox off を付けてください。`,
  },
  noneForGates: {
    message: "この環境ではサンドボックスを使えないため、セットアップとゲートはあなたの権限で動きます。",
    fix: `Linux では ${INSTALL} でインストールするか、--sandbox off を付けてください。`,
  },
  didNotStart: (reason) => ({
    message: `サンドボックスを起動できませんでした: ${reason}`,
    fix: "もう一度実行してください。同じように失敗する場合は --sandbox off を付けてください。",
  }),
  cannotOpen: (path, reason) => ({
    message: `書き込み可にする ${path} を作成できません: ${reason}`,
    fix: "自分で作成するか、--writable または donewhen.yaml の `writable` を直してください。",
  }),
  denied: {
    writable: (path) => `サンドボックスが ${path} への書き込みを拒否しました。`,
    readable: (path) => `サンドボックスが ${path} へのアクセスを拒否しました。`,
  },
  staysClosed: "そこは donewhen 自身のフォルダーで、開放できません。チェックアウトか一時フォルダーを使ってください。",
  allow: (flag, setting, mayBeNewFile) =>
    `許可するには、${flag} を付けるか、donewhen.yaml の \`${setting}\` に書いてください。${mayBeNewFile ? "ファイルの場合は、先に作成しておいてください。" : ""}`,
};

export const sandboxMessages: Messages<typeof en> = { en, ja };

export function explainDenial({ path, flag, opening, mayBeNewFile }: Denial, lang: Locale): Required<Advice> {
  const words = sandboxMessages[lang];
  return {
    message: words.denied[flag](oneLine(path, 300)),
    fix:
      opening === undefined
        ? words.staysClosed
        : words.allow(`--${flag} ${shellWord(oneLine(opening, 300))}`, flag, mayBeNewFile === true),
  };
}

/** What is said of a failed command, with the denial as its cause where there was one. */
export function withDenial<Said extends Advice>(said: Said, denial: Denial | undefined, lang: Locale): Said {
  if (!denial) return said;
  const { message, fix } = explainDenial(denial, lang);
  return { ...said, message: [said.message, message].join(lang === "ja" ? "" : " "), fix };
}
