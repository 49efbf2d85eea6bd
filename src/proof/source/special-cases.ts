// The places where new code singles out a literal: an equality, a `case`, or a table that it looks things up in.
import { childrenOf, fieldOf, firstLine, isField, upFrom, type Visit, walk } from "../../languages/source/walk.ts";
import type { Syntax } from "../../languages/syntax.ts";
import { operatorOf } from "./mutations.ts";
import { hasLineOf, type SourceFile, visitsOn } from "./parsed.ts";

/** What is done for the value that was singled out. It is fixed if it reads no variable. */
interface Answer {
  literals: string[];
  isFixed: boolean;
}

export interface SpecialCase {
  line: number;
  /** The literals that select it. For a table, those of each row. */
  rows: string[][];
  answer: Answer;
}

/** A string's text or a number's value, spelled alike in every language. */
export function literalOf(visit: Visit, syntax: Syntax): string[] {
  const { text } = visit.node;
  if (syntax.isNumber(visit)) return [String(Number.parseFloat(text.replaceAll("_", "")) || text)];
  if (!syntax.isString(visit) || childrenOf(visit).some(({ type }) => /interpolation|substitution/.test(type)))
    return [];
  return [text.replace(/^\w*#*("""|'{3}|["'`])([\s\S]*)\1#*$/, "$2").replace(/\\(["'])/g, "$1")];
}

const literalsIn = (top: Visit, syntax: Syntax): string[] => walk(top).flatMap((visit) => literalOf(visit, syntax));

/** A name that is read, as opposed to one that is called, assigned to or added to. */
function isVariable(visit: Visit, syntax: Syntax): boolean {
  if (visit.type !== "identifier" || /^(?:[A-Z]|nil$|undefined$)/.test(visit.node.text)) return false;
  const isTarget = upFrom(visit)
    .slice(0, 3)
    .some((one) => isField(one, "left") && /assignment/.test(one.parent?.type ?? ""));
  const call = upFrom(visit)
    .slice(0, 3)
    .find((one) => isField(one, "function") || isField(one, "macro"));
  const isOnlyAddedTo =
    call === visit ||
    /^(?:\w+(?:::\w+)+|[\w.]+\.(?:push|append|add|insert|write\w*|Date|New|Errorf)|(?:datetime|dt|decimal)\.[\w.]+)$/.test(
      call?.node.text ?? "",
    );
  return !isTarget && !isField(visit, "name") && !isOnlyAddedTo && !syntax.isFunction(visit.parent);
}

function answerIn(taken: readonly Visit[], syntax: Syntax): Answer {
  const visits = taken.flatMap((visit) => walk(visit));
  const isFixed = !visits.some((visit) => isVariable(visit, syntax));
  // In a long branch, some literal of the tests stands by chance.
  const isShort = visits.filter(syntax.isStatement).length <= 2;
  return { literals: isFixed || isShort ? visits.flatMap((visit) => literalOf(visit, syntax)) : [], isFixed };
}

/** What the nearest branch that this decides does. Where it decides none, its own truth is the answer. */
function answerOf(visit: Visit, syntax: Syntax): Answer {
  for (const outer of upFrom(visit.parent)) {
    const { condition, taken } = syntax.branchOf(outer) ?? {};
    if (taken && condition && upFrom(visit).some(({ node }) => node.id === condition.node.id))
      return answerIn([taken], syntax);
    if (syntax.isStatement(outer)) return { literals: [], isFixed: syntax.resultOf(outer) !== undefined };
  }
  return { literals: [], isFixed: false };
}

/** The words of a regular expression that is nothing but a choice among whole words. */
function wordsOfPattern(call: Visit, syntax: Syntax): string[] {
  const patterns = walk(call).flatMap((one) =>
    one.type === "regex_pattern" ? [one.node.text] : literalOf(one, syntax),
  );
  return patterns.flatMap((pattern) => {
    const words = pattern.replace(/^\^?(?:\((?:\?:)?)?|\)?\$?$/g, "").split(/\$?\|\^?/);
    const isPlain = words.every((word) => !/[[\]{}()*+?]|\\\w/.test(word.replace(/\\\W/g, "")));
    return isPlain ? words.map((word) => word.replace(/\\(\W)/g, "$1")) : [];
  });
}

function equality(visit: Visit, syntax: Syntax): Omit<SpecialCase, "line"> | undefined {
  const method = syntax.isCall(visit) ? syntax.methodOf?.(visit) : undefined;
  const called = syntax.isCall(visit) ? (fieldOf(visit, "function")?.node.text ?? "") : "";
  const callee = method ? `.${method.name}` : called;
  if (/\.(?:test|(?:full)?match|search|MatchString|is_match)$/.test(callee)) {
    const words = wordsOfPattern(visit, syntax);
    return words.length > 0 ? { rows: words.map((word) => [word]), answer: answerOf(visit, syntax) } : undefined;
  }
  const searches = /\.(?:includes|starts_?with|ends_?with|contains|has(?:Prefix|Suffix)|equal\w*)$/i.test(callee);
  const operands = searches
    ? [fieldOf(visit, "arguments"), method?.receiver]
    : /^(?:[=!]==?|(?:not )?in)$/.test(operatorOf(visit, syntax) ?? "")
      ? childrenOf(visit)
      : [];
  if (operands.some((operand) => /^typeof\b|^__name__$/.test(operand?.node.text ?? ""))) return undefined;
  // A key or an index is where a value comes from, and not what it is compared with.
  const isCompared = (one: Visit): boolean => !/subscript|index_expression/.test(one.type) && !syntax.isBinary(one);
  const values = operands.flatMap((operand) =>
    operand && isCompared(operand) && !walk(operand).some((one) => isVariable(one, syntax))
      ? literalsIn(operand, syntax)
      : [],
  );
  return values.length > 0 ? { rows: [values], answer: answerOf(visit, syntax) } : undefined;
}

/** One more `case` among older ones extends what was there. */
function caseOf(visit: Visit, { syntax, added }: SourceFile): Omit<SpecialCase, "line"> | undefined {
  const { pattern, taken = [] } = syntax.caseOf(visit) ?? {};
  const cases =
    pattern && visit.parent ? childrenOf(visit.parent).flatMap((one) => syntax.caseOf(one)?.pattern ?? []) : [];
  if (!pattern || cases.filter((one) => !added.has(firstLine(one))).length > 1) return undefined;
  return { rows: [literalsIn(pattern, syntax)], answer: answerIn(taken, syntax) };
}

function table(visit: Visit, { syntax, added, text }: SourceFile): Omit<SpecialCase, "line"> | undefined {
  if (!syntax.isTable(visit) || upFrom(visit.parent).some(syntax.isTable)) return undefined;
  const entries = childrenOf(visit);
  if (entries.length === 0 || !entries.every((entry) => hasLineOf(entry, added))) return undefined;
  const statement = upFrom(visit).find((one) => syntax.isStatement(one) || !one.parent?.parent);
  const name = /^(?:(?:export|pub|public|protected|private|const|let|var|static) )*([\w$]+)/
    .exec(statement?.node.text ?? "")?.[1]
    ?.replaceAll("$", "\\$&");
  const lookUp = String.raw`(?:\[(?![\d"'])|\??\.(?:get|has|includes|contains|find|iter|indexOf)\()`;
  const isLookedUp =
    new RegExp(`^\\)?${lookUp}`).test(text.slice(visit.node.endIndex, visit.node.endIndex + 20)) ||
    (name !== undefined &&
      new RegExp(`(?<![\\w$])${name}${lookUp}|\\b(?:in|of|range) &?${name}\\b|Contains\\(${name},`).test(text));
  if (!isLookedUp) return undefined;
  const keyOf = (entry: Visit): string[] => {
    const key = /pair|keyed|array|tuple|list/.test(entry.type) ? childrenOf(entry)[0] : entry;
    return key?.type === "property_identifier" ? [key.node.text] : key ? literalsIn(key, syntax) : [];
  };
  return { rows: entries.map(keyOf), answer: answerIn(entries, syntax) };
}

export function specialCases(file: SourceFile): SpecialCase[] {
  return file.read((root) =>
    visitsOn(file.added, root, file.syntax).flatMap((visit) => {
      const found =
        file.added.has(firstLine(visit)) && (equality(visit, file.syntax) ?? caseOf(visit, file) ?? table(visit, file));
      return found ? [{ ...found, line: firstLine(visit) }] : [];
    }),
  );
}
