import { oneLine } from "../../core/findings/text.ts";
import type { Messages } from "../../core/locale.ts";

const PROVE_AGAIN = "Prove the commit again, with donewhen run or donewhen check.";
const PROVE_AGAIN_JA = "donewhen run か donewhen check で、コミットを証明し直してください。";

const en = {
  notAProof: (reason: string) => ({
    message: `This is not a donewhen proof (${reason}).`,
    fix: "Give the file as the run wrote it, or its commit.",
  }),
  newerProof: (version: number) => ({
    message: `This proof has format ${version}, which a newer donewhen wrote.`,
    fix: "Upgrade donewhen.",
  }),
  neitherFileNorCommit: (given: string) => ({
    message: `"${given}" is neither a file nor a commit of this repository.`,
    fix: "Give a proof file's path, or fetch the branch first.",
  }),
  noProof: (given: string, refspec: string) => ({
    message: `${given} has no proof, here or on a remote.`,
    fix: `Where it was proven, run: git push origin '${refspec}'`,
  }),
  hiddenNotInProof: (number: number) => ({
    message: `Hidden gate ${number} is not one of the proof's.`,
    fix: "Give it exactly as the run was given it.",
  }),
  contractChanged: { message: "The contract in the proof does not match its digest.", fix: PROVE_AGAIN },
  proofEdited: { message: "The proof was edited after it was written.", fix: PROVE_AGAIN },
  notTheRuns: { message: "The proof is not what its run recorded.", fix: PROVE_AGAIN },
  fileGone: (commit: string) => ({
    message: "The run's proof file is missing.",
    fix: `To use the copy in git: donewhen verify ${commit}`,
  }),
  reworded: (commit: string) => ({ message: `The proof is of ${commit}, which makes the same change as this commit.` }),
  otherCommit: (commit: string) => ({ message: `The proof is of another commit, ${commit}.`, fix: PROVE_AGAIN }),
  commitMissing: (commit: string) => ({
    message: `The proof names the commit ${commit}, which this repository does not have.`,
    fix: "Fetch its branch (git fetch --unshallow in a shallow clone). For a reworded commit, give the commit in place of the file.",
  }),
  commitChanged: { message: "The commit does not have the tree and the base that the proof names.", fix: PROVE_AGAIN },
  notThisContract: { message: "The commit was not made under the contract that the proof holds.", fix: PROVE_AGAIN },
  checkThatSaw: (saw = "") => `the check that now says "${oneLine(saw)}"`,
  differs: (what: string, claimed: string, found: string) => ({
    message: `For ${what}, the proof says ${oneLine(claimed, 300)}, but repeating it gives ${oneLine(found, 300)}.`,
    fix: PROVE_AGAIN,
  }),
  notThisIssue: (parts: string) => ({
    message: `The proven contract is not this issue's. It differs in: ${parts}.`,
    fix: "If you agree with a flag that the run was given, give it to verify too. Otherwise run the issue again.",
  }),
  issueNamesNoGate: { message: "The issue names no gate, so the proof's own is used.", fix: "Pin it with --gate." },
  secretNotRead: (name: string) => ({
    message: `${name} was not read from the vault, since a proof cannot name the secrets that it gets.`,
    fix: "If a gate needs it, set it in the environment.",
  }),
  oneTaskOnly: (tip: string) => ({
    message: "This file proves one task of a plan, and not the tasks before it.",
    fix: `For all of them: donewhen verify ${tip}`,
  }),
  taskFailed: (subject: string) => ({ message: `The branch records a task that failed: ${subject}` }),
  unprovenBetween: (commit: string) => ({
    message: `The commit ${commit} is part of this plan's branch, and has no proof of it.`,
    fix: "Fetch the proofs: git fetch origin 'refs/donewhen/proofs/*:refs/donewhen/proofs/*'",
  }),
  carryAbsent: (path: string) => ({
    message: `The run carried ${path}, which this checkout lacks: not checked.`,
    fix: `Put the file at ${path}.`,
  }),
  unknownGuards: (ids: string, tool: string) => ({
    message: `The proof, written by ${tool}, lists checks that this release does not have: ${ids}. They were not repeated.`,
    fix: "Upgrade donewhen.",
  }),
  otherFolder: (folder: string) => ({
    message: `The gates ran in ${folder}, which an issue does not say.`,
    fix: "If that is the folder that you mean, verify from there.",
  }),
  openInOldProof: (id: string, text: string) => ({
    message: `${id} has no evidence, and a proof of version 1 asked for none: ${text}`,
    fix: "To show it, run on the branch: donewhen check ISSUE --base REF --evidence FILE",
  }),
  judgeNotRepeated: (judge: string) => ({ message: `The judge (${judge}) is a model, and was not asked again.` }),
  acceptanceAsRecorded: (by: string) => ({
    message: `The proof says that ${by} accepted what was held for review. That cannot be checked.`,
  }),
};

