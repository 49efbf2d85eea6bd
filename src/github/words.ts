import { type Advice, type Messages, plural } from "../core/locale.ts";

const login = (host: string): string => `gh auth login --hostname ${host}`;
const colon = (said: string): string => (said ? `: ${said}` : "");

const en = {
  badApiUrl: (): Advice => ({
    message: "GITHUB_API_URL is not an http or https address, or holds a user name or password.",
    fix: "Unset it, or set it like this: GITHUB_API_URL=https://HOST/api/v3",
  }),
  badToken: (variable: string): Advice => ({
    message: `${variable} holds a space, a line break or another character that no token has.`,
    fix: "Set it to the token alone.",
  }),
  notFound: (issue: string, host: string, source: string | undefined): Advice => ({
    message: `${issue} was not found on ${host}. It does not exist, or its repository is private.`,
    fix: source
      ? `Check the number, and that the token from ${source} may read that repository's issues.`
      : `Check the number. No token was sent; for a private repository, run: ${login(host)}`,
  }),
  noRepository: (repository: string, host: string, source: string | undefined): Advice => ({
    message: `${repository} was not found on ${host}. It does not exist, or it is private.`,
    fix: source
      ? `Check the git remote, and that the token from ${source} has access to that repository.`
      : `Check the git remote. No token was sent; for a private repository, run: ${login(host)}`,
  }),
  tooManyIssues: (most: number): Advice => ({
    message: `More than ${most} open issues and pull requests have that label.`,
    fix: "Narrow the list with a second --label.",
  }),
  mayNotPropose: (repository: string, said: string): Advice => ({
    message: `GitHub did not let the token open a pull request in ${repository}${colon(said)}`,
    fix: "Give the token write access to pull requests. In a workflow, the repository's settings must allow that too.",
  }),
  pullRefused: (said: string): Advice => ({ message: `GitHub refused the draft pull request${colon(said)}` }),
  closed: { message: "The issue is closed.", fix: "Reopen it, or save its text to a file and name the file." },
  blocked: (count: number, names: string): Advice => ({
    message: `The issue is blocked by ${plural(count, "open issue")}${colon(names)}.`,
    fix: "Finish what blocks it first, or remove the dependency on GitHub.",
  }),
  gone: (issue: string): Advice => ({
    message: `${issue} was deleted, or its repository has issues turned off.`,
    fix: "Name another issue, or write this one in a file and name the file.",
  }),
  pullRequest: (issue: string): Advice => ({
    message: `${issue} is a pull request, not an issue.`,
    fix: "Name the issue that it is meant to close.",
  }),
  transferred: (issue: string, url: string): Advice => ({
    message: `${issue} has moved to another repository.`,
    fix: `Name it by its new address: ${url}`,
  }),
  unauthorized: (host: string, source: string | undefined): Advice => ({
    message: source ? `${host} rejected the token from ${source}.` : `${host} needs a token, and none is set for it.`,
    fix: source?.endsWith("_TOKEN") ? `Set ${source} to a valid token, or unset it.` : `Run: ${login(host)}`,
  }),
  rateLimit: (minutes: number, hasToken: boolean): Advice => ({
    message: "GitHub's rate limit has been reached.",
    fix: `Try again in ${plural(minutes, "minute")}.${hasToken ? "" : " With a token (GH_TOKEN, or gh auth login) the limit is higher."}`,
  }),
  forbidden: (issue: string, said: string): Advice => ({
    message: `GitHub refused access to ${issue}${colon(said)}`,
    fix: "Give the token read access to the repository's issues, and authorise it for single sign-on if that is used.",
  }),
  failed: (host: string, status: number, said: string): Advice => ({
    message: `${host} answered with HTTP ${status}${colon(said)}`,
    fix: "Try again later, or save the issue to a file and name the file.",
  }),
  badReply: (api: string): Advice => ({
    message: `The reply from ${api} is not a GitHub issue, or was cut short.`,
    fix: "Check GITHUB_API_URL (on GitHub Enterprise Server it ends in /api/v3) and any proxy, then try again.",
  }),
  unreachable: (api: string, reason: string): Advice => ({
    message: `${api} cannot be reached${colon(reason)}`,
    fix: "Check the network and GITHUB_API_URL, or save the issue to a file and name the file.",
  }),
  useProxy: (): string =>
    "HTTPS_PROXY is used only with NODE_USE_ENV_PROXY=1, on Node 22.21, 24 or later. Set that too.",
  timeout: (api: string, seconds: number): Advice => ({
    message: `${api} did not answer within ${plural(seconds, "second")}.`,
    fix: "Check the network and try again, or save the issue to a file and name the file.",
  }),
  interrupted: (): Advice => ({ message: "The request to GitHub was interrupted." }),
};

