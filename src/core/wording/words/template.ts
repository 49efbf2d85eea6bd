// The words that an issue template or form puts there itself.
import { anyOf } from "./vocabulary.ts";

const ASKED_FOR =
  anyOf(`what (?:you|did you|do you) (?:expect|want|think|thought|would), what (?:should|would|was supposed to|is supposed to) (?:have )?happen,
  what (?:is|was) expected, what (?:must|needs to|has to) be (?:true|done), what ["“]?(?:done|success)["”]? (?:looks|means), how (?:we|you)(?:'ll| will)? know, how it should (?:work|behave),
  (?:expected|desired|intended|correct) (?:behaviou?r|results?|outcomes?)(?! (?:of|for|in) (?!the (?:feature|app)|this)), (?:acceptance|success|completion) criteria, (?:criteria|conditions|requirements) (?:that|which) (?:must|need|have|define)`);
const ASK =
  "(?:please )?(?:briefly |clearly )?(?:describe|explain|tell us|list|write|enter|provide|specify|state|define|add|insert|fill in|outline|let us know)";
const WRITE_JA = "(?:記入|記載|記述|説明|入力|明記|列挙|追記|書[いきく])";
const ASKED_FOR_JA =
  "(?:期待|想定|本来|どう(?:な|あ|いう)|どのような|何が|(?:完了|受け?入れ?|終了|達成)の?(?:条件|基準|定義)|完了と|ゴール|あるべき|ここに|こちらに|箇条書き)";
const PLEASE_JA = "(?:して|て|を)?(?:ください|下さい|お願い(?:いた)?します|しましょう|ましょう)";

export const REQUEST = new RegExp(
  `^${anyOf(String.raw`an? (?:clear|concise|brief|short|detailed)(?:,? (?:and )?(?:clear|concise))? (?:description|explanation|list) of (?:what|the (?:expected|desired)),
  (?:if [^.]{1,60}[,] ?)?${ASK}\b[^.]{0,40}?\b${ASKED_FOR}, ${ASK}\b[^.]{0,60} here[.:]?$, ${ASKED_FOR}[^.]{0,60}\?$, (?:what|how) (?:should|did|do|does|will|would) [^.]{1,80}\?$,
  (?:acceptance criteria|definition of done) (?:eliminates?|defines?|describes?|go(?:es)? here|are the|is the), if you(?:'re| are) (?:unsure|not sure|describing|suggesting),
  what you (?:expected|expect|thought)(?: to| would| should)?(?: happen| see)?(?: instead)?\.?$, (?:acceptance )?criteri(?:on|a) ?\d+\.?$, (?:受け?入れ?|完了)?(?:条件|基準) ?\d+$,
  (?:(?:scenario|given|when|then|and)\b(?:[ :.,]|\[[a-z][^[\]]*\]|<[^<>]*>)*)+$, your [a-z ]{1,40} (?:here|may include), e\.g\.?[,:]? , (?:記入|記載)?例 ?[:)],
  [^「。]{0,30}${ASKED_FOR_JA}[^「。]{0,60}${WRITE_JA}(?:${PLEASE_JA}|する(?:こと)?|します|が必要です)?(?:。|$), (?:(?:簡潔|具体的|明確|詳細)に|詳しく|あれば|[、 ])*[ごお]?${WRITE_JA}${PLEASE_JA},
  期待[^「。]{0,20}(?:(?:詳細|記載|記入)が必要です|(?:明確|簡潔)[^。]{0,10}(?:説明|書かれ))`)}`,
);
/** In brackets, less is enough to show that the words are addressed to the writer. */
export const BRACKETED = new RegExp(
  String.raw`^${ASK}\b|^(?:what|how|the|your|some|an?|ex|example|optional|required)\b[^]{0,200}$|${ASKED_FOR}|${WRITE_JA}|${ASKED_FOR_JA}|ください|下さい|か[?。]?$`,
);

export const PLEDGE = new RegExp(
  anyOf(String.raw`^i(?:'ve| have|'m| am)?(?: (?:already|also|carefully))? (?:searched|looked (?:for|through)|checked|read|reviewed|confirm(?:ed)?|verified|agree|understand|acknowledge|tried|made sure|willing|using the latest|on the latest|running the latest|would like to (?:work|submit|contribute))\b,
  ^(?:searched|checked|read) (?:the |for )?(?:existing|open|similar|doc|faq|contribut), agree to [^.]{0,40}code of conduct, ^(?:this|it) is not a duplicate, ^there (?:is|are) no (?:existing|similar|open) issues?,
  (?:既存|類似|同様|同じ|重複|過去)[^。]{0,15}(?:issue|イシュー|報告)[^。]{0,20}(?:検索|確認)(?:しました|した|済), (?:行動規範|ガイドライン|規約)[^。]{0,10}同意します, を読みました, (?:確認|提供|検索|試)しましたか?\??。?$`),
);
