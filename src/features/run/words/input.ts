// What is wrong with the input of a run or a check.
import { codeSpan, shellWord } from "../../../core/findings/text.ts";
import { type Advice, type Messages, plural } from "../../../core/locale.ts";

const en = {
  nothingToRun: {
    message: "There is nothing to run: give an issue or a goal.",
    fix: 'donewhen run issue.md, or donewhen run --goal "Fix the date parser" --gate "npm test"',
  },
  planIsForIssues: {
    message: "This is a loop spec or a task plan, and --plan drafts only an issue's Plan.",
    fix: "Leave --plan out.",
  },
  moreFaults: (count: number, file: string) => `See ${count} more: donewhen loop check ${shellWord(file)}`,
  examinerAbsent: ({ message, fix }: Advice): Advice => ({
    message: `The examiner cannot start. ${message}`,
    fix: `${fix}\nOr go without an exam: --examiner none`,
  }),
  verifierAbsent: (name: string) => ({
    message: `The spec's verifier, ${name}, is not installed, so nothing would judge the work as the spec asks.`,
    fix: "Install it (donewhen doctor says how), name another with --verifier, or go without one with --verifier none.",
  }),
  plannedIgnored: (rule: string) => ({
    message: `The plan lists this path and git ignores it (${rule}), so the branch could never hold it.`,
    fix: "Commit a .gitignore that lets it in, or take it out of the plan's files.",
  }),
  namedUncommitted: (flags: string) => ({
    message: "The request names this, and it is not committed, so the agent will not have it.",
    fix: `Commit it first, or hand it over without committing it: ${flags}`,
  }),
  namedChanged: {
    message: "The request names this file, and the agent will have it without your uncommitted edits.",
    fix: "Commit them first if it needs them.",
  },
  namedAbsent: {
    message: "The request points to this document, and neither the base nor your checkout has it.",
    fix: "If the agent is to read it, commit it first.",
  },
  tasksNotReady: (plan: string) => ({
    message: "Each open task needs a command that checks it, and each user gate a whole specification.",
    fix: `Answer for one with: donewhen gate specify ${shellWord(plan)} TASK\nFor ordinary tasks, --gate CMD stands in.`,
  }),
  startsEarly: (ids: string) => ({
    message: `It depends on tasks that are still open (${ids}), and starts without their work.`,
    fix: "donewhen backlog run takes them in order.",
  }),
  isAQueue: (count: number, name: string) => ({
    message: `This is a queue of ${count} open issues, and each gets a branch of its own.`,
    fix: `Run them with: donewhen backlog run ${shellWord(name)}\nFor one of them: donewhen run ${shellWord(`${name}#ID`)}`,
  }),
  dryRun: {
    read: (format: string, all: number, done: number) => `Read as ${format}: ${plural(all, "task")}, ${done} done`,
    after: (ids: string) => `after ${ids}`,
    wouldRun: (count: number) => `Would run ${plural(count, "contract")}, in this order`,
    nothing: "Nothing is left to run.",
    noCriteria: "no criteria: only the gate decides",
  },
  noOpenTask: {
    message: "This plan has no open task, so there is nothing to run.",
    fix: "To see how it was read, add --dry-run.",
  },
  statusesUncommitted: (file: string) => ({
    message: `${file} is not committed as it is now. The run's branch will hold it, with the new statuses.`,
    fix: "git cannot merge that over your copy, so commit it before the run, or put your copy aside before the merge.",
  }),
  statusesNotKept: (file: string) => ({
    message: `${file} is ignored by git or outside the repository, so no status is recorded.`,
  }),
  emptyIssue: { message: "The issue is empty.", fix: "Write a title and what is to be done, then try again." },
  addDeclaredGate: (source: string, flags: string) => ({
    fix: `Add ${flags} for the test command of ${source}, or --plan to have an agent draft a Plan. After donewhen init, no issue needs the flag.`,
  }),
  planBlocked: { message: "With --plan an agent mends these blockers first; with --gate they do not stop the run." },
  noGate: {
    message: "No gate is given, so nothing would decide when the work is done.",
    fix: 'Add one, such as --gate "npm test", or set "gate" in donewhen.yaml at the root (check reads it from the base commit).',
  },
  noTestsFound: (folder: string) => ({
    message: `No test command was found in the base commit's workflows, scripts or manifests${folder && `, at or above ${folder}`}.`,
    fix: 'Name one, such as --gate "npm test", or commit a donewhen.yaml with a gate to the base branch.',
  }),
  badMetric: (text: string) => ({
    message: `The metric ${codeSpan(text)} cannot be read.`,
    fix: "Write a command, a comparison and a target: --metric 'grep -rc TODO src/app.js <= base / 2'",
  }),
  pathOutside: (path: string) => ({
    message: `"${path}" is not a path inside the repository.`,
    fix: "Give one that is.",
  }),
  carryTracked: (path: string) => ({
    message: `${path} is, or holds, a committed file, and only what git ignores can be carried.`,
    fix: "Name the ignored files themselves.",
  }),
  carryMissing: (path: string) => ({
    message: `${path} cannot be carried, because your checkout does not have it.`,
    fix: "Create it, or leave it out.",
  }),
  folderNotCommitted: (folder: string) => ({
    message: `The folder that you are in, ${folder}, is not in the base commit.`,
    fix: "Commit a file in it, or start from the folder above.",
  }),
  judgesItself: {
    message: "The judge is the same as the agent, and models favour their own work.",
    fix: "Choose another with --verifier.",
  },
  uncommitted: { message: "Your checkout has uncommitted changes. They stay as they are, and are not part of this." },
};

