import type { Messages } from "../../../core/locale.ts";
import type { Format, Frequency } from "./ids.ts";

// What sheet.md and the issue say around the person's own words.

const writtenAs = (shape: string) => (sink: string, format: string) =>
  `The result in ${sink} is written as ${shape} (format ${format})`;
const appears = (when: string) => (sink: string) => `A new result appears in ${sink} ${when}`;

const en = {
  notes: "Notes",
  comma: ", ",
  overview: { step_count_estimate: "Steps", participants: "People", frequency: "How often" },
  headings: { inputs: "Inputs", procedure: "Today's procedure", flagged: "Answers that were abstract" },
  audience: (text: string) => `For: ${text}`,
  share: (text: string) => `Shared with: ${text}`,
  pain: (text: string) => `Today's pain: ${text}`,
  sources: (text: string) => `Sources: ${text}`,
  materials: (text: string) => `Raw materials: ${text}`,
  trigger: (text: string) => `Trigger: ${text}`,
  frequency: (text: string) => `New input arrives: ${text}`,
  knowledge: (text: string) => `Knowledge to build on: ${text}`,
  stepColumns: ["#", "Action", "Input", "Output", "Tool", "How often"],
  onlyOverview: "The procedure was not told step by step to its end. In outline:",
  axes: {
    output: "About the output",
    source: "About the input",
    share: "About who it is shared with",
    "true-pain": "About the pain",
    "knowledge-asset": "About existing knowledge",
  },
  flagged: (axis: string, answer: string, reason: string) => `${axis}: ${answer} (${reason})`,
  criteria: {
    delivery: (trigger: string, sink: string) => `On the trigger ${trigger}, a result is delivered to ${sink}`,
    granularity: (granularity: string) => `The result contains ${granularity}`,
    materials: (materials: string, sources: string) =>
      `Every entry in the result comes from ${materials}, read from ${sources}`,
    audience: (audience: string, sink: string) => `The readers, ${audience}, can open the result in ${sink}`,
    format: {
      bullet: writtenAs("a bullet list"),
      table: writtenAs("a table with a header row"),
      prose: writtenAs("prose in paragraphs"),
      document: writtenAs("one document"),
      message: writtenAs("one message"),
      dashboard: writtenAs("a dashboard"),
      other: (sink, format) =>
        `The result in ${sink} matches a sample that is attached to this issue (format ${format})`,
    } satisfies Record<Format, (sink: string, format: string) => string>,
    cadence: {
      realtime: appears("in real time, as each input arrives"),
      daily: appears("daily, once per day"),
      weekly: appears("weekly, once per week"),
      monthly: appears("monthly, once per month"),
      event: appears("once per triggering event"),
      ondemand: appears("on demand, once per request"),
    } satisfies Record<Frequency, (sink: string) => string>,
  },
};

const outputAs = (shape: string) => (sink: string, format: string) =>
  `${sink} の結果が${shape}で出力される（形式: ${format}）`;
const added = (when: string) => (sink: string) => `${when}、${sink} に新しい結果が出力される`;

const ja: typeof en = {
  notes: "メモ",
  comma: "、",
  overview: { step_count_estimate: "手順の数", participants: "関わる人", frequency: "頻度" },
  headings: { inputs: "入力", procedure: "今の手順", flagged: "抽象的だった回答" },
  audience: (text) => `使う人: ${text}`,
  share: (text) => `共有相手: ${text}`,
  pain: (text) => `今の課題: ${text}`,
  sources: (text) => `情報源: ${text}`,
  materials: (text) => `素材: ${text}`,
  trigger: (text) => `きっかけ: ${text}`,
  frequency: (text) => `入力の頻度: ${text}`,
  knowledge: (text) => `ナレッジ資産: ${text}`,
  stepColumns: ["#", "作業", "入力", "出力", "ツール", "頻度"],
  onlyOverview: "手順を最後まで聞き取れなかったため、概略を記します。",
  axes: {
    output: "出力について",
    source: "入力について",
    share: "共有相手について",
    "true-pain": "課題について",
    "knowledge-asset": "ナレッジ資産について",
  },
  flagged: (axis, answer, reason) => `${axis}: ${answer}（${reason}）`,
  criteria: {
    delivery: (trigger, sink) => `${trigger} をきっかけに、結果が ${sink} に出力される`,
    granularity: (granularity) => `結果が ${granularity} の粒度で記載される`,
    materials: (materials, sources) => `結果の各項目が、${sources} から取得した ${materials} をもとに作成される`,
    audience: (audience, sink) => `読み手の ${audience} が ${sink} で結果を開ける`,
    format: {
      bullet: outputAs("箇条書き"),
      table: outputAs("見出し行のある表"),
      prose: outputAs("段落からなる文章"),
      document: outputAs("1つの文書"),
      message: outputAs("1通のメッセージ"),
      dashboard: outputAs("ダッシュボード"),
      other: (sink, format) => `${sink} の結果が、この issue に添付する見本と一致する（形式: ${format}）`,
    },
    cadence: {
      realtime: added("入力が届くたびにリアルタイムで"),
      daily: added("毎日1回"),
      weekly: added("毎週1回"),
      monthly: added("毎月1回"),
      event: added("きっかけが起きるたびに1回"),
      ondemand: added("求められるたびに1回"),
    },
  },
};

export const intakeDocuments: Messages<typeof en> = { en, ja };
