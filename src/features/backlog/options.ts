import { amount, count, files, list, text, type ValuesOf } from "../../commands/option.ts";
import { verbose } from "../../commands/options.ts";
import { pr, runOptions } from "../run/options.ts";

export const issuesOperand = { issues: files("[issues...]", "files, folders, or GitHub issues' numbers or URLs") };
export const sourceOptions = {
  label: list(
    "--label <name>",
    "every open GitHub issue with this label; repeat it to ask for several at once",
    "このラベルが付いた GitHub の未完了 issue すべて（複数指定はすべてを満たすもの）",
  ),
};
export type SourceOptions = ValuesOf<typeof issuesOperand & typeof sourceOptions>;

export const backlogRunOptions = {
  ...sourceOptions,
  jobs: count("--jobs <n>", "how many issues run at a time (default: 1)", "同時に実行する issue の数（既定: 1）"),
  totalBudget: amount(
    "--total-budget <usd>",
    "dollars for all issues together; --max-budget is for each",
    "全 issue 合計の予算（ドル）。--max-budget は 1 件ごとの予算",
  ),
  engine: text("--engine <name>", "local (default) or temporal", "local（既定）または temporal"),
  remote: text(
    "--remote <name>",
    "the git remote for --pr (default: origin), and for Temporal's commits",
    "--pr で push する git のリモート（既定: origin）。Temporal のコミットもここを通る",
  ),
  address: text("--address <host:port>", "the Temporal server", "Temporal サーバーのアドレス"),
  ...runOptions,
  trustDigest: list(
    "--trust-digest <digest>",
    "vouch for an outsider's issue that you have read; repeatable",
    "内容を確認した外部の人の issue を承認する（複数指定可）",
  ),
  verbose,
  pr,
};
export type BacklogRunOptions = ValuesOf<typeof issuesOperand & typeof backlogRunOptions>;

export const workerOptions = {
  address: text(
    "--address <host:port>",
    "the Temporal server (default: $TEMPORAL_ADDRESS, or 127.0.0.1:7233)",
    "Temporal サーバー（既定: $TEMPORAL_ADDRESS、なければ 127.0.0.1:7233）",
  ),
  remote: list(
    "--remote <url|name>",
    "a git remote to serve; repeatable (default: those of this repository)",
    "担当する git のリモート（複数指定可。既定: このリポジトリのリモート）",
  ),
  jobs: count(
    "--jobs <n>",
    "how many runs at a time, for each remote (default: 1)",
    "リモートごとに同時に引き受ける実行の数（既定: 1）",
  ),
};
