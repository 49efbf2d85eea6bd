import type { Messages } from "../core/locale.ts";

/** A run puts `resumeRun` in the place of this sentence. */
const AGAIN = { en: "Then run the same command again.", ja: "その後、同じコマンドをもう一度実行してください。" };

const en = {
  again: AGAIN.en,
  resumeRun: (runId: string) => `Then go on with: donewhen resume ${runId}`,
  needsWsl: {
    message: "donewhen does not run on Windows itself. It needs WSL.",
    fix: "Run wsl --install, then install Node, git and donewhen inside WSL, and use it there.",
  },
  inUse: (pid: number) => ({
    message: `Another donewhen command, process ${pid}, is working on this file.`,
    fix: "Let it finish, or end it, and try again.",
  }),
  holderUnseen: (lock: string) =>
    `That process cannot be seen from here. If it has ended, remove ${lock} and try again.`,
  noVault: (name: string) => ({
    message: `${name} comes from op read, and 1Password's CLI (op) is not installed.`,
    fix: `Install it and sign in. ${AGAIN.en}`,
  }),
  vaultFailed: (reference: string, reason: string) => ({
    message: `op read ${reference} failed: ${reason}`,
    fix: `Check the reference and sign in with op signin. ${AGAIN.en}`,
  }),
  noGit: { message: "git is not installed, or not on PATH.", fix: "Install git 2.31 or later, then try again." },
  oldGit: (version: string, needed: string) => ({
    message: `This git is too old (${version}).`,
    fix: `Install git ${needed} or later, then try again.`,
  }),
  branchLeft: (branch: string) => ({
    message: `This checkout has left ${branch}, so the branch was not moved.`,
    fix: `Run the command again where ${branch} is checked out.`,
  }),
  gitIsLocked: (lock: string) => ({
    message: `Another git is at work here, or one was killed: ${lock} exists.`,
    fix: "Let it finish, or delete that file if none is running. Then run the command again.",
  }),
  notOwner: (folder: string, quoted: string) => ({
    message: `git refuses ${folder}, because another user owns it.`,
    fix: `If you trust it, run: git config --global --add safe.directory ${quoted}`,
  }),
  gitTimedOut: (seconds: number) => `It had not ended after ${seconds} s.`,
  noRepository: (folder: string) => ({
    message: `${folder} is not inside a git repository.`,
    fix: 'Go to your project\'s folder, or start one: git init && git add -A && git commit -m "Start"',
  }),
  noCommit: {
    message: "This repository has no commit yet, and the work starts from HEAD.",
    fix: 'Commit what you have: git add -A && git commit -m "Start"',
  },
  gitFailed: (command: string, reason: string) => ({
    message: `git ${command} failed: ${reason}`,
    fix: `Mend what git names. ${AGAIN.en}`,
  }),
  diskFull: (place: string) => ({
    message: `The disk is full${place && ` (${place})`}.`,
    fix: `Free some space (donewhen clean removes what finished runs left). ${AGAIN.en}`,
  }),
  fileFailed: (reason: string) => ({
    message: `A file could not be read or written: ${reason}`,
    fix: "Check its permissions. Runs are kept under $XDG_STATE_HOME, which can point at another folder.",
  }),
  branchInTheWay: {
    message: 'A branch named "donewhen" exists, so git cannot create "donewhen/…" branches.',
    fix: "Rename it: git branch -m donewhen donewhen-old",
  },
  linkLoop: {
    message: "This is a symbolic link that leads round in a loop.",
    fix: "Delete the link, or point it at a file.",
  },
  linkOutside: {
    message: "This is a link that leads out of the repository, or nowhere.",
    fix: "Put the thing itself here, or leave it out with --path or grade.paths.",
  },
};

