import type { Messages } from "../../../core/locale.ts";

const en = {
  noSuchRef: (ref: string) => ({
    message: `"${ref}" is not a branch or commit of this repository.`,
    fix: "Fetch it, or try --base origin/main.",
  }),
  noMergeBase: (ref: string) => ({
    message: `HEAD and ${ref} have no commit in common.`,
    fix: "In a shallow clone, run: git fetch --unshallow",
  }),
  checksOnlyIssues: {
    message: "This is a loop spec, and check takes only an issue.",
    fix: "Leave it out, and give its command with --gate.",
  },
  evidenceNeedsIssue: {
    message: "--evidence speaks of an issue's criteria, and no issue is given.",
    fix: "donewhen check issue.md --evidence evidence.json",
  },
  examinerNeedsIssue: {
    message: "An examiner writes tests from an issue, and no issue is given.",
    fix: "donewhen check issue.md --examiner claude",
  },
  giveEvidence: (id: string) => ({
    message: "On a terminal, check asks which test shows each open criterion.",
    fix: `Or give --evidence a file such as {"${id}": {"tests": ["…"]}}.`,
  }),
  checkPlanBlocked: { message: "With --gate these blockers do not stop the check." },
  whichTest: (id: string, criterion: string) => `${id}: ${criterion}\nWhich test shows this?`,
  leaveOpen: "None of these: leave it open",
  noDefaultBranch: {
    message: "No default branch was found: no remote names one, and there is no main, master or trunk.",
    fix: "Say where the work started, as in: donewhen check --base HEAD~1 --uncommitted",
  },
  uncommittedTitle: "Uncommitted changes",
  forgotten: "Removed the set-up and the base's result that check had kept.",
  nothingInCheckout: (from: string, base: string) => ({
    message: `There is nothing to judge: with its commits, edits and untracked files, the checkout is the same as ${from} (${base}).`,
    fix: "For work that is already on that branch, name an earlier base, as in: donewhen check --base HEAD~1",
  }),
  nothingInCommits: (from: string, hasEdits: boolean) => ({
    message: `There is nothing to judge: HEAD has no change that ${from} lacks.`,
    fix: hasEdits
      ? "With --base only commits are judged. To take in your edits too, add --uncommitted."
      : "Switch to the work's branch, or give an earlier base, such as --base HEAD~1.",
  }),
  editsLeftOut: {
    message: "Your uncommitted changes are not part of this.",
    fix: "To judge them too, add --uncommitted.",
  },
  nestedLeftOut: (folders: string) => ({
    message: `These are git repositories of their own, and are not judged: ${folders}`,
  }),
  overlooked: (files: string) => ({
    message: `Git is told to overlook your edits to these files, so the edits are not judged: ${files}`,
    fix: "To take one in, clear its mark with git update-index --no-assume-unchanged or --no-skip-worktree.",
  }),
  settingsOfBase: (file: string, from: string) => ({
    message: `The settings are those of ${from}, and not your ${file}, so that work cannot choose how it is judged.`,
    fix: "Until they are on that branch, give them as flags, such as --gate.",
  }),
  outsideFolder: (files: string, folder: string) => ({
    message: `Only the commands of ${folder} ran, and these changed outside of it: ${files}`,
    fix: "To run those of the whole repository, check from its root.",
  }),
};

const ja: typeof en = {
  noSuchRef: (ref) => ({
    message: `「${ref}」は、このリポジトリのブランチでもコミットでもありません。`,
    fix: "fetch するか、--base origin/main を試してください。",
  }),
  noMergeBase: (ref) => ({
    message: `HEAD と ${ref} に共通のコミットがありません。`,
    fix: "浅いクローンの場合: git fetch --unshallow",
  }),
  checksOnlyIssues: {
    message: "これはループ仕様です。check に渡せるのは issue だけです。",
    fix: "指定を外し、コマンドを --gate で渡してください。",
  },
  evidenceNeedsIssue: {
    message: "--evidence は issue の受け入れ条件についての申告ですが、issue が指定されていません。",
    fix: "donewhen check issue.md --evidence evidence.json",
  },
  examinerNeedsIssue: {
    message: "試験官は issue からテストを書きますが、issue が指定されていません。",
    fix: "donewhen check issue.md --examiner claude",
  },
  giveEvidence: (id) => ({
    message: "端末で実行すると、未達の条件ごとに対応するテストを尋ねます。",
    fix: `{"${id}": {"tests": ["…"]}} の形のファイルを --evidence で渡すこともできます。`,
  }),
  checkPlanBlocked: { message: "--gate を指定すれば、これらの問題があっても検査できます。" },
  whichTest: (id, criterion) => `${id}: ${criterion}\nこの条件を示すテストはどれですか？`,
  leaveOpen: "どれでもない（証拠なしのままにする）",
  noDefaultBranch: {
    message: "既定のブランチが見つかりません。リモートに指定がなく、main、master、trunk もありません。",
    fix: "作業の起点を指定してください。例: donewhen check --base HEAD~1 --uncommitted",
  },
  uncommittedTitle: "未コミットの変更",
  forgotten: "check が保存していたセットアップとベースの結果を削除しました。",
  nothingInCheckout: (from, base) => ({
    message: `判定するものがありません。コミット、編集、未追跡のファイルを見ましたが、チェックアウトは ${from}（${base}）と同じです。`,
    fix: "すでにそのブランチに入っている作業なら、前のベースを指定してください。例: donewhen check --base HEAD~1",
  }),
  nothingInCommits: (from, hasEdits) => ({
    message: `判定するものがありません。HEAD には、${from} にない変更がありません。`,
    fix: hasEdits
      ? "--base を指定すると、コミットだけを判定します。編集も含めるには --uncommitted を付けてください。"
      : "作業のブランチに切り替えるか、--base HEAD~1 のように前のベースを指定してください。",
  }),
  editsLeftOut: {
    message: "コミットされていない変更は、今回の対象に含まれません。",
    fix: "それも判定するには --uncommitted を付けてください。",
  },
  nestedLeftOut: (folders) => ({ message: `次のフォルダーは別の git リポジトリのため、判定しません: ${folders}` }),
  overlooked: (files) => ({
    message: `次のファイルの編集は git が無視する設定になっているため、判定しません: ${files}`,
    fix: "判定に含めるには、git update-index の --no-assume-unchanged または --no-skip-worktree で設定を外してください。",
  }),
  settingsOfBase: (file, from) => ({
    message: `作業が自分の判定方法を選べないよう、手元の ${file} ではなく ${from} の設定を使います。`,
    fix: "設定がそのブランチに入るまでは、--gate などのオプションで指定してください。",
  }),
  outsideFolder: (files, folder) => ({
    message: `実行したのは ${folder} のコマンドだけですが、その外でも次のファイルが変更されています: ${files}`,
    fix: "リポジトリ全体のコマンドを実行するには、ルートで check してください。",
  }),
};

export const checkMessages: Messages<typeof en> = { en, ja };
