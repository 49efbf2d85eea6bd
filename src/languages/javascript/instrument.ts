import { childrenOf, fieldOf, ofType, type Visit } from "../source/walk.ts";
import { around, insertion, type Wrap } from "../source/wraps.ts";
import { type Instrument, RUNNING_TEST } from "../syntax.ts";

export const isList = ofType("program statement_block switch_case switch_default");

/**
 * Functions are hoisted, so these can stand last. They import nothing, and so suit ES modules, CommonJS and the
 * sandboxes of Jest and Vitest alike: https://nodejs.org/api/process.html#processgetbuiltinmoduleid
 */
const support = (number: number, log: string): string => `
;function donewhenProbe${number}(id) {
  try {
    const line = id + " " + (globalThis.process.env.${RUNNING_TEST} || "") + "\\n";
    const seen = donewhenProbe${number}.seen || (donewhenProbe${number}.seen = {});
    if (seen[line]) return;
    seen[line] = true;
    globalThis.process.getBuiltinModule("node:fs").appendFileSync(${JSON.stringify(log)}, line);
  } catch (error) {}
}
function donewhenMark${number}(key, hasEnded) {
  const env = (globalThis.process || {}).env || {};
  if (!hasEnded) env.${RUNNING_TEST} = env.${RUNNING_TEST} ? "*" : key;
  else if (env.${RUNNING_TEST} === key) delete env.${RUNNING_TEST};
  donewhenProbe${number}("test");
}
`;

function aroundBody(test: Visit, before: string, after: string): Wrap | undefined {
  const body = fieldOf(test, "body");
  if (!body) return undefined;
  return isList(body) ? around(body, `{${before}`, `${after}}`) : around(body, `{${before}{return (`, `)}${after}}`);
}

export const instrument: Instrument = {
  support: (root, number, log) => [
    // It goes after the leading comments, since Jest reads its settings from the first one.
    insertion(childrenOf(root).find(({ type }) => type !== "hash_bang_line")?.node.startIndex ?? 0, "// @ts-nocheck\n"),
    insertion(root.node.endIndex, support(number, log)),
  ],
  probe(statement, number, id) {
    const call = `donewhenProbe${number}("${id}")`;
    if (statement.parent?.type === "arrow_function") return around(statement, `(${call}, `, ")");
    return isList(statement.parent) ? around(statement, `${call};`) : around(statement, `{${call};`, "}");
  },
  mark: (test, number, key) =>
    aroundBody(test, `donewhenMark${number}("${key}");try`, `finally{donewhenMark${number}("${key}", true)}`),
  empty(test) {
    // A test that is given a callback does not end until it calls it.
    const parameters = (fieldOf(test, "parameter") ?? fieldOf(test, "parameters"))?.node.text ?? "";
    const callback = /\b(?:done|cb|callback|next|end|finish\w*)\b/i.exec(parameters)?.[0];
    const call = callback ? ` void (typeof ${callback} === "function" && ${callback}())` : "";
    return aroundBody(test, `if (Date) return${call};`, "");
  },
};
