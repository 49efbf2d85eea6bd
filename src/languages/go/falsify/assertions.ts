// Finds where a Go test file can fail. A *handle* is a parameter that holds the test, which is usually called `t`.
import { childrenOf, fieldOf, isField, upFrom, type Visit, walk } from "../../source/walk.ts";
import { around, insertion, type Wrap } from "../../source/wraps.ts";
import { goSyntax } from "../syntax.ts";

const HANDLE_TYPE = /^(?:\*testing\.T|testing\.TB)$/;
const FAILS = /^(?:Errorf?|Fatalf?|Fail|FailNow)$/;
const ASSERTS_NOTHING = /^(?:Logf?|Helper|Parallel|Name|TempDir|Setenv|Chdir|Context|Cleanup|Skip|Skipf|SkipNow)$/;
const STANDARD_EQUALITY = /^(?:reflect\.DeepEqual|(?:bytes|slices|maps|cmp)\.Equal)$/;
const TESTIFY_EQUALITY = /^(assert|require)\.(?:Equal|EqualValues|Exactly)f?$/;
/** These fail a test without its handle. */
const MAY_PANIC = /^(?:panic$|log\.(?:Fatal|Panic)|os\.Exit$|(?:\w+\.)?(?:must|assert|check|expect|require|verify))/i;
/** A test that starts its own binary again may want that copy to fail. */
const STARTS_ITSELF = /\bos\.(?:Args\[0\]|Executable\()/;

const textOf = (visit: Visit | undefined): string => visit?.node.text ?? "";
const calleeOf = (call: Visit): string => textOf(fieldOf(call, "function"));

function argumentsOf(call: Visit): Visit[] {
  const list = fieldOf(call, "arguments");
  return list ? childrenOf(list) : [];
}

function handleOf(visit: Visit): string | undefined {
  const list = goSyntax.isFunction(visit) ? fieldOf(visit, "parameters") : undefined;
  const parameter = list && childrenOf(list).find((one) => HANDLE_TYPE.test(textOf(fieldOf(one, "type"))));
  const name = textOf(fieldOf(parameter, "name"));
  return name === "" || name === "_" ? undefined : name;
}

/** The `if` that is sure to fail the test when its condition holds, given the `t.Error` of a call. */
function failingIf(selector: Visit): Visit | undefined {
  const [, , statement, list, block, branch] = upFrom(selector);
  if (!list || !block || branch?.type !== "if_statement" || !isField(block, "consequence")) return undefined;
  const before = childrenOf(list).filter(({ node }) => node.startIndex <= (statement?.node.startIndex ?? 0));
  const isStraight = before.every(({ type }) => /^(?:expression|assignment)_statement$|_declaration$/.test(type));
  return isStraight ? branch : undefined;
}

/** The conditions of which any one is enough. */
function alternativesOf(condition: Visit): Visit[] {
  const isEither = condition.type === "parenthesized_expression" || textOf(fieldOf(condition, "operator")) === "||";
  return isEither ? childrenOf(condition).flatMap(alternativesOf) : [condition];
}

/** What makes this condition hold as it would with a wrong expected value. Empty where it is no equality. */
function differing(condition: Visit, handle: string, prefix: string): Wrap[] {
  const operator = textOf(fieldOf(condition, "operator"));
  const operands = childrenOf(condition);
  const call = operator === "!" && goSyntax.isCall(operands[0]) ? operands[0] : undefined;
  const isEquality = call
    ? STANDARD_EQUALITY.test(calleeOf(call))
    : operator === "!=" && operands.every(({ type }) => type !== "nil");
  if (isEquality) return [around(condition, `${prefix}Differs(${handle}, `, ")")];
  const [expected, ...more] = call && /\.Equals?$/.test(calleeOf(call)) ? argumentsOf(call) : [];
  if (!call || !expected || more.length > 0 || expected.type === "variadic_argument") return [];
  // `got.Equal(want)` becomes `Equal(t, got.Equal, (want))`, which has no room for a comma before its bracket.
  if (/,\s*\)$/.test(textOf(call))) return [];
  const method = fieldOf(call, "function") ?? call;
  return [around(call, `${prefix}Equal(${handle}, `, ")"), around(method, "", ", ")];
}

