import { withoutBackticks } from "../../../core/markdown/fields.ts";
import { maskCode, matchesOf, narrow } from "../../../core/markdown/inline.ts";
import type { Located } from "../../../core/markdown/outline.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { looksLikePath, outerSpans, pathsIn } from "./paths.ts";

export interface Precondition {
  path: string;
  symbols: string[];
  line: number;
}

const KEY =
  /(?:^|[{,;、\n]| (?=pattern|symbol)) {0,8}(?:- )?[*"']{0,2}(?:(path|file|パス|ファイル)|patterns?|symbols?|パターン|シンボル)[*"']{0,2} ?[:=]/gi;
const PAIR = /\{([^{},、\n]{1,400})[,、]([^{}\n]{1,400})\}/g;
/** A path with no backticks, and the one name or the quoted text after it. */
const BARE =
  /^([\w@./-]{1,400}?)(?: ?[:,、|→] ?| ?[のに] ?| (?:[-–—]|contains|has|exports|defines) | )([A-Za-z_$][\w$.]{0,200}(?:\(\))?|"[^"]{1,400}")(?: ?が(?:ある|存在する)。?)?$/;
const ONLY_PROSE = /^(?:exists?|present|too|unchanged)\.?$/i;

function unquoted(written: string): string {
  const value = written.trim();
  const quoted = /^(["'])(.*)\1$/s.exec(value);
  return quoted ? (quoted[2] ?? "").replace(/\\(["'\\])/g, "$1") : withoutBackticks(value);
}

/** A pattern is code, which may hold commas and braces, so only a known key ends it. */
function keyed(text: string, line: number): Precondition[] {
  const plain = narrow(maskCode(text));
  const keys = matchesOf(plain, KEY);
  const isBraced = /^[[ ]{0,4}\{/.test(plain);
  const entries = keys.map((key, at) => {
    const next = keys[at + 1];
    const written = text.slice(key.index + key[0].length, next?.index).trim();
    const endsObject = isBraced && (!next || next[0].startsWith("{"));
    const close = endsObject ? narrow(maskCode(written)).lastIndexOf("}") : -1;
    const value = (close < 0 ? written : written.slice(0, close)).trim().replace(/[,、]$/, "");
    return { isPath: key[1] !== undefined, opens: key[0].startsWith("{"), value: unquoted(value) };
  });
  const found: Precondition[] = [];
  for (const { isPath, opens, value } of entries) {
    let last = found.at(-1);
    if (!last || opens || (isPath && last.path !== "")) {
      last = { path: "", symbols: [], line };
      found.push(last);
    }
    if (isPath) last.path = pathsIn(value)[0]?.path ?? "";
    else if (!isPlaceholder(value) && value !== "null") last.symbols.push(value);
  }
  return found.filter(({ path }) => path !== "");
}

/** `{src/a.js, post}`. In `src/{a,b}.js` the braces are a glob's. */
function paired(text: string, line: number): Precondition[] {
  if (!/^[[ ]{0,4}\{/.test(narrow(text))) return [];
  return matchesOf(narrow(text), PAIR).flatMap(({ 1: first = "", 2: second = "", index }) => {
    const path = unquoted(text.slice(index + 1, index + 1 + first.length));
    const from = index + 2 + first.length;
    return looksLikePath(path) ? { path, symbols: [unquoted(text.slice(from, from + second.length))], line } : [];
  });
}

function listed(text: string, line: number): Precondition[] {
  const [, bare = "", name = ""] = BARE.exec(narrow(text).replace(/^\| ?| ?\|$/g, "")) ?? [];
  if (looksLikePath(bare) && !looksLikePath(name) && !ONLY_PROSE.test(name))
    return [{ path: bare, symbols: [unquoted(name)], line }];
  const path = pathsIn(text)[0]?.path;
  // "`npm test` is green" is a precondition too, and names no file.
  if (path === undefined || /^[^/. ]* [^/.]*$/.test(path)) return [];
  const symbols = outerSpans(text).map(({ content }) => content);
  return [{ path, symbols: symbols.filter((symbol, at) => at > 0 || !symbol.startsWith(path)), line }];
}

/** What one entry takes to be there. Empty if it names no file in a form that can be looked up. */
export function readPrecondition({ text, line }: Located): Precondition[] {
  const whole = /^`[[{][^`]*`$/.test(text) ? withoutBackticks(text) : text;
  for (const read of [keyed, paired]) {
    const found = read(whole, line);
    if (found.length > 0) return found;
  }
  return /^[{｛]/.test(whole) ? [] : listed(text, line);
}
