import { type ParseEntry, parse } from "shell-quote";

/** One program in a shell line. For inspection only: a line is always run as it was written. */
export interface SimpleCommand {
  /** The program and its arguments, without leading assignments, keywords and wrappers such as `env`. */
  words: string[];
  /** Files that it gets through `<`. */
  inputs: string[];
  /** Where its output goes, other than to the terminal. */
  output?: "pipe" | "file" | "substitution";
}

const KEYWORDS = /^(?:!|\{|\}|if|then|else|elif|fi|do|done|while|until|esac)$/;
const WRAPPERS = /^(?:env|cross-env|exec|time|command|nice|nohup|timeout|xvfb-run|shx|npx|uvx|bunx|pnpx|c8|nyc)$/;
const LAUNCHERS =
  /^(?:uv run|poetry run|pipenv run|pdm run|pipx run|bundle exec|pnpm exec|npm exec|yarn exec|coverage run)$/;
/** The options of those that take a value. */
const WRAPPER_OPTION =
  /^--(?:with(?:-editable|-requirements)?|(?:only-|no-)?group|extra|python|from|package|reporter|lines|branches|functions|statements|include|exclude)$/;

function withoutWrappers(words: string[]): string[] {
  for (let at = 0; ; ) {
    const [first = "", second = ""] = words.slice(at, at + 2);
    if (/^\w+=/.test(first) || KEYWORDS.test(first)) {
      at += 1;
      continue;
    }
    const wrapping = LAUNCHERS.test(`${first} ${second}`) ? 2 : WRAPPERS.test(first) ? 1 : 0;
    let program = at + wrapping;
    while (wrapping > 0 && /^(?:-|\d+[smh]?$)/.test(words[program] ?? ""))
      program += WRAPPER_OPTION.test(words[program] ?? "") ? 2 : 1;
    if (wrapping === 0 || program >= words.length) return words.slice(at);
    at = program;
  }
}

