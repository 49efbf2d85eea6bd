import { anyOf } from "./vocabulary.ts";

/** English words match whole. Japanese has no spaces, so its words match anywhere. */
const words = (english: string, japanese: string): string => `(?<![a-z])${anyOf(english)}(?![a-z])|${anyOf(japanese)}`;

const NOUN = "[一-龠々ァ-ヶー]";
const VERB = anyOf("効率化, 最適化, 自動化, 改善, 強化, 整理");
const NOTHING_NAMED = "(?:it|things|this|that|them|everything)";

/**
 * How an interview's answers are read. Each string is the source of a regular expression over NFKC text in lower case.
 * An answer may hold both languages, so both always apply.
 */
export const intakeProfile = {
  /** As the whole answer. */
  unknown:
    anyOf(`(?:i )?(?:don'?t|do not) know(?: yet)?, (?:i'm |i am )?(?:not sure|unsure)(?: yet)?, (?:i have )?no idea, dunno, idk, later, null, 後で, あとで, 未定義,
    (?:よく|まだ)?(?:わ|分|判|解)か?(?:らない|りません|らん)(?:です)?, (?:不明|未定)です, 思いつ(?:かない|きません), 答えられない, 未回答, 未入力, 保留`),
  /** As the whole answer. Where nothing is a possible answer, these are one. */
  nothing: anyOf(
    "none(?: yet)?, nothing(?: yet| in particular)?, n/a, (?:特に|とくに)?は?(?:[な無][いし](?:です)?|ありません)",
  ),

  filler: words(
    "somehow, properly, nicely, whatever, stuff, it depends",
    "何となく, なんとなく, とりあえず, 普通に, うまく, 上手く, ちゃんと, きちんと, いい感じ, 良い感じ, よい感じ, いいかんじ, よしなに, 適当に",
  ),
  /** As the whole answer: it leaves the choice to whoever asks. */
  indifferent: anyOf(
    `(?:any|some)(?:thing|where)(?: (?:is fine|will do|nice|good|suitable|convenient))?, wherever, whenever, (?:it's )?up to you,
    (?:なん|何|どこ|いつ|どれ)でも(?:いい|よい|良い)?(?:です)?, どこか, お?(?:まかせ|任せ)(?:します|で)?`,
  ),
  /** A place, material, time or reader, which an answer may name beside an abstract word. */
  thing: words(
    `files?, folders?, drive, (?:spread)?sheets?, wiki, e-?mails?, inbox, channel, dashboard, database, invoices?, orders?, tickets?, logs?, rows?,
    teams?, managers?, customers?, morning, evening, slack, notion, excel, csv, pdf`,
    `ファイル, フォルダ, ドライブ, シート, メール, チャット, チャンネル, ダッシュボード, データベース, 台帳, 請求書, 注文, 議事録, 掲示板, チーム,
    上司, 顧客, 担当, 経理, 営業, 毎[朝晩日週月], 月末`,
  ),
  /** English verbs, which have no object when the sentence ends after them. Power Automate is a product. */
  verbAtEnd: String.raw`(?<![a-z]|power |google )(?:(?:improve|optimi[sz]e|automate|streamline)(?: ${NOTHING_NAMED})?|make ${NOTHING_NAMED} (?:more efficient|better|faster|easier))(?= ?(?:$|[!?;。]|\.(?!\w)))`,
  /** Japanese verbs, which have no object when no を comes before them. */
  verbAfterObject: `${VERB}|(?:効率(?:的に|[よ良]く)|楽に|便利に)(?=したい|する|して|$)`,
  /** Such a verb is part of a noun when this follows it (整理番号, 整理した表)… */
  nounAfter: `^(?:(?:した|された|済みの?) ?)?(?:(?!${VERB})${NOUN}|[a-z])`,
  /** …or when this comes before it (資料整理) and it is not conjugated. */
  nounBefore: `${NOUN}(?<!業務|作業|仕事|全体|全部|色々|${VERB})$`,
  conjugation: "^(?:[しすさ]|でき)",

  /** A wish or a generality, even alone. */
  strong: words(
    `should(?:n'?t)?, ought to, ideally, best practices?, in general(?! (?:ledger|channel|affairs)), in an ideal world, (?:i|we) wish,
    (?:would|it'd) be (?:nice|better|great|good|ideal)`,
    `べき, した方がいい, したほうがいい, する方がいい, した方が良い, 望ましい, 理想は, 理想的には, 本来は, 本来であれば, より良い方法, もっと良い,
    もっと効率的, 改善案, ベストプラクティス, 一般的には, 一般論では, 普通は, 通常は, 典型的には`,
  ),
  /** A wish only together with a modal word. */
  weak: words(
    "optimi[sz](?:e[sd]?|ing|ation), automat(?:e[sd]?|ing|ion), improv(?:e[sd]?|ing|ements?)",
    "最適化, 効率化, 自動化, 改善, 強化, 合理化",
  ),
  modal: words(
    "aim(?:s|ing)? to, hop(?:es?|ing) to",
    "した方, したほう, する方, たほうがいい, 理想, 本来, 目指す, 目指し",
  ),

  /** As the whole answer: take the last one back. */
  back: anyOf("back, undo, <, 戻る, もどる"),
  more: {
    yes: `^${anyOf("y, yes, yep, yeah, true, はい, ある, あります")}(?![a-z])`,
    no: `^${anyOf("n, no, nope, none, false, done, いいえ, ない, なし, ありません, 終わり, おわり, 以上")}(?![a-z/]| idea)`,
  },
  frequency: {
    realtime: words("real[ -]?time, continuous(?:ly)?, constantly, all the time", "リアルタイム, 常時, 常に, 随時更新"),
    daily: words(
      "daily, nightly, (?:every|each) (?:day|morning|evening|night|(?:week|work|working |business )day), (?:once (?:a|per)|per) day",
      "毎日, 毎朝, 毎晩, 毎夕, 毎営業日, 日次, [1一]日に?[1一]回, デイリー",
    ),
    weekly: words(
      "(?<!bi-)weekly, (?:every|each) (?:week|(?:mon|tues|wednes|thurs|fri|satur|sun)day), (?:once (?:a|per)|per) week",
      "毎週, 週次, (?<![隔2-9])週に?[1一](?!\\d), ウィークリー",
    ),
    monthly: words(
      "(?<!bi-)monthly, (?:every|each) month, (?:once (?:a|per)|per) month, month[ -]end",
      "毎月, 月次, 月末, 月初, (?<![隔かヶカケ\\d])月に?[1一](?![\\d日]), マンスリー",
    ),
    event: words("events?, (?:every|each) time", "イベント, きっかけ, たびに, 度に, 発生時"),
    ondemand: words(
      "on[ -]?demand, (?:as|when) needed, on request, ad[ -]?hoc",
      "都度, 随時, 適宜, 不定期, オンデマンド, 必要な(?:時|とき), 必要になった(?:時|とき), 必要に応じて",
    ),
  },
  format: {
    bullet: words("bullet(?:s|ed)?(?: points?| list)?, lists?", "箇条書き?, (?<!アナ)リスト"),
    table: words(
      "tables?, spreadsheets?, csv",
      "(?<![発代公])表(?![示現記紙]), 一覧表, 表形式, テーブル, スプレッドシート",
    ),
    prose: words("prose, paragraphs?", "文章, 散文, 説明文"),
    document: words("documents?, docs?, reports?, pdf", "文書, ドキュメント, レポート, 報告書, 資料"),
    message: words("messages?, chat, e-?mails?, notifications?", "メッセージ, チャット, メール, 通知"),
    dashboard: words("dashboards?", "ダッシュボード"),
    other: words("other", "その他, それ以外"),
  },
} as const;
