import { type Advice, type Messages, plural } from "../../../core/locale.ts";

const en = {
  noGithubRemote: {
    message: "--pr needs a git remote on GitHub, and this repository has none.",
    fix: "Add one (git remote add origin URL), or leave out --pr.",
  },
  noSuchRemote: (given: string, names: string[]): Advice => ({
    message: `There is no git remote "${given}".`,
    fix: `Give --remote one of: ${names.join(", ")}`,
  }),
  needsToken: (host: string): Advice => ({
    message: `--pr needs a token for ${host}, and none is set.`,
    fix: `Set GH_TOKEN, or run: gh auth login --hostname ${host}`,
  }),
  willPublish: (remote: string, repository: string) =>
    `Proven work is pushed to ${remote} with its proof, and gets a draft pull request in ${repository}.`,
  unpushed: (count: number, remote: string): Advice => ({
    message: `The work starts from ${plural(count, "commit")} that ${remote} does not have, which --pr would publish too.`,
    fix: `Push ${count === 1 ? "it" : "them"} first, or start from a commit that ${remote} has. If it has moved on, run git fetch.`,
  }),
  pushFailed: (remote: string, said: string): Advice => ({
    message: `The branch could not be pushed to ${remote}: ${said}`,
    fix: "Check that git can push there without asking for a password.",
  }),
  notNeeded: (branch: string): Advice => ({ message: `${branch} was merged or deleted, so it gets no pull request.` }),
  cut: (commit: string) => `The report is too long for GitHub. For all of it: \`donewhen report ${commit}\``,
  isAt: (url: string) => `Pull request: ${url}`,
  tryAgain: (command: string) => `The proof stands. To try the pull request again: ${command}`,
};

const ja: typeof en = {
  noGithubRemote: {
    message: "--pr には GitHub のリモートが必要ですが、このリポジトリにはありません。",
    fix: "リモートを追加する (git remote add origin URL) か、--pr を外してください。",
  },
  noSuchRemote: (given, names) => ({
    message: `「${given}」という git のリモートはありません。`,
    fix: `--remote には次のいずれかを指定してください: ${names.join(", ")}`,
  }),
  needsToken: (host) => ({
    message: `--pr には ${host} のトークンが必要ですが、設定されていません。`,
    fix: `GH_TOKEN を設定するか、次を実行してください: gh auth login --hostname ${host}`,
  }),
  willPublish: (remote, repository) =>
    `証明できた作業は証明とともに ${remote} に push し、${repository} にドラフトのプルリクエストを作ります。`,
  unpushed: (count, remote) => ({
    message: `作業の起点には ${remote} にないコミットが ${count} 件あり、--pr はそれらも公開してしまいます。`,
    fix: `先に push するか、${remote} にあるコミットから始めてください。リモートが先に進んでいる場合は git fetch を実行してください。`,
  }),
  pushFailed: (remote, said) => ({
    message: `ブランチを ${remote} に push できませんでした: ${said}`,
    fix: "パスワードを入力せずに git で push できるか確認してください。",
  }),
  notNeeded: (branch) => ({ message: `${branch} はマージ済みか削除済みのため、プルリクエストは作りません。` }),
  cut: (commit) => `レポートが GitHub の上限を超えています。全文を見るには: \`donewhen report ${commit}\``,
  isAt: (url) => `プルリクエスト: ${url}`,
  tryAgain: (command) => `証明はそのまま有効です。プルリクエストをやり直すには: ${command}`,
};

export const pullRequestMessages: Messages<typeof en> = { en, ja };
