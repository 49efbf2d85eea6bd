import { type Advice, type Messages, plural } from "../../core/locale.ts";

const en = {
  nothingGiven: {
    message: "A backlog is named by files, a folder or a label.",
    fix: "For example: donewhen backlog check issues/   or: donewhen backlog check --label ready",
  },
  nothingThere: {
    message: "There is no such file or folder.",
    fix: "Check the path, or name a GitHub label with --label.",
  },
  noGithubRemote: {
    message: "--label needs a git remote on GitHub, and there is none here.",
    fix: "Run it in a clone of the repository, or name files or a folder.",
  },
  noIssues: "No issues were found. A folder gives its .md files, and a label its open issues.",
  unreadable: "it could not be read",
  issues: (count: number) => plural(count, "issue"),
  commonBlockers: "Commonest blockers",
  readyOf: (ready: number, all: number) =>
    `Ready to run: ${ready} of ${all}.${ready < all ? " For what one lacks: donewhen qualify ISSUE" : ""}`,
  runsAsItIs: "runs as it is",
  doneBefore: (count: number, refs: string) => `Marked as done (${count}): ${refs}`,
  withoutPlan: "To run those that lack a Plan, give donewhen backlog run a --gate, or --plan to have Plans drafted.",
  notAnIssue: {
    message: "This is a loop spec, or a plan that has to run as a whole.",
    fix: "Run it by itself with: donewhen run",
  },
  sameAs: (ref: string): Advice => ({ message: `This is the same issue as ${ref}.` }),
  heldBy: (pid: number): Advice => ({ message: `Process ${pid} is working on it.` }),
  untrusted: (author: string, issue: string, digest: string): Advice => ({
    message: `The queue's yes does not cover an issue by ${author}, who is not an owner, member or collaborator.`,
    fix: `Read it, then add --trust-digest ${digest}, or run it by itself: donewhen run ${issue}`,
  }),
  totalSpent: {
    message: "The total budget is spent.",
    fix: "To go on, run the command again with a larger --total-budget.",
  },
  costUnknown: {
    message: "A cost was not reported, so the total budget cannot be kept, and no further issue was started.",
    fix: "Run the command again to go on, or without --total-budget to run them all.",
  },
  startsAnew: (runId: string, terms: string): Advice => ({
    message: `Run ${runId} was held to other terms (${terms}), so it does not count for this command.`,
  }),
  circle: (refs: string): Advice => ({
    message: `These issues depend on each other in a circle: ${refs}`,
    fix: "Remove one of those dependencies.",
  }),
  unknownDependency: (name: string): Advice => ({
    message: `It depends on "${name}", and no issue of that name was found.`,
    fix: "Name the issue by its id, its file or its number, or remove the dependency if it is done.",
  }),
  ambiguousDependency: (name: string, refs: string): Advice => ({
    message: `It depends on "${name}", which may be any of: ${refs}`,
    fix: "Name the issue by its file.",
  }),
  dependsOnOther: (ref: string): Advice => ({
    message: `It is blocked by ${ref}, which is neither done nor in this backlog.`,
    fix: "Add that issue to the command, or finish it first.",
  }),
  waitsFor: (ref: string, outcome: string): Advice => ({
    message: `It waits for ${ref}, which is ${outcome}.`,
    fix: "Once that is proven or accepted, run the same command again.",
  }),
  dependenciesConflict: (paths: string, runIds: string): Advice => ({
    message: `The work that it depends on does not fit together, or no longer fits HEAD: ${paths}`,
    fix: `Land that work, and run the same command again: donewhen land ${runIds}`,
  }),
  after: (refs: string) => `starts from the proven work of ${refs}`,
  stackedBase: (commit: string, refs: string) => `the work of ${refs}, on top of ${commit}`,
  toLand: (command: string) => `To bring the proven work onto your branch: ${command}`,
  notStarted: { message: "It was not started." },
  willDraft: (refs: string, agent: string) => `Plans are to be drafted first, for: ${refs}\n  Agent  ${agent}`,
  goesOn: (runId: string) => `goes on with run ${runId}`,
  queueOf: (count: number, jobs: number, total: string | undefined) =>
    `${plural(count, "issue")} to run, ${jobs} at a time${total ? `, for ${total} in all` : ""}.`,
  doing: {
    queued: "queued",
    drafting: "drafting its Plan",
    starting: "starting",
    checking: "checking",
    proposing: "opening its pull request",
  },
  progress: (ended: number, all: number, running: number) => `${ended}/${all} ended · ${running} running`,
  more: (count: number) => `…and ${count} more`,
  provenOf: (proven: number, all: number, cost: string) => `Proven: ${proven} of ${all}. Spent this time: ${cost}.`,
  runAgain: "Run the same command again to go on.",
  forDetails: (command: string) => `For details and next steps: ${command}`,
  workerStopped: "The worker has stopped.",
};

