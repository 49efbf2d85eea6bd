import { type Messages, plural } from "../../../core/locale.ts";

const KINDS = {
  company: "a company's name",
  person: "a person's name",
  name: "a name",
  email: "an e-mail address",
  phone: "a phone number",
};
const KINDS_JA: typeof KINDS = {
  company: "社名",
  person: "個人名",
  name: "名前",
  email: "メールアドレス",
  phone: "電話番号",
};

const en = {
  missing: "is missing.",
  empty: "is empty.",
  wrongType: (type: string) => `has to be of the type ${type}.`,
  wrongValue: (found: string, allowed: string) => `is ${found}, and has to be: ${allowed}`,
  unknownKey: { message: "is not a key of this format.", fix: "Remove it." },
  axesOrder: (names: string) => `has to have these five rows, in this order: ${names}`,
  notMust: "has to be true on the last row.",
  stillOpen: "has no answer yet.",
  notDerived: (axis: string, slot: string) => `${axis} has to repeat ${slot} exactly (a list joined by " / ").`,
  excavation: (isFlagged: boolean) =>
    `has to be ${isFlagged}, since abstract_answers ${isFlagged ? "has an entry" : "is empty"}.`,
  nameless: "needs qid and axis, or probe_id and target_slot.",
  unlogged: (slots: string) => `has no entry for what was asked: ${slots}`,
  unmasked: (kind: keyof typeof KINDS) => ({
    message: `${KINDS[kind]} is not masked.`,
    fix: `Put a variable in its place, such as {{var_${kind}_1}}.`,
  }),
  wish: (word: string) => ({
    message: `"${word}" says how things ought to be.`,
    fix: "Keep only what happens today, and leave proposals to the plan.",
  }),
  unflagged: (word: string) => `is abstract ("${word}"), and abstract_answers does not list it.`,
  differs: {
    message: "differs from interview.json.",
    fix: "After an edit to sheet.md, run donewhen intake again with the interview's name: it rewrites the JSON files.",
  },
  noProcedure: "has no procedure in a json block.",
  noFile: "The file is missing.",
  unanswered: (ids: string, command: string) => ({
    message: `The interview is not finished. Still to answer: ${ids}`,
    fix: `Go on with: ${command}`,
  }),
  noIssue: (folder: string, reasons: string, command: string) => ({
    message: `${folder} does not hold a finished, valid interview, so there is no issue yet.\n${reasons}`,
    fix: `Go on with: ${command}`,
  }),
  valid: (path: string) => `${path} is complete and valid.`,
  invalid: (path: string, count: number) => `${path} is not valid: ${plural(count, "problem")}. Nothing was changed.`,
};

const ja: typeof en = {
  missing: "ありません。",
  empty: "空です。",
  wrongType: (type) => `${type} 型にしてください。`,
  wrongValue: (found, allowed) => `${found} になっています。使える値: ${allowed}`,
  unknownKey: { message: "この形式にないキーです。", fix: "削除してください。" },
  axesOrder: (names) => `次の5行をこの順に並べてください: ${names}`,
  notMust: "最後の行では true にしてください。",
  stillOpen: "まだ回答がありません。",
  notDerived: (axis, slot) => `${axis}は ${slot} と同じ内容にしてください（リストは " / " でつなぎます）。`,
  excavation: (isFlagged) =>
    `abstract_answers が${isFlagged ? "空でない" : "空である"}ため、${isFlagged} にしてください。`,
  nameless: "qid と axis、または probe_id と target_slot が必要です。",
  unlogged: (slots) => `質問した項目の記録がありません: ${slots}`,
  unmasked: (kind) => ({
    message: `${KINDS_JA[kind]}が伏せられていません。`,
    fix: `{{var_${kind}_1}} のような変数に置き換えてください。`,
  }),
  wish: (word) => ({
    message: `「${word}」は現状ではなく、あるべき姿を表しています。`,
    fix: "今起きていることだけを残し、提案は Plan に回してください。",
  }),
  unflagged: (word) => `抽象的ですが（「${word}」）、abstract_answers に載っていません。`,
  differs: {
    message: "interview.json と食い違っています。",
    fix: "sheet.md を編集したあとは、同じ名前で donewhen intake をもう一度実行してください。JSON ファイルが書き直されます。",
  },
  noProcedure: "json ブロックに手順がありません。",
  noFile: "ファイルがありません。",
  unanswered: (ids, command) => ({
    message: `ヒアリングが終わっていません。未回答: ${ids}`,
    fix: `続きから再開できます: ${command}`,
  }),
  noIssue: (folder, reasons, command) => ({
    message: `${folder} のヒアリングが未完了か、内容に不備があるため、まだ issue にできません。\n${reasons}`,
    fix: `続きから再開できます: ${command}`,
  }),
  valid: (path) => `${path} は完了しており、不備はありません。`,
  invalid: (path, count) => `${path} に不備が ${count} 件あります。ファイルは変更していません。`,
};

export const intakeFindings: Messages<typeof en> = { en, ja };
