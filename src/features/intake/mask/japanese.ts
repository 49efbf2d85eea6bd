import { nameWords } from "../../../core/wording/words/proper-names.ts";
import { CAPITALISED, withoutLeadingWords } from "./english.ts";
import type { FoundName } from "./found.ts";
import { NO_SURNAME, POST, SURNAME_SHAPE } from "./unmarked-words.ts";

const { company, person, ordinary, wholeStem, stemEnd, kanaEnd, particle } = nameWords.ja;
/** How far from a marker a name can reach. */
const REACH = 80;

const KANJI = String.raw`[\p{Script=Han}ヶ]\p{Variation_Selector}?`;
const KATAKANA = "[ァ-ヺーｦ-ﾟ]";
/** A dot joins the parts of a foreign name. Between kanji it parts a list. */
const RUN = `(?:${KANJI}|${KATAKANA}|(?<=${KATAKANA})[・=](?=${KATAKANA}))+`;
const NAME = `(?:${CAPITALISED})?${RUN}(?:${CAPITALISED})?|${CAPITALISED}|(?<![a-zA-Z])[a-z][a-z\\d_.-]+`;
const pattern = (source: string): RegExp => new RegExp(source, "u");
const NAME_AT_END = pattern(`(?:${NAME})$`);
const NAME_AT_START = pattern(`^(?:${NAME})`);
/** `山田 ` before `太郎さん`. */
const SURNAME = pattern(`(?<!${KANJI}|${KATAKANA}|[\\d])(?:${KANJI}){1,3} $`);
const GIVEN_NAME = pattern(`^(?:(?:${KANJI}){1,3}|[ぁ-ん]+)$`);
const KANA_AT_END = pattern(
  `(?<![ぁ-ん])(?:${particle}([ぁ-ん]{2,4})|((?:${KANJI}){0,4}(?!${particle})[ぁ-ん]{2,4}))$`,
);
const KANA_AT_START = pattern(`^(?!${particle})[ぁ-んー]{2,8}?(?:${RUN}|(?=${particle}|[^ぁ-ん]|$))`);
const LEADING = pattern(`^(?:${ordinary})+`);
const TRAILING = pattern(`(?<=..)(?:${ordinary}){1,3}$`);
const KATAKANA_PAIR = pattern(`^${KATAKANA}{2}`);
const PARTICLE_AT_END = pattern(`${particle}$`);
const NO_NAME = pattern(`^${wholeStem}$|${stemEnd}$`);
const NO_KANA_NAME = pattern(`${kanaEnd}$`);
const COMPANY = new RegExp(company, "gu");
const PERSON = new RegExp(person, "gu");
const POSTS = new RegExp(POST, "gu");
const PERSON_AT_START = pattern(`^${person}`);
const LIST_MARK_AT_END = / ?[・･、､,/&とや] ?$/;
const LIKE_A_SURNAME = pattern(`^(?!${NO_SURNAME}$)${SURNAME_SHAPE}$`);
const HONORIFIC = pattern(`(?:${person}|御中|宛て?)`);

/** An ordinary word is taken off only where a name is left: パートン is not パート and ン. */
function properPart(run: string): string {
  const rest = withoutLeadingWords(run.replace(LEADING, ""));
  const isTorn = rest !== run && KATAKANA_PAIR.test(run.slice(run.length - rest.length - 1));
  return isTorn ? run : rest;
}

function kanaNameAtEnd(before: string): string {
  const [, afterParticle, whole] = KANA_AT_END.exec(before) ?? [];
  return properPart(afterParticle ?? whole ?? "");
}

function nameAtStart(after: string): string {
  const [run = ""] = NAME_AT_START.exec(after) ?? KANA_AT_START.exec(after) ?? [];
  const honorific = HONORIFIC.exec(after.slice(0, run.length + 2));
  const name = honorific ? run.slice(0, honorific.index) : run;
  return properPart(name) === "" ? "" : name.replace(TRAILING, "");
}