const ja: typeof en = {
  nothingGiven: {
    message: "対象の issue を、ファイル、フォルダー、ラベルのいずれかで指定してください。",
    fix: "例: donewhen backlog check issues/   または: donewhen backlog check --label ready",
  },
  nothingThere: {
    message: "そのようなファイルやフォルダーはありません。",
    fix: "パスを確認するか、--label で GitHub のラベルを指定してください。",
  },
  noGithubRemote: {
    message: "--label には GitHub のリモートが必要ですが、ここにはありません。",
    fix: "リポジトリのクローンの中で実行するか、ファイルやフォルダーを指定してください。",
  },
  noIssues: "issue が見つかりません。フォルダーでは .md ファイルが、ラベルでは未完了の issue が対象になります。",
  unreadable: "読み込めませんでした",
  issues: (count) => `${count} 件`,
  commonBlockers: "多いブロッカー",
  readyOf: (ready, all) =>
    `着手できる issue: ${all} 件中 ${ready} 件。${ready < all ? "足りないものを見るには: donewhen qualify ISSUE" : ""}`,
  runsAsItIs: "このまま実行可",
  doneBefore: (count, refs) => `完了済み（${count} 件）: ${refs}`,
  withoutPlan:
    "Plan のない issue を実行するには、donewhen backlog run に --gate か、Plan を下書きさせる --plan を付けます。",
  notAnIssue: {
    message: "これは issue ではなく、ループ仕様かタスク計画です。",
    fix: "donewhen run で個別に実行してください。",
  },
  sameAs: (ref) => ({ message: `${ref} と同じ issue です。` }),
  heldBy: (pid) => ({ message: `プロセス ${pid} が作業中です。` }),
  untrusted: (author, issue, digest) => ({
    message: `${author} はオーナー、メンバー、コラボレーターのいずれでもないため、この issue は一括承認の対象外です。`,
    fix: `内容を読んでから --trust-digest ${digest} を付けるか、個別に実行してください: donewhen run ${issue}`,
  }),
  totalSpent: {
    message: "合計の予算を使い切りました。",
    fix: "続けるには、--total-budget を増やして再実行してください。",
  },
  costUnknown: {
    message: "費用が報告されず、合計の予算を守れないため、以降の issue は開始していません。",
    fix: "続けるには再実行してください。すべて実行するには --total-budget を外します。",
  },
  startsAnew: (runId, terms) => ({
    message: `実行 ${runId} は条件（${terms}）が今回と異なるため、引き継ぎません。`,
  }),
  circle: (refs) => ({
    message: `issue の依存関係が循環しています: ${refs}`,
    fix: "どれか 1 つの依存を外してください。",
  }),
  unknownDependency: (name) => ({
    message: `「${name}」に依存していますが、その名前の issue が見つかりません。`,
    fix: "id、ファイル、番号のいずれかで指定するか、完了済みなら依存を外してください。",
  }),
  ambiguousDependency: (name, refs) => ({
    message: `依存先の「${name}」に当てはまる issue が複数あります: ${refs}`,
    fix: "ファイルで指定してください。",
  }),
  dependsOnOther: (ref) => ({
    message: `${ref} にブロックされています。その issue は未完了で、今回の対象にも含まれていません。`,
    fix: "その issue もコマンドに加えるか、先に完了してください。",
  }),
  waitsFor: (ref, outcome) => ({
    message: `${ref} を待っています（現在: ${outcome}）。`,
    fix: "それが証明または承認されたら、同じコマンドをもう一度実行してください。",
  }),
  dependenciesConflict: (paths, runIds) => ({
    message: `依存先の作業どうし、または依存先と HEAD が競合しています: ${paths}`,
    fix: `その作業を取り込んでから、同じコマンドをもう一度実行してください: donewhen land ${runIds}`,
  }),
  after: (refs) => `${refs} の証明済みの作業から開始`,
  stackedBase: (commit, refs) => `${commit} に ${refs} の作業を加えたもの`,
  toLand: (command) => `証明済みの作業をブランチに取り込むには: ${command}`,
  notStarted: { message: "開始していません。" },
  willDraft: (refs, agent) => `先に次の issue の Plan を下書きします: ${refs}\n  エージェント  ${agent}`,
  goesOn: (runId) => `実行 ${runId} の続き`,
  queueOf: (count, jobs, total) =>
    `${count} 件の issue を、同時に ${jobs} 件ずつ実行します。${total ? `合計の予算は ${total} です。` : ""}`,
  doing: {
    queued: "待機中",
    drafting: "Plan を下書き中",
    starting: "開始中",
    checking: "検証中",
    proposing: "プルリクエストを作成中",
  },
  progress: (ended, all, running) => `${ended}/${all} 件終了 · ${running} 件実行中`,
  more: (count) => `…ほか ${count} 件`,
  provenOf: (proven, all, cost) => `証明済み: ${all} 件中 ${proven} 件。今回の費用: ${cost}。`,
  runAgain: "同じコマンドをもう一度実行すると、続きから進みます。",
  forDetails: (command) => `詳細と次の手順を見るには: ${command}`,
  workerStopped: "ワーカーを停止しました。",
};

export const backlogMessages: Messages<typeof en> = { en, ja };
