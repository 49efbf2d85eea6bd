// Finds where the commands of a shell line start and end, which shell-quote does not tell.
// https://pubs.opengroup.org/onlinepubs/9799919799/utilities/V3_chap02.html#tag_19_09

interface Word {
  start: number;
  text: string;
}

/** One command of a pipeline. */
export interface Stage {
  start: number;
  end: number;
  /** The program and its arguments, as written. A group, a loop or an `if` has none. */
  words: Word[];
}

export interface Pipeline {
  stages: Stage[];
  /** It stands inside `$(…)`, so its output is wanted and not its status. */
  isSubstituted: boolean;
}

const CLOSERS: Readonly<Record<string, string>> = { "{": "}", if: "fi", for: "done", while: "done", until: "done" };
const END_OF_WORD = String.raw`(?=[\s;&|()<>\x60]|$)`;
const BETWEEN_PIPELINES = new RegExp(String.raw`(?:[\s;&]|\|\||\\\n|#.*|(?:!|then|else|elif|do)${END_OF_WORD})*`, "y");
const OPENER = new RegExp(String.raw`(?:\{|if|while|until|for)${END_OF_WORD}`, "y");
const REDIRECTION = /\d*(?:[<>]&|>[>|]?|<>?)[ \t]*/y;
/** Here-documents, `case`, functions and what only bash knows. */
const BEYOND_US = /<<(?!\w*["'])|<<-?["']|[<>]\(|&>|\|&|(?<!\S)(?:case\s+\S+\s+in|\[\[|function)\s|\w\s*\(\)\s*\{/;

class Scanner {
  readonly pipelines: Pipeline[] = [];
  private at = 0;
  private isSubstituted = false;
  private isInBackticks = false;

  constructor(private readonly line: string) {}

  list(closer: string): void {
    for (;;) {
      this.take(BETWEEN_PIPELINES);
      const isClosed = /^\w/.test(closer)
        ? this.take(new RegExp(closer + END_OF_WORD, "y"))
        : closer !== "" && this.line[this.at] === closer && ++this.at;
      if (isClosed || (closer === "" && this.at === this.line.length)) return;
      const stages = [this.stage()];
      while (this.take(/\|(?!\|)\s*/y)) stages.push(this.stage());
      this.pipelines.push({ stages, isSubstituted: this.isSubstituted });
    }
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.line)?.[0] ?? "";
    this.at += taken.length;
    return taken;
  }

  private stage(): Stage {
    const start = this.at;
    const opener = this.take(/\(/y) || this.take(OPENER);
    if (opener === "for") this.stage();
    if (opener) this.list(CLOSERS[opener] ?? ")");
    const words: Word[] = [];
    for (let end = this.at; ; end = this.at) {
      this.take(/(?:[ \t]|\\\n)*(?:#.*)?/y);
      const isTarget = this.take(REDIRECTION) !== "";
      const word = this.word();
      if (word.text === "" && end === start) throw new SyntaxError(this.line);
      if (word.text === "") return { start, end, words };
      if (!isTarget && (words.length > 0 || !/^\w+=/.test(word.text))) words.push(word);
    }
  }

  private word(): Word {
    const start = this.at;
    while (this.take(/[^\s;&|()<>"'`$\\]+|'[^']*'|\\./sy) || this.quotation() || this.expansion());
    return { start, text: this.line.slice(start, this.at) };
  }

  private quotation(): boolean {
    if (!this.take(/"/y)) return false;
    while (this.take(/[^"`$\\]+|\\./sy) || this.expansion());
    if (!this.take(/"/y)) throw new SyntaxError(this.line);
    return true;
  }

  private expansion(): boolean {
    const { isSubstituted, isInBackticks } = this;
    const isArithmetic = this.take(/\$\(\(/y) !== "";
    const opener = isArithmetic ? "" : this.take(isInBackticks ? /\$\(/y : /\$\(|`/y);
    if (isArithmetic) this.arithmetic();
    if (!opener) return isArithmetic || this.take(/\$(?:\{[^{}]*\})?/y) !== "";
    Object.assign(this, { isSubstituted: true, isInBackticks: isInBackticks || opener === "`" });
    this.list(opener === "`" ? "`" : ")");
    Object.assign(this, { isSubstituted, isInBackticks });
    return true;
  }

  private arithmetic(): void {
    for (let depth = 2; depth > 0; ) {
      while (this.take(/[^()$`]+/y) || this.expansion());
      const bracket = this.take(/[()]/y);
      if (!bracket) throw new SyntaxError(this.line);
      depth += bracket === "(" ? 1 : -1;
    }
  }
}

/** Every pipeline, nested ones too. None for a line that we cannot be sure to read as the shell does. */
export function pipelinesOf(line: string): Pipeline[] {
  if (BEYOND_US.test(line.replace(/'[^']*'|"[^"$`]*"/g, "'_'"))) return [];
  const scanner = new Scanner(line);
  try {
    scanner.list("");
  } catch {
    return [];
  }
  return scanner.pipelines;
}

export type Insertion = readonly [at: number, text: string];

export function withInserted(line: string, insertions: readonly Insertion[]): string {
  const fromTheEnd = insertions.toSorted((a, b) => a[0] - b[0]).reverse();
  return fromTheEnd.reduce((text, [at, added]) => text.slice(0, at) + added + text.slice(at), line);
}

/** The script of `sh -c '…'`, and where it starts in the line. */
function innerScriptOf({ words }: Stage): Word | undefined {
  const [shell, flag, script] = words;
  const isShell = /(?:^|\/)(?:ba|da|z)?sh$/.test(shell?.text ?? "") && /^-[a-z]*c$/.test(flag?.text ?? "");
  // Within either quote, these characters stand for themselves.
  const isLiteral = script && /^(?:'[^']*'|"[^"$`\\]*")$/.test(script.text);
  return isShell && isLiteral ? { start: script.start + 1, text: script.text.slice(1, -1) } : undefined;
}

/** Applies `change` to the line and to each script that it hands to a shell. */
export function rewritten(line: string, change: (line: string) => string): string {
  const inner = pipelinesOf(line)
    .flatMap(({ stages }) => stages.flatMap((stage) => innerScriptOf(stage) ?? []))
    .sort((a, b) => b.start - a.start);
  const whole = inner.reduce((text, { start, text: script }) => {
    const changed = change(script);
    if (changed === script) return text;
    return `${text.slice(0, start - 1)}'${changed.replaceAll("'", "'\\''")}'${text.slice(start + script.length + 1)}`;
  }, line);
  return change(whole);
}