/** Makes each function with a handle note what it reaches, and each equality on which a failure hangs differ. */
export function assertionsIn(root: Visit, prefix: string): { wraps: Wrap[]; falsified: number } {
  const all = walk(root);
  const source = textOf(root);
  const mayFalsify = !STARTS_ITSELF.test(source);
  const declared = childrenOf(root).filter(({ type }) => type === "function_declaration");
  const nameOf = (visit: Visit): string => textOf(fieldOf(visit, "name"));
  const helpers = new Set(declared.filter(handleOf).map(nameOf));
  const panicking = new Set(declared.filter((visit) => /\bpanic\(/.test(textOf(visit))).map(nameOf));
  const owners = new Map(all.flatMap((visit) => (handleOf(visit) ? [[visit, handleOf(visit)] as const] : [])));
  const handles = new Set(owners.values());

  const wraps: Wrap[] = [];
  /** The conditions on which a failure hangs, each with the handle that fails. */
  const checks = new Map<Visit, string>();
  const sureToFail = new Set<Visit | undefined>();
  /** The functions that may fail in a way that leaves no note. */
  const opaque = new Set<Visit | undefined>();
  let falsified = 0;

  /** Is all that this call does with the handle noted? */
  function follow(call: Visit, handle: string): boolean {
    const library = TESTIFY_EQUALITY.exec(calleeOf(call))?.[1];
    const expected = argumentsOf(call)[1];
    if (!library || !expected || !mayFalsify || !source.includes(`/testify/${library}"`)) {
      return helpers.has(calleeOf(call));
    }
    wraps.push(around(expected, `${prefix}Other(${handle}, `, ")"));
    falsified++;
    return true;
  }

  function isNoted(use: Visit, owner: Visit): boolean {
    const { parent } = use;
    const handle = textOf(use);
    if (!parent || parent.type === "parameter_declaration") return true;
    if (parent.type === "argument_list") return parent.parent !== undefined && follow(parent.parent, handle);
    const method = parent.type === "selector_expression" ? textOf(fieldOf(parent, "field")) : "";
    const call = parent.parent;
    if (method === "Run") return call !== undefined && argumentsOf(call)[1]?.type === "func_literal";
    if (!FAILS.test(method)) return ASSERTS_NOTHING.test(method);
    // The outermost condition says that something was checked, even where those inside it are never asked.
    const within = upFrom(use).slice(0, upFrom(use).indexOf(owner));
    const outermost = within.findLast(({ type }) => type === "if_statement");
    const sure = failingIf(parent);
    for (const branch of [outermost, sure]) if (branch) checks.set(branch, handle);
    sureToFail.add(sure);
    return outermost !== undefined;
  }

  for (const visit of all) {
    if (goSyntax.isCall(visit)) {
      const callee = calleeOf(visit);
      const mayPanic = panicking.has(callee) || (MAY_PANIC.test(callee) && !helpers.has(callee));
      if (mayPanic && !TESTIFY_EQUALITY.test(callee)) opaque.add(upFrom(visit).find((one) => owners.has(one)));
    }
    if (visit.type !== "identifier" || !handles.has(textOf(visit))) continue;
    const owner = upFrom(visit).find((one) => owners.get(one) === textOf(visit));
    if (owner && !isNoted(visit, owner)) opaque.add(owner);
  }
  for (const [branch, handle] of checks) {
    const condition = fieldOf(branch, "condition") ?? branch;
    const alternatives = mayFalsify && sureToFail.has(branch) ? alternativesOf(condition) : [];
    const changes = alternatives.map((one) => differing(one, handle, prefix)).find((some) => some.length > 0);
    wraps.push(around(condition, `${prefix}Checks(${handle}, bool(`, "))"), ...(changes ?? []));
    if (changes) falsified++;
  }
  for (const [owner, handle] of owners) {
    const body = fieldOf(owner, "body");
    const note = `${prefix}Note(${handle}, "${opaque.has(owner) ? "other" : "none"}");`;
    if (body) wraps.push(insertion(body.node.startIndex + 1, note));
  }
  return { wraps, falsified };
}
