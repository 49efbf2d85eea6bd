import { codeSpans, maskCode, narrow } from "../../../core/markdown/inline.ts";
import type { Located } from "../../../core/markdown/outline.ts";
import type { Issue } from "./issue.ts";
import { type Plan, testsOf } from "./plan.ts";

const FEWEST_FIELD_TESTS = 2;

/** After one of these, a word of many senses means a record's fields: "customer data", but not "3 columns". */
const OF_RECORD =
  "(?:customer|user|member|order|account|product|additional|extra|more|other|new|related|relevant|necessary|some)(?:['’]s|s['’]?)?";
const OF_RECORD_JA =
  "(?:顧客|ユーザー?|会員|注文|商品|取引先|アカウント|関連|追加|各種|表示|新しい|必要な|いくつか)の?";
const THING = `(details|information|info|fields|attributes|properties|metadata|(?<=${OF_RECORD} )(?:data|columns))`;
const THING_JA = `詳細|情報|(?<![a-z\\ufffc] ?)属性値?|メタデータ|(?<=${OF_RECORD_JA})(?:データ|カラム|列|フィールド|プロパティ)|(?<=の)(?:フィールド|プロパティ)`;
const SURFACE = "(?:list|table|page|screen|view|card|panel|dialog|modal|dashboard|grid|sidebar|tooltip|receipt)s?";
const SURFACE_JA = "(?:一覧|画面|ページ|カード|パネル|ダイアログ|モーダル|ダッシュボード|ビュー)";
const PUT_JA =
  "(?:追加(?:する|し(?!ない|ません)|され(?!ない)|$)|加え[るて]|載せ[るて]|載る|出す|出る|並べ[るて]|並ぶ|含め[るて])";
const LINKING =
  "(?:of|for|about|on|in|into|at|to|from|with|without|by|as|when|if|after|before|once|while|that|which|where|per|under|above|below|beside|next|inside|within|via|so|only|instead|such|like|including)";
