import { type Document, isAlias, isCollection, isMap, isScalar, visit } from "yaml";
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

/** For `parseDocument`. With `uniqueKeys` the library would compare each key with every other. */
export const YAML_OPTIONS = { prettyErrors: false, logLevel: "error", uniqueKeys: false } as const;

/** Why the document cannot be turned into values: its syntax, a limit, or a key that stands twice. */
export function faultIn(document: Document, words: Words, lang: Locale): Fault | undefined {
  const limits = limitMessages[lang];
  const [error] = document.errors;
  if (error) {
    const isDeep = error.code === "RESOURCE_EXHAUSTION";
    return {
      offset: error.pos[0],
      advice: isDeep ? limits.deepYaml(DEEPEST) : words.notYaml(oneLine(error.message)),
    };
  }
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
