// The ways in which a changed line is made wrong. They depend on the commit alone, so `verify` gets the same ones.
import { childrenOf, fieldOf, firstLine, isField, upFrom, type Visit } from "../../languages/source/walk.ts";
import type { Syntax } from "../../languages/syntax.ts";
import { functionAround, hasLineOf, type SourceFile, visitsOn } from "./parsed.ts";
import { type ChangedCodeFile, isSideways, probeId } from "./statements.ts";

export interface Mutant {
  file: SourceFile;
  line: number;
  start: number;
  end: number;
  /** What is put there, and the same without what only keeps it compiling. */
  text: string;
  shown: string;
  /** The probe of its statement. Undefined outside of functions. */
  probe: string | undefined;
}

type Change = { at: Visit; text: string; shown?: string } | undefined;
type Mutation = (visit: Visit, syntax: Syntax) => Change;

/** A wrong condition or path there could delete or end something outside of the checkout. */
const DESTRUCTIVE =
  /\b(?:rm(?:Sync|dir\w*|tree)?|rimraf|unlink\w*|os\.[rR]emove\w*|remove_(?:dir|file)\w*|[kK]ill(?:pg)?|shutil\.move|rename(?:Sync)?|DROP|TRUNCATE|DELETE FROM)\b/;
const ENVIRONMENT = /\b(?:env|environ|[gG]etenv|LookupEnv|platform|GOOS|isatty|isTTY)\b|\bcfg!/;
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
  const [object, method] = callee ? childrenOf(callee) : [];
  const isModule = /^(?:strings|bytes|re|os|Math|math|np|path|unicodedata)$/.test(object?.node.text ?? "");
  return object && !isModule && TIDIES.test(method?.node.text ?? "")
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
    /^(?:true|false|boolean_literal)$/.test(visit.type) &&
    visit.parent?.type !== "keyword_argument" &&
    visit.parent?.type !== "pair"
  )
    return { at: visit, text: { true: "false", false: "true", True: "False", False: "True" }[text] ?? text };
  if (isField(visit, "key") || upFrom(visit.parent).some(syntax.isString) || isBoundary(visit, syntax))
    return undefined;
  if (syntax.isNumber(visit))
    return /^\d{1,15}$/.test(text) ? { at: visit, text: String(Number(text) + 1) } : undefined;
  // A sentence is most often a message, and tests rightly leave its wording open.
  if (!syntax.isString(visit) || /\w+ \w+ \w/.test(text) || /^\w*(["'`])\1$/.test(text)) return undefined;
  return { at: visit, text: text.replace(/^\w*#*(?:"""|'{3}|["'`])/, "$&X") };
};

/** Nearly any test that reaches a coarse mutant kills it. A fine one takes a test that compares exact values. */
const COARSE = [negated, wrongResult, leftOut];
const FINE = [opposite, untidied, otherLiteral];

/** A loop that never ends may fill the memory before it is timed out, so what counts its rounds is left alone. */
function mayLoopForEver(visit: Visit, statement: Visit): boolean {
  const isOpenEnded = ({ type, node }: Visit): boolean =>
    /^(?:while|loop|do)_/.test(type) || (type === "for_statement" && !/^[^{\n]*\b(?:in|range)\b/.test(node.text));
  const loop = upFrom(visit).find(isOpenEnded);
  return (
    loop !== undefined &&
    (!upFrom(visit).some((one) => one.parent === loop && isField(one, "body")) ||
      /^\w+ [-+]=/.test(statement.node.text))
  );
}

function isSpared(visit: Visit, statement: Visit | undefined, syntax: Syntax): boolean {
  if (DESTRUCTIVE.test((functionAround(visit, syntax) ?? upFrom(visit).at(-1))?.node.text ?? "")) return true;
  if (!statement) return false;
  if (mayLoopForEver(visit, statement)) return true;
  return upFrom(visit).some((outer) => {
    const { condition, taken } = syntax.branchOf(outer) ?? {};
    const isInCondition =
      condition && condition.node.startIndex <= visit.node.startIndex && visit.node.endIndex <= condition.node.endIndex;
    return (
      isInCondition && (ENVIRONMENT.test(condition.node.text) || isSideways(taken, syntax) || syntax.handlerOf(outer))
    );
  });
}

export function mutantAt(file: SourceFile, { at, text, shown = text }: NonNullable<Change>, probe?: string): Mutant {
  return { file, line: firstLine(at), start: at.node.startIndex, end: at.node.endIndex, text, shown, probe };
}

/** The mutants of one changed statement with this probe, or of the file's data where there is none. */
export function mutantsOf(
  { file, number, statements }: ChangedCodeFile,
  probe: string | undefined,
  isFineFirst = true,
): Mutant[] {
  const { syntax, added } = file;
  if (statements.some(({ id, isApart }) => id === probe && isApart)) return [];
  const [start = 0, end = file.text.length] = probe?.split(/[.-]/).slice(1).map(Number) ?? [];
  return file.read((root) => {
    const lines = new Set(
      [...added]
        .filter((line) => probe === undefined || line >= (statements.find(({ id }) => id === probe)?.line ?? 0))
        .slice(0, 50),
    );
    const own = visitsOn(lines, root, syntax)
      .filter((visit) => visit.node.startIndex >= start && visit.node.endIndex <= end && hasLineOf(visit, added))
      .map((visit) => ({ visit, statement: upFrom(visit).find(syntax.isStatement) }))
      .filter(({ visit, statement }) =>
        probe === undefined
          ? !functionAround(visit, syntax) && !syntax.isDeclaration(upFrom(visit).at(-2))
          : statement && probeId(number, statement) === probe,
      )
      .slice(0, 200)
      .filter(({ visit, statement }) => !isSpared(visit, statement, syntax));
    return (isFineFirst ? [...FINE, ...COARSE] : [...COARSE, ...FINE])
      .flatMap((mutation) => own.flatMap(({ visit }) => mutation(visit, syntax) ?? []))
      .map((change) => mutantAt(file, change, probe));
  });
}

/** The text of each file that holds some of these mutants. No two of them may overlap. */
export function mutatedTexts(mutants: readonly Mutant[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { file, start, end, text } of mutants.toSorted((a, b) => b.start - a.start)) {
    const whole = texts.get(file.path) ?? file.text;
    texts.set(file.path, whole.slice(0, start) + text + whole.slice(end));
  }
  return texts;
}