/** With a name on both sides of the marker there is no telling which is the company, so both go. */
function companyAt(before: string, after: string): { left: string; right: string } {
  const nameAtEnd = (text: string): string => properPart(NAME_AT_END.exec(text)?.[0] ?? "");
  const [left, right] = [nameAtEnd(before), nameAtStart(after)];
  if (left || right) return { left, right: left && /^[ぁ-ん]/.test(right) ? "" : right };
  const spacedRight = after.startsWith(" ") && nameAtStart(after.slice(1));
  if (spacedRight) return { left, right: ` ${spacedRight}` };
  const spacedLeft = before.endsWith(" ") && nameAtEnd(before.slice(0, -1));
  if (spacedLeft) return { left: `${spacedLeft} `, right };
  return { left: PARTICLE_AT_END.test(before) ? "" : kanaNameAtEnd(before), right };
}

function personBefore(before: string, marker: string, after: string): string {
  const gap = before.endsWith(" ") ? " " : "";
  const lead = before.slice(0, before.length - gap.length);
  const run = NAME_AT_END.exec(lead)?.[0];
  const isKanaName = run === undefined && marker === "さん" && !NO_KANA_NAME.test(lead) && !/^[でだ]/.test(after);
  const name = isKanaName ? kanaNameAtEnd(lead) : properPart(run ?? "");
  const isAdjective = marker === "様" && /[多一異]$/.test(name) && /^な(?![どら])/.test(after);
  if (name === "" || NO_NAME.test(name) || isAdjective) return "";
  const surname = GIVEN_NAME.test(name) ? (SURNAME.exec(lead.slice(0, -name.length))?.[0] ?? "") : "";
  return (properPart(surname.trim()) === surname.trim() ? surname : "") + name + gap;
}

/** In 田中・鈴木さん one marker serves both. 日報・鈴木さん has the same form, so a word must look like a surname. */
function listedBefore(text: string, from: number, start: number): FoundName[] {
  const found: FoundName[] = [];
  for (let next = start; ; ) {
    const before = text.slice(Math.max(from, next - REACH), next);
    const mark = LIST_MARK_AT_END.exec(before)?.[0];
    const name = mark && properPart(NAME_AT_END.exec(before.slice(0, -mark.length))?.[0] ?? "");
    if (!name || !LIKE_A_SURNAME.test(name)) return found;
    next -= mark.length + name.length;
    found.push({ kind: "person", start: next, end: next + name.length, name });
  }
}

/** The surname in 田中部長. The post stays, since it says what the person does. */
function surnamesBeforePosts(text: string): FoundName[] {
  return [...text.matchAll(POSTS)].flatMap(({ index }): FoundName[] => {
    const name = properPart(NAME_AT_END.exec(text.slice(Math.max(0, index - REACH), index))?.[0] ?? "");
    return LIKE_A_SURNAME.test(name) ? [{ kind: "person", start: index - name.length, end: index, name }] : [];
  });
}

/** Names that 株式会社, さん and the like mark. */
export function japaneseNamesIn(text: string): FoundName[] {
  const found: FoundName[] = [];
  const sides = (from: number, start: number, end: number): [string, string] => [
    text.slice(Math.max(from, start - REACH), start),
    text.slice(end, end + REACH),
  ];
  for (const { 0: marker, index } of text.matchAll(COMPANY)) {
    const { left, right } = companyAt(...sides(found.at(-1)?.end ?? 0, index, index + marker.length));
    const name = (left + right).trim();
    const end = index + marker.length + right.length;
    const honorific = PERSON_AT_START.exec(text.slice(end, end + REACH))?.[0] ?? "";
    if (name) found.push({ kind: "company", start: index - left.length, end: end + honorific.length, name });
  }
  const companyEnds = new Set(found.map(({ end }) => end));
  let from = 0;
  for (const { 0: marker, index } of text.matchAll(PERSON)) {
    // In 青空株式会社 田中様 the name starts after the company.
    for (let at = Math.max(from, index - REACH); at <= index + marker.length; at += 1)
      if (companyEnds.has(at)) from = at;
    const [before, after] = sides(from, index, index + marker.length);
    const name = personBefore(before, marker, after);
    if (name === "") continue;
    for (const listed of listedBefore(text, from, index - name.length)) found.push(listed);
    from = index + marker.length;
    found.push({ kind: "person", start: index - name.length, end: from, name: name.trim() });
  }
  return [...found, ...surnamesBeforePosts(text)];
}
