// The ways in which a piece of code is made wrong.
import { childrenOf, fieldOf, isField, upFrom, type Visit } from "../../languages/source/walk.ts";
import type { Syntax } from "../../languages/syntax.ts";
import { functionAround } from "./parsed.ts";

export type Change = { at: Visit; text: string; shown?: string } | undefined;
type Mutation = (visit: Visit, syntax: Syntax) => Change;

const OPPOSITES: Readonly<Record<string, string>> = {
  ...{ "+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "%": "*", "+=": "-=", "-=": "+=", "*=": "/=" },
  ...{ "==": "!=", "!=": "==", "===": "!==", "!==": "===", in: "not in", "not in": "in" },
  ...{ "<": ">=", "<=": ">", ">": "<=", ">=": "<" },
};
/** They give back the kind of thing that they are called on, so the code runs without them. */
const TIDIES =
  /^(?:to_?(?:ascii_)?(?:lower|upper)_?case|lower|upper|casefold|title|capitalize|[lr]?strip|trim(?:_?(?:start|end))?|replace(?:All)?|normalize|sort|reverse|toSorted|toReversed|filter|slice|pad(?:Start|End)|abs|rev)$/i;

export function operatorOf(visit: Visit, { isBinary }: Syntax): string | undefined {
  const [left, right, ...more] = isBinary(visit) ? childrenOf(visit) : [];
  if (!left || !right || more.length > 0) return undefined;
  const { text, startIndex } = visit.node;
  return text.slice(left.node.endIndex - startIndex, right.node.startIndex - startIndex).trim();
}

/** Only a test of the very boundary would tell, or none at all, as for a size that is set aside. */
function isBoundary(visit: Visit, syntax: Syntax): boolean {
  return upFrom(visit.parent).some(
    (outer) =>
      /^[<>]=?$/.test(operatorOf(outer, syntax) ?? "") ||
      (syntax.isCall(outer) &&
        /^(?:make|.*(?:with_capacity|reserve|Grow|[sS]leep|setTimeout))$/.test(
          fieldOf(outer, "function")?.node.text ?? "",
        )),
  );
}

const isCondition = (visit: Visit, syntax: Syntax): boolean =>
  upFrom(visit.parent)
    .slice(0, 2)
    .some((outer) => syntax.branchOf(outer)?.condition?.node.id === visit.node.id);

const negated: Mutation = (visit, syntax) => {
  if (!isCondition(visit, syntax)) return undefined;
  return { at: visit, text: syntax.not(visit.node.text) };
};

const wrongResult: Mutation = (visit, syntax) => {
  const [value, from] = [syntax.isStatement(visit) && syntax.resultOf(visit), functionAround(visit, syntax)];
  // Nobody may be looking at what a short callback returns.
  const isCallback = visit.parent === from && from?.parent?.type === "arguments";
  if (!value || !from || isCallback || /^(?:true|false)$/i.test(value.node.text)) return undefined;
  const text = syntax.wrongResult(value.node.text, from);
  return text === undefined ? undefined : { at: value, text, shown: syntax.wrongResult("…", from) };
};

const opposite: Mutation = (visit, syntax) => {
  const [operator = "", [left, right]] = [operatorOf(visit, syntax), childrenOf(visit)];
  const other = Object.hasOwn(OPPOSITES, operator) ? OPPOSITES[operator] : undefined;
  if (!other || !left || !right || isCondition(visit, syntax) || isBoundary(visit, syntax)) return undefined;
  // Text cannot be subtracted, and where a compiler does not say so, any test that reaches it fails.
  if ([left, right].some(syntax.isString) && /^[+%]/.test(operator)) return undefined;
  return { at: visit, text: `${left.node.text} ${other} ${right.node.text}` };
};

const untidied: Mutation = (visit, syntax) => {
  const callee = syntax.isCall(visit) ? fieldOf(visit, "function") : undefined;
  const own = syntax.isCall(visit) ? syntax.methodOf?.(visit) : undefined;
  const [object = own?.receiver, method] = callee ? childrenOf(callee) : [];
  const isModule = /^(?:strings|bytes|re|os|Math|math|np|path|unicodedata)$/.test(object?.node.text ?? "");
  return object && !isModule && TIDIES.test(method?.node.text ?? own?.name ?? "")
    ? { at: visit, text: object.node.text }
    : undefined;
};

const leftOut: Mutation = (visit, syntax) => {
  const [inner] = visit.type === "expression_statement" && syntax.isStatement(visit) ? childrenOf(visit) : [];
  // Tidying up changes no result, and a check only ever throws.
  const isUnseen =
    /\b(?:close|flush|lock|unlock|clear\w*|release|grow|reserve|unref|reset|cancel|stop|helper|_?(?:validate|check|ensure|verify)\w*)\(|^super\b/i;
  if (!syntax.isCall(inner) || isUnseen.test(visit.node.text)) return undefined;
  return { at: visit, text: syntax.without(visit.node.text), shown: "" };
};

const otherLiteral: Mutation = (visit, syntax) => {
  const { text } = visit.node;
  if (
    /^(?:true|false|boolean(?:_literal)?)$/.test(visit.type) &&
    visit.parent?.type !== "keyword_argument" &&
    visit.parent?.type !== "pair"
  )
    return { at: visit, text: { true: "false", True: "False", False: "True", TRUE: "FALSE" }[text] ?? "true" };
  if (isField(visit, "key") || upFrom(visit.parent).some(syntax.isString) || isBoundary(visit, syntax))
    return undefined;
  // One more than a large number is lost in rounding.
  if (syntax.isNumber(visit) && /^\d{1,15}$/.test(text))
    return { at: visit, text: String(Number(text) < 100 ? Number(text) + 1 : 2 * Number(text)) };
  // A sentence is most often a message, and tests rightly leave its wording open.
  if (!syntax.isString(visit) || /\w+ \w+ \w/.test(text) || /^\w*(["'`])\1$/.test(text)) return undefined;
  return { at: visit, text: text.replace(/^\w*#*(?:"""|'{3}|["'`])/, "$&X") };
};

/** Nearly any test that reaches a coarse mutant kills it. A fine one takes a test that compares exact values. */
export const COARSE = [negated, wrongResult, leftOut];
export const FINE = [opposite, untidied, otherLiteral];
