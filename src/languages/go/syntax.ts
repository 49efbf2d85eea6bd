import { childrenOf, fieldOf, firstLine, ofType, type Visit } from "../source/walk.ts";
import type { Handler, Syntax } from "../syntax.ts";
import { instrument } from "./instrument.ts";

const isFunction = ofType("function_declaration method_declaration func_literal");

/** `if err != nil { … }`, or an assignment that drops the error of a conversion. */
function handlerOf(visit: Visit): Handler | undefined {
  if (/^(?:short_var_declaration|assignment_statement)$/.test(visit.type)) {
    const drops = /^(?:\w+, )?_ :?= (?:\w+\.)?(?:Atoi|Parse|Unmarshal|Decode|ReadFile)\w*\(/.test(visit.node.text);
    return drops ? { body: undefined, guarded: visit } : undefined;
  }
  const condition = visit.type === "if_statement" ? fieldOf(visit, "condition")?.node.text : undefined;
  const error = /^(\w*[eE]rr\w*) != nil$/.exec(condition ?? "")?.[1];
  return error === undefined ? undefined : { body: fieldOf(visit, "consequence"), error, guarded: visit };
}

/** The value stays in use, since Go refuses a name that is not. */
function wrongResult(value: string, from: Visit): string | undefined {
  const type = /^\(?(?:\w+ )?([^\s,)]+)/.exec(fieldOf(from, "result")?.node.text ?? "")?.[1] ?? "error";
  if (type === "error" || value === "nil") return undefined;
  if (type === "bool") return `!(${value})`;
  if (type === "string") return `(${value}) + "X"`;
  return /^(?:u?int|float)\d*$/.test(type) ? `(${value}) + 1` : `[]${type}{${value}, *new(${type})}[1]`;
}

export const goSyntax: Syntax = {
  grammarOf: (path) => (path.endsWith(".go") ? "go" : undefined),
  isFunction,
  isStatement: (visit) => visit?.parent?.type === "statement_list" && visit.type !== "empty_statement",
  isDeclaration: ofType("package_clause import_declaration function_declaration method_declaration"),
  isCall: ofType("call_expression"),
  isBinary: ofType("binary_expression assignment_statement"),
  isString: ofType("interpreted_string_literal raw_string_literal"),
  isNumber: ofType("int_literal float_literal"),
  isTable: ofType("literal_value"),
  branchOf: (visit) =>
    visit.type === "if_statement"
      ? { condition: fieldOf(visit, "condition"), taken: fieldOf(visit, "consequence") }
      : undefined,
  caseOf: (visit) =>
    visit.type === "expression_case"
      ? { pattern: fieldOf(visit, "value"), taken: childrenOf(visit).slice(1) }
      : undefined,
  handlerOf,
  resultOf(statement) {
    const [values] = statement.type === "return_statement" ? childrenOf(statement) : [];
    return values && childrenOf(values)[0];
  },
  testAt: (functions, line) => functions.find((visit) => firstLine(visit) === line),

  fails: /^(?:panic\(|os\.Exit\(|log\.(?:Fatal|Panic)|return\b.*(?:\b[eE]rr\w*$|\bErrorf\(|\berrors\.\w+\(|Error\{))/,
  not: (condition) => `!(${condition})`,
  wrongResult,
  without: (statement) => `if false { ${statement} }`,
  instrument,
};
