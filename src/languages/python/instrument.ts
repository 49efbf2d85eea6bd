import { childrenOf, fieldOf, ofType, type Visit } from "../source/walk.ts";
import { around, insertion, type Wrap } from "../source/wraps.ts";
import { type Instrument, RUNNING_TEST } from "../syntax.ts";

const isList = ofType("module block");
const isText = ofType("string concatenated_string");

/** A docstring and a `from __future__` import have to stay first. */
export function isStatement(visit: Visit | undefined): boolean {
  if (!visit || !isList(visit.parent) || /^(?:case_clause|future_import_statement)$/.test(visit.type)) return false;
  return visit.type !== "expression_statement" || !isText(childrenOf(visit)[0]);
}

/** What it calls is bound at once, since tests replace these. A mark ends when its test's local names are freed. */
const support = (log: string): string => `def _donewhen_tools():
    from os import O_APPEND, O_CREAT, O_WRONLY, close, environ, open, write
    seen = set()
    def probe(id):
        line = "%s %s\\n" % (id, environ.get("${RUNNING_TEST}", ""))
        if line not in seen:
            seen.add(line)
            descriptor = open(${JSON.stringify(log)}, O_APPEND | O_CREAT | O_WRONLY)
            write(descriptor, line.encode())
            close(descriptor)
    class Mark:
        def __init__(self, key):
            self.key = key
            environ["${RUNNING_TEST}"] = "*" if environ.get("${RUNNING_TEST}") else key
            probe("test")
        def __del__(self):
            if environ.get("${RUNNING_TEST}") == self.key:
                del environ["${RUNNING_TEST}"]
    return probe, Mark
_donewhen_probe, _donewhen_Mark = _donewhen_tools()
`;

function before(statement: Visit, code: string): Wrap {
  const { node, type } = statement;
  if (!/^(?:if|for|while|try|with|match)_statement$|_definition$/.test(type)) return around(statement, `${code}; `);
  // A compound statement starts its line, so it is indented by as many characters as its column says.
  const outer = statement.parent?.parent?.node;
  const offset = node.startIndex - (outer?.startIndex ?? 0);
  return around(statement, `${code}\n${outer?.text.slice(offset - node.startPosition.column, offset) ?? ""}`);
}

function atStartOf(test: Visit, code: string): Wrap | undefined {
  const body = fieldOf(test, "body");
  const first = body && childrenOf(body).find(isStatement);
  return first && before(first, code);
}

export const instrument: Instrument = {
  support: (root, _, log) => [
    insertion(childrenOf(root).find(isStatement)?.node.startIndex ?? root.node.endIndex, `\n${support(log)}`),
  ],
  probe: (statement, _, id) => before(statement, `_donewhen_probe("${id}")`),
  mark: (test, _, key) => atStartOf(test, `_donewhen_mark = _donewhen_Mark("${key}")`),
  empty: (test) => atStartOf(test, "return"),
};
