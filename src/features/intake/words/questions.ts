import { type Messages, plural } from "../../../core/locale.ts";
import type { AxisId, Depth, Format, Frequency, QuestionId, Review, SlotId } from "./ids.ts";

// Questions and choices go into the question log, where other tools take さん, 様, " Inc" and " LLC" for a name, even
// inside a word. None may hold one.

/** Gives the jargon, the plain words or both, by the vocabulary tier. */
type Term = (jargon: string, plain: string) => string;
type Asks = Record<Exclude<QuestionId, SlotId>, { text(term: Term): string; example?: string }>;

const englishAsks: Asks = {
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
  /** What the question of each depth's id is about. The pain's are put as facts of today, since a wish would be cut. */
  angles: {
    share: {
      light: " Say whether it is one person or several.",
      standard: " Say when they look at it.",
      detailed: " Say who is in trouble when it does not reach them.",
    },
    "true-pain": {
      light: " Say how many hours or minutes it takes.",
      standard: " Say what that time keeps you from doing.",
      detailed: " Say which problem comes next after it.",
    },
    "knowledge-asset": {
      light: " Count your own way of thinking, if the work needs it.",
      standard: " Count outside articles, papers, books and videos too.",
      detailed: " Say what one would have to ask you to learn the unwritten part.",
    },
  } satisfies Record<AxisId, Record<Depth, string>>,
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
  angles: {
    share: {
      light: "相手の人数も添えてください。",
      standard: "相手が結果を見るタイミングも添えてください。",
      detailed: "結果が届かないと困る人も添えてください。",
    },
    "true-pain": {
      light: "かかっている時間も添えてください。",
      standard: "その時間のせいで手が回らないことも添えてください。",
      detailed: "その次に控えている問題も添えてください。",
    },
    "knowledge-asset": {
      light: "作業に欠かせない自分なりの考え方も含みます。",
      standard: "社外の記事や論文、書籍、動画も含みます。",
      detailed: "文書にないコツは、どう尋ねれば聞き出せるかも添えてください。",
    },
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
