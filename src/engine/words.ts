import { codeSpan } from "../core/findings/text.ts";
import type { Advice, Messages } from "../core/locale.ts";

const en = {
  leftOut: {
    red: (gate: string) => `Left out ${gate}: it already fails on the base.`,
    "cannot-run": (gate: string) => `Left out ${gate}: it cannot run here.`,
    "timed-out": (gate: string) => `Left out ${gate}: it runs out of time on the base.`,
  },
  conflictMarked: {
    message: "This file has a conflict with the new base.",
    fix: "Between `<<<<<<<` and `=======` is the new base, and from there to `>>>>>>>` your work. Keep what both sides mean, and remove the markers.",
  },
  conflictUnmarked: {
    message: "Both the new base and this work changed this file, in a way that git cannot mark. It is as git left it.",
    fix: "One side deleted or moved it, or it is binary. See `git log` for what the base did, and keep what both sides mean.",
  },
  noTurnForConflict: (paths: string, command: string): Advice => ({
    message: `Nothing was moved: the work conflicts with HEAD in ${paths}, and the run's limits leave no turn to resolve that.`,
    fix: `Raise them: ${command}`,
  }),
  noAgentForConflict: (paths: string): Advice => ({
    message: `Nothing was moved: the work conflicts with HEAD in ${paths}, and the run has no agent to resolve that.`,
    fix: "Merge its branch yourself.",
  }),
  examNeedsBranch: (runId: string): Advice => ({
    message: "An exam can be added only to the branch of a run of one issue or goal.",
    fix: `Copy its files from: donewhen report ${runId}`,
  }),
  noExamToAdd: (runId: string): Advice => ({
    message: "The run has no exam file to add: none whose tests pass, and that its branch lacks.",
    fix: `See the exam with: donewhen report ${runId}`,
  }),
  examNotAdded: (fault: string, runId: string): Advice => ({
    message: `The exam was not added, and the branch is as it was. With it, the work would be refused: ${fault}`,
    fix: `Copy what you want of it from: donewhen report ${runId}`,
  }),
  redTip: (names: string): Advice => ({
    message: `Your branch itself fails, without this work: ${names}. The run and its branch are as they were.`,
    fix: "Mend that and commit it, then land again.",
  }),
  badJournal: {
    message: "This line of the journal is damaged.",
    fix: "The work is still on the run's branch. Cut the file before this line to resume from there, or start a new run.",
  },
  contractEdited: {
    message: "The contract in this journal was edited after it was frozen.",
    fix: "Start a new run with the contract that you want.",
  },
  newerJournal: (version: number) => ({
    message: `This journal has format ${version}, which a newer donewhen wrote.`,
    fix: "Upgrade donewhen.",
  }),
  noSuchRun: (name: string) => ({
    message: `This repository has no run "${name}".`,
    fix: "List them: donewhen status",
  }),
  ambiguousRun: (name: string, count: number) => ({
    message: `"${name}" matches ${count} runs.`,
    fix: "Give more of the id. List them: donewhen status",
  }),
  runIsActive: (runId: string, pid: number) => ({
    message: `Run ${runId} is already running, in process ${pid}.`,
    fix: "Wait for it to end, or stop it first.",
  }),
  workSetupFailed: (command: string, output: string) => ({
    message: `The set-up ${codeSpan(command)} failed in the agent's work tree:\n${output}`,
    fix: "It passed on the clean checkout, so it may be the network. Try again: donewhen resume",
  }),
  workTreeKept: (folder: string, paths: string) => ({
    message: `The work tree ${folder} is kept, since it holds work that no branch has${paths && `: ${paths}`}`,
    fix: "Copy what you want from there, then delete the folder.",
  }),
  nothingToResume: { message: "This repository has no run to resume.", fix: "Start one: donewhen run --help" },
  noRuns: { message: "This repository has no run yet.", fix: "Start one: donewhen run --help" },
  notifyFailed: (reason: string) => ({ message: `The --notify command failed: ${reason}` }),
  budgetUncountable: {
    message: "A budget was given and the agent reports no cost, so the run stops after each turn.",
    fix: 'Have it end its output with a line such as {"cost_usd": 0.12}, or start again with --max-turns in place of the budget.',
  },
  badNote: { message: "This file of donewhen's is damaged.", fix: "Delete it, and run the command again." },
  newerNote: (version: number): Advice => ({
    message: `This file has format ${version}, which a newer donewhen wrote.`,
    fix: "Update donewhen.",
  }),
  handedOver: (file: string): Advice => ({
    message: "This run was handed to Temporal's workers, and they may still be at it.",
    fix: `Run \`backlog run --engine temporal\` again to follow it. If that server is gone for good, delete ${file}`,
  }),
};

