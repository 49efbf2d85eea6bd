import { childrenOf, fieldOf, firstLine, isField, lastLine, ofType, upFrom, type Visit } from "../source/walk.ts";
import type { Handler, Syntax } from "../syntax.ts";
import { instrument } from "./instrument.ts";

const isFunction = ofType("function_item");
const isItem = (visit: Visit | undefined): boolean =>
  /_item$|^(?:use_declaration|macro_definition|label|empty_statement)$/.test(visit?.type ?? "");

function attributesOf({ node }: Visit): string {
  let text = "";
  for (let at = node.previousNamedSibling; at && /attribute_item|comment/.test(at.type); at = at.previousNamedSibling)
    if (at.type === "attribute_item") text += at.text;
  return text;
}

const isConstant = (visit: Visit): boolean =>
  /^(?:const|static)_item$|^const_block$/.test(visit.type) ||
  (isFunction(visit) &&
    childrenOf(visit).some(({ type, node }) => type === "function_modifiers" && node.text.includes("const")));

/** A probe would come between a statement and its attributes, and constant code may call none. */
function isStatement(visit: Visit | undefined): boolean {
  const isArm = visit?.parent?.type === "match_arm" && visit.type !== "block" && isField(visit, "value");
  const isListed = visit?.parent?.type === "block" && !isItem(visit) && attributesOf(visit) === "";
  return (isArm || isListed) && !upFrom(visit).some(isConstant);
}

const hasAttribute =
  (pattern: RegExp) =>
  (visit: Visit | undefined): boolean =>
    visit !== undefined && (isItem(visit) || visit.parent?.type === "block") && pattern.test(attributesOf(visit));

function handlerOf(visit: Visit): Handler | undefined {
  if (visit.type === "match_arm") {
    const [pattern, error] = /^Err\((\w+)?/.exec(fieldOf(visit, "pattern")?.node.text ?? "") ?? [];
    const guarded = fieldOf(visit.parent?.parent, "value");
    return pattern === undefined ? undefined : { body: fieldOf(visit, "value"), error, guarded };
  }
  const callee = visit.type === "call_expression" ? fieldOf(visit, "function") : undefined;
  const guarded = fieldOf(callee, "value");
  if (!/^unwrap_or(?:_default|_else)?$/.test(fieldOf(callee, "field")?.node.text ?? "")) return undefined;
  // An `Option` has these methods too, so only what is known to give a `Result` counts.
  const isResult = /\b(?:parse|from_(?:str|slice|utf8|reader)|read_to_string)\w*(?:::<[^()]*>)?\([^;]*\)$/.test(
    guarded?.node.text ?? "",
  );
  return isResult || /^\(\|_/.test(fieldOf(visit, "arguments")?.node.text ?? "")
    ? { body: undefined, guarded }
    : undefined;
}

function resultOf(statement: Visit): Visit | undefined {
  const [inner] = statement.type === "expression_statement" ? childrenOf(statement) : [statement];
  if (inner?.type === "return_expression") return childrenOf(inner)[0];
  const isTail = isFunction(statement.parent?.parent) && !/_(?:statement|declaration)$/.test(statement.type);
  return isTail ? statement : undefined;
}

function wrongResult(value: string, from: Visit): string | undefined {
  const type = fieldOf(from, "return_type")?.node.text ?? "";
  if (type === "bool") return `!(${value})`;
  const hasDefault = /^(?:[iuf](?:\d+|size)$|String$|&(?:'\w+ )?str$|(?:Vec|Option|\w*Map|\w*Set)<)/.test(type);
  if (!hasDefault || /^(?:0(?:\.0)?|None|""|String::new\(\)|Vec::new\(\))$/.test(value)) return undefined;
  return `if false { ${value} } else { Default::default() }`;
}

export const rustSyntax: Syntax = {
  grammarOf: (path) => (path.endsWith(".rs") ? "rust" : undefined),
  isFunction,
  isStatement,
  isPassedOver: hasAttribute(/#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*(?:test|rstest|test_case)\b)/),
  mayBeLeftOut: hasAttribute(/#\[cfg\(/),
  isDeclaration: ofType("use_declaration function_item mod_item impl_item"),
  isCall: ofType("call_expression"),
  isBinary: ofType("binary_expression compound_assignment_expr"),
  isString: ofType("string_literal raw_string_literal"),
  isNumber: ofType("integer_literal float_literal"),
  isTable: ofType("array_expression"),
  branchOf(visit) {
    if (visit.type !== "if_expression") return undefined;
    const condition = fieldOf(visit, "condition");
    return {
      condition: condition?.type.startsWith("let_") ? undefined : condition,
      taken: fieldOf(visit, "consequence"),
    };
  },
  caseOf: (visit) =>
    visit.type === "match_arm" ? { pattern: fieldOf(visit, "pattern"), taken: childrenOf(visit).slice(-1) } : undefined,
  handlerOf,
  resultOf,
  // A test's line may be that of its attribute.
  testAt: (functions, line) => functions.find((visit) => line <= lastLine(visit) && firstLine(visit) - line < 5),

  fails: /^(?:(?:return )?Err\(|(?:panic|unreachable|bail|(?:debug_)?assert\w*)!|(?:std::)?process::exit)/,
  not: (condition) => `!(${condition})`,
  wrongResult,
  without: (statement) => `if false { ${statement} }`,
  instrument,
};
