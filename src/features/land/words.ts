import { type Advice, type Messages, plural } from "../../core/locale.ts";

const en = {
  notOnUsersBranch: (branch: string | undefined): Advice => ({
    message: `land moves the branch that is checked out, and ${branch ? `${branch} is a run's own` : "HEAD is on none"}.`,
    fix: "Switch to the branch that should get the work, such as: git switch main",
  }),
  branchGone: (branch: string): Advice => ({
    message: `The branch ${branch} is gone.`,
    fix: "Run it again on another.",
  }),
  underWay: (command: string): Advice => ({
    message: `A git ${command} is under way in this checkout.`,
    fix: `Finish it, or run git ${command} --abort, and then land.`,
  }),
  isCheck: (runId: string): Advice => ({
    message: `Run ${runId} is a check of your own work, so it has no branch to land.`,
    fix: "List the runs: donewhen status",
  }),
  superseded: (runId: string, newer: string): Advice => ({
    message: `Passed over run ${runId}: run ${newer} has done the same work since.`,
    fix: `Name it to land it all the same, or remove it: donewhen discard ${runId}`,
  }),
  ofOtherBranch: (runId: string, branch: string): Advice => ({
    message: `Passed over run ${runId}: its base is on ${branch}, and not on this branch.`,
    fix: `Switch to ${branch} to land it there. To land it here all the same: donewhen land ${runId}`,
  }),
  willLand: (count: number, branch: string) => `${plural(count, "run")} to land on ${branch}, in this order:`,
  willProve: "Where the branch has moved, each is proven again, and its agent mends what no longer fits:",
  approve: (branch: string) => `Move ${branch}?`,
  needsYes: {
    message: "Nothing was landed: this needs a yes, and there is no terminal to ask on.",
    fix: "Read the list above, then add --yes.",
  },
  notProven: { message: "Only proven or accepted work lands." },
  commitGone: (runId: string): Advice => ({
    message: "Its branch is gone, and git no longer has its commit.",
    fix: `Remove the run: donewhen discard ${runId}`,
  }),
  branchChanged: (branch: string, commit: string): Advice => ({
    message: `${branch} has changed since it was proven, at ${commit}.`,
    fix: "Put it back to that commit, or judge it as it is with donewhen check and merge it yourself.",
  }),
  buildsOn: (others: string, isTogether: boolean): Advice => ({
    message: `It builds on work that has not landed: ${others}.`,
    fix: isTogether ? "Land them together:" : "Land this first:",
  }),
  buildsOnDiscarded: (others: string): Advice => ({
    message: `It builds on work that has not landed, and was discarded: ${others}.`,
    fix: "What was built on it can be proven without it, with resume --rebase.",
  }),
  waitsFor: (others: string): Advice => ({
    message: `It waits for ${others}, which it builds on and which did not land.`,
  }),
  wouldOverwrite: (paths: string): Advice => ({
    message: `It would overwrite what you have not committed: ${paths}`,
    fix: "Commit, stash or move that, and land again.",
  }),
  notProvenThere: (branch: string, outcome: string): Advice => ({
    message: `On the tip of ${branch} it ended ${outcome}. The run and its branch are as they were.`,
  }),
  stopped: { message: "It was not landed.", fix: "Run the same command again to go on." },
  keptMoving: (branch: string): Advice => ({
    message: `${branch} moved on each time that the work was proven on it.`,
    fix: "Run the same command again when it is at rest.",
  }),
  nothingToLand: "No proven run is waiting to land. See: donewhen status",
  tally: (there: number, all: number, branch: string) => `Landed on ${branch}: ${there} of ${all}.`,
  mergedBefore: (count: number) => `Merged already: ${count}.`,
  spent: (cost: string) => `Spent this time: ${cost}.`,
  afterLanding: "Nothing was pushed. donewhen clean removes the branches that have landed.",
  merge: {
    merged: "Its work is merged.",
    clean: "It merges cleanly.",
    conflicts: "It conflicts with your branch.",
  },
  lastLanding: (outcome: string) => `Its last landing: ${outcome}.`,
  discard: {
    approve: "Discard it?",
    needsYes: {
      message: "Nothing was removed: this needs a yes, and there is no terminal to ask on.",
      fix: "Read what will be lost, then add --yes.",
    },
    removes: (run: string) => `Discarding run ${run} removes:`,
    unmergedWork: (count: number, paths: string) =>
      `its work, which is not merged, in ${plural(count, "file")}: ${paths}`,
    workTree: (folder: string, paths: string) =>
      `the work tree ${folder}${paths && `, with the only copy of: ${paths}`}`,
    branch: (name: string, commit: string) => `the branch ${name}, at ${commit}`,
    records: "its journal and its logs, so that it can no longer be resumed or reported on",
    noWorkLost: "It holds no work that is not merged.",
    runsAgain:
      "A backlog will no longer know that its issue is done, and will run it again. donewhen clean tidies up merged work, and keeps that record.",
    unreadable: "Its journal cannot be read, so its branch is not known, and stays.",
    branchStays: (name: string) => `The branch ${name} stays, since you have checked it out or committed on it.`,
    willStop: (pid: number) => `It is running, in process ${pid}, and is stopped first.`,
    workersGoOn: "Temporal's workers may still be at it. Its workflow is not stopped.",
    dependents: (runIds: string) => `These runs build on it: ${runIds}`,
    done: (runId: string) => `Discarded run ${runId}.`,
    wayBack: (command: string) => `Until git prunes the commit, this brings its branch back: ${command}`,
  },
};

