import { MASK, type SecretSpan, startFinder } from "./spans.ts";
import { isPath, isPlainWord, isStockWord, looksRandom } from "./words.ts";

const SECRET_NAME =
  /(?:TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|APIKEYS?|CREDENTIALS?)(?:_|\d|$)|(?:^|_)(?:KEY|PASS|PAT|AUTH|AUTHORIZATION|COOKIE|SALT|WEBHOOK)(?:_|\d|$)|_PWD$|API_KEYS/;
/** A name that is about a secret, and does not hold it. */
const ABOUT_A_SECRET =
  /_(?:FILE|PATH|DIR|SOCK|ID|NAME|USER|USERNAME|EMAIL|TYPE|MODE|METHOD|PROVIDER|HEADER|PREFIX|TTL|TIMEOUT|EXPIRY|EXPIRES_IN|LIMIT|LENGTH|HOST|DOMAIN|REGION|ENDPOINT|ISSUER|AUDIENCE|ALGORITHM|HELPER|COMMAND|BACKEND|STORE)$|(?<!WEBHOOK)_UR[LI]$|PUBLIC_KEY|PUBLISHABLE|^GIT_CONFIG_KEY_|(?:CACHE|SORT|PRIMARY|PARTITION|PROJECT|GPG)_KEY$/;
const URL_PASSWORD = /^[\w+.:-]{1,40}:\/\/[^:/@]*:([^/]+)@/;
const SHORTEST_VALUE = 6;
const SHORTEST_ENCODED = 12;
const SHORTEST_LINE = 20;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toUpperCase();

export const isAboutASecret = (name: string): boolean => ABOUT_A_SECRET.test(wordsOf(name));
export const isSecretName = (name: string): boolean => SECRET_NAME.test(wordsOf(name)) && !isAboutASecret(name);

/** Masking a short or common value would mask ordinary output with it. */
function isWorthMasking(value: string): boolean {
  if (isPath(value) || isPlainWord(value) || isStockWord(value) || MASK.includes(value)) return false;
  if (/^[\d.]+$/.test(value)) return value.length >= 10;
  return value.length >= 8 || looksRandom(value, SHORTEST_VALUE);
}

/** A stand-in such as `test-secret` may rightly be in the repository too. */
function isSurelySecret(value: string): boolean {
  const isStandIn = value.split(/[\W_\d]+/).every((word) => !word || isStockWord(word)) && /[a-z]/i.test(value);
  return !isStandIn && value.length >= (/^[a-z]+$/.test(value) ? 16 : 8);
}

const inJson = (value: string): string => JSON.stringify(value).slice(1, -1);
const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** In base64 a value has three forms, by how many bytes come before it. Each is cut to what its neighbours cannot change. */
function inBase64(value: string): string[] {
  return [0, 1, 2].map((before) => {
    const bytes = Buffer.concat([Buffer.alloc(before), Buffer.from(value)]);
    return bytes.toString("base64").slice(Math.ceil((before * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}

/** How a value may be written: as it is, as JSON in its dialects, in a URL, in base64, and as the bytes of a stream. */
function spellingsOf(value: string): string[] {
  const json = inJson(value);
  // A stream is read a line at a time.
  const lines = value.split(/\r?\n/).filter((line) => line.length >= SHORTEST_LINE && !/\s/.test(line));
  const spellings = [
    value,
    ...lines,
    json,
    inJson(json),
    json.replaceAll("/", "\\/"),
    json.replace(/[\u0080-\uffff]/g, asEscape),
    json.replace(/[<>&]/g, asEscape),
    encodeURIComponent(Buffer.from(value).toString()),
    ...(value.length >= SHORTEST_ENCODED ? inBase64(value) : []),
    // The UTF-16 form lacks its last byte, so that ASCII is found in either byte order.
    Buffer.from(value, "utf16le").toString("latin1").replace(/\0$/, ""),
  ];
  return spellings.flatMap((spelling) => [spelling, Buffer.from(spelling).toString("latin1")]);
}

/** What is known to be secret. */
export interface Secrets {
  /** These are masked wherever they show. */
  all: string[];
  /** Those among them that cannot be mere stand-ins. */
  sure: string[];
}

export function secretsAmong(values: readonly string[]): Secrets {
  const all = values.filter(isWorthMasking);
  return { all, sure: all.filter(isSurelySecret) };
}

/** The values of the variables that are named like a secret, and the passwords in the others. */
export function secretsOfVariables(variables: readonly (readonly [string, string | undefined])[]): Secrets {
  return secretsAmong(
    variables.flatMap(([name, value = ""]) => [
      isSecretName(name) ? value.trim() : "",
      URL_PASSWORD.exec(value)?.[1] ?? "",
    ]),
  );
}

/** Finds every spelling of these values, in one pass over the text however many they are. */
export function valueFinder(values: readonly string[]): (text: string) => SecretSpan[] {
  const byStart = new Map<string, string[]>();
  for (const spelling of new Set(values.flatMap(spellingsOf))) {
    const start = spelling.slice(0, SHORTEST_VALUE);
    const sameStart = byStart.get(start) ?? [];
    byStart.set(start, sameStart);
    sameStart.push(spelling);
  }
  if (byStart.size === 0) return () => [];
  const startsIn = startFinder([...byStart.keys()]);
  return (text) => {
    const spans: SecretSpan[] = [];
    startsIn(text, (at) => {
      for (const spelling of byStart.get(text.slice(at, at + SHORTEST_VALUE)) ?? [])
        if (text.startsWith(spelling, at)) spans.push([at, at + spelling.length]);
    });
    return spans;
  };
}
