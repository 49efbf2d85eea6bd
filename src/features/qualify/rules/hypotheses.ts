// The answer that each question expects, from the issue's own words where it has any. A person confirms or corrects it.

import { codeSpan, oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { fold, sentencesOf } from "../../../core/markdown/inline.ts";
import { readCriterion } from "../issue/criterion.ts";
import type { Issue } from "../issue/issue.ts";
import { type Plan, testsOf } from "../issue/plan.ts";
import { hypothesisMessages } from "../words/hypotheses.ts";

const MOST_TESTS_READ = 50;
const CONCERNS = [
  ["speed", /\b(?:fast|slow|quick|speed|perform|latency|responsive|snappy|efficien)|速|遅|性能|パフォーマンス|効率/],
  ["failure", /\b(?:error|fail|robust|reliab|graceful|stab|crash|invalid)|エラー|失敗|異常|安定|信頼性|堅牢/],
  ["security", /\b(?:secur|safe|auth|permission)|セキュ|安全|権限|認証/],
  ["access", /\baccessib|アクセシビリティ/],
  ["docs", /\b(?:docs?\b|document|readme)|ドキュメント|文書|説明/],
  ["upkeep", /\b(?:clean|maintain|readab|refactor|quality|tidy|best practice)|保守|可読|きれい|品質|リファクタ/],
  ["use", /\b(?:ux\b|ui\b|usab|intuitive|eas[yi]|friendly|simple|smooth)|使いやす|[分わ]かりやす|直感|迷わ|操作性/],
] as const;
const RECORDS = [
  ["order", /\b(?:order|invoice|payment|receipt|bill)|注文|請求|支払|決済/],
  ["person", /\b(?:customer|user|member|account|profile)|顧客|ユーザ|会員|アカウント/],
  ["product", /\b(?:product|item)|商品|製品/],
  ["file", /\b(?:file|image|photo)|ファイル|画像|写真/],
  ["error", /\b(?:error|failure)|エラー|障害/],
] as const;
const HEDGE =
  /\b(?:maybe|perhaps|probably|possibly|presumably|likely|i think|we think),? |おそらく、?|恐らく、?|たぶん、?|多分、?|(?:の|である)?可能性(?:がある|が高い|あり)|かもしれ(?:ない|ません)|と思われる|[?？]/gi;

const subjectOf = ({ title, plan, name }: Issue): string =>
  oneLine((title ?? "").replace(/^[[【][^\]】]{0,20}[\]】]/, "").trim() || (plan?.outcome?.value ?? name), 80);

/** Words, and for Japanese, which has no spaces, pairs of characters. */
function termsOf(text: string): Set<string> {
  const folded = fold(text.slice(0, 400));
  const pairs = Array.from(folded.matchAll(/(?=([一-龠ァ-ー]{2}))/g), (match) => match[1] ?? "");
  return new Set([...(folded.match(/[a-z]{4,}/g) ?? []).map((word) => word.slice(0, 5)), ...pairs]);
}

/** What the Plan already promises in words that can be checked. */
function promisesOf({ plan }: Issue, lang: Locale): string[] {
  if (!plan) return [];
  const statements = testsOf(plan).map(({ statement }) => statement);
  return [...statements.slice(0, MOST_TESTS_READ), plan.outcome?.value ?? ""]
    .filter((text) => text !== "" && !readCriterion({ text }, lang).fault)
    .map((text) => oneLine(text));
}

/** Gives a result that can be observed in place of a vague criterion, or for an issue with none. */
export function resultGuesser(issue: Issue, lang: Locale): (criterion?: string) => string {
  const words = hypothesisMessages[lang];
  let promises: string[] | undefined;
  return (criterion) => {
    promises ??= promisesOf(issue, lang);
    const subject = (criterion === undefined ? subjectOf(issue) : oneLine(criterion, 80)).replace(
      /["“”「」]|[.。]$/g,
      "",
    );
    const concern = criterion && CONCERNS.find(([, pattern]) => pattern.test(fold(subject)))?.[0];
    if (concern) return words.means(subject, words.concerns[concern]);
    const terms = termsOf(subject);
    const related = promises.find(
      (text) => criterion === undefined || [...termsOf(text)].some((one) => terms.has(one)),
    );
    return related ?? words.newTest(subject);
  };
}

/** The record that is named last before the fields is the one that they belong to. */
export function likelyFields(before: string, lang: Locale): string {
  const text = fold(before.slice(-200));
  const named = RECORDS.map(([record, pattern]) => ({
    record,
    at: Array.from(text.matchAll(new RegExp(pattern, "g"))).at(-1)?.index ?? -1,
  }));
  const [last] = named.filter(({ at }) => at >= 0).sort((a, b) => b.at - a.at);
  return hypothesisMessages[lang].fields[last?.record ?? "other"];
}

/** The writer's own guess without its doubt, or else the code that the Plan sets out to change. */
export function likelyCause(issue: Issue, { rootCause, units: [unit] }: Plan, lang: Locale): string {
  const words = hypothesisMessages[lang];
  const [claim = ""] = sentencesOf(oneLine(rootCause?.value ?? ""));
  const plain = claim.replace(HEDGE, "").trim();
  if (plain !== claim && /\p{L}/u.test(plain)) return plain;
  const file = unit?.files[0]?.path;
  return file && unit.goal
    ? words.fileLacks(codeSpan(oneLine(file)), oneLine(unit.goal))
    : words.caseMissed(subjectOf(issue));
}

/** Evidence cannot be guessed, so it stays a blank. */
export function likelyMotive(issue: Issue, lang: Locale): string {
  return hypothesisMessages[lang].motive[issue.type === "bug" ? "bug" : "other"](subjectOf(issue));
}

const squeezed = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

/** How much of the longer name the two share at their starts and ends. */
function likeness(one: string, other: string): number {
  if (one.includes(other) || other.includes(one))
    return 0.5 + Math.min(one.length, other.length) / Math.max(one.length, other.length) / 2;
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head += 1;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail += 1;
  return (head + tail) / Math.max(one.length, other.length);
}

/** The name in a file that a missing symbol is most like. */
export function likelySymbol(symbol: string, text: string): string | undefined {
  if (!/^[\w$]{3,80}$/.test(symbol)) return undefined;
  let best: { name?: string; score: number } = { score: 0.49 };
  for (const name of new Set(text.slice(0, 200_000).match(/[A-Za-z_$][\w$]{2,80}/g))) {
    const score = likeness(squeezed(symbol), squeezed(name));
    if (score > best.score) best = { name, score };
  }
  return best.name;
}

/** Where a missing file may be: the Plan's file of that name, or the same path with another root or extension. */
export function likelyPaths(path: string, { units }: Plan): string[] {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const planned = units
    .flatMap(({ files }) => files.map((file) => file.path))
    .filter((one) => `/${one}`.endsWith(`/${name}`));
  const retyped = ["ts", "tsx", "js", "jsx", "mjs"].map((extension) => path.replace(/(?<=\.)[cm]?[jt]sx?$/, extension));
  return [...planned, ...retyped, `src/${path}`, `lib/${path}`, name];
}