const ja: typeof en = {
  notOnUsersBranch: (branch) => ({
    message: `land はチェックアウト中のブランチを動かしますが、${branch ? `${branch} は実行用のブランチです` : "HEAD がどのブランチにもありません"}。`,
    fix: "取り込み先のブランチに切り替えてください。例: git switch main",
  }),
  branchGone: (branch) => ({
    message: `ブランチ ${branch} がなくなりました。`,
    fix: "別のブランチで実行し直してください。",
  }),
  underWay: (command) => ({
    message: `このチェックアウトでは git ${command} が進行中です。`,
    fix: `完了させるか git ${command} --abort を実行してから、取り込んでください。`,
  }),
  isCheck: (runId) => ({
    message: `実行 ${runId} はあなた自身の作業の check なので、取り込むブランチがありません。`,
    fix: "一覧: donewhen status",
  }),
  superseded: (runId, newer) => ({
    message: `実行 ${runId} は対象外にしました。同じ作業を、その後の実行 ${newer} が行っています。`,
    fix: `取り込むには id を指定してください。削除するには: donewhen discard ${runId}`,
  }),
  ofOtherBranch: (runId, branch) => ({
    message: `実行 ${runId} は対象外にしました。ベースがこのブランチではなく ${branch} にあります。`,
    fix: `${branch} に切り替えると取り込めます。それでもここに取り込むには: donewhen land ${runId}`,
  }),
  willLand: (count, branch) => `${count} 件の実行を、この順で ${branch} に取り込みます:`,
  willProve: "ブランチが進んでいれば証明し直し、合わなくなった部分は各実行のエージェントが直します:",
  approve: (branch) => `${branch} を進めますか？`,
  needsYes: {
    message: "何も取り込んでいません。承認が必要ですが、確認できる端末がありません。",
    fix: "上の一覧を確認してから --yes を付けてください。",
  },
  notProven: { message: "取り込めるのは、証明済みか承認済みの作業だけです。" },
  commitGone: (runId) => ({
    message: "ブランチがなく、コミットも git に残っていません。",
    fix: `実行を削除するには: donewhen discard ${runId}`,
  }),
  branchChanged: (branch, commit) => ({
    message: `${branch} は、${commit} で証明されたあとに変更されています。`,
    fix: "そのコミットに戻すか、今の状態を donewhen check で判定してからご自身でマージしてください。",
  }),
  buildsOn: (others, isTogether) => ({
    message: `まだ取り込まれていない作業を前提にしています: ${others}`,
    fix: isTogether ? "まとめて取り込むには:" : "先にこちらを取り込んでください:",
  }),
  buildsOnDiscarded: (others) => ({
    message: `前提にしている作業が、取り込まれないまま削除されています: ${others}`,
    fix: "その上に積んだ作業は、resume --rebase で単独で証明し直せます。",
  }),
  waitsFor: (others) => ({ message: `前提にしている ${others} が取り込めていないため、それを待っています。` }),
  wouldOverwrite: (paths) => ({
    message: `コミットされていない内容を上書きしてしまいます: ${paths}`,
    fix: "コミット、stash、移動のいずれかをしてから、もう一度取り込んでください。",
  }),
  notProvenThere: (branch, outcome) => ({
    message: `${branch} の先端では ${outcome} で終わりました。実行とそのブランチは元のままです。`,
  }),
  stopped: { message: "取り込んでいません。", fix: "同じコマンドをもう一度実行すると、続きから進みます。" },
  keptMoving: (branch) => ({
    message: `証明するたびに ${branch} が先へ進みました。`,
    fix: "ブランチが落ち着いてから、同じコマンドをもう一度実行してください。",
  }),
  nothingToLand: "取り込みを待っている証明済みの実行はありません。一覧: donewhen status",
  tally: (there, all, branch) => `${branch} に取り込みました: ${all} 件中 ${there} 件。`,
  mergedBefore: (count) => `すでにマージ済み: ${count} 件。`,
  spent: (cost) => `今回の費用: ${cost}。`,
  afterLanding: "push はしていません。取り込んだブランチは donewhen clean で削除できます。",
  merge: {
    merged: "この作業はマージ済みです。",
    clean: "競合なくマージできます。",
    conflicts: "あなたのブランチと競合します。",
  },
  lastLanding: (outcome) => `前回の取り込み: ${outcome}。`,
  discard: {
    approve: "削除しますか？",
    needsYes: {
      message: "何も削除していません。承認が必要ですが、確認できる端末がありません。",
      fix: "失われるものを確認してから --yes を付けてください。",
    },
    removes: (run) => `実行 ${run} を削除すると、次のものがなくなります:`,
    unmergedWork: (count, paths) => `未マージの作業（ファイル ${count} 個）: ${paths}`,
    workTree: (folder, paths) => `作業ツリー ${folder}${paths && `（ここにしかないもの: ${paths}）`}`,
    branch: (name, commit) => `ブランチ ${name}（${commit}）`,
    records: "ジャーナルとログ（再開もレポートもできなくなります）",
    noWorkLost: "未マージの作業はありません。",
    runsAgain:
      "この issue が完了した記録もなくなるため、バックログはもう一度実行します。マージ済みの作業は、記録を残す donewhen clean で片付けられます。",
    unreadable: "ジャーナルを読めないため、ブランチは特定できず、そのまま残ります。",
    branchStays: (name) => `ブランチ ${name} は、チェックアウト中かあなたのコミットがあるため残します。`,
    willStop: (pid) => `プロセス ${pid} で実行中のため、先に停止します。`,
    workersGoOn: "Temporal のワーカーがまだ動いている可能性があります。ワークフローは停止しません。",
    dependents: (runIds) => `次の実行がこの作業を前提にしています: ${runIds}`,
    done: (runId) => `実行 ${runId} を削除しました。`,
    wayBack: (command) => `git がコミットを整理するまでは、次でブランチを戻せます: ${command}`,
  },
};

export const landMessages: Messages<typeof en> = { en, ja };