const ja: typeof en = {
  nothingToRun: {
    message: "実行する対象がありません。issue かゴールを指定してください。",
    fix: 'donewhen run issue.md、または donewhen run --goal "日付パーサーを直す" --gate "npm test"',
  },
  planIsForIssues: {
    message: "これはループ仕様またはタスク計画です。--plan が下書きするのは issue の Plan だけです。",
    fix: "--plan を外してください。",
  },
  moreFaults: (count, file) => `ほかに ${count} 件あります: donewhen loop check ${shellWord(file)}`,
  examinerAbsent: ({ message, fix }) => ({
    message: `試験官を起動できません。${message}`,
    fix: `${fix}\n試験なしで進めるには: --examiner none`,
  }),
  verifierAbsent: (name) => ({
    message: `仕様の審査役 ${name} がインストールされていないため、仕様どおりの審査ができません。`,
    fix: "インストールするか（方法は donewhen doctor）、--verifier で別の審査役を選ぶか、--verifier none で審査なしにしてください。",
  }),
  plannedIgnored: (rule) => ({
    message: `計画に挙げられたパスですが、git が無視するため（${rule}）ブランチに入れられません。`,
    fix: "これを対象に含める .gitignore をコミットするか、計画のファイル一覧から外してください。",
  }),
  namedUncommitted: (flags) => ({
    message: "依頼の中で挙げられていますが、コミットされていないためエージェントには渡りません。",
    fix: `先にコミットするか、コミットせずに渡してください: ${flags}`,
  }),
  namedChanged: {
    message: "依頼の中で挙げられたファイルですが、コミットされていない編集はエージェントに渡りません。",
    fix: "必要なら先にコミットしてください。",
  },
  namedAbsent: {
    message: "依頼が参照している文書ですが、ベースにも手元のチェックアウトにもありません。",
    fix: "エージェントに読ませるなら、先にコミットしてください。",
  },
  tasksNotReady: (plan) => ({
    message: "未完了のタスクにはそれぞれ検証コマンドが、ユーザーゲートには完全な仕様が必要です。",
    fix: `タスクごとに決めるには: donewhen gate specify ${shellWord(plan)} TASK\n通常のタスクには --gate CMD で代用できます。`,
  }),
  startsEarly: (ids) => ({
    message: `依存先のタスク（${ids}）が未完了のため、その作業なしで始めます。`,
    fix: "donewhen backlog run なら順番に実行します。",
  }),
  isAQueue: (count, name) => ({
    message: `これは未完了の issue ${count} 件のキューで、それぞれ別のブランチで実行します。`,
    fix: `まとめて実行するには: donewhen backlog run ${shellWord(name)}\n1 件だけなら: donewhen run ${shellWord(`${name}#ID`)}`,
  }),
  dryRun: {
    read: (format, all, done) => `${format} として読みました: タスク ${all} 件（完了 ${done} 件）`,
    after: (ids) => `${ids} の後`,
    wouldRun: (count) => `実行される契約は ${count} 件で、次の順です`,
    nothing: "実行するものは残っていません。",
    noCriteria: "受け入れ条件なし: ゲートだけで判定します",
  },
  noOpenTask: {
    message: "この計画には未完了のタスクがないため、実行するものがありません。",
    fix: "どう読まれたかは --dry-run で確認できます。",
  },
  statusesUncommitted: (file) => ({
    message: `${file} は今の内容でコミットされていません。実行のブランチには、新しい状態を書き込んだこのファイルが入ります。`,
    fix: "手元のファイルに上書きしてマージすることはできないため、実行前にコミットするか、マージ前に手元のファイルを退避してください。",
  }),
  statusesNotKept: (file) => ({
    message: `${file} は git に無視されているかリポジトリの外にあるため、状態は記録されません。`,
  }),
  emptyIssue: { message: "issue が空です。", fix: "タイトルと作業内容を書いてから、もう一度実行してください。" },
  addDeclaredGate: (source, flags) => ({
    fix: `${source} のテストコマンドを使うなら ${flags} を、エージェントに Plan を下書きさせるなら --plan を付けてください。donewhen init の後は、オプションが要りません。`,
  }),
  planBlocked: {
    message:
      "--plan を付けるとエージェントが先にブロッカーを直します。--gate を付けると、ブロッカーがあっても実行します。",
  },
  noGate: {
    message: "ゲートの指定がないため、完了を判定できません。",
    fix: '--gate "npm test" のように指定するか、ルートの donewhen.yaml に gate を書いてください（check はベースのコミットのものを読みます）。',
  },
  noTestsFound: (folder) => ({
    message: `ベースのコミットのワークフロー、スクリプト、マニフェスト${folder && `（${folder} とその上のフォルダー）`}に、テストのコマンドが見つかりません。`,
    fix: '--gate "npm test" のように指定するか、gate を書いた donewhen.yaml をベースのブランチにコミットしてください。',
  }),
  badMetric: (text) => ({
    message: `メトリクス ${codeSpan(text)} を読み取れません。`,
    fix: "コマンド、比較演算子、目標の順に書いてください: --metric 'grep -rc TODO src/app.js <= base / 2'",
  }),
  pathOutside: (path) => ({
    message: `「${path}」はリポジトリ内のパスではありません。`,
    fix: "リポジトリ内のパスを指定してください。",
  }),
  carryTracked: (path) => ({
    message: `${path} はコミット済みのファイルか、それを含むフォルダーです。持ち込めるのは git が無視するものだけです。`,
    fix: "無視されているファイルそのものを指定してください。",
  }),
  carryMissing: (path) => ({
    message: `${path} が手元のチェックアウトにないため、持ち込めません。`,
    fix: "作成するか、指定を外してください。",
  }),
  folderNotCommitted: (folder) => ({
    message: `現在のフォルダー ${folder} は、ベースのコミットにありません。`,
    fix: "中のファイルをコミットするか、上のフォルダーから実行してください。",
  }),
  judgesItself: {
    message: "審査役がエージェントと同じです。モデルは自分の成果に甘くなります。",
    fix: "--verifier で別のものを選んでください。",
  },
  uncommitted: { message: "コミットされていない変更があります。そのまま残りますが、今回の対象には含まれません。" },
};

export const runMessages: Messages<typeof en> = { en, ja };
