import { fieldOf } from "../../../core/markdown/fields.ts";
import { fold, sentencesOf } from "../../../core/markdown/inline.ts";
import type { Located } from "../../../core/markdown/outline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { findSections } from "../../../core/markdown/sections.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import type { Issue } from "./issue.ts";

const NAMES =
  /^(?:what ?(?:&(?:amp;)?|and) ?why|why|problem(?: statement)?|background|motivation|背景|問題|目的|背景[と・]目的)$/;

/** What the issue says of why the work is wanted. */
export function motiveOf({ blocks }: Issue): Located | undefined {
  const inSections = findSections(blocks, NAMES).flatMap((section) => passagesOf(section.blocks));
  const inLines = blocks.flatMap((block) => {
    const field = fieldOf(block);
    return field && NAMES.test(field.key) ? { text: field.value, line: block.line } : [];
  });
  const stated = [...inSections, ...inLines].filter(({ text }) => !isPlaceholder(text));
  return stated[0] && { text: stated.map(({ text }) => text).join("\n"), line: stated[0].line };
}

const WHO =
  /\b(?:[a-z]{2,20}(?:ers|ors|ants|ents|ists)|users?|customers?|admins?|staff|teams?|people|support|sales|ops|on-call|everyone|nobody|we|i)\b|ユーザー?|利用者|顧客|お客|担当|管理者|開発者|運用|営業|経理|サポート|チーム|メンバー|社員|会員|スタッフ|[一-龠]者/;
const PAIN =
  /\b(?:can(?:no|['’])t|unable|no way|ha(?:s|ve) to|must|by hand|manual(?:ly)?|fail\w*|crash\w*|los[est]\w*|slow\w*|wait\w*|wast\w*|wrong|errors?|broken?|breaks?|miss\w*|confus\w*|complain\w*|retyp\w*|again|takes?|spends?|costs?|times? out|stuck|block\w*|hard|too)\b|困|できな|できず|できません|手作業|手動|手で|手間|かか[っるり]|掛か|失敗|落ち|遅|ミス|誤|漏れ|エラー|不便|負担|苦情|離脱|待た|にくい|づらい|壊れ|止ま|再[一-龠]/;
const REPORTED =
  /https?:\/\/|#\d|\b(?:tickets?|complain\w*|reported|surveys?|interviews?|incidents?|outages?|feedback|measured|(?:logs?|reports?|metrics|analytics|data) shows?|according to|stack trace|reproduc\w*)\b|問い?合わ?せ|苦情|報告(?!書)|アンケート|ヒアリング|障害|計測|実測|ログ(?:に|で|によ)|再現|指摘|声が/;
const COUNTED =
  /(?<![\w.-])\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twice|dozens?|hundreds|half|daily|weekly|(?:every|each|last) (?:day|week|month|release))\b|毎[日週月回朝]|[一二三四五六七八九十数](?:件|回|時間|分|人|名|割)|半[日数分]/;
const WISH =
  /^(?:please )?(?:add|support|implement|allow|make|create|provide)s? (?:an?|the|\d|for)|\b(?:wants?|would like|['’]d like|would be (?:nice|good|great|useful)|needs? an?|should)\b|ほしい|欲しい|たい(?:です)?[。.]?$|(?:追加|実装|対応)(?:する|します)[。.]?$/;

/** What a motive leaves out, as far as its words show. The number in a wish ("3 formats") is no evidence. */
export function lackOf(motive: string): "pain" | "evidence" | undefined {
  const facts = motive
    .split("\n")
    .flatMap(sentencesOf)
    .map(fold)
    .filter((sentence) => !WISH.test(sentence) || PAIN.test(sentence) || REPORTED.test(sentence))
    .join("\n");
  const isReported = REPORTED.test(facts);
  const hasEvidence = isReported || COUNTED.test(facts);
  if (!PAIN.test(facts) && !isReported && !(hasEvidence && WHO.test(facts))) return "pain";
  return hasEvidence ? undefined : "evidence";
}
