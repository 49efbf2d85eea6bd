import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  Lexer,
  type LineCounter,
  Parser,
  parseDocument,
  visit,
} from "yaml";
import { oneLine } from "../findings/text.ts";
import type { Advice, Locale } from "../locale.ts";
import { limitMessages } from "../words/limits.ts";

const DEEPEST = 32;
/** The library searches the whole document for the anchor of each. */
const MOST_ALIASES = 100;

interface Fault {
  offset: number;
  advice: Advice;
}

interface Words {
  notYaml(reason: string): Advice;
  twice(key: string): Advice;
}

/** With `uniqueKeys` the library would compare each key with every other. */
const OPTIONS = { prettyErrors: false, logLevel: "error", uniqueKeys: false } as const;

/** No shorter text has levels enough to use up the stack. */
const SHORTEST_TOO_DEEP = 500;

/**
 * The library builds a document by recursion, and V8 may abort the process when the stack runs out inside a regular
 * expression. Its parser does not recurse, so that is asked first.
 */
function tooDeepAt(text: string): number | undefined {
  const parser = new Parser();
  for (const token of text.length < SHORTEST_TOO_DEEP ? [] : new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (parser.stack.length > 2 * DEEPEST) return parser.offset;
  }
  return undefined;
}

/** `fault` says why the document cannot be turned into values: its syntax, a limit, or a key that stands twice. */
export function parseYaml(
  text: string,
  options: { lineCounter: LineCounter; schema?: "failsafe" },
  words: Words,
  lang: Locale,
): { document: Document.Parsed; fault: Fault | undefined } {
  const offset = tooDeepAt(text);
  const document = parseDocument(text.slice(0, offset), { ...OPTIONS, ...options });
  const deep = offset === undefined ? undefined : { offset, advice: limitMessages[lang].deepYaml(DEEPEST) };
  return { document, fault: deep ?? faultIn(document, words, lang) };
}

function faultIn(document: Document, words: Words, lang: Locale): Fault | undefined {
  const limits = limitMessages[lang];
  const [error] = document.errors;
  if (error) return { offset: error.pos[0], advice: words.notYaml(oneLine(error.message)) };
  let fault: Fault | undefined;
  let aliases = 0;
  visit(document, {
    Node(_, node, path) {
      const offset = node.range?.[0] ?? 0;
      const above = path.filter(isCollection);
      if (above.length > DEEPEST) fault = { offset, advice: limits.deepYaml(DEEPEST) };
      if (isAlias(node)) {
        aliases += 1;
        if (aliases > MOST_ALIASES || above.some(({ anchor }) => anchor === node.source))
          fault = { offset, advice: limits.manyAliases(MOST_ALIASES) };
      }
      const seen = new Set<unknown>();
      for (const { key } of isMap(node) ? node.items : []) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value))
          fault ??= { offset: key.range?.[0] ?? 0, advice: words.twice(oneLine(String(key.value), 60)) };
        seen.add(key.value);
      }
      return fault && visit.BREAK;
    },
  });
  return fault;
}
