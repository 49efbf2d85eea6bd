import { commandsOf } from "./command.ts";
import { nameOf } from "./paths.ts";
import { partsOf } from "./shell-line.ts";

const DEEPEST = 8;

/** These succeed whatever came before them. */
const SUCCEEDS = /^(?:true|:|echo|printf|sleep|date)$/;
const PASSES_ON = /^(?:tee|cat|head|tail|less|more|sort|uniq|wc|cut|tr|sed|ts|column|nl)$/;
/** Nobody measures the work by these, so their failure may be ignored. */
const CHORES = /^(?:cd|rm|mkdir|cp|mv|touch|export|set|unset|source|\.|p?kill|trap|exit|wait)$/;
/** Chores beside another command, and the measure when they stand alone. */
const TOOLS = /^(?:docker|git)$/;
/** A later command that looks at what an earlier one left. */
const READS_RESULT = /\$\?|PIPESTATUS|\b(?:grep|wait|diff|cmp|jq)\b/;
const RUNS_A_CHECK =
  /^\s*(?:git diff [^|;&]{0,200}--(?:exit-code|quiet|check)|docker (?:compose )?(?:run|exec) (?!-d))/;
const CHECKER = /^(?:.*test|jest|mocha|tsc|tox|check|lint|typecheck|test:.*)$/;

const programOf = (command: string): string => nameOf(commandsOf(command)[0]?.words[0] ?? "");

const onlyShows = (command: string): boolean => !/^[({]|\|/.test(command) && PASSES_ON.test(programOf(command));
const exitsBadly = (command: string): boolean => /\bexit\b(?! 0)/.test(command);

/** An `if` has the exit code of its branch, not of its condition. */
function alwaysSucceeds(command: string): boolean {
  if (!command.startsWith("if "))
    return (
      /^exit 0\b/.test(command) || (!/^(?:!|for |while |until )/.test(command) && SUCCEEDS.test(programOf(command)))
    );
  const branches = commandsOf(command.slice(command.search(/\bthen\b/)));
  return branches.every(({ words }) => SUCCEEDS.test(words[0] ?? "") || words.join(" ") === "exit 0");
}

interface Outcome {
  canFail: boolean;
  /** True when the line can exit 0 although a command in it has failed. */
  hides: boolean;
}

function startsOtherThan(kinds: readonly RegExp[], script: string): boolean {
  return commandsOf(script).some(({ words: [program = ""] }) => !kinds.some((kind) => kind.test(program)));
}

function measures(script: string): boolean {
  return RUNS_A_CHECK.test(script) || startsOtherThan([SUCCEEDS, PASSES_ON, CHORES, TOOLS], script);
}

/** What a group or `sh -c` runs. */
function innerScript(command: string): string | undefined {
  if (/^[({]/.test(command)) return command.slice(1, command.lastIndexOf(command.startsWith("(") ? ")" : "}"));
  const [program = "", ...args] = commandsOf(command)[0]?.words ?? [];
  const at = args.findIndex((word) => /^-[a-z]{0,8}c$/.test(word));
  return /(?:^|\/)(?:ba|da|z)?sh$/.test(program) && at >= 0
    ? `set ${args.slice(0, at + 1).join(" ")}; ${args[at + 1]}`
    : undefined;
}

class Shell {
  private stopsOnError = false;
  private hasPipefail = false;
  private depth = 0;

  script(text: string): Outcome {
    const statements = partsOf(text, /;|(?<!(?:&&|\|)\s{0,40})\n|(?<![&|])&(?!&)/g);
    const lastReader = statements.findLastIndex((one) => READS_RESULT.test(one.text));
    let [canFail, hides] = [false, false];
    for (const [at, { text: statement, next }] of statements.entries()) {
      if (programOf(statement) === "set") {
        if (/\s[-+][a-z]*e/.test(statement)) this.stopsOnError = /\s-[a-z]*e/.test(statement);
        if (statement.includes("pipefail")) this.hasPipefail = !statement.includes("+o");
      }
      const outcome = next === "&" ? { canFail: false, hides: false } : this.chain(statement);
      const isLast = at === statements.length - 1;
      const counts = isLast || this.stopsOnError || exitsBadly(statement);
      const checks = commandsOf(statement).some(({ words }) => words.slice(0, 3).some((word) => CHECKER.test(word)));
      // Showing a log after the command is no check of its own.
      canFail ||= counts && outcome.canFail && (at === 0 || !onlyShows(statement));
      hides ||= at >= lastReader && (isLast ? outcome.hides : checks && (outcome.hides || !counts));
    }
    return { canFail, hides };
  }

  private chain(text: string): Outcome {
    const links = partsOf(text, /&&|\|\|/g);
    let [canFail, hides, hasMeasured] = [false, false, false];
    for (const [at, link] of links.entries()) {
      // The shell is gone before a later `||` could forgive this.
      if (link.text.startsWith("exit") && exitsBadly(link.text)) return { canFail: true, hides };
      const outcome = this.pipeline(link.text);
      const isFallback = links[at - 1]?.next === "||";
      const isForgiving = !outcome.canFail || onlyShows(link.text);
      hides ||= isFallback ? isForgiving && hasMeasured : outcome.hides;
      canFail = isFallback ? !isForgiving : canFail || outcome.canFail;
      hasMeasured ||= measures(link.text);
    }
    return { canFail, hides };
  }

  private pipeline(text: string): Outcome {
    const stages = partsOf(text, /\|&?/g).map((stage) => stage.text);
    const last = stages.at(-1) ?? "";
    if (stages.length === 1) return this.command(last);
    const isLost = !this.hasPipefail && [PASSES_ON, SUCCEEDS].some((kind) => kind.test(programOf(last)));
    return { canFail: !isLost, hides: isLost && measures(text) };
  }

  private command(text: string): Outcome {
    const inner = this.depth < DEEPEST ? innerScript(text) : undefined;
    if (inner === undefined) return { canFail: !alwaysSucceeds(text), hides: false };
    this.depth += 1;
    const outcome = this.script(inner);
    this.depth -= 1;
    return outcome;
  }
}

/** Would the line exit 0 though the command that measures the work failed? `| grep` and `$?` are a person's choice. */
export function hidesExitCode(line: string): boolean {
  const { canFail, hides } = new Shell().script(line);
  return hides || (!canFail && startsOtherThan([SUCCEEDS, CHORES], line));
}
