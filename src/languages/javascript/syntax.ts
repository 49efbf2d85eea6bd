import { childrenOf, fieldOf, firstLine, isField, lastLine, ofType, type Visit } from "../source/walk.ts";
import type { Handler, Syntax } from "../syntax.ts";
import { instrument, isList } from "./instrument.ts";

const GRAMMARS: [RegExp, string][] = [
  [/\.[cm]?jsx?$/, "javascript"],
  [/(?<!\.d)\.[cm]?ts$/, "typescript"],
  [/\.tsx$/, "tsx"],
];

const isFunction = ofType(`function_declaration function_expression generator_function generator_function_declaration
  arrow_function method_definition`);
const isType = ofType("interface_declaration type_alias_declaration ambient_declaration function_signature");
const isHoisted = ofType("import_statement function_declaration generator_function_declaration class_declaration");
const hasLoneBody = ofType("for_statement for_in_statement while_statement do_statement arrow_function");

function isStatement(visit: Visit | undefined): boolean {
  if (!visit || isType(visit) || /^(?:statement_block|empty_statement|hash_bang_line)$/.test(visit.type)) return false;
  // A directive such as "use strict" has to stay first.
  if (visit.type === "expression_statement" && visit.node.firstChild?.type === "string") return false;
  if (isList(visit.parent)) return !isField(visit, "value");
  const { parent } = visit;
  if (parent?.type === "if_statement") return isField(visit, "consequence");
  return parent?.type === "else_clause" || (hasLoneBody(parent) && isField(visit, "body"));
}

function isDeclaration(visit: Visit | undefined): boolean {
  if (visit?.type === "export_statement") {
    const exported = fieldOf(visit, "declaration") ?? fieldOf(visit, "value");
    return !exported || isDeclaration(exported);
  }
  if (isHoisted(visit) || isType(visit) || isFunction(visit) || visit?.type === "identifier") return true;
  // A function that is given a name, a `require`, or the list of what a module exports.
  return /^(?:(?:const|let|var) )?[^=;]{1,200}= *(?:require\(|(?:async )?(?:function\b|\w+ =>|\([^)]*\)[^=;]*=>))|^module\.exports = (?:\{[\w\s,]*\}|\w+);?$/.test(
    visit?.node.text ?? "",
  );
}

function handlerOf(visit: Visit): Handler | undefined {
  if (visit.type === "catch_clause") {
    const error = fieldOf(visit, "parameter")?.node.text;
    return { body: fieldOf(visit, "body"), error, guarded: fieldOf(visit.parent, "body") };
  }
  const callee = isFunction(visit) && visit.parent?.type === "arguments" && fieldOf(visit.parent.parent, "function");
  if (!callee || fieldOf(callee, "property")?.node.text !== "catch") return undefined;
  const error = /\w+/.exec((fieldOf(visit, "parameter") ?? fieldOf(visit, "parameters"))?.node.text ?? "")?.[0];
  return { body: fieldOf(visit, "body"), error, guarded: fieldOf(callee, "object") };
}

export const javascriptSyntax: Syntax = {
  grammarOf: (path) => GRAMMARS.find(([ending]) => ending.test(path))?.[1],
  isFunction,
  isStatement,
  isPassedOver: (visit) =>
    visit?.type === "literal_type" ||
    (visit?.type === "if_statement" && fieldOf(visit, "condition")?.node.text === "(import.meta.vitest)"),
  isDeclaration,
  isCall: ofType("call_expression new_expression"),
  isBinary: ofType("binary_expression augmented_assignment_expression"),
  isString: ofType("string template_string"),
  isNumber: ofType("number"),
  isTable: ofType("object array"),
  branchOf(visit) {
    if (visit.type !== "if_statement" && visit.type !== "ternary_expression") return undefined;
    const condition = fieldOf(visit, "condition");
    const inner = condition && visit.type === "if_statement" ? childrenOf(condition)[0] : condition;
    return { condition: inner, taken: fieldOf(visit, "consequence") };
  },
  caseOf: (visit) =>
    visit.type === "switch_case" ? { pattern: fieldOf(visit, "value"), taken: childrenOf(visit).slice(1) } : undefined,
  handlerOf,
  resultOf(statement) {
    if (statement.type === "return_statement") return childrenOf(statement)[0];
    return statement.parent?.type === "arrow_function" ? statement : undefined;
  },
  testAt: (functions, line) =>
    functions.find((visit) => {
      const call = visit.parent?.type === "arguments" ? visit.parent.parent : undefined;
      return call !== undefined && firstLine(call) <= line && line <= firstLine(visit) && line <= lastLine(call);
    }),

  fails: /^(?:throw\b|(?:return )?(?:(?:Promise\.)?reject\(|\w+\((?:new \w*Error|err(?:or)?\))|process\.exit))/,
  not: (condition) => `!(${condition})`,
  wrongResult: (value) => (/^(?:undefined|null)$/.test(value) ? undefined : `((${value}), undefined)`),
  without: () => ";",
  instrument,
};
