import { childrenOf, fieldOf, firstLine, isField, lastLine, ofType, upFrom, type Visit, walk } from "../source/walk.ts";
import type { Handler, Syntax } from "../syntax.ts";
import { instrument, isStatement } from "./instrument.ts";

const isMethod = ofType("method singleton_method lambda");
const isBlock = ofType("block do_block");
const isBranch = ofType("if elsif unless conditional");
const isModifier = ofType("if_modifier unless_modifier");
const isNamespace = ofType("class module");
const isChoice = ofType("if elsif unless case case_match when in_clause begin if_modifier unless_modifier");
const hasNoPlainValue = ofType("while until for while_modifier until_modifier next break redo retry method");
/** These say that something is absent or has ended, and rescuing them is how Ruby asks. */
const NO_FAULT = /\b(?:LoadError|KeyError|StopIteration|Interrupt|EOFError|Wait(?:Read|Writ)able)\b/;
const PLATFORM =
  /\bRUBY_(?:VERSION|ENGINE|PLATFORM)\b|\bdefined\?[ (]*(?:::)?[A-Z]|\b(?:windows|jruby|win_platform)\?|host_os/;
const FAILS = /^(?:(?:Kernel\.)?(?:raise|fail|abort)|exit!?)(?![\w?.]| [-+|]?=)/;

const startOf = (visit: Visit | undefined): string => visit?.node.text.slice(0, 200) ?? "";

/** A block outside of any method is a function too: an example, a route, a callback. */
function isFunction(visit: Visit | undefined): boolean {
  return isMethod(visit) || (isBlock(visit) && !upFrom(visit).some(isMethod));
}

function branchOf(visit: Visit): ReturnType<Syntax["branchOf"]> {
  if (!isBranch(visit) && !isModifier(visit)) return undefined;
  return { condition: fieldOf(visit, "condition"), taken: fieldOf(visit, isBranch(visit) ? "consequence" : "body") };
}

function handlerOf(visit: Visit): Handler | undefined {
  if (visit.type === "rescue_modifier") return { body: fieldOf(visit, "handler"), guarded: fieldOf(visit, "body") };
  if (visit.type !== "rescue") return undefined;
  const guarded = NO_FAULT.test(startOf(fieldOf(visit, "exceptions"))) ? undefined : visit.parent;
  const body = fieldOf(visit, "body");
  const isTriedAgain = body && walk(body).some(({ type }) => type === "retry");
  const error = /\w+$/.exec(startOf(fieldOf(visit, "variable")))?.[0];
  return { body, error, guarded: isTriedAgain ? undefined : guarded };
}

/** Is its value that of its method? Nobody looks at that of a constructor or a setter. */
function isLast(visit: Visit): boolean {
  const { parent } = visit;
  if (!parent) return false;
  if (isMethod(parent)) return !/^initialize|\w=$/.test(startOf(fieldOf(parent, "name")));
  if (isBlock(parent)) return parent.parent?.type === "lambda";
  if (isStatement(visit) && childrenOf(parent).findLast(isStatement)?.node.id !== visit.node.id) return false;
  return (
    parent.type !== "ensure" && (isStatement(visit) || isChoice(parent) || parent.type === "rescue") && isLast(parent)
  );
}

function resultOf(statement: Visit): Visit | undefined {
  if (statement.type === "return") return childrenOf(statement).flatMap(childrenOf)[0];
  const isPlain = !isChoice(statement) && !hasNoPlainValue(statement) && !FAILS.test(startOf(statement));
  return isPlain && isLast(statement) ? statement : undefined;
}

/** What a line of a class's body declares, as `LIMIT = 3` and `attr_reader :size` do, and the class that has it. */
function dataNames(leaf: Visit): string[] {
  const statement = upFrom(leaf).find(isStatement);
  if (!statement || isDeclaration(statement)) return [];
  const nameOf = (owner: Visit | undefined): string[] => /\w+$/.exec(startOf(fieldOf(owner, "name"))) ?? [];
  if (isNamespace(statement)) return walk(statement).some(isFunction) && !isHeritage(leaf) ? [] : nameOf(statement);
  if (/^(?:private|protected|public)$|^class << /.test(startOf(statement))) return [];
  const names = startOf(statement).match(/^[A-Z]\w*|(?<=(?<!:):)[a-z_]\w*/g) ?? [];
  return [...names, ...nameOf(upFrom(statement).find(isNamespace))];
}

const isHeritage = (leaf: Visit): boolean => upFrom(leaf).some(({ type }) => type === "superclass");

function isDeclaration(visit: Visit | undefined): boolean {
  return /^(?:require(?:_relative)?[ (]|(?:\w+ )?def )/.test(startOf(visit));
}

export const rubySyntax: Syntax = {
  grammarOf: (path) => (path.endsWith(".rb") ? "ruby" : undefined),
  isFunction,
  isStatement,
  // A database is migrated before its tests start.
  isPassedOver: (visit) =>
    /^(?:class \w+ < )?ActiveRecord::(?:Migration|Schema)\b/.test(isStatement(visit) ? startOf(visit) : ""),
  mayBeLeftOut: (visit) => visit !== undefined && PLATFORM.test(startOf(branchOf(visit)?.condition)),
  isDeclaration,
  dataNames,
  isCall: ofType("call"),
  isBinary: ofType("binary operator_assignment"),
  isString: (visit) => visit?.type === "string" && /^["']/.test(visit.node.text),
  isNumber: ofType("integer float"),
  isTable: ofType("array hash"),
  branchOf,
  caseOf: (visit) =>
    visit.type === "when" || visit.type === "in_clause"
      ? { pattern: fieldOf(visit, "pattern"), taken: childrenOf(visit).filter((one) => isField(one, "body")) }
      : undefined,
  handlerOf,
  resultOf,
  // The description before a block may take several lines.
  testAt: (functions, line) =>
    functions.findLast((visit) => firstLine(visit) === line) ??
    functions.find(
      (visit) => isBlock(visit) && visit.parent && firstLine(visit.parent) === line && lastLine(visit) > line,
    ),

  fails: FAILS,
  not: (condition) => `!(${condition})`,
  // Many a last statement is there for its effect, so the effect goes with the value.
  wrongResult: (value) => (/^(?:nil|self)$|<<[-~]?["']?[A-Z]/.test(value) ? undefined : "nil"),
  without: () => "nil",
  instrument,
};
