import { createHash } from "node:crypto";
import { childrenOf, fieldOf, isField, ofType, type Visit } from "../source/walk.ts";
import { around, insertion, type Wrap } from "../source/wraps.ts";
import { type Instrument, RUNNING_TEST } from "../syntax.ts";

const isList = ofType("program compound_statement colon_block case_statement default_statement");
const isPreamble = ofType("php_tag declare_statement");
const RUNS = /^(?:expression|echo|return|if|switch|while|do|for|foreach|try|break|continue|unset|exit|goto)_statement$/;

/** What follows `<?=` is printed, and a probe there would be printed in its place. */
const isEchoed = ({ node }: Visit): boolean => node.previousSibling?.text.endsWith("<?=") === true;

/** An arrow function that gives a reference has to give a variable, and one that throws may be declared `never`. */
function isArrowBody(visit: Visit): boolean {
  const { parent, type } = visit;
  if (parent?.type !== "arrow_function" || !isField(visit, "body")) return false;
  return (
    type !== "throw_expression" &&
    !fieldOf(parent, "reference_modifier") &&
    fieldOf(parent, "return_type")?.node.text !== "never"
  );
}

export function isStatement(visit: Visit | undefined): boolean {
  return visit !== undefined && (RUNS.test(visit.type) ? !isEchoed(visit) : isArrowBody(visit));
}

export const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

/** Only `eval` can define a global function from inside a namespace. It is one line, so that every line keeps its number. */
function definition(log: string): string {
  const code = `function donewhen_probe($id) {
    static $seen = [];
    $line = $id . " " . getenv("${RUNNING_TEST}") . PHP_EOL;
    if (!isset($seen[$line])) $seen[$line] = file_put_contents(`.replace(/\n */g, " ");
  return ` ;\\function_exists('donewhen_probe') || eval(${quoted(`${code}${quoted(log)}, $line, FILE_APPEND); }`)});`;
}

/** `declare` and `namespace` have to stay first. */
function support(root: Visit, log: string): Wrap[] {
  const top = childrenOf(root);
  const namespace = top.find(({ type }) => type === "namespace_definition");
  if (namespace) {
    const body = fieldOf(namespace, "body");
    return [insertion(body ? body.node.startIndex + 1 : namespace.node.endIndex, definition(log))];
  }
  const start = top.findIndex(({ type }) => type === "php_tag");
  const tag = top[start]?.node;
  if (tag?.text === "<?=") return [insertion(tag.startIndex, `<?php${definition(log)} ?>`)];
  const end = top.findIndex((visit, at) => at > start && !isPreamble(visit));
  const last = top.slice(0, end < 0 ? undefined : end).at(-1);
  return tag && last ? [insertion(last.node.endIndex, definition(log))] : [];
}

function probe(statement: Visit, id: string): Wrap {
  const call = `\\donewhen_probe("${id}")`;
  if (isArrowBody(statement)) return around(statement, `(${call} ?? (`, "))");
  // A statement that ends at `?>` has no semicolon of its own.
  return isList(statement.parent) ? around(statement, `${call}; `) : around(statement, `{ ${call}; `, "; }");
}

/** The runner's probe sets this for each row of a data provider, from before `setUp`. */
export const keyOf = (name: string): string => `t${createHash("md5").update(name).digest("hex")}`;

export const instrument: Instrument = {
  support: (root, _, log) => support(root, log),
  probe: (statement, _, id) => probe(statement, id),
  keyOf,
};