function tokensOf(line: string): ParseEntry[] {
  try {
    // shell-quote drops variables, throws on `${`, and takes a `#` inside a word for a comment.
    return parse(line.replace(/\$\{[^{}]*\}/g, "$$_").replace(/(?<=[^\s\\])#/g, "\\#"), (name) => `$${name}`);
  } catch {
    return line.split(/\s+/);
  }
}

function commandsOfLine(line: string): SimpleCommand[] {
  const substituted: string[] = [];
  const outer = line.replace(/[$<]\(([^()]*)\)|`([^`]*)`/g, (_, round?: string, ticks?: string) => {
    substituted.push(round ?? ticks ?? "");
    return "$_";
  });
  const commands: SimpleCommand[] = [];
  let current: SimpleCommand = { words: [], inputs: [] };
  let redirection = "";
  for (const token of [...tokensOf(outer), { op: ";" } as const]) {
    if (typeof token === "string" || "pattern" in token) {
      const word = typeof token === "string" ? token : token.pattern;
      if (redirection === "<") current.inputs.push(word);
      else if (!redirection) current.words.push(word);
      else if (!/^(?:\d|\/dev\/null)$/.test(word)) current.output = "file";
      redirection = "";
    } else if ("op" in token && /^[<>]/.test(token.op)) {
      redirection = token.op;
    } else if ("op" in token) {
      if (token.op === "|" || token.op === "|&") current.output = "pipe";
      commands.push({ ...current, words: withoutWrappers(current.words) });
      current = { words: [], inputs: [] };
    }
  }
  const inner = substituted.flatMap(commandsOfLine).map((one) => ({ ...one, output: one.output ?? "substitution" }));
  return [...inner, ...commands.filter(({ words }) => words.length > 0)];
}

/** The programs that a shell line or script starts, in order. */
export function commandsOf(script: string): SimpleCommand[] {
  return script
    .replace(/\\\r?\n/g, " ")
    .split(/\r?\n/)
    .flatMap(commandsOfLine);
}

const PROSE_WORDS =
  /^(?:the|that|is|are|should|must|sure|it|they|whether|and|to|of|by|with|all|everything|manually|pass|passes|works)$/i;
const PLAIN_WORD = /^[a-z][a-z']*[,.:]?$/i;
const JAPANESE = /[々ぁ-ゖァ-ヺ㐀-鿿ｦ-ﾝ]/;

const LONGEST_JUDGED = 4000;
/** How people say that there is nothing to run. No program in common use has one of these names. */
const NOT_A_PROGRAM =
  /^(?:manual(?:ly)?|visual(?:ly)?|human|owner|operator|user|n\/a|none|tb[acd]|todo|see|ensure|confirm|inspect|observe|on-device|in-game|[-–—?…]+|\.{3})[,.:;]?$/i;
/** `(post-merge) gh …`. After a real subshell comes an operator, a redirection or nothing. */
const OPENING_REMARK = /^\([^()]*\)[ \t]*(?!\d?[<>])[^\s&|;#)]|^\((?:manual|inspect|subagent|none|n\/a|no |see )|^（/i;
/** `ssh box (see the steps)`: no shell takes a bracket after an argument. */
const CLOSING_REMARK = /[\w.](?<!\b(?:if|then|else|elif|do|while|until|time|in|for)) \([a-z][^()]*\)/i;
/** An arrow leads to what is expected. A shell would take `->` for a redirection, and write a file. */
const EXPECTATION = /\s(?:->|=>|—)\s|[→⇒]/;
const PRINTERS = /^(?:echo|printf|e?grep|rg|cat|ls)$/;

/** The line with what is quoted or commented out blanked. Offsets stay. */
export function withoutQuoted(line: string): string {
  return line.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"|(?<!\S)#.*/g, (quoted) => "_".repeat(quoted.length));
}

function isSentence(words: readonly string[]): boolean {
  const [first = "", second = ""] = words;
  const small = words.filter((word) => PROSE_WORDS.test(word)).length;
  const isPlain = words.every((word) => PLAIN_WORD.test(word));
  // Programs are not capitalised, so little else is needed there.
  if (/^[A-Z][a-z]+[,:]?$/.test(first) && first !== "Rscript")
    return small > 0 || /[,:]$/.test(first) || (isPlain && words.length > 1);
  if (second === "the") return true;
  if (isPlain) return second === "sure" || small > 1;
  // `make all && ./check all` repeats a word, and a sentence has several.
  const kinds = new Set(words.filter((word) => PROSE_WORDS.test(word))).size;
  return kinds > 2 || (small > 1 && words.some((word) => /^(?:the|should|must)$/.test(word)));
}

/** Is this something to run, and not a sentence or a placeholder? Only what is plainly prose is refused. */
export function isCommand(text: string): boolean {
  const [line = ""] = text.trim().slice(0, LONGEST_JUDGED).split("\n", 1);
  const [first = ""] = line.split(/\s/, 1);
  if (first === "" || /^(?:\[\?\]|<[^<>]+>$)/.test(line) || OPENING_REMARK.test(line)) return false;
  if (NOT_A_PROGRAM.test(first) || (JAPANESE.test(first) && !/[/=]/.test(first))) return false;
  if (PRINTERS.test(first) || line.length === LONGEST_JUDGED) return true;
  // What is printed may be any sentence, and so may a quotation that ends on a later line.
  const [bare = ""] = withoutQuoted(line).split(/\b(?:echo|printf)\s|["']/, 1);
  return !EXPECTATION.test(bare) && !CLOSING_REMARK.test(bare) && !isSentence(bare.trim().split(/\s+/));
}

/** The word after the first one that matches `flag`. */
export function valueAfter(words: string[], flag: RegExp): string | undefined {
  const at = words.findIndex((word) => flag.test(word));
  return at < 0 ? undefined : words[at + 1];
}
