import { childrenOf, fieldOf, firstLine, ofType, upFrom, type Visit } from "../source/walk.ts";
import type { Syntax } from "../syntax.ts";
import { instrument, isStatement } from "./instrument.ts";

const isAnyFunction = ofType("function_definition method_declaration anonymous_function arrow_function property_hook");

/** An abstract method has nothing to run, and a constructor with no statement only declares properties. */
function isFunction(visit: Visit | undefined): boolean {
  const body = isAnyFunction(visit) ? fieldOf(visit, "body") : undefined;
  return body !== undefined && (fieldOf(visit, "name")?.node.text !== "__construct" || childrenOf(body).length > 0);
}

const inBrackets = (visit: Visit | undefined): Visit | undefined =>
  visit?.type === "parenthesized_expression" ? childrenOf(visit)[0] : visit;

const isClass = ofType("class_declaration interface_declaration trait_declaration enum_declaration");
const isMember = ofType(
  "const_declaration property_declaration enum_case use_declaration base_clause class_interface_clause method_declaration",
);

/** A test reaches a constant, a property or a parent through its class. */
function dataNames(leaf: Visit): string[] {
  const way = upFrom(leaf);
  const owner = way.find(isClass);
  if (!owner)
    return way.some((visit) => isStatement(visit) || isMember(visit))
      ? [/\w+(?=['"]?\s*[=,])/.exec(way.at(-2)?.node.text.slice(0, 200) ?? "")?.[0] ?? ""]
      : [];
  const hasFunctions = childrenOf(fieldOf(owner, "body") ?? owner).some(isFunction);
  return way.some(isMember) || !hasFunctions ? [fieldOf(owner, "name")?.node.text ?? ""] : [];
}

/** A value of another type would fail any test that reaches it, whatever that asserts. */
function wrongResult(value: string, from: Visit): string | undefined {
  const type = fieldOf(from, "return_type")?.node.text.toLowerCase() ?? "mixed";
  if (/^(?:null|\$this|\[\])$/i.test(value)) return undefined;
  if (type === "bool") return `!(${value})`;
  if (type === "string") return `(${value}) . "X"`;
  if (type === "int" || type === "float") return `(${value}) + 1`;
  if (type === "array" || type === "iterable") return `[${value}, []][1]`;
  return /^\?|\b(?:null|mixed)\b/.test(type) ? `[${value}, null][1]` : undefined;
}

export const phpSyntax: Syntax = {
  grammarOf: (path) => (path.endsWith(".php") && !path.endsWith(".blade.php") ? "php" : undefined),
  isFunction,
  isStatement,
  isPassedOver: ofType("attribute_list"),
  isDeclaration: ofType(`php_tag declare_statement namespace_definition namespace_use_declaration function_definition
    class_declaration interface_declaration trait_declaration enum_declaration`),
  dataNames,
  isCall: ofType(
    "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression",
  ),
  isBinary: ofType("binary_expression augmented_assignment_expression"),
  isString: ofType("string encapsed_string"),
  isNumber: ofType("integer float"),
  isTable: ofType("array_creation_expression"),
  branchOf(visit) {
    // `a ?: b` has no branch of its own to take.
    const taken = /^(?:if_statement|else_if_clause|conditional_expression)$/.test(visit.type) && fieldOf(visit, "body");
    return taken ? { condition: inBrackets(fieldOf(visit, "condition")), taken } : undefined;
  },
  caseOf(visit) {
    if (visit.type !== "case_statement" && visit.type !== "match_conditional_expression") return undefined;
    const [pattern, ...taken] = childrenOf(visit);
    return { pattern, taken };
  },
  handlerOf: (visit) =>
    visit.type === "catch_clause"
      ? {
          body: fieldOf(visit, "body"),
          error: fieldOf(visit, "name")?.node.text,
          guarded: fieldOf(visit.parent, "body"),
        }
      : undefined,
  resultOf(statement) {
    if (statement.parent?.type === "arrow_function") return statement;
    return statement.type === "return_statement" ? childrenOf(statement)[0] : undefined;
  },
  // A method starts at its attributes, and PHP reports the line of its name.
  testAt: (functions, line) =>
    functions.find(
      (visit) =>
        visit.type === "method_declaration" &&
        firstLine(visit) <= line &&
        line <= firstLine(fieldOf(visit, "name") ?? visit),
    ),

  fails: /^(?:throw\b|@?\\?(?:assert|trigger_error|trigger_deprecation|abort|error_log) ?\(|(?:exit|die)\b)/,
  not: (condition) => `(!(${condition}))`,
  wrongResult,
  without: () => ";",
  instrument,
};
