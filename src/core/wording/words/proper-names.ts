import { anyOf } from "./vocabulary.ts";

/** The words that mark a name, and those that stand beside a marker and are none. Sources of regular expressions. */
export const nameWords = {
  ja: {
    company: anyOf(String.raw`株式会社, 有限会社, 合同会社, 合資会社, 合名会社, \([株有]\), [㈱㈲]`),
    person: anyOf("さん, 様(?![式子々相態]|[性化]), さま(?![ざじ]), 氏(?!名), くん(?![でだ])"),
    /** Roles, departments and times: 経理さん is nobody's name, and 毎週田中さん is 田中. */
    ordinary:
      anyOf(`(?:経理|営業|総務|人事|法務|開発|広報|企画|購買|製造|財務|情シス|サポート)(?:[部課]長?)?, 担当者?, 社長, 部長, 課長, 係長, 店長, 主任, 上司, 先輩, 後輩, 新人, 先生, 先方, 本社, 支店,
      取引先, 得意先, 仕入先, 委託先, 発注元, 代理店, 協力会社, 企業, 会社, 業者, 顧客, 派遣, 事務, 受付, 税理士, 弁護士, 社労士, 会計士, 看護師, 職人, 生徒, 学生, 各位, 御中,
      ユーザー?, パートナー, パート, アルバイト, バイト, スタッフ, メンバー, リーダー, マネージャー?, エンジニア, デザイナー, ドライバー, オーナー, ベンダー, メーカー, クライアント,
      毎[日朝晩週月年回], [月火水木金土日]曜日?, 月[末初], 午[前後], [今先来翌][週月], 現在, 最後, 最初, 通常, 直接, 都度, 一度, 全部`),
    /** All that comes before the marker, in a word that is no name: 皆さん, 多様. 本多様 is one. */
    wholeStem: anyOf(
      "皆々?, 各, 奥, 神, 王, 殿, 貴, 有, 一, 異, 文, 紋, 彼, 両, 摂, 華, 逆, 左, 何, 子, 嬢, 孫, 娘, 息子, 母, 父, 兄, 姉, 相手, 親御, 苦労, 世話, 馳走, 多, 多種多, 大家, 家主, 沢",
    ),
    /** The end of it: 要求仕様, 利用者様. */
    stemEnd: anyOf("仕, 同, 模, 態, 客, 者, 員, 宛"),
    /** Hiragana that ends an ordinary word: たくさん, みなさま. */
    kanaEnd: anyOf(
      "たく, だく, みな, おかあ, おとう, おじい?, おばあ?, おにい, おねえ, おく, きゃく, つかれ, くろう, おかげ, たがい, いにく, から, あり, さか, ず, は, か, れ, お, ご, い, の",
    ),
    particle: anyOf("から, まで, より, など, [のがをにはへとでもやだ]"),
  },
  en: {
    company: anyOf(String.raw`Inc, INC, LLC, L\.L\.C, (?:Co\.?,? ?)?Ltd, LTD, Corp, GmbH, K\.K`),
    person: anyOf("Mrs, Mr, Ms, Mx, Dr"),
    /** Words that have a capital for another reason. */
    ordinary:
      anyOf(`A, An, The, Our, My, Their, Its, Any, Each, Every, All, We, I, It, They, And, Or, Then, When, If, After, Before, At, By, For, From, In, On, To, With,
      Ask, Call, Check, Contact, Copy, Email, Forward, Invoice, Mail, Notify, Pay, Phone, Send, Tell, Visit, (?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?,
      Slack, CSV, PDF`),
    /** After `Ms`, these are a product. */
    product: anyOf("Excel, Word, Teams, Office, Outlook, Access, PowerPoint, Project, Forms"),
    /** In lower case inside a name. */
    joiner: anyOf("&, van, von, de, der, den, da, del, di, bin, al"),
  },
} as const;
