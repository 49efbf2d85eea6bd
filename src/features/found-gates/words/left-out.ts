import type { Messages } from "../../../core/locale.ts";

const en = {
  program: (command: string, name: string) => `Left out ${command}: ${name} is not installed here.`,
  service: (command: string) => `Left out ${command}: CI runs it with a service or in a container.`,
  secret: (command: string) => `Left out ${command}: CI gives it a secret.`,
  trust: (command: string) => `Left out ${command}: it may do more than check the code.`,
};

export const leftOutMessages: Messages<typeof en> = {
  en,
  ja: {
    program: (command, name) => `${command} は除外しました。この環境には ${name} がインストールされていません。`,
    service: (command) => `${command} は除外しました。CI ではサービスまたはコンテナを使って実行されています。`,
    secret: (command) => `${command} は除外しました。CI ではシークレットを渡して実行されています。`,
    trust: (command) => `${command} は除外しました。検査以外のことも行うおそれがあります。`,
  },
};
