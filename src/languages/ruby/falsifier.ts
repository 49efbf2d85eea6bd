import type { Falsifier, TestReach } from "../falsifier.ts";
import { parserFor } from "../source/tree-sitter.ts";
import { childrenOf, fieldOf, upFrom, type Visit, visitOf, walk } from "../source/walk.ts";
import { applyWraps, around, insertion } from "../source/wraps.ts";
import { isStatement, withLogger } from "./instrument.ts";
import { keyOf } from "./test-keys.ts";

const methodOf = (call: Visit | undefined): string => fieldOf(call, "method")?.node.text ?? "";
const TESTS = /^(?:it|its|specify|example|scenario|test|should)$/;
const LOOPS = /^(?:each\w*|times|upto|map|zip|aggregate_failures)$/;

/** Does its failure surely fail a test? That of a helper, or of a block that other code calls, may be caught. */
function standsInTest(call: Visit): boolean {
  for (const outer of upFrom(call)) {
    const isBlock = /^(?:do_)?block$/.test(outer.type);
    if (outer.type === "method") return /^test/.test(fieldOf(outer, "name")?.node.text ?? "");
    if (isBlock && !LOOPS.test(methodOf(outer.parent))) return TESTS.test(methodOf(outer.parent));
    const rescues =
      /^(?:begin|body_statement)$/.test(outer.type) && childrenOf(outer).some(({ type }) => type === "rescue");
    if (rescues || outer.type === "rescue_modifier") return false;
  }
  return false;
}

/** The value that this call says is equal to another. */
function expectedIn(call: Visit): Visit | undefined {
  const list = call.type === "call" ? fieldOf(call, "arguments") : undefined;
  const [first, second] = list ? childrenOf(list) : [];
  if (!first || /^(?:pair|\w+_argument)$/.test(first.type)) return undefined;
  const method = methodOf(call);
  // `eq` says so only as the whole of what `to` is given, and not under `not_to`, `or` or another matcher.
  const isMatcher = /^(?:eq|eql)$/.test(method) && /^(?:to|should)$/.test(methodOf(call.parent?.parent));
  const isEquality = isMatcher || method === "must_equal" || (method === "assert_equal" && second !== undefined);
  return isEquality && standsInTest(call) ? first : undefined;
}

/** Each expected value becomes a new object, which equals nothing. rspec.rb knows these marks. */
export const rubyFalsifier: Falsifier = {
  handles: (path) => path.endsWith(".rb"),

  async rewrite({ source, log }) {
    // The file was not UTF-8, and writing it back would change its literals.
    if (source.includes("\ufffd")) return undefined;
    return (await parserFor("ruby"))(source, (node) => {
      const root = visitOf(node);
      const first = childrenOf(root).find(isStatement);
      if (node.hasError || !first) return undefined;
      const expected = walk(root).flatMap((visit) => expectedIn(visit) ?? []);
      // Each file has its own log.
      const logger = `$donewhen_${keyOf(log)}`;
      const wrong = `($donewhen_logs ||= {})[__FILE__] = ${logger}; $donewhen_wrong ||= ->(_, file) { $donewhen_logs[file].call("reached"); ::Object.new }; `;
      const wraps = [
        ...withLogger(root, logger, log),
        insertion(first.node.startIndex, wrong),
        ...expected.map((value) => around(value, "$donewhen_wrong[(", "), __FILE__]")),
      ];
      return { text: applyWraps(source, wraps), falsified: expected.length };
    });
  },

  reach(log, tests) {
    const reached = new Set(log.split("\n"));
    const counts = new Map<string, number>();
    for (const { name } of tests) counts.set(name, (counts.get(name) ?? 0) + 1);
    // Of tests that share a name, the log cannot say which it was.
    const reachOf = (name: string): TestReach =>
      counts.get(name) === 1 && reached.has(`reached ${keyOf(name)}`) ? "falsified" : "unknown";
    return new Map(tests.map(({ id, name }) => [id, reachOf(name)]));
  },
};
