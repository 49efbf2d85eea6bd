import { type Messages, plural } from "../../../core/locale.ts";
import type { AxisId, Depth, Format, Frequency, QuestionId, Review } from "./ids.ts";

// Questions and choices go into the question log, where other tools take さん, 様, " Inc" and " LLC" for a name, even
// inside a word. None may hold one.

/** Gives the jargon, the plain words or both, by the vocabulary tier. */
type Term = (jargon: string, plain: string) => string;
type Asks = Record<QuestionId, { text(term: Term): string; example?: string }>;

const englishAsks: Asks = {
  "PB-IN-SOURCES": {
    text: (term) => `What are the ${term("data sources", "places the information comes from")}?`,
    example: "the orders sheet, the sales inbox",
  },
  "PB-IN-RAWMAT": {
    text: (term) => `What is the ${term("raw data", "material you start from")}?`,
    example: "CSV exports, PDF invoices",
  },
  "PB-IN-TRIGGER": {
    text: (term) => `What is the ${term("trigger", "thing that starts the work")}?`,
    example: "an order form arrives",
  },
  "PB-IN-FREQ": { text: (term) => `How often does ${term("input", "new material")} arrive?` },
  "PB-OUT-SINK": {
    text: (term) => `What is the ${term("output sink", "place where the result goes")}?`,
    example: "the Billing folder on the shared drive",
  },
  "PB-OUT-FORMAT": { text: (term) => `Which ${term("output format", "shape of result")} do you need?` },
  "PB-OUT-GRANULARITY": {
    text: (term) => `What ${term("granularity", "level of detail")} does the result need?`,
    example: "one row per customer",
  },
  "PB-OUT-AUDIENCE": {
    text: (term) => `Who is the ${term("audience", "person or team that reads the result")}?`,
    example: "the two people in accounts",
  },
  "PB-OUT-CADENCE": { text: (term) => `What is the ${term("cadence", "rhythm at which the result is needed")}?` },
  share: { text: (term) => `Who are the ${term("stakeholders", "people you share the result with")}?` },
  "true-pain": {
    text: (term) => `What is the ${term("pain point", "part that costs you most")} as the work is done today?`,
    example: "retyping 60 orders takes 3 hours a week",
  },
  "knowledge-asset": {
    text: (term) => `Which ${term("knowledge assets", "notes, rules or past examples")} are there to build on?`,
  },
  "step.action": {
    text: () => "What do you do in this step, as it is done today?",
    example: "download the new orders",
  },
  "step.input": { text: (term) => `What is the step's ${term("input", "starting material")}?` },
  "step.output": { text: (term) => `What is the step's ${term("output", "result")}?` },
  "step.tool": { text: () => "Which tool do you use for it?", example: "a spreadsheet, or by hand" },
  "step.frequency": { text: () => "How often do you do this step?", example: "each Monday morning" },
  "step.more": { text: () => "Does another step follow?" },
  "overview.steps": { text: () => "Roughly how many steps does the work have?", example: "about five" },
  "overview.participants": { text: () => "Who takes part in it?" },
  "overview.frequency": { text: () => "How often is it done?" },
  review: { text: () => "Is this right as it is, or shall we go over it again?" },
};

const en = {
  asks: englishAsks,
  explained: (jargon: string, plain: string) => `${jargon} (${plain})`,
  detail: {
    light: " A few words will do.",
    standard: "",
    detailed: " Be exact: name the things, and give numbers and a real case.",
  } satisfies Record<Depth, string>,
  example: (example: string) => `e.g. ${example}`,
  howToGoBack: '"back" takes back your last answer',
  afterVague: (reason: string) => `That was abstract: ${reason}. Which thing, who, or how many?`,
  afterStrike: "That gave nothing concrete. Try once more, or leave it empty to give only an overview.",
  parts: {
    input_spec: "Input",
    output_spec: "Output",
    axes: "Background",
    step: (step: number, field: number) => `Today's procedure, step ${step}: ${field}/5`,
    steps: (steps: number) => `Today's procedure, ${plural(steps, "step")} so far`,
    overview: (field: number) => `Today's procedure, overview: ${field}/3`,
    review: "Review",
    done: "Done",
  },
  choices: {
    share: ["Only me", "My own team", "People outside the company"],
    "true-pain": [
      "Doing it by hand takes too long",
      "Mistakes and omissions slip through",
      "Only one person can do it",
    ],
    "knowledge-asset": ["A written guide or checklist", "Past results that serve as examples", "None"],
  } satisfies Record<AxisId, [string, string, string]>,
  labels: {
    frequency: {
      realtime: "in real time",
      daily: "every day",
      weekly: "every week",
      monthly: "every month",
      event: "each time something happens",
      ondemand: "on demand",
    } satisfies Record<Frequency, string>,
    format: {
      bullet: "a bullet list",
      table: "a table",
      prose: "prose",
      document: "a document",
      message: "a message",
      dashboard: "a dashboard",
      other: "some other format",
    } satisfies Record<Format, string>,
    review: {
      "accept-as-is": "accept-as-is: finish here",
      light: "light: the flagged answers again",
      standard: "standard: those, and the three background questions",
      detailed: "detailed: every question and step again",
    } satisfies Record<Review, string>,
  },
};

