import { childrenOf, isField, ofType, type Visit } from "../source/walk.ts";
import { around, insertion, type Wrap } from "../source/wraps.ts";
import { type Instrument, RUNNING_TEST } from "../syntax.ts";
import { keyOf } from "./test-keys.ts";

const isList = ofType("program body_statement block_body then else ensure begin do");
const isNoStatement = ofType("rescue else ensure heredoc_body uninterpreted empty_statement begin_block");
const hasOneStatement = ofType("method singleton_method if_modifier unless_modifier");

/** The body of an endless `def`, or what stands before `if` or `unless` on its line. */
const standsAlone = (visit: Visit): boolean =>
  hasOneStatement(visit.parent) && !isList(visit) && isField(visit, "body");

export function isStatement(visit: Visit | undefined): boolean {
  return visit !== undefined && (isList(visit.parent) ? !isNoStatement(visit) : standsAlone(visit));
}

/**
 * Sets a global to a lambda that writes a line to the log, once. A global is found from a `BasicObject` too, and what
 * the lambda uses is bound at once, since tests replace `File` and `ENV`. The magic comments and every line stay.
 */
export function withLogger(root: Visit, global: string, log: string): Wrap[] {
  const path = `["${Buffer.from(log).toString("hex")}"].pack("H*")`;
  const write = `line = "#{id} #{read.call("${RUNNING_TEST}")}\\n"; seen[line] ||= file.syswrite(line)`;
  const logger = `->(file, read, seen) { ->(id) { ${write} } }.call(::File.open(${path}, "ab"), ::ENV.method(:[]), {})`;
  const first = childrenOf(root).find(isStatement);
  return first ? [insertion(first.node.startIndex, `${global} ||= ${logger}; `)] : [];
}

/** The runner's probe picks the tests and names the one that runs, so no test file is rewritten. */
export const instrument: Instrument = {
  support: (root, _, log) => withLogger(root, "$donewhen_probe", log),
  probe(statement, _, id) {
    const call = `$donewhen_probe.call("${id}"); `;
    return standsAlone(statement) ? around(statement, `(${call}`, ")") : around(statement, call);
  },
  keyOf,
};