const ja: typeof en = {
  leftOut: {
    red: (gate) => `${gate} は除外しました。ベースの時点で失敗しています。`,
    "cannot-run": (gate) => `${gate} は除外しました。この環境では実行できません。`,
    "timed-out": (gate) => `${gate} は除外しました。ベースで時間切れになりました。`,
  },
  conflictMarked: {
    message: "このファイルは新しいベースと競合しています。",
    fix: "`<<<<<<<` から `=======` までが新しいベース、そこから `>>>>>>>` までがあなたの作業です。両方の意図を残し、マーカーを削除してください。",
  },
  conflictUnmarked: {
    message:
      "新しいベースとこの作業の両方がこのファイルを変更しており、git はマーカーを付けられません。git が残したままです。",
    fix: "どちらかが削除または移動したか、バイナリです。ベースでの変更を `git log` で確認し、両方の意図を残してください。",
  },
  noTurnForConflict: (paths, command) => ({
    message: `何も移していません。${paths} が HEAD と競合しますが、実行の上限に達しており、解消するターンがありません。`,
    fix: `上限を上げてください: ${command}`,
  }),
  noAgentForConflict: (paths) => ({
    message: `何も移していません。${paths} が HEAD と競合しますが、この実行には解消するエージェントがいません。`,
    fix: "ブランチをご自身でマージしてください。",
  }),
  examNeedsBranch: (runId) => ({
    message: "試験を加えられるのは、1 つの issue またはゴールを実行したブランチだけです。",
    fix: `ファイルはレポートから写せます: donewhen report ${runId}`,
  }),
  noExamToAdd: (runId) => ({
    message: "加えられる試験のファイルがありません。テストが通り、ブランチにまだないファイルが対象です。",
    fix: `試験の内容を見るには: donewhen report ${runId}`,
  }),
  examNotAdded: (fault, runId) => ({
    message: `試験は加えず、ブランチは元のままです。加えると、作業が次の理由で拒否されます: ${fault}`,
    fix: `必要な部分はレポートから写せます: donewhen report ${runId}`,
  }),
  redTip: (names) => ({
    message: `この作業がなくても、取り込み先のブランチ自体が失敗しています: ${names}。実行とそのブランチは元のままです。`,
    fix: "修正してコミットしてから、もう一度取り込んでください。",
  }),
  badJournal: {
    message: "ジャーナルのこの行が壊れています。",
    fix: "作業内容はブランチに残っています。この行以降を削除すればそこから再開できます。新しく実行し直すこともできます。",
  },
  contractEdited: {
    message: "このジャーナルの契約は、凍結後に書き換えられています。",
    fix: "必要な契約で新しく実行し直してください。",
  },
  newerJournal: (version) => ({
    message: `このジャーナルは形式 ${version} で、より新しい donewhen が書いたものです。`,
    fix: "donewhen を更新してください。",
  }),
  noSuchRun: (name) => ({ message: `このリポジトリに実行「${name}」はありません。`, fix: "一覧: donewhen status" }),
  ambiguousRun: (name, count) => ({
    message: `「${name}」に一致する実行が ${count} 件あります。`,
    fix: "id をもっと長く指定してください。一覧: donewhen status",
  }),
  runIsActive: (runId, pid) => ({
    message: `実行 ${runId} はプロセス ${pid} ですでに動いています。`,
    fix: "終了を待つか、先に停止してください。",
  }),
  workSetupFailed: (command, output) => ({
    message: `セットアップ ${codeSpan(command)} が、エージェントの作業ツリーで失敗しました:\n${output}`,
    fix: "クリーンなチェックアウトでは成功しているため、ネットワークが原因かもしれません。再開: donewhen resume",
  }),
  workTreeKept: (folder, paths) => ({
    message: `どのブランチにもない作業があるため、作業ツリー ${folder} を残しました${paths && `: ${paths}`}`,
    fix: "必要なものをコピーしてから、そのフォルダーを削除してください。",
  }),
  nothingToResume: { message: "このリポジトリに再開できる実行はありません。", fix: "始め方: donewhen run --help" },
  noRuns: { message: "このリポジトリにはまだ実行がありません。", fix: "始め方: donewhen run --help" },
  notifyFailed: (reason) => ({ message: `--notify のコマンドが失敗しました: ${reason}` }),
  budgetUncountable: {
    message: "予算が指定されていますが、エージェントが費用を報告しないため、1 ターンごとに止まります。",
    fix: '出力の最後に {"cost_usd": 0.12} のような行を書かせるか、予算の代わりに --max-turns を付けてやり直してください。',
  },
  badNote: {
    message: "donewhen が保存したこのファイルは壊れています。",
    fix: "削除してから、もう一度実行してください。",
  },
  newerNote: (version) => ({
    message: `このファイルは、より新しい donewhen が書いた形式 ${version} です。`,
    fix: "donewhen を更新してください。",
  }),
  handedOver: (file) => ({
    message: "この実行は Temporal のワーカーに渡されており、まだ動いている可能性があります。",
    fix: `\`backlog run --engine temporal\` をもう一度実行すると続きを追えます。サーバーがもう存在しない場合は、次のファイルを削除してください: ${file}`,
  }),
};

export const engineMessages: Messages<typeof en> = { en, ja };
