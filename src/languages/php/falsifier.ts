import type { Falsifier } from "../falsifier.ts";
import { parserFor } from "../source/tree-sitter.ts";
import { childrenOf, fieldOf, ofType, type Visit, visitOf, walk } from "../source/walk.ts";
import { applyWraps, around } from "../source/wraps.ts";
import { RUNNING_TEST } from "../syntax.ts";
import { keyOf, quoted } from "./instrument.ts";

const EQUALITY = /^(?:\$this->|(?:self|static|Assert)::)?assert(?:Same|Equals)\s*\(/;
const isCall = ofType("member_call_expression scoped_call_expression function_call_expression");
/** A failure in one of these may be caught on purpose. */
const mayBeCaught = ofType("try_statement anonymous_function arrow_function anonymous_class");

function isTest(visit: Visit): boolean {
  if (visit.type !== "method_declaration" || /expectException/.test(visit.node.text)) return false;
  const comment = visit.node.previousSibling?.type === "comment" ? visit.node.previousSibling.text : "";
  return (
    /^test/.test(fieldOf(visit, "name")?.node.text ?? "") ||
    /@test\b/.test(comment) ||
    /\bTest\b/.test(fieldOf(visit, "attributes")?.node.text ?? "")
  );
}

function expectedValuesIn(test: Visit): Visit[] {
  return walk(test, (visit) => !mayBeCaught(visit)).flatMap((visit) => {
    const list = isCall(visit) && EQUALITY.test(visit.node.text) ? fieldOf(visit, "arguments") : undefined;
    const [first] = list ? childrenOf(list) : [];
    return first && !fieldOf(first, "name") && !first.node.text.startsWith("...") ? [first] : [];
  });
}

/** Puts each expected value into a list, which is equal to no result even where PHPUnit compares loosely. */
export const phpFalsifier: Falsifier = {
  handles: (path) => path.endsWith(".php"),
  async rewrite({ source, log }) {
    const note = `\\file_put_contents(${quoted(log)}, \\getenv("${RUNNING_TEST}") . "\\n", \\FILE_APPEND)`;
    const wraps = (await parserFor("php"))(source, (root) =>
      root.hasError
        ? undefined
        : walk(visitOf(root), ({ parent }) => parent?.type !== "method_declaration")
            .filter(isTest)
            .flatMap(expectedValuesIn)
            .map((value) => around(value, "[", `, ${note}, "falsified by donewhen"]`)),
    );
    return wraps && { text: applyWraps(source, wraps), falsified: wraps.length };
  },
  reach(log, tests) {
    const keys = new Set(log.split("\n"));
    return new Map(tests.map(({ id, name }) => [id, keys.has(keyOf(name)) ? "falsified" : "unknown"]));
  },
};
