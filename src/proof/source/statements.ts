// Which statements and functions a commit changes, and where their probes go.
import { childrenOf, fieldOf, firstLine, upFrom, type Visit, walk } from "../../languages/source/walk.ts";
import { around, type Wrap } from "../../languages/source/wraps.ts";
import type { Syntax } from "../../languages/syntax.ts";
import { once } from "../evidence.ts";
import {
  functionAround,
  hasLineOf,
  nameOfFunction,
  type Parsed,
  type SourceFile,
  sourceFiles,
  visitsOn,
} from "./parsed.ts";

export interface Probe {
  id: string;
  line: number;
  wrap: Wrap;
}

/** A file with the probes that it is to get. */
export interface Probed {
  file: Parsed;
  /** Tells its probes from those of other files. */
  number: number;
  probes: Probe[];
}

export interface ChangedCodeFile extends Probed {
  file: SourceFile;
  /** The changed statements inside functions. One is `apart` if honest tests often leave it out. */
  statements: (Probe & { isApart: boolean })[];
  /** Each with the probe at its first statement. */
  functions: (Probe & { name: string })[];
  /** The names of what changed outside of any function: constants, tables, types and attributes. */
  data: string[];
}

const LOGS =
  /^(?:await |void )?(?:\$?\w+(?:\.|->))?[@_$]*(?:console|log(?:ger|ging)?|slog|tracing|warnings|debug|trace|warn|info|error|e(?:println|print)|dbg)(?:(?:[.:]+|\??->)\w+)*!?(?:\(| ["'{])|^(?:process|sys)\.stderr|^(?:fmt\.Fp|p)rint\w*\(.*\bstderr/i;
const DOES_NOTHING = /^(?:pass|break|continue|return|\.\.\.);?$/;
const PLATFORM =
  /\b(?:platform|win32|darwin|is_?(?:windows|mac|linux|browser)|os\.name|version_info|PY[23]\w*|PHP_(?:OS|VERSION|SAPI)\w*|function_exists|extension_loaded|GOOS|GOARCH|TYPE_CHECKING|__name__|process\.(?:arch|versions?)|typeof (?:window|document|process|Deno|Bun))\b|\bcfg!/i;

const startOf = ({ node }: Visit): string => node.text.slice(0, 300).replace(/\s+/g, " ");

export const isLog = (statement: Visit): boolean => LOGS.test(startOf(statement));

/** The statements of a branch or a body that are not inside others. */
export function statementsOf(body: Visit | undefined, syntax: Syntax): Visit[] {
  if (!body) return [];
  return syntax.isStatement(body) ? [body] : childrenOf(body).flatMap((child) => statementsOf(child, syntax));
}

/** Does this branch only log, or end by reporting an error? */
export function isSideways(branch: Visit | undefined, syntax: Syntax): boolean {
  const statements = statementsOf(branch, syntax);
  const last = statements.at(-1);
  return last !== undefined && (syntax.fails.test(startOf(last)) || statements.every(isLog));
}

/** Throws, handlers, logs and platform branches. */
function isApart(statement: Visit, syntax: Syntax): boolean {
  if (DOES_NOTHING.test(startOf(statement))) return true;
  return upFrom(statement).some((visit) => {
    if (syntax.isStatement(visit) && (isLog(visit) || syntax.fails.test(startOf(visit)))) return true;
    if (syntax.mayBeLeftOut?.(visit)) return true;
    const handled = syntax.handlerOf(visit)?.body?.node;
    if (handled && handled.startIndex <= statement.node.startIndex && statement.node.endIndex <= handled.endIndex)
      return true;
    const branch = visit === statement ? undefined : syntax.branchOf(visit);
    const isTaken = (branch?.taken?.node.endIndex ?? 0) >= statement.node.endIndex;
    return PLATFORM.test(branch?.condition?.node.text ?? "") || (isTaken && isSideways(branch?.taken, syntax));
  });
}

export const probeId = (number: number, { node }: Visit): string => `${number}.${node.startIndex}-${node.endIndex}`;

export function probeAt(statement: Visit, { syntax }: Parsed, number: number): Probe {
  const id = probeId(number, statement);
  return { id, line: firstLine(statement), wrap: syntax.instrument.probe(statement, number, id) };
}

export const firstStatementOf = (visit: Visit, syntax: Syntax): Visit | undefined =>
  statementsOf(fieldOf(visit, "body"), syntax)[0];

function uniqueNodes(visits: (Visit | undefined)[]): Visit[] {
  return [...new Map(visits.flatMap((visit) => (visit ? [[visit.node.id, visit] as const] : []))).values()];
}

/** The name of the thing at the top of the file that holds this leaf, if it is data. */
function dataName(leaf: Visit, syntax: Syntax): string[] {
  const [, top, ...inner] = upFrom(leaf).reverse();
  if (!top) return [];
  const hasFunctions = (): boolean => walk(top).some(syntax.isFunction);
  const isLiteral = inner.some((visit) => syntax.isString(visit) || syntax.isNumber(visit));
  const isData =
    !syntax.isDeclaration(top) || (isLiteral ? hasFunctions() : top.type.includes("class") && !hasFunctions());
  return isData ? [walk(top).find(({ type }) => type.endsWith("identifier"))?.node.text ?? ""] : [];
}

function readFile(root: Visit, file: SourceFile, number: number): ChangedCodeFile {
  const { syntax, touched, added } = file;
  const visits = visitsOn(touched, root, syntax);
  const leaves = visits.filter(({ node }) => node.namedChildCount === 0);
  const statementAround = (leaf: Visit): Visit | undefined =>
    upFrom(leaf).find((visit) => syntax.isStatement(visit) || syntax.isFunction(visit));
  const written = leaves.filter((leaf) => hasLineOf(leaf, added));
  const statements = uniqueNodes(written.map(statementAround))
    .filter((visit) => syntax.isStatement(visit) && !syntax.isDeclaration(visit) && functionAround(visit, syntax))
    .map((visit) => ({ ...probeAt(visit, file, number), isApart: isApart(visit, syntax) }));
  const changed = uniqueNodes(leaves.flatMap((leaf) => upFrom(leaf).filter(syntax.isFunction)));
  const isEmpty = (visit: Visit): boolean =>
    !walk(fieldOf(visit, "body") ?? visit).some((one) => one.type.endsWith("identifier") || syntax.isNumber(one));
  const functions = changed.flatMap((visit) => {
    const [first, line, name] = [firstStatementOf(visit, syntax), firstLine(visit), nameOfFunction(visit)];
    if (first) return [{ ...probeAt(first, file, number), line, name }];
    // A new function with nothing in it has nothing that a test could run.
    return isEmpty(visit) && added.has(line) && name
      ? [{ id: `${probeId(number, visit)}-empty`, wrap: around(visit, ""), line, name }]
      : [];
  });
  // It tells whether the file is loaded at all, in a language that runs files.
  const opening = childrenOf(root).findLast(syntax.isStatement);
  const load = opening && probeAt(opening, file, number);
  const outside = written.filter((leaf) => !functionAround(leaf, syntax));
  // One leaf of each line is enough, and a table of a thousand rows is one thing.
  const sample = [...new Map(outside.map((leaf) => [firstLine(leaf), leaf])).values()];
  const tops = [...new Map(sample.map((leaf) => [upFrom(leaf).at(-2)?.node.id, leaf])).values()];
  const data = syntax.dataNames
    ? [...new Set(sample.flatMap(syntax.dataNames))]
    : tops.flatMap((leaf) => dataName(leaf, syntax));
  // No probe can stand in a constant function, so like data it is known only by its name.
  data.push(
    ...changed
      .filter((visit) => !firstStatementOf(visit, syntax) && !isEmpty(visit))
      .flatMap((visit) => nameOfFunction(visit) || []),
  );
  const probes = [...statements, ...functions, ...(load ? [load] : [])];
  return { file, number, probes, statements, functions, data };
}

export const changedCode = once(
  async (evidence): Promise<ChangedCodeFile[]> =>
    (await sourceFiles(evidence)).flatMap((file, number) => file.read((root) => [readFile(root, file, number)])),
);