const ja: typeof en = {
  badApiUrl: () => ({
    message: "GITHUB_API_URL が http(s) のアドレスでないか、ユーザー名やパスワードを含んでいます。",
    fix: "設定を外すか、次の形で設定してください: GITHUB_API_URL=https://HOST/api/v3",
  }),
  badToken: (variable) => ({
    message: `${variable} に、空白や改行などトークンに使えない文字が含まれています。`,
    fix: "トークンだけを設定してください。",
  }),
  notFound: (issue, host, source) => ({
    message: `${host} に ${issue} が見つかりません。存在しないか、リポジトリが非公開です。`,
    fix: source
      ? `番号と、${source} のトークンにそのリポジトリの issue を読む権限があるかを確認してください。`
      : `番号を確認してください。トークンは送信していません。非公開リポジトリの場合は次を実行してください: ${login(host)}`,
  }),
  noRepository: (repository, host, source) => ({
    message: `${host} に ${repository} が見つかりません。存在しないか、非公開です。`,
    fix: source
      ? `git のリモートと、${source} のトークンにそのリポジトリへのアクセス権があるかを確認してください。`
      : `git のリモートを確認してください。トークンは送信していません。非公開リポジトリの場合は次を実行してください: ${login(host)}`,
  }),
  tooManyIssues: (most) => ({
    message: `そのラベルが付いた未完了の issue とプルリクエストが ${most} 件を超えています。`,
    fix: "--label をもう 1 つ指定して絞り込んでください。",
  }),
  mayNotPropose: (repository, said) => ({
    message: `このトークンでは ${repository} にプルリクエストを作成できません${colon(said)}`,
    fix: "トークンにプルリクエストの書き込み権限を付与してください。ワークフローでは、リポジトリの設定での許可も必要です。",
  }),
  pullRefused: (said) => ({ message: `ドラフトのプルリクエストが GitHub に拒否されました${colon(said)}` }),
  closed: {
    message: "この issue はクローズされています。",
    fix: "再オープンするか、本文をファイルに保存してそのファイルを指定してください。",
  },
  blocked: (count, names) => ({
    message: `この issue は、未完了の issue ${count} 件${names && `（${names}）`}にブロックされています。`,
    fix: "先にそちらを完了するか、GitHub で依存関係を外してください。",
  }),
  gone: (issue) => ({
    message: `${issue} は削除されたか、リポジトリの issue 機能が無効です。`,
    fix: "別の issue を指定するか、内容をファイルに書いてそのファイルを指定してください。",
  }),
  pullRequest: (issue) => ({
    message: `${issue} は issue ではなくプルリクエストです。`,
    fix: "そのプルリクエストが対応する issue を指定してください。",
  }),
  transferred: (issue, url) => ({
    message: `${issue} は別のリポジトリに移動しました。`,
    fix: `新しいアドレスで指定してください: ${url}`,
  }),
  unauthorized: (host, source) => ({
    message: source
      ? `${source} のトークンが ${host} に拒否されました。`
      : `${host} にはトークンが必要ですが、設定されていません。`,
    fix: source?.endsWith("_TOKEN")
      ? `${source} に有効なトークンを設定するか、設定を外してください。`
      : `次を実行してください: ${login(host)}`,
  }),
  rateLimit: (minutes, hasToken) => ({
    message: "GitHub のレート制限に達しました。",
    fix: `${minutes} 分後にやり直してください。${hasToken ? "" : "トークン (GH_TOKEN または gh auth login) を使うと上限が上がります。"}`,
  }),
  forbidden: (issue, said) => ({
    message: `${issue} へのアクセスが GitHub に拒否されました${colon(said)}`,
    fix: "トークンに issue の読み取り権限を付与してください。シングルサインオンを使う組織では、トークンの承認も必要です。",
  }),
  failed: (host, status, said) => ({
    message: `${host} が HTTP ${status} を返しました${colon(said)}`,
    fix: "時間をおいてやり直すか、issue をファイルに保存してそのファイルを指定してください。",
  }),
  badReply: (api) => ({
    message: `${api} の応答が GitHub の issue の形式でないか、途中で切れています。`,
    fix: "GITHUB_API_URL (GitHub Enterprise Server では末尾が /api/v3) とプロキシを確認して、やり直してください。",
  }),
  unreachable: (api, reason) => ({
    message: `${api} に接続できません${colon(reason)}`,
    fix: "ネットワークと GITHUB_API_URL を確認するか、issue をファイルに保存してそのファイルを指定してください。",
  }),
  useProxy: () =>
    "HTTPS_PROXY を使うには、NODE_USE_ENV_PROXY=1 も設定してください（Node 22.21 または 24 以降が必要です）。",
  timeout: (api, seconds) => ({
    message: `${api} から ${seconds} 秒以内に応答がありませんでした。`,
    fix: "ネットワークを確認してやり直すか、issue をファイルに保存してそのファイルを指定してください。",
  }),
  interrupted: () => ({ message: "GitHub へのリクエストが中断されました。" }),
};

export const githubMessages: Messages<typeof en> = { en, ja };
