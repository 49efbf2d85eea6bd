import type { Node } from "@babel/types";
import type { FunctionBody, TestFile } from "./file.ts";
import { boundNames, CALLED, type CallNode, holds, isCall, isFunction, isMember, nodesIn } from "./syntax.ts";

const TWO_SIDED = /^(?:(?:strict|deep|deepStrict|partialDeepStrict)Equals?|equals?|is|same|strictSame)$/;
const MATCHER = /^(?:toBe|toEqual|toStrictEqual|equals?|eq|eqls?|deepEqual|exactly)$/;
const ANSWERS_LATER = /^(?:resolves|rejects|eventually|poll)$/;
const WANTS_FAILURE = /^(?:to(?:Throw|Reject)\w*|[tT]hrows?(?:Async)?|rejects|rejected(?:With)?|isRejected)$/;
const LEAVES_A_TRACE = /^(?:Throw|Break|Continue)Statement$|^(?:Assignment|Update)Expression$/;

export interface Equality {
  call: CallNode;
  expected: Node;
  /** The test whose text holds it. */
  test?: FunctionBody;
  /** Nothing honest stands between its failure and that test's. */
  decisive: boolean;
  /** If the call returns, it has passed. */
  throws: boolean;
}

interface Shape {
  operand: number;
  failure: "thrown" | "recorded" | "promised" | "unknown";
}

function shapeOf(file: TestFile, call: CallNode): Shape | undefined {
  const path = file.pathOf(call.callee);
  const [root, last = "", owner] = [path[0], path.at(-1), path.at(-2)];
  if (path.includes("not")) return undefined;
  const thrown = file.isHomemade(root) ? "unknown" : "thrown";
  if (TWO_SIDED.test(last) && (owner === "assert" || (owner === "should" && path.length === 2 && root === "should")))
    return { operand: 1, failure: thrown };

  const isChain = path.includes("should") || (path.includes("expect") && path.includes(CALLED));
  if (MATCHER.test(last) && isChain) {
    if (path.some((step) => ANSWERS_LATER.test(step))) return { operand: 0, failure: "promised" };
    return { operand: 0, failure: path.includes("soft") ? "recorded" : thrown };
  }

  // tape, tap and AVA assert through the test's first parameter.
  const test = path.length === 2 && TWO_SIDED.test(last) ? file.bodyAround(call) : undefined;
  if (test?.kind !== "test" || test.path.includes(CALLED) || !isFunction(test.node)) return undefined;
  const [context] = test.node.params;
  return context?.type === "Identifier" && boundNames(context)[0] === root
    ? { operand: 1, failure: "recorded" }
    : undefined;
}

function isMeantToFail(file: TestFile, call: CallNode): boolean {
  if (file.bodyAround(call)?.path.some((step) => step === "fails" || step === "failing")) return true;
  return file.ancestorsOf(call).some((above) => {
    if (!isCall(above) && !isMember(above)) return false;
    const path = file.pathOf(isCall(above) ? above.callee : above);
    if (!WANTS_FAILURE.test(path.at(-1) ?? "")) return false;
    if (isMember(above)) return true;
    // In `assert.throws(code, validator)`, the validator's assertions count.
    return above.arguments[0] !== undefined && holds(above.arguments[0], call) && !path.includes(CALLED);
  });
}

function doesNothing(file: TestFile, handler: Node): boolean {
  return nodesIn(handler).every((node) =>
    isCall(node) ? file.pathOf(node.callee)[0] === "console" : !LEAVES_A_TRACE.test(node.type),
  );
}

/** Does this node catch the failure of `inner`, and leave no way to tell that there was one? */
export function discards(file: TestFile, node: Node, inner: Node): boolean {
  if (isCall(node)) {
    const [handler] = node.arguments;
    const catches = isMember(node.callee) && file.pathOf(node.callee).at(-1) === "catch" && holds(node.callee, inner);
    const parent = file.parentOf(node);
    const user = parent?.type === "AwaitExpression" ? file.parentOf(parent) : parent;
    const unused = user?.type === "ExpressionStatement" || user?.type === "ReturnStatement";
    return catches && unused && handler !== undefined && isFunction(handler) && doesNothing(file, handler);
  }
  if (node.type !== "TryStatement" || !node.handler || !holds(node.block, inner)) return false;
  const after = nodesIn(node.block).filter(({ start }) => (start ?? 0) >= (inner.end ?? 0));
  const notesSuccess = after.some(({ type }) => LEAVES_A_TRACE.test(type) || type === "ReturnStatement");
  return !notesSuccess && doesNothing(file, node.handler.body);
}

function isDecisive(file: TestFile, call: CallNode, test: FunctionBody, { failure }: Shape): boolean {
  const ancestors = file.ancestorsOf(call);
  const between = ancestors.slice(0, ancestors.indexOf(test.node));
  if (failure === "unknown" || !isFunction(test.node) || between.some(isFunction)) return false;
  const awaited = /^(?:AwaitExpression|ReturnStatement|ArrowFunctionExpression)$/.test(ancestors[0]?.type ?? "");
  if (failure === "promised" && !awaited) return false;
  return between.every(
    (node) => node.type !== "TryStatement" || !node.handler || !holds(node.block, call) || discards(file, node, call),
  );
}

/** In a file with tests, those of hooks and of the file's top are left alone. */
function allEqualities(file: TestFile, hasTests: boolean): Equality[] {
  return file.nodes.filter(isCall).flatMap((call) => {
    const shape = shapeOf(file, call);
    const expected = shape && call.arguments[shape.operand];
    if (!shape || !expected || isMeantToFail(file, call)) return [];
    if (call.arguments.slice(0, shape.operand + 1).some(({ type }) => type === "SpreadElement")) return [];
    const body = file.bodyAround(call);
    if (hasTests && (body?.kind === "hook" || !file.ancestorsOf(call).some(isFunction))) return [];
    const test = body?.kind === "test" ? body : undefined;
    const decisive = test !== undefined && isDecisive(file, call, test, shape);
    return [{ call, expected, test, decisive, throws: shape.failure === "thrown" }];
  });
}

/**
 * The equalities to falsify. A failure in a callback, such as a server's handler, can leave its test waiting for ever,
 * so a test that has a plain equality is judged by that.
 */
export function findEqualities(file: TestFile, hasTests: boolean): Equality[] {
  const all = allEqualities(file, hasTests);
  const isPlain = ({ call, decisive }: Equality): boolean =>
    decisive && !file.ancestorsOf(call).some((above) => discards(file, above, call));
  const judged = new Set(all.filter(isPlain).map(({ test }) => test));
  return all.filter(({ test, decisive }) => decisive || !judged.has(test));
}
