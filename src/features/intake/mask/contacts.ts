import type { FoundName } from "./found.ts";

/** `git@host:path` and `logo@2x.png` have the same shape, and are no addresses. */
const EMAIL =
  /(?<![\w.%+-])(?!git@[\w.-]{1,100}:)[\p{Script=Latin}\w.%+'-]{1,64}@(?!\dx\.)(?:[\p{Script=Latin}\d-]{1,63}\.){1,8}[a-z]{2,24}(?![a-z])/giu;

const DASH = "[-‐‑‒–—―−ーｰ]";
const GAP = `(?:${DASH}|[ .])`;
const LABEL = String.raw`(?:\b(?:tel|phone|mobile|cell|fax|call)\b|電話(?:番号)?|携帯)[ .:はの]{0,3}`;

/** A date, an amount or a version has another shape or fewer digits. */
const PHONES: readonly { shape: string; fewest: number; most: number }[] = [
  { shape: String.raw`\+[1-9]\d{0,14}(?:${GAP}?\(\d{1,4}\)\d{0,4})?(?:${GAP}\d{1,10}){0,5}`, fewest: 10, most: 15 },
  { shape: String.raw`(?:\(0\d{1,4}\) ?|0\d{1,4}${GAP})\d{1,4}${GAP}\d{3,4}`, fewest: 10, most: 11 },
  { shape: String.raw`0\d{1,4} ?\(\d{1,4}\) ?\d{4}|0\d{1,4}(?:${DASH}| )\d{6,8}|0[1-9]\d{8,9}`, fewest: 10, most: 11 },
  { shape: String.raw`0[1-9](?:[ .]\d\d){4}`, fewest: 10, most: 10 },
  { shape: String.raw`(?:1${GAP})?(?:\([2-9]\d\d\)${GAP}?|[2-9]\d\d${GAP})\d{3}${GAP}\d{4}`, fewest: 10, most: 11 },
  { shape: String.raw`(?<=${LABEL})(?:\d{3,4}${DASH}\d{4}|\d{10,11})`, fewest: 7, most: 11 },
];
const NOT_AFTER = String.raw`(?<![\d$¥￥€£#]|\d[.-]|[a-z](?<!tel|fax|phone)-|\bv|\b(?:version|build) )`;
const NOT_BEFORE = String.raw`(?!\d|[.-]\d| ?(?:円|件|yen\b|usd\b))`;
const PHONE_PATTERNS = PHONES.map(({ shape, ...size }) => ({
  pattern: new RegExp(`${NOT_AFTER}(?:${shape})${NOT_BEFORE}`, "gi"),
  ...size,
}));

const digitsOf = (text: string): string => text.replace(/\D/g, "");

/** A number in groups can run on into the next figure of the sentence: "+81 90 1234 5678 3 times". */
function withinSize(number: string, most: number): string {
  const shorter = number.replace(/\D+\d+$/, "");
  const runsOn = digitsOf(number).length > most || (/ \d{1,2}$/.test(number) && digitsOf(shorter).length >= 11);
  return runsOn && shorter !== number ? withinSize(shorter, most) : number;
}

/** E-mail addresses and phone numbers, in text whose full-width ASCII was narrowed. */
export function contactsIn(text: string): FoundName[] {
  const emails = Array.from(text.includes("@") ? text.matchAll(EMAIL) : [], ({ 0: match, index }): FoundName => {
    const name = match.replace(/^'+/, "");
    return { kind: "email", start: index + match.length - name.length, end: index + match.length, name };
  });
  const digits = digitsOf(text).length;
  const phones = PHONE_PATTERNS.filter(({ fewest }) => digits >= fewest).flatMap(({ pattern, fewest, most }) =>
    [...text.matchAll(pattern)].flatMap(({ 0: match, index }): FoundName[] => {
      const number = withinSize(match, most);
      const name = digitsOf(number);
      const fits = name.length >= fewest && name.length <= most;
      return fits ? [{ kind: "phone", start: index, end: index + number.length, name }] : [];
    }),
  );
  return [...emails, ...phones];
}
