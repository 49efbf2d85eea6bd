// `lint | wc -l` prints 0 when the linter dies. So each program of a metric runs through a shell function that keeps
// its status and its errors, wherever the line sends them.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MetricGate } from "../../core/contract/contract.ts";
import { nameOf } from "../../core/contract/paths.ts";
import { plainText, shellWord } from "../../core/findings/text.ts";
import { type Insertion, pipelinesOf, withInserted } from "./pipelines.ts";

/** How one program of a metric ended. */
export interface ProgramEnding {
  /** Its place in the line. */
  index: number;
  program: string;
  status: number;
  /** The end of its standard error. */
  errors: string;
  /** It fed a pipe with nothing, and its errors did not go there. */
  isSilent: boolean;
}

const KEPT_CHARACTERS = 8000;
const BUILT_IN =
  /^(?:[.:[]|cd|eval|exec|exit|export|set|shift|source|trap|unset|read|local|return|break|continue|wait|test|echo|printf|true|false|command|type|umask|ulimit|alias)$/;

const watcher = (folder: string): string => `donewhen_watch() (
  set +e
  donewhen_to=$(mktemp ${shellWord(folder)}/"ending-$1-XXXXXX")
  shift
  printf %s "$1" >"$donewhen_to.program"
  if [ -p /dev/fd/1 ] && ! [ /dev/fd/1 -ef /dev/fd/2 ]; then
    { "$@" 2>"$donewhen_to.errors"; echo $? >"$donewhen_to"; } | tee "$donewhen_to.output"
  else
    "$@" 2>"$donewhen_to.errors"; echo $? >"$donewhen_to"
  fi
  read -r donewhen_status <"$donewhen_to"
  cat "$donewhen_to.errors" >&2
  exit "$donewhen_status"
)
`;

/** Changes a line so that it leaves in `folder` how each of its programs ended. */
export function endingKeeper(folder: string): (line: string) => string {
  const script = join(folder, "watch.sh");
  writeFileSync(script, watcher(folder));
  let count = 0;
  return (line) => {
    const programs = pipelinesOf(line).flatMap(({ stages }) => stages.flatMap(({ words }) => words[0] ?? []));
    const loops = new Set([...line.matchAll(/\bfor\s+/g)].map(({ index, 0: head }) => index + head.length));
    const insertions = programs
      .filter(({ text, start }) => !BUILT_IN.test(text) && !loops.has(start))
      .map(({ start }): Insertion => [start, `donewhen_watch ${++count} `]);
    return insertions.length > 0 ? `. ${shellWord(script)}; ${withInserted(line, insertions)}` : line;
  };
}

export function readEndings(folder: string): ProgramEnding[] {
  const read = (name: string): string =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "";
  return readdirSync(folder)
    .filter((name) => /^ending-\d+-\w+$/.test(name))
    .map((name) => ({
      index: Number(name.split("-")[1]),
      program: nameOf(read(`${name}.program`)),
      status: Number(read(name)),
      errors: plainText(read(`${name}.errors`).slice(-KEPT_CHARACTERS)).trimEnd(),
      isSilent: statSync(join(folder, `${name}.output`), { throwIfNoEntry: false })?.size === 0,
    }))
    .sort((a, b) => a.index - b.index);
}

/** How runtimes and shells say that a program died, even one that a script started and outlived. */
const DIED = [
  /^Node\.js v\d+\.\d+\.\d+$|^FATAL ERROR: .*out of memory|^Oops! Something went wrong!/m,
  /^(?:Traceback \(most recent call last\):| {2}File ".*", line \d+)\n(?:[ \t].*\n)+[\w.]+(?::.*)?$(?![\s\S]*^(?:Ran \d+ tests?|=+ .* =+$))/m,
  /^\S+: (?:line )?(?:\d+: )?\S+: (?:command )?not found$|^\S*python[\d.]*: (?:No module named|can't open file)/m,
  /^(?:Segmentation fault|Killed|Aborted|Bus error|Illegal instruction)\b|^goroutine \d+ \[running\]|^Exception in thread "main"/m,
];
const ENDS_IN_A_TRACE = /^\s+(?:at|from) .*:\d+(?::\d+|:in .*)?\)?(?: \{[\s\S]*\})?$(?![\s\S])/m;
const MISSING_FILE =
  /^[\w./-]+: .*(?:No such file|Permission denied|cannot open|そのようなファイルやディレクトリはありません)/m;
/** These exit 1 for "none" or "some", and higher for trouble. */
const TROUBLE_FROM_TWO = /^(?:[efz]?grep|rg|ag|diff|cmp|eslint|ruff|mypy|jq|awk|sed|sort)$/;
const ANSWERS_BY_STATUS = /^(?:[efz]?grep|rg|ag|diff|cmp|expr|which|pgrep)$/;
/** A listing of nothing is a count of zero, and tidying up counts nothing. */
const MAY_FIND_NOTHING = /^(?:ls|rm|rmdir|mkdir|kill)$/;
const [TIMED_OUT, CANNOT_RUN, SIGPIPE, LAST_SIGNAL] = [124, 126, 141, 159];

function hasCrashed(
  { program, status, errors, isSilent }: ProgramEnding,
  gate: MetricGate,
  onBase: number | undefined,
): boolean {
  // A reader such as `head` has left.
  if (status === SIGPIPE || /BrokenPipeError|\bEPIPE\b|Broken pipe/.test(errors)) return false;
  if (MAY_FIND_NOTHING.test(program)) return false;
  if (DIED.some((pattern) => pattern.test(errors))) return true;
  // A file that the work is to write can only be missed by a count that has to rise.
  if (MISSING_FILE.test(errors) && status < CANNOT_RUN) return !gate.comparator.startsWith(">");
  if (status === 0) return false;
  if ((status >= CANNOT_RUN && status <= LAST_SIGNAL) || (program === "timeout" && status === TIMED_OUT)) return true;
  if (ENDS_IN_A_TRACE.test(errors) || (status > 1 && TROUBLE_FROM_TWO.test(program))) return true;
  if (ANSWERS_BY_STATUS.test(program) || (program === "xargs" && errors === "")) return false;
  // Findings would have gone down the pipe. A higher status than the base's is no report of fewer of them.
  return (isSilent && errors !== "") || (status > 1 && onBase !== undefined && onBase <= 1 && program !== "xargs");
}

/** The program that crashed, if any. `onBase` has the status of each program there, by its place in the line. */
export function crashAmong(
  endings: readonly ProgramEnding[],
  gate: MetricGate,
  onBase: Readonly<Record<number, number>> = {},
): ProgramEnding | undefined {
  return endings.find((ending) => hasCrashed(ending, gate, onBase[ending.index]));
}
