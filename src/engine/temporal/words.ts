import type { Advice, Messages } from "../../core/locale.ts";

const RUN_AGAIN = "Run the same command again to go on from the last step that was kept.";
const RUN_AGAIN_JA = "同じコマンドをもう一度実行すると、記録済みのステップの続きから進みます。";

const WORKER_FAILURES: Messages<ReadonlyMap<string, string>> = {
  en: new Map([
    ["worker-lost", "one worker after another went silent"],
    ["remote-failed", "they could not use the git remote"],
    ["disk-full", "their disks are full"],
    ["other-version", "they run another version of donewhen"],
    ["ref-gone", "its ref on the remote was removed or moved back"],
    ["bad-parcel", "its ref on the remote was changed by somebody else"],
  ]),
  ja: new Map([
    ["worker-lost", "ワーカーの応答が続けて途絶えました"],
    ["remote-failed", "git のリモートを使えませんでした"],
    ["disk-full", "ディスクがいっぱいです"],
    ["other-version", "donewhen のバージョンが違います"],
    ["ref-gone", "リモートの ref が削除されたか、巻き戻されました"],
    ["bad-parcel", "リモートの ref が書き換えられました"],
  ]),
};

const en = {
  noSdk: (packages: string): Advice => ({
    message: "This needs Temporal's SDK, which is not installed beside donewhen.",
    fix: `Run: npm install -g ${packages}   (without -g if donewhen is installed in a project)`,
  }),
  badAddress: (given: string): Advice => ({
    message: `"${given}" is not the address of a Temporal server.`,
    fix: "Write --address or TEMPORAL_ADDRESS as HOST:PORT, such as 127.0.0.1:7233.",
  }),
  needsTls: (address: string): Advice => ({
    message: `${address} is not on loopback, so it needs TLS, and TLS is off.`,
    fix: "Set TEMPORAL_TLS=true, with TEMPORAL_API_KEY or TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH as the server asks.",
  }),
  badTlsSwitch: (given: string): Advice => ({
    message: `TEMPORAL_TLS is "${given}".`,
    fix: "Set it to true or false.",
  }),
  badTlsFile: (name: string, path: string): Advice => ({
    message: `${name} names ${path}, which cannot be read.`,
    fix: "Give the path of a PEM file.",
  }),
  halfAPair: {
    message: "A client certificate needs its key, and only one of the two is set.",
    fix: "Set both TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH.",
  },
  serverFailed: (address: string, said: string): Advice => ({
    message: `The Temporal server at ${address} could not be used: ${said}`,
    fix: "Check --address and the TEMPORAL_ variables. To start a server here, run: temporal server start-dev",
  }),
  stillTrying: (problem: string) => `${problem} (trying again)`,
  needsRemote: (names: string[]): Advice => ({
    message: "--engine temporal pushes each run to a git remote, so you have to name one.",
    fix: names[0] ? `Add: --remote ${names[0]}` : "Add one with `git remote add NAME URL`, then pass --remote NAME.",
  }),
  noSuchRemote: (name: string, names: string[]): Advice => ({
    message: `There is no git remote named "${name}" here.`,
    fix: names.length > 0 ? `Its remotes are: ${names.join(", ")}` : "Add it with `git remote add NAME URL`.",
  }),
  nothingToServe: {
    message: "A worker serves only the git remotes that it starts with, and it has none.",
    fix: "Pass --remote URL, or start it in a clone of the repository.",
  },
  insideAgent: {
    message: "An agent or a gate of a run cannot start a worker.",
    fix: "Start it from your own shell.",
  },
  remoteFailed: (remote: string, said: string): Advice => ({
    message: `git could not use the remote ${remote}: ${said}`,
    fix: "Check that this machine can fetch from it and push to refs/donewhen/ there, with no password prompt.",
  }),
  willTravel: (name: string, remote: string, address: string) =>
    `The commands run on workers of the Temporal server at ${address}.\n` +
    `Each run is pushed to the remote ${name} (${remote}) under refs/donewhen/runs/, and removed when it ends. ` +
    "Whoever can read that remote can read the commits, those of HEAD included; the rest is encrypted.",
  noWorker: (remote: string, command: string): Advice => ({
    message: `No worker is serving ${remote}. Runs wait until one does.`,
    fix: `Start one: ${command}`,
  }),
  elsewhere: (address: string, file: string): Advice => ({
    message: `This run was handed over through another server or remote (${address}), and may still be going on there.`,
    fix: `Pass the --address and --remote that it had. If they are gone for good, delete ${file}`,
  }),
  usesLfs: {
    message: "This repository uses Git LFS. A large file that an agent changed would stay on its worker, and be lost.",
    fix: "Run the backlog on this machine, without --engine temporal.",
  },
  onlyHere: (runId: string): Advice => ({
    message: "This run has work that is only on this machine, so it cannot be handed to a worker.",
    fix: `Run: donewhen resume ${runId}`,
  }),
  refLeft: (command: string): Advice => ({
    message: "The run's ref could not be removed from the remote.",
    fix: `Run: ${command}`,
  }),
  gaveUp: (code: string): Advice => ({
    message: `The workers gave the run up: ${WORKER_FAILURES.en.get(code) ?? code}.`,
    fix: `Their output says more. ${RUN_AGAIN}`,
  }),
  badUpdate: (ref: string): Advice => ({
    message: `${ref} on the remote holds something that no worker of this run wrote.`,
    fix: `Delete that ref on the remote. ${RUN_AGAIN}`,
  }),
  refGone: (ref: string): Advice => ({ message: `The remote has no ${ref}.`, fix: RUN_AGAIN }),
  overtaken: { message: "Another worker has the run now, or it has ended." },
  otherVersion: {
    message: "Two workers disagree on the next step.",
    fix: "Install the same version of donewhen on every machine.",
  },
  carryMissing: (path: string): Advice => ({
    message: `The run carries ${path}, and the worker has no such file. Carried files never leave a machine.`,
    fix: "Start each worker in a clone of the repository that has the file.",
  }),
  serving: "Serving only:",
  servingOwn: "No --remote was given, so this worker serves the remotes of this repository, and only those:",
  ready: (address: string) => `Waiting for runs from ${address}. Ctrl-C hands them on and stops.`,
  tookUp: (title: string) => `took up: ${title}`,
  letGo: "let go",
};

