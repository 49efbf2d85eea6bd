import { childrenOf, fieldOf, firstLine, isField, ofType, upFrom, type Visit, walk } from "../source/walk.ts";
import type { Handler, Syntax } from "../syntax.ts";
import { holdsStatements, instrument } from "./instrument.ts";

const mayHaveBody = ofType(
  "method_declaration constructor_declaration compact_constructor_declaration lambda_expression",
);
const isFunction = (visit: Visit | undefined): boolean =>
  mayHaveBody(visit) && /^(?:block|constructor_body)$/.test(fieldOf(visit, "body")?.type ?? "");

/** A constructor's `super(…)` is none, since nothing may stand before it. */
function isStatement(visit: Visit | undefined): boolean {
  if (!visit?.parent || !/_statement$|^(?:local_variable_declaration|switch_expression)$/.test(visit.type))
    return false;
  if (holdsStatements(visit.parent) || visit.parent.type === "switch_rule") return true;
  return (
    visit.parent.type.endsWith("_statement") &&
    ["body", "consequence", "alternative"].some((name) => isField(visit, name))
  );
}

function branchOf(visit: Visit): ReturnType<Syntax["branchOf"]> {
  if (visit.type !== "if_statement" && visit.type !== "ternary_expression") return undefined;
  const condition = fieldOf(visit, "condition");
  return {
    condition: condition && visit.type === "if_statement" ? childrenOf(condition)[0] : condition,
    taken: fieldOf(visit, "consequence"),
  };
}

function caseOf(visit: Visit): ReturnType<Syntax["caseOf"]> {
  if (visit.type !== "switch_rule" && visit.type !== "switch_block_statement_group") return undefined;
  const [pattern, ...taken] = childrenOf(visit);
  return { pattern, taken: taken.filter(({ type }) => type !== "switch_label" && type !== "break_statement") };
}

function handlerOf(visit: Visit): Handler | undefined {
  if (visit.type !== "catch_clause") return undefined;
  const error = fieldOf(childrenOf(visit)[0], "name")?.node.text;
  return { body: fieldOf(visit, "body"), error, guarded: fieldOf(visit.parent, "body") };
}

function wrongResult(value: string, from: Visit): string | undefined {
  const type = fieldOf(from, "type")?.node.text;
  if (type === undefined || value === "null") return undefined;
  if (/^[bB]oolean$/.test(type)) return `!(${value})`;
  if (type === "String") return `(${value}) + "X"`;
  if (/^(?:byte|short|char)$/.test(type)) return `(${type}) ((${value}) + 1)`;
  // Nobody need use what a builder's method gives back.
  return /^(?:int|long|float|double)$/.test(type) ? `(${value}) + 1` : value === "this" ? undefined : "null";
}

const isType = ofType(
  "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
);

/** A field is known by its name and its class's. So is what a class extends, or how it is annotated. */
function dataNames(leaf: Visit): string[] {
  const way = upFrom(leaf);
  const owner = way.find(isType);
  const member = way.find(({ type }) =>
    /^(?:field_declaration|constant_declaration|enum_constant|static_initializer)$/.test(type),
  );
  // Lombok and the compiler write the methods of a class that has none.
  const isHeader = way.some(({ type }) =>
    /^(?:superclass|super_interfaces|formal_parameters|(?:marker_)?annotation)$/.test(type),
  );
  if (!owner || (!member && !isHeader && walk(owner).some(isFunction))) return [];
  const named = member ? [member, ...childrenOf(member).filter(({ type }) => type === "variable_declarator")] : [];
  return [...named, owner].flatMap((visit) => fieldOf(visit, "name")?.node.text ?? []);
}

export const javaSyntax: Syntax = {
  grammarOf: (path) => (path.endsWith(".java") ? "java" : undefined),
  isFunction,
  isStatement,
  isDeclaration: ofType("package_declaration import_declaration class_declaration"),
  dataNames,
  isCall: ofType("method_invocation"),
  methodOf(call) {
    const receiver = fieldOf(call, "object");
    return receiver && { receiver, name: fieldOf(call, "name")?.node.text ?? "" };
  },
  isBinary: ofType("binary_expression assignment_expression"),
  isString: ofType("string_literal"),
  isNumber: ofType("decimal_integer_literal decimal_floating_point_literal hex_integer_literal"),
  isTable: ofType("array_initializer"),
  branchOf,
  caseOf,
  handlerOf,
  resultOf: (statement) => (statement.type === "return_statement" ? childrenOf(statement)[0] : undefined),
  testAt: (functions, line) =>
    functions.find(
      (visit) => visit.type === "method_declaration" && firstLine(fieldOf(visit, "name") ?? visit) === line,
    ),

  fails: /^(?:throw\b|assert\b|System\.(?:exit|err\.)|\w+\.printStackTrace\(|(?:Objects\.)?requireNonNull\()/,
  destroys:
    /\bFiles\s*(?:\.|::)\s*(?:delete\w*|move)\b|\.delete\(\)|::delete\b|\b(?:delete(?:Directory|Recursively|Quietly|OnExit)|forceDelete|cleanDirectory|renameTo|destroyForcibly)\b|\bProcess(?:Handle|Builder)\b/,
  not: (condition) => `!(${condition})`,
  wrongResult,
  without: (statement) => `{ if (false) { ${statement} } }`,
  instrument,
};
