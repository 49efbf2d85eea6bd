import type { Messages } from "../../../core/locale.ts";

const en = {
  program: (command: string, name: string) => `Left out ${command}: ${name} is not installed here.`,
  service: (command: string) => `Left out ${command}: CI runs it with a service or in a container.`,
  secret: (command: string) => `Left out ${command}: CI gives it a secret.`,
  trust: (command: string, part: string) => `Left out ${command}: ${part || "it"} may do more than check the code.`,
  madeToSend: (command: string, part: string) => ({
    message: `${command} was not run: with this change it runs ${part}, which may deploy or write outside the checkout.`,
    fix: "Read that change. If it is safe to run, name your gates with --gate.",
  }),
  removed: (command: string) => ({
    message: `${command} was not run: it is one of the base's checks, and this change removes or renames it.`,
    fix: "If another command takes its place, name your gates with --gate.",
  }),
  interrupted: { message: "Interrupted while the gates were tried on the base.", fix: "Run the same command again." },
};

export const leftOutMessages: Messages<typeof en> = {
  en,
  ja: {
    program: (command, name) => `${command} は除外しました。この環境には ${name} がインストールされていません。`,
    service: (command) => `${command} は除外しました。CI ではサービスまたはコンテナを使って実行されています。`,
    secret: (command) => `${command} は除外しました。CI ではシークレットを渡して実行されています。`,
    trust: (command, part) =>
      `${command} は除外しました。${part && `${part} が`}検査以外のことも行うおそれがあります。`,
    madeToSend: (command, part) => ({
      message: `${command} は実行していません。この変更により ${part} が実行され、デプロイやチェックアウト外への書き込みが起きるおそれがあります。`,
      fix: "その変更を確認してください。実行しても安全なら、--gate でゲートを指定してください。",
    }),
    removed: (command) => ({
      message: `${command} は実行していません。ベースの検査の 1 つですが、この変更で削除されたか、名前が変わっています。`,
      fix: "代わりのコマンドがあれば、--gate でゲートを指定してください。",
    }),
    interrupted: {
      message: "ベースでゲートを試している途中で中断しました。",
      fix: "同じコマンドをもう一度実行してください。",
    },
  },
};
