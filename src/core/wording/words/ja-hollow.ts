import { anyOf, type Hollow, LITERAL } from "./vocabulary.ts";

/** These bring in a condition, a place or a second statement, which is something to observe. */
const SAYS_MORE =
  "(?:場合|とき|[たる]際|時[にはも、]|後[にもは、]|[てで]も|たら|れば|ると|[しれり]、|し[てた]|から(?!の)|で(?![のき])|[をが])";
const LETTER = `(?!${SAYS_MORE})[^\\n。:()${LITERAL}]`;
const ASIDE = String.raw`(?:\([^()\n${LITERAL}]{1,40}\))?`;
/** A label, or the frame of a requirement, may stand before it. */
const START = String.raw`(?:[a-z][\w -]{0,24}: ?|[^\n]{0,20}システム(?:は、?| shall) ?)?`;
const SUBJECT = `${START}(?:${LETTER}){0,36}?${ASIDE}`;
/** A name in code says what is meant, and not what it does. */
const NAMED_SUBJECT = `${START}(?:${LETTER}|${LITERAL}){0,36}?${ASIDE}`;
const IS = " ?[がはもをの]?、?(?:すべて|全て)?";
const RIGHTLY = anyOf(
  "正しく, 正常に?, 適切に, 問題なく, ちゃんと, きちんと, しっかりと?, 確実に, 完全に?, (?:期待|想定|意図|仕様|設計|要件)(?:した)?(?:通り|どおり)に?",
);
const WORKS = "(?:動作|機能(?=[すし])|動[くきい]|稼[働動])";
/** The endings of a predicate, but for a negative one. */
const ENDING =
  "(?:(?:し|され)?なければならない|(?![ぁ-ん]{0,6}(?:な[いく]|ません|ず))[ぁ-ん]{0,8})(?:済み?|事|状態)?(?:[をが]確認[ぁ-ん済]{0,7})?";
/** A note on progress adds nothing to observe. */
const NOTE = String.raw`(?: ?\([^()]{0,20}(?:予定|完了|済み?|確認要?|含む|任意)\))?`;
const END = `${ENDING}${NOTE}[ 。.✅✓]{0,4}$`;
/** That one of these exists can be looked up. */
const ARTEFACT =
  "(?:関数|メソッド|クラス|エンドポイント|コマンド|ボタン|フック|テスト|[a-z] ?(?:コンポーネント|(?:値)?オブジェクト|インターフェース|型)?|\\))";
/** The work itself. Of other things these verbs can be the product's own: 決済が完了する. */
const THE_WORK = anyOf(
  "実装, 開発, 設計, ドキュメント作成, 対応, 修正, 調整, 整備, 構築, 設定, 統合, 連携, 移行, 準備, 作業, 確認, 検証, テスト, 測定, 調査, レビュー, 最適化, リファクタリング, 文書化",
);
const SET_UP = anyOf("設定, 構成, 定義, 実装, 管理, 統合, 連携, 構築, 処理, ハンドリング, 制御");
const QUALITY = anyOf(
  "パフォーマンス, 性能, セキュリティ, アクセシビリティ, 品質, 型安全性?, 安全性, 整合性, 一貫性, 互換性(?=[がをの]?確認), レスポンシブ",
);

export const hollow: Hollow[] = [
  ["bare-works", `${NAMED_SUBJECT}${IS}(?:実装され、)?(?:引き続き)?`, `${RIGHTLY}${WORKS}`, END],
  ["bare-works", `${START}(?:すべての|全ての|全|各|基本的な|基本|主要な?)(?:${LETTER}){1,14}?[がは]`, WORKS, END],
  [
    "bare-works",
    `${START}(?:すべての|全ての|全|各)?(?:画面|ページ|ui|レイアウト|デザイン|データ|コンポーネント|結果)[がは]`,
    `${RIGHTLY}表示`,
    END,
  ],
  [
    "boilerplate",
    `${SUBJECT}(?<!${ARTEFACT} ?|[がはもをの、])${IS}${RIGHTLY}?`,
    "実装(?=され|済|でき|して|完了)(?:完了)?",
    END,
  ],
  ["boilerplate", `${NAMED_SUBJECT}${IS}`, "完成|完備|整備(?=され|済|でき)", END],
  [
    "boilerplate",
    `${START}(?:(?:${LETTER}){1,16}?で)?${SUBJECT}`,
    `(?<!(?:単体|結合|統合|システム|ユニット|e2e))${THE_WORK}${ASIDE}${IS}(?:完了|終了(?=して)|終わ(?=って))`,
    END,
  ],
  [
    "boilerplate",
    `${START}(?:(?:${LETTER}){1,16}?での?)?${SUBJECT}(?:が(?:実装され、)?)?`,
    "動作(?:確認|検証)",
    `(?:[がをは]?(?:完了|実施|行|取れ))?${END}`,
  ],
  [
    "boilerplate",
    `${START}(?:コード|pr ?の?|設計|セキュリティ|パフォーマンス|ピア|セルフ|チーム)?`,
    "レビュー(?:[がをにで]?(?:済|実施|承認|通過|通[っる]|受け|合格|ok)|され)",
    END,
  ],
  ["standard", `${SUBJECT}${IS}`, "(?:要件|基準|条件|仕様)[をが](?:すべて|全て)?満た", END],
  ["manner", `${NAMED_SUBJECT}${IS}`, `(?:正しく|適切に|正常に(?=処理)|きちんと|ちゃんと)${SET_UP}`, END],
  ["manner", `${SUBJECT}(?:で|${IS})`, "適切に(?:実行|実施|適用|表示)", END],
  [
    "manner",
    `${START}(?:(?:エラー|異常|失敗)(?:発生|が発生した)?(?:時|とき|場合)(?:の|に|には|は)?、?)?(?:${SUBJECT}[がはに])?`,
    "適切な",
    `(?:${LETTER}){1,16}?[をが](?:返|表示|設定|定義|適用|使用|提供|実装|出力|され)却?${END}`,
  ],
  [
    "change",
    SUBJECT,
    "最適化された",
    `(?:レイアウト|ui|画面|表示|デザイン|インターフェース|体験)[をが](?:表示|提供)${END}`,
  ],
  ["quality", `${SUBJECT}[がは]`, "正しい|一貫|(?:仕様|要件|設計)(?:通り|どおり)|正確(?=で|$)|正常(?=で|$)", END],
  ["quality", SUBJECT, `${QUALITY}${IS}(?:確保|担保|維持|保たれ|確認|考慮)`, END],
  ["quality", `${SUBJECT}`, `${QUALITY}(?:上|面)?[にの]?問題[がは]?(?:なし|ない|無し)`, END],
  ["quality", `${START}(?:全体の)?(?:ui|デザイン|見た目|スタイル)[がは]`, "統一", END],
  [
    "topic",
    `${SUBJECT}${IS}`,
    "(?:レスポンシブ|モバイルファースト)(?:デザイン)?[にでを]?(?:完全)?(?:対応|表示|採用)?",
    END,
  ],
  ["topic", SUBJECT, "(?:エラー|例外) ?(?:ハンドリング|処理)", `(?:${IS}(?:実装|追加|対応|実施|行わ))?${END}`],
];