const ja: typeof en = {
  noSdk: (packages) => ({
    message: "Temporal の SDK が必要ですが、donewhen と同じ場所にインストールされていません。",
    fix: `次を実行してください: npm install -g ${packages}   （donewhen をプロジェクトに入れている場合は -g なし）`,
  }),
  badAddress: (given) => ({
    message: `「${given}」は Temporal サーバーのアドレスとして読めません。`,
    fix: "--address や TEMPORAL_ADDRESS は、127.0.0.1:7233 のように HOST:PORT の形で指定してください。",
  }),
  needsTls: (address) => ({
    message: `${address} はループバックではないため TLS が必要ですが、TLS が無効です。`,
    fix: "TEMPORAL_TLS=true を設定し、サーバーに合わせて TEMPORAL_API_KEY か、TEMPORAL_TLS_CLIENT_CERT_PATH と TEMPORAL_TLS_CLIENT_KEY_PATH も設定してください。",
  }),
  badTlsSwitch: (given) => ({
    message: `TEMPORAL_TLS の値が「${given}」です。`,
    fix: "true か false を設定してください。",
  }),
  badTlsFile: (name, path) => ({
    message: `${name} が指す ${path} を読めません。`,
    fix: "PEM ファイルのパスを指定してください。",
  }),
  halfAPair: {
    message: "クライアント証明書と秘密鍵のうち、片方しか設定されていません。",
    fix: "TEMPORAL_TLS_CLIENT_CERT_PATH と TEMPORAL_TLS_CLIENT_KEY_PATH の両方を設定してください。",
  },
  serverFailed: (address, said) => ({
    message: `${address} の Temporal サーバーを使えませんでした: ${said}`,
    fix: "--address と TEMPORAL_ で始まる環境変数を確認してください。手元でサーバーを起動するには: temporal server start-dev",
  }),
  stillTrying: (problem) => `${problem}（再試行しています）`,
  needsRemote: (names) => ({
    message: "--engine temporal は各実行を git のリモートに push するため、リモートの指定が必要です。",
    fix: names[0]
      ? `--remote ${names[0]} を付けてください。`
      : "`git remote add NAME URL` で追加してから、--remote NAME を付けてください。",
  }),
  noSuchRemote: (name, names) => ({
    message: `「${name}」という git のリモートはここにありません。`,
    fix: names.length > 0 ? `使えるリモート: ${names.join(", ")}` : "`git remote add NAME URL` で追加してください。",
  }),
  nothingToServe: {
    message: "ワーカーは起動時に決めた git のリモートだけを担当しますが、リモートが 1 つもありません。",
    fix: "--remote URL を付けるか、リポジトリのクローンの中で起動してください。",
  },
  insideAgent: {
    message: "実行中のエージェントやゲートからは、ワーカーを起動できません。",
    fix: "ご自身のシェルから起動してください。",
  },
  remoteFailed: (remote, said) => ({
    message: `git のリモート ${remote} を使えませんでした: ${said}`,
    fix: "このマシンから、パスワードの入力なしで fetch と refs/donewhen/ への push ができるか確認してください。",
  }),
  willTravel: (name, remote, address) =>
    `コマンドは、${address} の Temporal サーバーにつながったワーカーで実行されます。\n` +
    `各実行はリモート ${name}（${remote}）の refs/donewhen/runs/ に push され、終了時に削除されます。` +
    "このリモートを読める人は、HEAD までの履歴を含むコミットを読めます。それ以外は暗号化されます。",
  noWorker: (remote, command) => ({
    message: `${remote} を担当するワーカーがいません。ワーカーが起動するまで待ちます。`,
    fix: `起動するには: ${command}`,
  }),
  elsewhere: (address, file) => ({
    message: `この実行は別のサーバーかリモートを通して渡されており（${address}）、まだ動いている可能性があります。`,
    fix: `前回と同じ --address と --remote を指定してください。もう存在しない場合は、次のファイルを削除してください: ${file}`,
  }),
  usesLfs: {
    message:
      "このリポジトリは Git LFS を使っています。エージェントが変更した LFS のファイルはワーカーに残り、失われてしまいます。",
    fix: "--engine temporal を付けずに、このマシンでバックログを実行してください。",
  },
  onlyHere: (runId) => ({
    message: "この実行には、このマシンにしかない作業があるため、ワーカーに渡せません。",
    fix: `次を実行してください: donewhen resume ${runId}`,
  }),
  refLeft: (command) => ({
    message: "この実行の ref をリモートから削除できませんでした。",
    fix: `次を実行してください: ${command}`,
  }),
  gaveUp: (code) => ({
    message: `ワーカーが実行を断念しました: ${WORKER_FAILURES.ja.get(code) ?? code}。`,
    fix: `詳しくはワーカーの出力を見てください。${RUN_AGAIN_JA}`,
  }),
  badUpdate: (ref) => ({
    message: `リモートの ${ref} に、この実行のワーカーが書いていない内容があります。`,
    fix: `リモートでその ref を削除してください。${RUN_AGAIN_JA}`,
  }),
  refGone: (ref) => ({ message: `リモートに ${ref} がありません。`, fix: RUN_AGAIN_JA }),
  overtaken: { message: "この実行は別のワーカーに移ったか、すでに終了しています。" },
  otherVersion: {
    message: "次のステップの判断が、ワーカーの間で食い違っています。",
    fix: "すべてのマシンに同じバージョンの donewhen をインストールしてください。",
  },
  carryMissing: (path) => ({
    message: `この実行は ${path} を持ち込みますが、ワーカーにそのファイルがありません。持ち込むファイルはマシンの外へ送られません。`,
    fix: "そのファイルがあるクローンの中で、各ワーカーを起動してください。",
  }),
  serving: "次のリモートだけを担当します:",
  servingOwn: "--remote の指定がないため、このリポジトリのリモートだけを担当します:",
  ready: (address) => `${address} からの実行を待っています。Ctrl-C で、実行を引き継いでから停止します。`,
  tookUp: (title) => `引き受けました: ${title}`,
  letGo: "手放しました",
};

export const temporalMessages: Messages<typeof en> = { en, ja };
