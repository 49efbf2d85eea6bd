// Secrets that only their surroundings give away. Code and test output have the same shapes and must stay readable,
// so the value decides. No pattern uses `\s`: in a stream of bytes it would match a part of a character.
import { MASK, type SecretSpan, searcher, spansOf } from "./spans.ts";
import { isPath, isPlainWord, looksRandom } from "./words.ts";

/** How a secret's name ends. */
const NAMES = [
  ...["password", "passwd", "passphrase", "_pass", "_pwd", "secret", "token", "_auth", "credentials?"],
  ...["api", "access", "secret", "private", "account", "signing", "encryption", "master"].map(
    (kind) => `${kind}[_-]?key`,
  ),
];
const CLOSING_QUOTE = /(?:\\{0,3}["']\]?)?/.source;
const SIGN = /[ \t]{0,16}(?::=|=>|=(?![=~])|:(?!:))[ \t]{0,16}/.source;
const AFTER_OPTION = /(?<=--[a-z-]{5,24}) /.source;
const searchNames = searcher(NAMES, new RegExp(`(${NAMES.join("|")})${CLOSING_QUOTE}(${SIGN}|${AFTER_OPTION})`, "iy"));
const QUOTED = /(\\{0,3}["'])((?:(?!\1)(?:\\[^\r\n]|[^\\"\r\n])){1,2048})\1/y;
/** Matching the word itself overflows the stack on megabytes, once V8 has stopped optimising patterns. */
const END_OF_BARE = /[^\w!#$%*+./:=?@^~|-]/g;
/** A variable, a template or a row of stars. */
const STANDS_FOR_ONE = /^(?:\$[A-Z_{(]|\$[a-z_]+$|%[\w(]+%?$|[<{]|[*x.]+$)|\$\{/;
const MEMBER = /^[!*]?[A-Za-z_$][\w$]{0,40}(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]{0,40}){1,8}!?$/;
const NAME_WITH_DIGITS =
  /^(?:[A-Za-z][a-z]{0,20}\d{1,3}(?:[A-Z][a-z]{1,20}|_[a-z]{1,20}){1,6}|(?:u?int|float|bytes|sha|base)\d+)$/;

interface Assignment {
  name: string;
  value: string;
  /** `name=value`, as in a shell, a URL or a log. Code has spaces or a colon. */
  isTight: boolean;
}

const isPassword = (name: string): boolean => /pass|pwd/i.test(name);

function isSecretLiteral({ name, value, isTight }: Assignment): boolean {
  if (isPlainWord(value) || isPath(value) || STANDS_FOR_ONE.test(value) || value.includes(MASK)) return false;
  // A name that ends in "token" may also mean what a parser reads.
  if (/^(?:token|_auth|credentials?)$/i.test(name))
    return !value.includes(" ") && (looksRandom(value, 8) || (isTight && value.length >= 16));
  if (isTight) return value.length >= (isPassword(name) ? 3 : 6);
  // A value with spaces is a message, as in "password: 'Password is required'".
  return !value.includes(" ") && (isPassword(name) ? value.length >= 6 : value.length >= 16 || looksRandom(value, 8));
}

/** Unquoted, a value may be an expression. `next` is the character after it. */
function isSecretWord(assignment: Assignment, next: string): boolean {
  const { name, value, isTight } = assignment;
  if (/[([]/.test(next) || MEMBER.test(value) || value.toLowerCase() === name.toLowerCase()) return false;
  if (isTight) return !(/[,)]/.test(next) && /^[A-Za-z_]+\d?$/.test(value)) && isSecretLiteral(assignment);
  const isNumbered = /^[A-Za-z_]+\d{0,2}$/.test(value) && (/[,;)<]/.test(next) || !isPassword(name));
  const isName = isNumbered || NAME_WITH_DIGITS.test(value);
  return !isName && looksRandom(value, 6) && isSecretLiteral(assignment);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The value in `password=…`, `"api_key": "…"` or `--token …`. */
export function findAssignments(text: string): SecretSpan[] {
  let wordReadTo = 0;
  return searchNames(text, ({ 0: found, 1: name = "", 2: sign = "", index }) => {
    const at = index + found.length;
    const isTight = sign === "=";
    const [, quote, literal] = matchAt(QUOTED, text, at) ?? [];
    if (quote && literal) {
      // This quote closes a string that ends in the name, and what follows is not a value.
      if (/^[ ,:;)\]}+]/.test(literal)) return undefined;
      const start = at + quote.length;
      return isSecretLiteral({ name, value: literal, isTight }) ? [start, start + literal.length] : undefined;
    }
    // Reading one long word again from each name inside it would take quadratic time.
    if (sign.includes("=>") || wordReadTo - at > 256) return undefined;
    const value = text.slice(at, matchAt(END_OF_BARE, text, at)?.index);
    wordReadTo = at + value.length;
    return isSecretWord({ name, value, isTight }, text[wordReadTo] ?? "") ? [at, wordReadTo] : undefined;
  });
}

const HEADER =
  /(authorization\\{0,3}["']?\]? ?(?::|=>?|,) ?\\{0,3}["']?(?:basic|bearer|token)|bearer) {1,4}([\w.~+/-]+={0,2})/gi;

/** The credential of a bearer or basic header. */
export function findHeaders(text: string): SecretSpan[] {
  return spansOf(text, HEADER, ({ 0: found, 1: scheme = "", 2: value = "", index }) => {
    const isInHeader = scheme.length > "bearer".length;
    const isWord = /^[A-Z]?[a-z]{1,15}\.?$/.test(value);
    const isSecret = isInHeader ? value.length >= 8 && !isWord : looksRandom(value, 12);
    return isSecret ? [index + found.length - value.length, index + found.length] : undefined;
  });
}

const USER_INFO = /:\\{0,3}\/\\{0,3}\/([^\0- "<>\\/?`]{1,512})@/g;

/** The password in a URL, and a token that stands in the place of its user. */
export function findUrlCredentials(text: string): SecretSpan[] {
  return spansOf(text, USER_INFO, ({ 0: found, 1: info = "", index }) => {
    const end = index + found.length - 1;
    const colon = info.indexOf(":");
    const password = colon < 0 ? "" : info.slice(colon + 1);
    if (looksRandom(colon < 0 ? info : info.slice(0, colon), 20)) return [end - info.length, end];
    return password && password !== MASK && !STANDS_FOR_ONE.test(password) ? [end - password.length, end] : undefined;
  });
}
