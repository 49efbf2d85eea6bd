import { childrenOf, fieldOf, firstLine, ofType, type Visit } from "../source/walk.ts";
import type { Handler, Syntax } from "../syntax.ts";
import { instrument, isStatement } from "./instrument.ts";

/** These say that something is absent or has ended, and catching them is how Python asks. */
const NO_FAULT =
  /\b(?:KeyError|ImportError|ModuleNotFoundError|Stop(?:Async)?Iteration|KeyboardInterrupt|CancelledError)\b/;

function handlerOf(visit: Visit): Handler | undefined {
  const header = (): string => visit.node.text.split("\n", 1)[0] ?? "";
  if (visit.type === "with_statement" && /\bsuppress\(/.test(header()) && !NO_FAULT.test(header()))
    return { body: undefined, guarded: fieldOf(visit, "body") };
  if (visit.type !== "except_clause") return undefined;
  const guarded = NO_FAULT.test(header()) ? undefined : fieldOf(visit.parent, "body");
  return { body: childrenOf(visit).at(-1), error: / as (\w+)/.exec(header())?.[1], guarded };
}

export const pythonSyntax: Syntax = {
  grammarOf: (path) => (path.endsWith(".py") ? "python" : undefined),
  isFunction: ofType("function_definition"),
  isStatement,
  isPassedOver: ofType("type"),
  isDeclaration: (visit) =>
    /^(?:import|import_from)_statement$|_definition$/.test(visit?.type ?? "") ||
    /^(?:__all__\b|if (?:__name__|(?:\w+\.)?TYPE_CHECKING)\b)/.test(visit?.node.text ?? ""),
  isCall: ofType("call"),
  isBinary: ofType("binary_operator comparison_operator augmented_assignment"),
  isString: ofType("string"),
  isNumber: ofType("integer float"),
  isTable: ofType("dictionary list set tuple"),
  branchOf(visit) {
    if (visit.type === "if_statement" || visit.type === "elif_clause")
      return { condition: fieldOf(visit, "condition"), taken: fieldOf(visit, "consequence") };
    const [taken, condition] = visit.type === "conditional_expression" ? childrenOf(visit) : [];
    return condition && { condition, taken };
  },
  caseOf: (visit) =>
    visit.type === "case_clause" ? { pattern: childrenOf(visit)[0], taken: childrenOf(visit).slice(-1) } : undefined,
  handlerOf,
  resultOf: (statement) => (statement.type === "return_statement" ? childrenOf(statement)[0] : undefined),
  // A test's line is that of its first decorator.
  testAt: (functions, line) =>
    functions.find((visit) => {
      const whole = visit.parent?.type === "decorated_definition" ? visit.parent : visit;
      return firstLine(whole) <= line && line <= firstLine(visit);
    }),

  fails: /^(?:raise\b|assert\b|sys\.exit\(|(?:\w+\.)+(?:error|fail)\(|return NotImplemented\b)/,
  not: (condition) => `(not (${condition}))`,
  wrongResult: (value) => (value === "None" ? undefined : `((${value}), None)[1]`),
  without: () => "pass",
  instrument,
};
