import type { Messages } from "../../../core/locale.ts";
import type { SlotId } from "./ids.ts";

// The format fixes each probe's Japanese `text` word for word, so no tier or depth changes it. The English follows it.
// https://github.com/daishiman/harness-dev/blob/c382058f/plugins/skill-intake/references/probe-pattern-table.json

type Probes = Record<SlotId, { text: string; example?: string; choices?: string[] }>;

const en: Probes = {
  "PB-IN-SOURCES": {
    text: "Where exactly is the information for this work today? Which is closest: your own files, Notion, a website, mail, or your head?",
    example: "the orders sheet, the sales inbox",
    choices: ["My own files and notes", "A company wiki or tool", "A website or an API", "What I type in each time"],
  },
  "PB-IN-RAWMAT": {
    text: "In what form does that information reach you? It may be PDFs, spreadsheets, chat logs, transcripts or photos, for example.",
    example: "CSV exports, PDF invoices",
    choices: ["Documents", "Spreadsheets", "Chat or mail logs", "Recordings or pictures"],
  },
  "PB-IN-TRIGGER": {
    text: "What starts the work? Is it a set time, or an arrival, a request or an event?",
    example: "an order form arrives",
    choices: ["A set time comes", "Data or a message arrives", "Somebody asks for it", "A certain event happens"],
  },
  "PB-IN-FREQ": {
    text: "How often does that input come? Which is closest: all the time, daily, weekly, monthly, on an event, or when needed?",
  },
  "PB-OUT-SINK": {
    text: "Where do you want the result to end up? Which is closest: a file, Notion, Slack or Discord, or a dashboard?",
    example: "the Billing folder on the shared drive",
    choices: ["A file", "A wiki page", "A chat channel or mail", "A dashboard"],
  },
  "PB-OUT-FORMAT": {
    text: "What should the result look like? Which is closest: bullets, a table, prose, a whole document, a short message, or a dashboard?",
  },
  "PB-OUT-GRANULARITY": {
    text: "How detailed should the result be? Is it nearer to the main points alone, or to a full account with evidence?",
    example: "one row per customer",
    choices: ["The main points alone", "The main points with notes", "Every detail with its evidence"],
  },
  "PB-OUT-AUDIENCE": {
    text: "Who reads the result? Which is closest: only you, your team, managers, or customers and students outside?",
    example: "the two people in accounts",
    choices: ["Only me", "My own team", "Managers", "People outside the company"],
  },
  "PB-OUT-CADENCE": {
    text: "How often do you want the result? Which is closest: always up to date, daily, weekly, monthly, on an event, or when needed?",
  },
};

const ja: Probes = {
  "PB-IN-SOURCES": {
    text: "その作業で使う情報は、いま具体的にどこにありますか。手元のファイル、Notion、Web サイト、メール、頭の中のどれに一番近いか教えてください。",
    example: "受注シート、営業の共有メール",
    choices: ["自分のファイルやメモ", "社内の Wiki やツール", "Web サイトや API", "毎回自分で入力する内容"],
  },
  "PB-IN-RAWMAT": {
    text: "その情報は、どんな形の素材で手元に来ますか。たとえば PDF、スプレッドシート、チャットのログ、音声の文字起こし、写真などです。近いものを教えてください。",
    example: "CSV、請求書の PDF",
    choices: ["文書ファイル", "表計算のデータ", "チャットやメールの履歴", "録音や画像"],
  },
  "PB-IN-TRIGGER": {
    text: "その作業は、何がきっかけで始まりますか。決まった時刻ですか、それとも何かが届いた・依頼された・イベントが起きたタイミングですか。",
    example: "注文書が届いたとき",
    choices: [
      "決まった日時になったとき",
      "データや連絡を受け取ったとき",
      "誰かに頼まれたとき",
      "特定の出来事があったとき",
    ],
  },
  "PB-IN-FREQ": {
    text: "その入力は、どれくらいの頻度で発生しますか。常時、毎日、毎週、毎月、特定イベント時、必要になった時、のどれに近いですか。",
  },
  "PB-OUT-SINK": {
    text: "出てきた成果物は、最終的にどこに置きたいですか。ファイルとして残す、Notion に書く、Slack や Discord に流す、画面のダッシュボードで見る、のどれに近いですか。",
    example: "共有ドライブの請求フォルダー",
    choices: ["ファイル", "Wiki のページ", "チャットやメール", "ダッシュボード"],
  },
  "PB-OUT-FORMAT": {
    text: "その成果物は、どんな見た目で欲しいですか。箇条書き、表、文章、まとまった文書、短いメッセージ、ダッシュボード、のどれに近いですか。",
  },
  "PB-OUT-GRANULARITY": {
    text: "その成果物は、どれくらいの詳しさが欲しいですか。要点だけの短いものか、根拠や詳細まで含む厚いものか、近いほうを教えてください。",
    example: "取引先ごとに1行",
    choices: ["要点のみ", "要点と補足", "根拠を含むすべての詳細"],
  },
  "PB-OUT-AUDIENCE": {
    text: "その成果物は、誰が読みますか。自分だけ、チーム、上司や役員、社外の顧客や受講生、のどれに一番近いですか。",
    example: "経理の2名",
    choices: ["自分だけ", "自分のチーム", "上司や経営層", "社外の人"],
  },
  "PB-OUT-CADENCE": {
    text: "その成果物は、どれくらいの周期で欲しいですか。常時更新、毎日、毎週、毎月、イベント時、必要になった時、のどれに近いですか。",
  },
};

export const intakeProbes: Messages<Probes> = { en, ja };
