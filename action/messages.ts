import type { Messages } from "../src/core/locale.ts";
import { lang } from "./runner.ts";

const CHECKOUT = "fetch-depth: 0, persist-credentials: false";

const en = {
  cannotJudge: "donewhen could not give a verdict",
  target: {
    message: "pull_request_target is refused: it would run a pull request's code with the base's secrets and rights.",
    fix: "Start this workflow with pull_request.",
  },
  otherEvent: (event: string) => ({
    message: `This action does not run on "${event}".`,
    fix: "Start this workflow with issues, pull_request or merge_group.",
  }),
  badEvent: (field: string) => ({ message: `The event file has no usable "${field}".` }),
  storedCredentials: {
    message: "Git holds credentials here, which the pull request's code could read. Nothing was run.",
    fix: "Give actions/checkout persist-credentials: false, and log git in only after this step.",
  },
  noHistory: {
    message: "The workspace lacks the history of the pull request and its base.",
    fix: `Run actions/checkout first, with ${CHECKOUT}.`,
  },
  noGate: {
    message: "The base branch names no gate, and a pull request cannot bring its own.",
    fix: "Run donewhen init, and merge a donewhen.yaml that has a gate into the base branch.",
  },
  oldSettings: (keys: string) => ({
    message: `This branch starts from settings that the base branch has since withdrawn: ${keys}.`,
    fix: "Merge the base branch into it, or rebase it.",
  }),
  proof: "The pull request's proof",
  noProof: "The head commit has none.",
  notFetched: (complaint: string) => ({ message: `Proofs could not be fetched, so none was verified: ${complaint}` }),
  otherBase: (start: string, mergeBase: string) => ({
    message: `The proof was not used: it starts from ${start.slice(0, 12)}, and the pull request from ${mergeBase.slice(0, 12)}.`,
  }),
  noIssue: {
    message: "The proof was compared with no issue, so its contract is only its author's word.",
    fix: "Write Fixes and the issue's number in the description.",
  },
  issueUnread: (issue: string, why: string) => ({
    message: `The description closes ${issue}, whose criteria could not be read: ${why}`,
    fix: "Check the number, and that the workflow has the permission issues: read.",
  }),
  signOff: (by: string) => ({
    message: `The proof says that ${by} accepted what was held for review, which cannot be confirmed here.`,
  }),
  byTheBase: "The whole pull request, judged by the gates of the base branch:",
};

const ja: typeof en = {
  cannotJudge: "donewhen は判定できませんでした",
  target: {
    message:
      "pull_request_target では実行しません。プルリクエストのコードが、ベースの秘密情報と権限で動いてしまうためです。",
    fix: "このワークフローは pull_request で起動してください。",
  },
  otherEvent: (event) => ({
    message: `このアクションは「${event}」では動きません。`,
    fix: "このワークフローは issues、pull_request、merge_group のいずれかで起動してください。",
  }),
  badEvent: (field) => ({ message: `イベントファイルの「${field}」を読み取れません。` }),
  storedCredentials: {
    message: "git に認証情報が残っており、プルリクエストのコードから読めてしまいます。何も実行していません。",
    fix: "actions/checkout に persist-credentials: false を指定し、git へのログインはこのステップの後にしてください。",
  },
  noHistory: {
    message: "ワークスペースに、プルリクエストとそのベースの履歴がありません。",
    fix: `先に actions/checkout を ${CHECKOUT} で実行してください。`,
  },
  noGate: {
    message: "ベースブランチにゲートがありません。プルリクエストが自分のゲートを持ち込むことはできません。",
    fix: "donewhen init を実行し、gate のある donewhen.yaml をベースブランチにマージしてください。",
  },
  oldSettings: (keys) => ({
    message: `このブランチの分岐元には、ベースブランチで取り下げられた設定があります: ${keys}`,
    fix: "ベースブランチをマージするか、リベースしてください。",
  }),
  proof: "プルリクエストの証明",
  noProof: "先頭のコミットに証明はありません。",
  notFetched: (complaint) => ({ message: `証明を取得できなかったため、検証していません: ${complaint}` }),
  otherBase: (start, mergeBase) => ({
    message: `証明は使いませんでした。証明の起点は ${start.slice(0, 12)}、プルリクエストの起点は ${mergeBase.slice(0, 12)} です。`,
  }),
  noIssue: {
    message: "証明をどの issue とも照合していないため、契約の内容は作成者の申告のままです。",
    fix: "説明欄に Fixes と issue の番号を書いてください。",
  },
  issueUnread: (issue, why) => ({
    message: `説明欄で ${issue} をクローズするとありますが、その受け入れ条件を読めませんでした: ${why}`,
    fix: "番号と、ワークフローに issues: read の権限があることを確認してください。",
  }),
  signOff: (by) => ({
    message: `証明には、レビュー待ちの点を ${by} が承認したとありますが、ここでは確認できません。`,
  }),
  byTheBase: "プルリクエスト全体を、ベースブランチのゲートで判定した結果:",
};

export const words = ({ en, ja } satisfies Messages<typeof en>)[lang];
