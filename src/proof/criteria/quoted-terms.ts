// What a criterion quotes has to turn up in the work.

import { STATUS_CODES } from "node:http";
import { saysItStays } from "../../core/contract/criterion-kinds.ts";
import { examplesIn } from "../../core/contract/examples.ts";

/** In lower case with a space on either side of each, so that `maxRetries`, `MAX_RETRIES` and `--max-retries` agree. */
export function wordsOf(text: string): string {
  const parted = text
    .normalize("NFKC")
    .replace(/\\[nrt]/g, " ")
    .replace(/(?<=\d)_(?=\d{3})/g, "")
    .replace(/(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])|(?<=[A-Z])(?=[A-Z][a-z]|\d)/g, " ");
  return ` ${(parted.toLowerCase().match(/[a-z\d]+|\p{L}/gu) ?? []).join(" ")} `;
}

/** Each language spells these in its own way, and many tests check them with no word at all. */
const TRUTHS = /^(?:true|false|null|nil|none|undefined|ok|some|err)$/;

const GIVES =
  /\b(?:returns?|prints?|outputs?|gives?|yields?|becomes?|shows?|displays?|throws?|raises?|(?:responds?|answers?|fails?|exits?|rejects?) with|(?:shown|reported|printed|displayed|stored|rendered|written|formatted) as)(?: (?:an?|the|only|exactly|text|message|error|status|code|line|string))* `([^`]+)`/gi;
const GIVES_JA = /`([^`]+)` ?(?:[とをがに]|という\S{0,8}[をが]) ?(?:表示|出力|返|投げ|送出|報告|保存|な[るり])/g;
/** A type says what kind of thing comes back, and a call or a path where it comes from. Neither is a value. */
const NO_VALUE =
  /^(?!\w*(?:Error|Exception)$)(?:[A-Z][a-z]\w*|\w+<.*>|[\w.]+\(.*\)|[\w./-]+\.[a-z]{1,4}|str|int|string|number|bool(?:ean)?|float|bytes|list|dict)$/;
const PLACEHOLDER = /<[\w -]+>|\$?\{[\w.]+\}|\b(?:N|X|Y{2,4}|MM|DD|HH)\b/g;

/** The results that a criterion quotes: of a call, or after a word such as "prints". */
export function quotedResults(criterion: string): string[] {
  // An older test of what stays may keep its expected output in a file that the change never touches.
  const matches = saysItStays(criterion) ? [] : [...criterion.matchAll(GIVES), ...criterion.matchAll(GIVES_JA)];
  const spoken = matches.map(([, result = ""]) => result);
  const ofCalls = examplesIn(criterion).flatMap(({ result }) => result ?? []);
  return [...new Set([...ofCalls, ...spoken.filter((result) => !NO_VALUE.test(result))])].filter(
    (result) => wordsIn(result).length > 0,
  );
}

const wordsIn = (result: string): string[] =>
  wordsOf(result.replace(PLACEHOLDER, " "))
    .split(" ")
    .filter((word) => word && !TRUTHS.test(word));

/** The first result that the criterion quotes, and that these tests do not hold. */
export function missingResult(criterion: string, tests: string): string | undefined {
  const words = wordsOf(tests);
  const isHeld = (word: string): boolean => words.includes(` ${word} `) || hasAmount(word, words);
  return quotedResults(criterion).find((result) => !wordsIn(result).every(isHeld));
}

/** Seconds, milliseconds, bytes and hundredths. */
const UNITS = [10, 24, 60, 100, 1000, 1024, 3600, 60_000, 86_400, 1e6, 2 ** 20, 3_600_000, 86_400_000];

/** Code may have an amount in another unit, and an HTTP status by its name. */
function hasAmount(digits: string, words: string): boolean {
  if (!/^\d+$/.test(digits)) return false;
  const amount = Number(digits);
  const others = [amount, ...UNITS.flatMap((unit) => [amount * unit, amount / unit])].filter(
    (one) => one !== 1 || amount === 1,
  );
  // Digits with a zero in front are a prefix or a code, and may be the start of a longer one.
  if (digits.startsWith("0") && words.includes(` ${digits}`)) return true;
  const spelled = [...others.map(String), STATUS_CODES[digits] ?? ""].filter(Boolean).map(wordsOf);
  return spelled.some((one) => words.includes(one));
}

const SINGLE_WORD = /^-{0,2}[\p{L}_$][\p{L}\p{N}_$-]*$/u;
/** Ids, links, dates, versions and ordinals name things, and are no amounts. */
const NO_AMOUNTS = /`[^`]*`|https?:\S+|#\d+|\b[A-Z]+[- ]?\d[\d.-]*|\d+(?:[./:-]\d+)+|\d+(?:st|nd|rd|th)\b/g;

/** The first single word in backticks, or number of two or more digits, that the work never mentions. */
export function leftOutTerm(criterion: string, work: string): string | undefined {
  const words = wordsOf(work);
  const quoted = [...criterion.matchAll(/`([^`]+)`/g)].map(([, span = ""]) => span.replace(/^(["'])(.*)\1$/, "$2"));
  const isAbsent = (term: string): boolean => !words.includes(wordsOf(term)) && !TRUTHS.test(term.toLowerCase());
  const prose = criterion
    .normalize("NFKC")
    .replace(NO_AMOUNTS, " ")
    .replace(/(?<=\d),(?=\d{3})/g, "");
  const numbers = [...quoted.filter((span) => /^\d{2,}$/.test(span)), ...(prose.match(/(?<![A-Za-z\d])\d{2,}/g) ?? [])];
  return (
    quoted.filter((span) => SINGLE_WORD.test(span)).find(isAbsent) ??
    numbers.find((digits) => !hasAmount(digits, words))
  );
}