const ja: typeof en = {
  asks: {
    "PB-IN-SOURCES": {
      text: (term) => `${term("データソース", "情報の出どころ")}はどこですか？`,
      example: "受注シート、営業の共有メール",
    },
    "PB-IN-RAWMAT": {
      text: (term) => `${term("ローデータ", "元になる材料")}は何ですか？`,
      example: "CSV、請求書の PDF",
    },
    "PB-IN-TRIGGER": {
      text: (term) => `${term("トリガー", "作業が始まるきっかけ")}は何ですか？`,
      example: "注文書が届いたとき",
    },
    "PB-IN-FREQ": { text: (term) => `${term("インプット", "新しい材料")}はどのくらいの頻度で届きますか？` },
    "PB-OUT-SINK": {
      text: (term) => `${term("アウトプット先", "結果を届ける場所")}はどこですか？`,
      example: "共有ドライブの請求フォルダー",
    },
    "PB-OUT-FORMAT": { text: (term) => `${term("出力フォーマット", "結果の形")}はどれがよいですか？` },
    "PB-OUT-GRANULARITY": {
      text: (term) => `結果の${term("粒度", "細かさ")}はどのくらい必要ですか？`,
      example: "取引先ごとに1行",
    },
    "PB-OUT-AUDIENCE": {
      text: (term) => `${term("オーディエンス", "結果を読む人")}は誰ですか？`,
      example: "経理の2名",
    },
    "PB-OUT-CADENCE": { text: (term) => `${term("出力サイクル", "結果が必要になる間隔")}はどれですか？` },
    share: { text: (term) => `${term("ステークホルダー", "結果を共有する相手")}は誰ですか？` },
    "true-pain": {
      text: (term) => `今のやり方の${term("ペインポイント", "いちばん困っている点")}は何ですか？`,
      example: "注文60件の転記に週3時間かかる",
    },
    "knowledge-asset": {
      text: (term) => `使える${term("ナレッジ資産", "メモ・決まり・過去の例")}には何がありますか？`,
    },
    "step.action": { text: () => "この手順では、今は何をしていますか？", example: "新しい注文をダウンロードする" },
    "step.input": { text: (term) => `この手順の${term("インプット", "材料")}は何ですか？` },
    "step.output": { text: (term) => `この手順の${term("アウトプット", "でき上がるもの")}は何ですか？` },
    "step.tool": {
      text: (term) => `使っている${term("ツール", "道具やアプリ")}は何ですか？`,
      example: "表計算ソフト、手作業",
    },
    "step.frequency": { text: () => "この手順はどのくらいの頻度で行いますか？", example: "毎週月曜の朝" },
    "step.more": { text: () => "このあとに続く手順はありますか？" },
    "overview.steps": { text: () => "手順は全部でいくつくらいありますか？", example: "5つくらい" },
    "overview.participants": { text: () => "誰が関わっていますか？" },
    "overview.frequency": { text: () => "どのくらいの頻度で行っていますか？" },
    review: { text: () => "この内容で確定しますか？それとも見直しますか？" },
  },
  explained: (jargon, plain) => `${jargon}（${plain}）`,
  detail: {
    light: "ひとことで構いません。",
    standard: "",
    detailed: "ものの名前、数、実例を挙げて詳しく教えてください。",
  },
  example: (example) => `例: ${example}`,
  howToGoBack: "「戻る」で直前の回答を取り消せます",
  afterVague: (reason) => `回答が抽象的でした（${reason}）。何を、誰が、どのくらいかを教えてください。`,
  afterStrike: "具体的な内容がありませんでした。もう一度答えるか、空のまま進めて概略だけにしてください。",
  parts: {
    input_spec: "入力",
    output_spec: "出力",
    axes: "背景",
    step: (step, field) => `今の手順 ${step} 番目: ${field}/5`,
    steps: (steps) => `今の手順 ここまで ${steps} 件`,
    overview: (field) => `今の手順の概略: ${field}/3`,
    review: "見直し",
    done: "完了",
  },
  choices: {
    share: ["自分だけ", "自分のチーム", "社外の関係者"],
    "true-pain": ["手作業に時間がかかりすぎる", "ミスや抜け漏れが起きる", "できる人が1人しかいない"],
    "knowledge-asset": ["手順書やチェックリスト", "見本になる過去の成果物", "なし"],
  },
  labels: {
    frequency: {
      realtime: "リアルタイム",
      daily: "毎日",
      weekly: "毎週",
      monthly: "毎月",
      event: "何かが起きるたび",
      ondemand: "必要なとき",
    },
    format: {
      bullet: "箇条書き",
      table: "表",
      prose: "文章",
      document: "文書・レポート",
      message: "メッセージ",
      dashboard: "ダッシュボード",
      other: "その他",
    },
    review: {
      "accept-as-is": "accept-as-is: このまま確定する",
      light: "light: 抽象的だった回答だけ見直す",
      standard: "standard: それに加えて背景の3問も見直す",
      detailed: "detailed: すべての質問と手順を見直す",
    },
  },
};

export const intakeQuestions: Messages<typeof en> = { en, ja };