const ja: typeof en = {
  again: AGAIN.ja,
  resumeRun: (runId) => `その後、再開してください: donewhen resume ${runId}`,
  needsWsl: {
    message: "donewhen は Windows 上では直接動作しません。WSL が必要です。",
    fix: "wsl --install を実行し、WSL の中に Node、git、donewhen をインストールして使ってください。",
  },
  inUse: (pid) => ({
    message: `このファイルは、別の donewhen コマンド（プロセス ${pid}）が使用中です。`,
    fix: "終わるのを待つか終了させてから、もう一度実行してください。",
  }),
  holderUnseen: (lock) =>
    `そのプロセスの状態をここからは確認できません。終了済みであれば ${lock} を削除して、もう一度実行してください。`,
  noVault: (name) => ({
    message: `${name} は op read で読み込みますが、1Password の CLI（op）がインストールされていません。`,
    fix: `op をインストールして、サインインしてください。${AGAIN.ja}`,
  }),
  vaultFailed: (reference, reason) => ({
    message: `op read ${reference} が失敗しました: ${reason}`,
    fix: `参照先を確かめ、op signin でサインインしてください。${AGAIN.ja}`,
  }),
  noGit: {
    message: "git がインストールされていないか、PATH にありません。",
    fix: "git 2.31 以降をインストールしてから、もう一度実行してください。",
  },
  oldGit: (version, needed) => ({
    message: `git のバージョンが古すぎます（${version}）。`,
    fix: `git ${needed} 以降をインストールしてから、もう一度実行してください。`,
  }),
  branchLeft: (branch) => ({
    message: `このチェックアウトが ${branch} から離れたため、ブランチを動かしていません。`,
    fix: `${branch} をチェックアウトしている場所で、もう一度実行してください。`,
  }),
  gitIsLocked: (lock) => ({
    message: `別の git が動作中か、強制終了されています: ${lock} があります。`,
    fix: "終了を待つか、動いていなければそのファイルを削除して、もう一度実行してください。",
  }),
  notOwner: (folder, quoted) => ({
    message: `${folder} は別のユーザーが所有しているため、git が操作を拒否しています。`,
    fix: `信頼できる場合は、次を実行してください: git config --global --add safe.directory ${quoted}`,
  }),
  gitTimedOut: (seconds) => `${seconds} 秒たっても終了しませんでした。`,
  noRepository: (folder) => ({
    message: `${folder} は git リポジトリの中ではありません。`,
    fix: 'プロジェクトのフォルダーに移動するか、新しく作成してください: git init && git add -A && git commit -m "Start"',
  }),
  noCommit: {
    message: "このリポジトリにはまだコミットがありません。作業は HEAD から始まります。",
    fix: '今ある内容をコミットしてください: git add -A && git commit -m "Start"',
  },
  gitFailed: (command, reason) => ({
    message: `git ${command} が失敗しました: ${reason}`,
    fix: `git が示した原因を解消してください。${AGAIN.ja}`,
  }),
  diskFull: (place) => ({
    message: `ディスクに空きがありません${place && `（${place}）`}。`,
    fix: `空きを作ってください（donewhen clean で終了済みの実行の残りを削除できます）。${AGAIN.ja}`,
  }),
  fileFailed: (reason) => ({
    message: `ファイルを読み書きできませんでした: ${reason}`,
    fix: "権限を確認してください。実行の記録は $XDG_STATE_HOME の下に保存されます。別のフォルダーも指定できます。",
  }),
  branchInTheWay: {
    message: "「donewhen」という名前のブランチがあるため、「donewhen/…」ブランチを作成できません。",
    fix: "名前を変更してください: git branch -m donewhen donewhen-old",
  },
  linkLoop: {
    message: "シンボリックリンクが循環しています。",
    fix: "リンクを削除するか、ファイルを指すように直してください。",
  },
  linkOutside: {
    message: "リポジトリの外か、存在しない場所を指すリンクです。",
    fix: "実体をここに置くか、--path や grade.paths で対象から外してください。",
  },
};

export const systemMessages: Messages<typeof en> = { en, ja };
