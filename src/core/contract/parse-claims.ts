// Reads claims as models and people write them. Being lenient is safe, since code checks every claim afterwards.
import { type ParseErrorCode, parse, visit } from "jsonc-parser";
import { InputError } from "../findings/errors.ts";
import type { Locale } from "../locale.ts";
import { breaksBefore } from "../markdown/front-matter.ts";
import { claimsMessages } from "../words/claims.ts";
import { type Claim, type Claims, criterionId } from "./claims.ts";
import { isObject, type JsonObject } from "./json.ts";
import { assertJsonLimits } from "./json-limits.ts";
import { describeSyntaxError } from "./json-text.ts";

const ID = /^\W*(?:(?:ac|criterion)[\s_#.\p{Pd}]*)?(\d{1,6})(?!\w)/iu;
const DOCUMENT = /^\S+\.(?:md|mdx|markdown|rst|adoc|txt)$/i;
/** A fence round the whole text. Its line end stays, so that lines keep their numbers. */
const FENCE = /^(\s*)```\w*(?=\r?\n)|```\s*$/g;
const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

function numberIn(key: string): number | undefined {
  const digits = ID.exec(key.normalize("NFKC"))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The values under any of these keys, in any letter case, as one list. */
function valuesUnder(object: JsonObject, key: RegExp): unknown[] {
  return Object.entries(object).flatMap(([name, value]) => (key.test(name) ? value : []));
}

/** A test or a file is a string, or an object that names one. */
function namesIn(values: readonly unknown[]): string[] {
  const names = values.map((one) => (isObject(one) ? (one.name ?? one.test ?? one.id ?? one.path ?? one.file) : one));
  return [...new Set(names.flatMap((name) => (typeof name === "string" && name.trim()) || []))];
}

/** `written` is all that stands under one criterion's id. */
function claimFrom(written: readonly unknown[]): Claim {
  const under = (key: RegExp): unknown[] => written.filter(isObject).flatMap((one) => valuesUnder(one, key));
  const bare = namesIn(written.filter((one) => !isObject(one) || "name" in one));
  const tests = namesIn([...under(/^tests?(?:_?names?)?$/i), ...bare.filter((name) => !DOCUMENT.test(name))]);
  const files = namesIn([...under(/^(?:files?|docs?)$/i), ...bare.filter((name) => DOCUMENT.test(name))]);
  const person = namesIn(under(/^person$/i).map((why) => (why === true ? "true" : why))).join(" ");
  return { ...(tests.length > 0 && { tests }), ...(files.length > 0 && { files }), ...(person && { person }) };
}

/** Each key with its value. The table may be a list of claims with ids, or stand under a key such as `criteria`. */
function entriesOf(value: unknown): [string, unknown][] {
  if (Array.isArray(value)) {
    return value.filter(isObject).flatMap(({ name: _, ...one }): [string, unknown][] => {
      const id = one.id ?? one.criterion;
      return typeof id === "string" || typeof id === "number" ? [[String(id), one]] : entriesOf(one);
    });
  }
  return Object.entries(isObject(value) ? value : {}).flatMap(([key, inner]): [string, unknown][] =>
    /^(?:criteria|claims|evidence)$/i.test(key) ? entriesOf(inner) : [[key, inner]],
  );
}

function valueIn(text: string, file: string, lang: Locale): unknown {
  const words = claimsMessages[lang];
  assertJsonLimits(text, file, lang);
  // Reading stops at the first error: past it, brackets that do not pair can hide their depth.
  const onError = (error: ParseErrorCode, offset: number): never => {
    const line = breaksBefore(text, offset) + 1;
    throw new InputError("bad-evidence", { file, line, ...words.notJson(describeSyntaxError(error, text, offset)) });
  };
  visit(text, { onError }, LENIENT);
  const value: unknown = parse(text, [], LENIENT) ?? {};
  const isTable = Array.isArray(value) ? value.every(isObject) : isObject(value);
  if (!isTable) throw new InputError("bad-evidence", { file, ...words.notATable });
  return value;
}

/** The claims for a contract with `count` criteria, in their order, and the keys that name none of them. */
export function parseClaims(
  text: string,
  count: number,
  file: string,
  lang: Locale,
): { claims: Claims; ignored: string[] } {
  const written = Array.from({ length: count }, (): unknown[] => []);
  const ignored: string[] = [];
  for (const [key, value] of entriesOf(valueIn(text.replace(FENCE, "$1"), file, lang))) {
    const ofCriterion = written[(numberIn(key) ?? 0) - 1];
    if (ofCriterion) ofCriterion.push(value);
    else ignored.push(key);
  }
  const claims = written
    .map((values, index) => [criterionId(index), claimFrom(values.flat())] as const)
    .filter(([, claim]) => Object.keys(claim).length > 0);
  return { claims: Object.fromEntries(claims), ignored };
}