const SHOWS = /\b(?:show(?:s|n|ing)?|display(?:s|ed|ing)?|render(?:s|ed|ing)?|appears?|visible)\b|表示/i;
const ANY_THING = new RegExp(`${THING}|${THING_JA}|項目`, "i");
const MODIFIERS = String.raw`(?:(?!(?:${LINKING}|no|and|or)\b)[\w'’\ufffc-]{1,40} |(?<=\b(?:all|some|list|summary) )of ){0,5}`;
const AS_HEAD = String.raw`(?= ?(?:$|[^\w\s-])|\n| (?:${LINKING}|and|but|[a-z]{2,20}ly|-)(?!\w))`;
const UNNAMED = [
  // A noun after it makes it a modifier: "the details page".
  String.raw`(?<!(?:not|n't|never|no longer|without) )\b(?:(?:show|display|render)(?:s|ing)?|${SURFACE} (?:also |now )?(?:lists|includes|presents|gains)) ${MODIFIERS}${THING}${AS_HEAD}`,
  // What a user can add is input, and no change to what is shown.
  String.raw`(?<!(?:not|n't|never|can|to|users?) )\b(?:adds?|puts?|includes?|surfaces?) ${MODIFIERS}${THING} (?:to|on|in) (?:[\w'’-]{1,30} ){0,3}${SURFACE}\b`,
  String.raw`(?<!\bno (?:\S{1,30} )?)\b${THING} (?:appears?|(?:is|are) (?:added|listed|visible)) (?:to|on|in) (?:[\w'’-]{1,30} ){0,3}${SURFACE}\b`,
  String.raw`(?<!\bno (?:\S{1,30} )?|\b${LINKING} (?:\S{1,30} ){0,2}(?=fields))\b${THING}(?: (?:of|for|about)(?: [\w'’\ufffc-]{1,40}){1,4})? (?:is|are|gets?|(?:will|should|shall|must|can) be) (?:[a-z]{2,20}ly |also |now )?(?:shown|displayed|rendered)\b`,
  `(${THING_JA}|項目)(?:など|一覧)?(?:[をがもは]、?[^をがは。、\\n]{0,20}?(?:(?<!非|[して]て|と|ば|たら|場合に?|ときに?|時に?)|(?<=(?:追加|取得)し[て、]|加えて|含めて|並べて|まとめて|(?:併|あわ)せて))|を(?:追加|取得)し、|の?)表示(?=$|[。\\n]|す|し(?!ない|ません)|され(?!ない|ず|ません|てい(?:ない|ません))|でき(?!ない))`,
  `${SURFACE_JA}[にへ]は?、?[^をがは。、\\n]{0,20}?(${THING_JA}|(?<=${OF_RECORD_JA})項目)(?:など)?[をがも]${PUT_JA}(?!と|たら)`,
  `(${THING_JA}|(?<=${OF_RECORD_JA})項目)(?:など)?[をがも][^をがは。、\\n]{0,12}?${SURFACE_JA}[にへ]${PUT_JA}(?!と|たら)`,
].map((source) => new RegExp(source, "di"));
const LISTED_AFTER = [
  /\n\s*- \S/,
  /^[^.。\n]{0,60}(?::| [-–—] |—|\b(?:including|such as|namely|like)\b|\b(?:i\.e|e\.g)\.) ?[^\s<]/i,
  /\([^()]{1,200}(?:[,、・/]| and )[^()]{1,400}\)/,
  /\w, [\w -]{1,30},? and \w|\bwith [\w '-]{1,40} and \w/,
];
const LISTED_BEFORE = [
  /[^ぁ-ゖゝゞ\s時後合際中][、・とや,] ?[^、・\sをがには]{1,12}(?:(?:など|等)?の|といった)[^、]{0,6}$/u,
  /\b(?:the|its|their) [\w-]{1,20}(?:, [\w-]{1,20}){0,10},? and [\w-]{1,20} $/i,
];
const SOURCE = /https?:\/\/\S|\]\(\S|[\w-]\/[\w.-]{1,100}\.[a-z]{1,5}\b|\w\.(?:md|json|ya?ml|sql|proto|graphql|csv)\b/i;

/** Where the text says to show details, fields or the like, or to add them to a screen. */
export function unnamedThingIn(text: string): { start: number; end: number } | undefined {
  if (!ANY_THING.test(narrow(text))) return undefined;
  const prose = narrow(maskCode(text)).replace(/"[^"\n]{1,80}"|“[^”\n]{1,80}”|「[^」\n]{1,80}」/g, (quote) =>
    "\ufffc".repeat(quote.length),
  );
  const [start, end] = UNNAMED.map((pattern) => pattern.exec(prose)?.indices?.[1]).find(Boolean) ?? [];
  return start === undefined || end === undefined ? undefined : { start, end };
}

function leavesFieldsOpen(text: string): boolean {
  const thing = unnamedThingIn(text);
  if (!thing) return false;
  const before = narrow(text.slice(Math.max(0, thing.start - 200), thing.start));
  const after = narrow(text.slice(thing.end, thing.end + 1000));
  const citesPath = codeSpans(text).some(({ content }) => /^[\w.@-]+(?:\/\S*|\.[a-z]{1,4})$/.test(content));
  const isListed = LISTED_AFTER.some((list) => list.test(after)) || LISTED_BEFORE.some((list) => list.test(before));
  return !(isListed || citesPath || SOURCE.test(text) || codeSpans(after).length > 1);
}

/** The criteria and goals that say to show something, unless the Plan's tests name the fields. */
export function displayStatements({ criteria }: Issue, { outcome, units }: Plan): (Located & { isOpen: boolean })[] {
  const statements: Located[] = criteria.slice();
  if (outcome) statements.push({ text: outcome.value, line: outcome.line });
  for (const { goal, goalLine } of units) if (goal && goalLine) statements.push({ text: goal, line: goalLine });
  const showing = statements.filter(({ text }) => SHOWS.test(text) || unnamedThingIn(text));
  if (showing.length === 0) return [];
  const fieldTests = testsOf({ units, strayTests: [] }).filter(
    ({ statement }) => SHOWS.test(statement) && !leavesFieldsOpen(statement),
  );
  if (fieldTests.length >= FEWEST_FIELD_TESTS) return [];
  return showing.map(({ text, line }) => ({ text, line, isOpen: leavesFieldsOpen(text) }));
}
