// The mutants of a changed statement. They depend on the commit alone, so `verify` gets the same ones.
import { firstLine, isField, upFrom, type Visit } from "../../languages/source/walk.ts";
import type { Syntax } from "../../languages/syntax.ts";
import { type Change, COARSE, FINE } from "./mutations.ts";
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

const MOST_LINES_OF_A_STATEMENT = 50;
const MOST_NODES_OF_A_STATEMENT = 200;

/** Any function of such a file may work out the path. */
const DELETES_FOLDERS =
  /\b(?:rmtree|rimraf|RemoveAll|remove_dir(?:_all)?|remove_entry\w*|rm[ _]-?rf?)\b|\brm(?:dir)?(?:Sync)?\(.*\brecursive\b|\brmdir\(\$/;
/** A wrong condition or path there could delete or end something outside of the checkout. */
const DESTRUCTIVE =
  /\b(?:rm(?:Sync|dir\w*|tree|_f)?|File(?:Utils)?\.(?:delete|mv|move|remove\w*)|rimraf|unlink\w*|os\.[rR]emove\w*|remove_(?:dir|file)\w*|(?:posix_)?[kK]ill(?:pg)?|shutil\.move|rename(?:Sync)?|DROP|TRUNCATE|DELETE FROM)\b/;
const ENVIRONMENT = /\b(?:env|ENV|environ|[gG]etenv|LookupEnv|platform|GOOS|isatty|isTTY)\b|\bcfg!/;

/** A loop that never ends may fill the memory before it is timed out, so what counts its rounds is left alone. */
function mayLoopForEver(visit: Visit, statement: Visit): boolean {
  const isOpenEnded = ({ type, node }: Visit): boolean =>
    /^(?:while|until)(?:_|$)|^(?:loop|do)_(?!block)/.test(type) ||
    (type === "call" && /^loop\b/.test(node.text)) ||
    (type === "for_statement" && !/^[^{\n]*\b(?:in|range)\b/.test(node.text));
  const loop = upFrom(visit).find(isOpenEnded);
  return (
    loop !== undefined &&
    (!upFrom(visit).some((one) => one.parent === loop && isField(one, "body")) ||
      /^\$?\w+ [-+]=/.test(statement.node.text))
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
  const changed = statements.find(({ id }) => id === probe);
  if (changed?.isApart || DELETES_FOLDERS.test(file.text) || syntax.destroys?.test(file.text)) return [];
  const { start = 0, end = file.text.length } = changed?.wrap ?? {};
  return file.read((root) => {
    const lines = new Set(
      [...added].filter((line) => line >= (changed?.line ?? 0)).slice(0, MOST_LINES_OF_A_STATEMENT),
    );
    const own = visitsOn(lines, root, syntax)
      .filter((visit) => visit.node.startIndex >= start && visit.node.endIndex <= end && hasLineOf(visit, added))
      .map((visit) => ({ visit, statement: upFrom(visit).find(syntax.isStatement) }))
      .filter(({ visit, statement }) =>
        probe === undefined
          ? !functionAround(visit, syntax) && !syntax.isDeclaration(upFrom(visit).at(-2))
          : statement && probeId(number, statement) === probe,
      )
      .slice(0, MOST_NODES_OF_A_STATEMENT)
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
