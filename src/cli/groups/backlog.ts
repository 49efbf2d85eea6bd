import type { CommandGroup } from "../command-spec.ts";
import { RUN } from "../options.ts";

type Option = "label" | "jobs" | "totalBudget" | "engine" | "remote" | "address" | "trustDigest";

export const group: CommandGroup<"check" | "run", Option> = {
  commands: {
    check: {
      operands: "[issues...]",
      options: ["label"],
      example: "backlog check issues/",
      isInstant: () => true,
      load: () => import("../commands/backlog-check.ts"),
    },
    run: {
      operands: "[issues...]",
      options: ["label", "jobs", "totalBudget", "engine", "remote", "address", ...RUN, "verbose", "pr"],
      example: "backlog run --label ready --jobs 4 --total-budget 40 --pr",
      load: () => import("../commands/backlog-run.ts"),
    },
  },
  flags: {
    label: ["--label <name>", "list"],
    jobs: ["--jobs <n>", "count"],
    totalBudget: ["--total-budget <usd>", "amount"],
    engine: ["--engine <name>", "text"],
    remote: ["--remote <name>", "text"],
    address: ["--address <host:port>", "text"],
    trustDigest: ["--trust-digest <digest>", "list"],
  },
  words: {
    en: {
      summary: "Qualify or run a whole queue of issues",
      commands: {
        check: "Which of these files, folders or labelled issues are ready?",
        run: "Run the ready ones, each on its own branch. Run it again to go on",
      },
      options: {
        label: "every open GitHub issue with this label; repeat it to ask for several at once",
        jobs: "how many issues run at a time (default: 1)",
        totalBudget: "dollars for all issues together; --max-budget is for each",
        engine: "local (default) or temporal",
        remote: "the git remote for --pr (default: origin), and for Temporal's commits",
        address: "the Temporal server",
        trustDigest: "vouch for an outsider's issue that you have read; repeatable",
      },
    },
    ja: {
      summary: "複数の issue をまとめて判定・実行する",
      commands: {
        check: "ファイル、フォルダー、ラベル付きの issue のうち、着手できるものを調べる",
        run: "着手できる issue をそれぞれのブランチで実行する（再実行すると続きから進む）",
      },
      options: {
        label: "このラベルが付いた GitHub の未完了 issue すべて（複数指定はすべてを満たすもの）",
        jobs: "同時に実行する issue の数（既定: 1）",
        totalBudget: "全 issue 合計の予算（ドル）。--max-budget は 1 件ごとの予算",
        engine: "local（既定）または temporal",
        remote: "--pr で push する git のリモート（既定: origin）。Temporal のコミットもここを通る",
        address: "Temporal サーバーのアドレス",
        trustDigest: "内容を確認した外部の人の issue を承認する（複数指定可）",
      },
    },
  },
};
