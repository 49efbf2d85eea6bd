import type { Visit } from "./source/walk.ts";
import type { Wrap } from "./source/wraps.ts";

type Is = (visit: Visit | undefined) => boolean;

/**
 * Holds the key of the test that is running, and is inherited by the programs that it starts.
 * Once two tests overlap it holds `*`, which is no test's key.
 */
export const RUNNING_TEST = "DONEWHEN_TEST";

/** How to make a file note what runs. Each line of the log is a probe's id, a space, and the running test's key. */
export interface Instrument {
  /** What the calls below need in their file, which has this `number` among those that are rewritten. */
  support(root: Visit, number: number, log: string): Wrap[];
  probe(statement: Visit, number: number, id: string): Wrap;
  /** Makes the key the running test's while this function runs. */
  mark?(test: Visit, number: number, key: string): Wrap | undefined;
  /** In place of `mark`: the key that the probes see while the test of this name runs, if they see one. */
  keyOf?(name: string): string | undefined;
  /** Makes a test pass at once, where its runner cannot pick tests exactly by name. */
  empty?(test: Visit): Wrap | undefined;
}

/** Code that is run for an error. */
export interface Handler {
  /** What it does about the error. */
  body: Visit | undefined;
  /** The name that the error has there. */
  error?: string;
  /** The code whose errors it gets. */
  guarded: Visit | undefined;
}

/** How a language's tree-sitter grammar shows the things that the rules on changed code look for. */
export interface Syntax {
  grammarOf(path: string): string | undefined;
  isFunction: Is;
  /** Something that runs, and before which a probe can stand. */
  isStatement: Is;
  /** Tests among the source, and types. */
  isPassedOver?: Is;
  /** Some builds do not have it. */
  mayBeLeftOut?: Is;
  /** An import, or the definition of a function or a class. */
  isDeclaration: Is;
  /** Where data stands inside classes: the names by which a test reaches what this leaf, outside any function, sets. */
  dataNames?(leaf: Visit): string[];
  isCall: Is;
  /** For a grammar in which a call has a receiver and a name, in place of a `function`. */
  methodOf?(call: Visit): { receiver: Visit; name: string } | undefined;
  /** It has an operator between two operands. */
  isBinary: Is;
  isString: Is;
  isNumber: Is;
  /** A literal list, set or map. */
  isTable: Is;
  /** Of an `if` or a conditional expression. */
  branchOf(visit: Visit): { condition: Visit | undefined; taken: Visit | undefined } | undefined;
  caseOf(visit: Visit): { pattern: Visit | undefined; taken: Visit[] } | undefined;
  handlerOf(visit: Visit): Handler | undefined;
  /** The value that this statement gives its function's caller. */
  resultOf(statement: Visit): Visit | undefined;
  /** The function of the test that a runner reported at this line, among all the functions of its file. */
  testAt(functions: readonly Visit[], line: number): Visit | undefined;

  /** The start of a statement that reports an error. */
  fails: RegExp;
  /** Code that deletes files or ends processes, beside what is known in every language. Its file gets no mutant. */
  destroys?: RegExp;
  not(condition: string): string;
  /** An expression to stand in place of what the function returns. Undefined where none is likely to compile. */
  wrongResult(value: string, from: Visit): string | undefined;
  /** What stands in place of a statement that is not to run. */
  without(statement: string): string;
  instrument: Instrument;
}
