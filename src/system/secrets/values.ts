import { MASK, type Span } from "./spans.ts";
import { isPath, isPlainWord, isStockWord, looksRandom } from "./words.ts";

const SECRET_NAME =
  /(?:TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|APIKEYS?|CREDENTIALS?)(?:_|\d|$)|(?:^|_)(?:KEY|PASS|PAT|AUTH|AUTHORIZATION|COOKIE|SALT|WEBHOOK)(?:_|\d|$)|_PWD$|API_KEYS/;
/** A name that is about a secret, and does not hold it. */
const ABOUT_A_SECRET =
  /_(?:FILE|PATH|DIR|SOCK|ID|NAME|USER|USERNAME|EMAIL|TYPE|MODE|METHOD|PROVIDER|HEADER|PREFIX|TTL|TIMEOUT|EXPIRY|EXPIRES_IN|LIMIT|LENGTH|HOST|DOMAIN|REGION|ENDPOINT|ISSUER|AUDIENCE|ALGORITHM|HELPER|COMMAND|BACKEND|STORE)$|(?<!WEBHOOK)_UR[LI]$|PUBLIC_KEY|PUBLISHABLE|^GIT_CONFIG_KEY_|(?:CACHE|SORT|PRIMARY|PARTITION|PROJECT|GPG)_KEY$/;
const URL_PASSWORD = /^[\w+.:-]{1,40}:\/\/[^:/@]*:([^/]+)@/;
const SHORTEST_LINE = 20;

function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toUpperCase();
  return SECRET_NAME.test(words) && !ABOUT_A_SECRET.test(words);
}

/** Masking a short or common value would mask ordinary output with it. */
function isWorthMasking(value: string): boolean {
  if (isPath(value) || isPlainWord(value) || isStockWord(value) || MASK.includes(value)) return false;
  if (/^[\d.]+$/.test(value)) return value.length >= 10;
  return value.length >= 8 || looksRandom(value, 6);
}

/** A stand-in such as `test-secret` may rightly be in the repository too. */
function isSurelySecret(value: string): boolean {
  const isStandIn = value.split(/[\W_\d]+/).every((word) => !word || isStockWord(word)) && /[a-z]/i.test(value);
  return !isStandIn && value.length >= (/^[a-z]+$/.test(value) ? 16 : 8);
}

const inJson = (value: string): string => JSON.stringify(value).slice(1, -1);
const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** How a value may be written: as it is, as JSON in its dialects, in a URL, and as the bytes of a stream. */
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
  ];
  return spellings.flatMap((spelling) => [spelling, Buffer.from(spelling).toString("latin1")]);
}

/** Every spelling of the variables' secrets, and of those among them that cannot be mere stand-ins. */
export function secretValuesOf(variables: [string, string | undefined][]): { all: string[]; sure: string[] } {
  const values = variables
    .flatMap(([name, value = ""]) => [isSecretName(name) ? value.trim() : "", URL_PASSWORD.exec(value)?.[1] ?? ""])
    .filter(isWorthMasking);
  const spelled = (chosen: string[]): string[] => [...new Set(chosen.flatMap(spellingsOf))];
  return { all: spelled(values), sure: spelled(values.filter(isSurelySecret)) };
}

export function findValues(text: string, values: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (const value of values)
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
      spans.push([at, at + value.length]);
  return spans;
}