const ja: typeof en = {
  notAProof: (reason) => ({
    message: `donewhen の証明ではありません（${reason}）。`,
    fix: "実行時に書かれたままのファイルか、そのコミットを指定してください。",
  }),
  newerProof: (version) => ({
    message: `この証明は形式 ${version} で、より新しい donewhen が書いたものです。`,
    fix: "donewhen を更新してください。",
  }),
  neitherFileNorCommit: (given) => ({
    message: `「${given}」はファイルでも、このリポジトリのコミットでもありません。`,
    fix: "証明ファイルのパスを指定するか、先にブランチを fetch してください。",
  }),
  noProof: (given, refspec) => ({
    message: `${given} の証明は、手元にもリモートにもありません。`,
    fix: `証明した環境で実行してください: git push origin '${refspec}'`,
  }),
  hiddenNotInProof: (number) => ({
    message: `${number} 番目の隠しゲートは、この証明のものではありません。`,
    fix: "実行時とまったく同じ文字列で指定してください。",
  }),
  contractChanged: { message: "証明の中の契約が、そのダイジェストと一致しません。", fix: PROVE_AGAIN_JA },
  proofEdited: { message: "証明は、書かれた後に編集されています。", fix: PROVE_AGAIN_JA },
  notTheRuns: { message: "証明の内容が、実行の記録と一致しません。", fix: PROVE_AGAIN_JA },
  fileGone: (commit) => ({
    message: "この実行の証明ファイルがありません。",
    fix: `git に保存された証明を使うには: donewhen verify ${commit}`,
  }),
  reworded: (commit) => ({ message: `この証明は、このコミットと同じ変更を行う ${commit} のものです。` }),
  otherCommit: (commit) => ({ message: `これは別のコミット ${commit} の証明です。`, fix: PROVE_AGAIN_JA }),
  commitMissing: (commit) => ({
    message: `証明が指すコミット ${commit} が、このリポジトリにありません。`,
    fix: "ブランチを fetch してください（浅いクローンでは git fetch --unshallow）。メッセージを書き換えたコミットでは、ファイルではなくコミットを指定します。",
  }),
  commitChanged: { message: "コミットのツリーまたはベースが、証明の記載と異なります。", fix: PROVE_AGAIN_JA },
  notThisContract: {
    message: "このコミットは、証明にある契約のもとで作られたものではありません。",
    fix: PROVE_AGAIN_JA,
  },
  checkThatSaw: (saw = "") => `現在「${oneLine(saw)}」と報告する検査`,
  differs: (what, claimed, found) => ({
    message: `${what} について、証明の記載は ${oneLine(claimed, 300)} ですが、やり直した結果は ${oneLine(found, 300)} です。`,
    fix: PROVE_AGAIN_JA,
  }),
  notThisIssue: (parts) => ({
    message: `証明された契約は、この issue のものではありません。異なる点: ${parts}`,
    fix: "実行時のフラグに同意する場合は、verify にも同じフラグを付けてください。そうでなければ issue を実行し直してください。",
  }),
  issueNamesNoGate: {
    message: "issue にゲートの指定がないため、証明にあるゲートを使います。",
    fix: "--gate で固定できます。",
  },
  secretNotRead: (name) => ({
    message: `証明は自分が受け取る秘密情報を指定できないため、${name} は保管庫から読み込んでいません。`,
    fix: "ゲートに必要なら、環境変数として設定してください。",
  }),
  oneTaskOnly: (tip) => ({
    message: "このファイルが証明するのは計画の 1 タスクだけで、それより前のタスクは含みません。",
    fix: `すべて検証するには: donewhen verify ${tip}`,
  }),
  taskFailed: (subject) => ({ message: `ブランチには失敗したタスクが記録されています: ${subject}` }),
  unprovenBetween: (commit) => ({
    message: `コミット ${commit} はこの計画のブランチに含まれますが、その証明がありません。`,
    fix: "証明を取得してください: git fetch origin 'refs/donewhen/proofs/*:refs/donewhen/proofs/*'",
  }),
  carryAbsent: (path) => ({
    message: `実行時に持ち込まれた ${path} がこのチェックアウトにないため、未検査です。`,
    fix: `${path} にファイルを置いてください。`,
  }),
  unknownGuards: (ids, tool) => ({
    message: `この証明（${tool} が作成）には、このリリースにない検査があります: ${ids}。これらはやり直していません。`,
    fix: "donewhen を更新してください。",
  }),
  otherFolder: (folder) => ({
    message: `ゲートは ${folder} で実行されています。実行場所は issue からは分かりません。`,
    fix: "そのフォルダーで正しければ、そこから verify を実行してください。",
  }),
  openInOldProof: (id, text) => ({
    message: `${id} には証拠がありません（形式 1 の証明では求められていませんでした）: ${text}`,
    fix: "証拠を示すには、そのブランチで実行してください: donewhen check ISSUE --base REF --evidence FILE",
  }),
  judgeNotRepeated: (judge) => ({ message: `審査役（${judge}）はモデルなので、尋ね直していません。` }),
  acceptanceAsRecorded: (by) => ({
    message: `証明には、保留された点を ${by} が承認したと記録されています。これは検査できません。`,
  }),
};

export const verifyMessages: Messages<typeof en> = { en, ja };
