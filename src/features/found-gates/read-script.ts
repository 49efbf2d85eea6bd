// Works out which checks a shell script runs, through the scripts and targets that it calls, and whether it does more.
import { commandsOf, withoutQuoted } from "../../core/contract/command.ts";
import { isInside, joinPath, nameOf } from "../../core/contract/paths.ts";
import { partsOf } from "../../core/contract/shell-line.ts";
import { type Callee, type Install, type Site, splitVariables } from "../../languages/checks.ts";
import { fromEach, matches } from "../../languages/table.ts";
import { readByName } from "./by-name.ts";
import { doesMore, isHarmless, isOutside, isScratch, sends, setsRefusedVariable } from "./effects.ts";
import { isSideWork, kindOfName, sendsByName } from "./names.ts";
import type { Place } from "./steps.ts";
import {
  checkOf,
  hasTests,
  NOTHING,
  type Reading,
  type Refusal,
  refused,
  type Step,
  together,
  withLines,
  withLoss,
  wrapped,
} from "./steps.ts";
import { followTasks } from "./task-files.ts";

const LANGUAGES = fromEach("checks");
const DEEPEST = 10;
const MOST_COMMANDS = 20_000;
const LONGEST_LINE = 4000;
const KINDS = ["test", "types", "lint", "build"] as const;
const HEREDOC = /<<-? *["']?(\w+)["']?.*\n[\s\S]*?^\s*\1$/gm;
const ENTERS_FOLDER = /^(?:cd|pushd)(?: +(?:"[^"`]*"|'[^']*'|[^\s|`]+))?(?: *\|\| *exit(?: \d+)?)?$/;
const MAKES_TEMPORARY = /^(\w+)="?\$\(mktemp(?: -d)?\)"?$/;
/** `commandsOf` does not see all the programs in these. */
const NESTED = /\$\([^)]*\$\(/;
const ONLY_PRINTS = /^(?:\s*(?:echo|true|exit 0|:)[^\n&;>]*(?:&&|;|\n|$))*\s*$/;

/** The line with a path that may be written in place of each variable that holds a temporary one. */
function withTemporaryPaths(line: string, { temporary = [] }: Place): string {
  return line.replace(/"\$\{?(\w+)\}?([\w./-]*)"|\$\{?(\w+)\}?/g, (whole, quoted, rest = "", bare) =>
    temporary.includes(quoted ?? bare) ? `.temporary${rest}` : whole,
  );
}

export class ScriptReader {
  /** The lines that install something, as they were met. */
  installs: Install[] = [];
  private commands = 0;

  read(script: string, site: Site): Promise<Reading> {
    return this.script(script, { ...site, callers: [], open: [], written: script });
  }

  /** For a script that we do not understand, and that is the whole of a step whose name says what it checks. */
  readNamed(step: Step, script: string, site: Site): Promise<Reading> {
    const { name, folder, line } = step;
    return this.call(step, [{ name, folder, script, command: line }], {
      ...site,
      callers: [],
      open: [],
      written: script,
    });
  }

  private async script(script: string, start: Place): Promise<Reading> {
    if (start.callers.length > DEEPEST) return refused("unknown", script);
    const text = script
      .replaceAll("\r", "")
      .replace(/[ \t]*\\\n\s*/g, " ")
      .replace(/(\|\|?|&&)[ \t]*\n\s*/g, "$1 ")
      .replace(HEREDOC, "; eval");
    const readings: Reading[] = [];
    let [place, exported] = [start, ""];
    for (const part of partsOf(text, /&&|[;\n]|(?<![|&])&(?!&)/g)) {
      const line = part.text.replace(/^(?:#.*\n\s*)+/, "").replace(/\s+#[^"']*$/, "");
      const made = MAKES_TEMPORARY.exec(line)?.[1];
      if (made) place = { ...place, temporary: [made, ...(place.temporary ?? [])] };
      else if (ENTERS_FOLDER.test(line)) {
        const target = commandsOf(line)[0]?.words[1] ?? "";
        const folder = joinPath(place.folder, target);
        if (/^$|^[-/~]|\$/.test(target) || !isInside(folder)) return together([...readings, refused("unknown", line)]);
        place = { ...place, folder };
      } else if (/^export \w+=[^$`\s]*$/.test(line) && !/=["']?[/~]/.test(line) && !setsRefusedVariable(line))
        exported += `${line.slice(7)} `;
      else {
        const reading = await this.part(line, place);
        readings.push({ ...reading, steps: withLines(reading.steps, (one) => exported + one) });
      }
    }
    return together(readings);
  }

  /** A command, a pipeline or a compound such as `if`. */
  private async part(written: string, place: Place): Promise<Reading> {
    if (written.length > LONGEST_LINE || this.commands++ > MOST_COMMANDS) return refused("unknown", written);
    const group = /^\((.*)\)$/s.exec(written)?.[1];
    if (group) return this.script(group, { ...place, callers: ["", ...place.callers] });
    const [first, ...others] = partsOf(written, /\|[|&]?/g);
    if (!first) return NOTHING;
    if (others.length === 0) return this.simple(written, place);
    const head = await this.simple(first.text, place);
    const tail = await Promise.all(others.map(({ text }) => this.simple(text, { ...place, wantsRunner: false })));
    const mayFail =
      [first, ...others].some(({ next }) => next === "||") &&
      !/\b(?:exit(?! 0)|false)\b/.test(others.at(-1)?.text ?? "");
    // A pipeline ends as its last command does, which would hide a failure.
    const hidesNothing = head.steps.length === 0 || (first.next === "||" && !(mayFail && hasTests(head)));
    const { isWhole, refusals } = together([head, ...tail]);
    // What only reads a check's output is no check itself.
    const isFilter = (one: Refusal): boolean =>
      one.why === "unknown" && head.steps.length > 0 && !head.refusals.includes(one);
    return {
      steps: head.steps.map((step) => ({ ...step, mayFail })),
      isWhole: isWhole && hidesNothing,
      refusals: refusals.filter((one) => !isFilter(one)),
    };
  }

  private async simple(written: string, place: Place): Promise<Reading> {
    let line = written;
    for (const { plain } of LANGUAGES) line = (await plain?.(line, place)) ?? line;
    const filled = withTemporaryPaths(line, place);
    const targets = [...withoutQuoted(filled).matchAll(/>>?(?!&) *(\S+)/g)].map(([, path = ""]) => path);
    if (targets.some((path) => isOutside(path, place))) return refused("sends", line);
    if (setsRefusedVariable(line) || targets.some((path) => /^_+$/.test(path) || !isScratch(path, place)))
      return refused("no-check", line);
    if (NESTED.test(line)) return refused("unknown", line);
    // Comments and assignments start no program.
    const commands = commandsOf(filled).filter(({ words }) => !words.every((word) => /^\w+=/.test(word)));
    const isCompound = /^(?:if|for|while|until|case|\{)\s/.test(line);
    const isLoose = !isCompound && !/\$(?!PWD\b)[\w{@*]|<\(|`|\n|^\w+="?\$\([^)]*\)"?$/.test(line);
    const readings: Reading[] = [];
    for (const command of commands)
      readings.push(await this.command(command.words, isLoose ? line : "", { ...place, written }));
    const { steps, isWhole, refusals } = together(readings);
    // The line is one step's, so all else in it runs with that step.
    const isOne = commands.length === 1 || (isWhole && steps.length === 1);
    return { steps: isOne ? steps : withLines(steps, () => ""), isWhole: isWhole && line === written, refusals };
  }

  private async command([given = "", ...args]: string[], line: string, place: Place): Promise<Reading> {
    const program = /(?:node_modules\/\.bin|venv\/bin)\/|^\.\/(?:gradle|mvn)w$/.test(given)
      ? nameOf(given)
      : given.replace(/(?<=\w)@[\w.^~-]+$/, "");
    const words = [program, ...args];
    const text = words.join(" ");
    const step: Step = { line, folder: place.folder, language: undefined, program, name: "", checks: [], parts: [] };
    if (/\s/.test(program)) return refused("unknown", place.written);
    if (program === "trap") return this.script(args[0] ?? "", { ...place, callers: ["", ...place.callers] });
    if (isHarmless(words, place)) return NOTHING;
    if (LANGUAGES.some(({ tools }) => tools.install?.test(text))) {
      this.installs.push({ words, folder: place.folder });
      return refused("no-check", place.written);
    }
    if (sends(words, place)) return refused("sends", place.written);
    if (doesMore(words)) return refused("no-check", place.written);
    const tasks = await followTasks(words, place);
    if (tasks) return this.call(step, tasks, place);
    for (const language of LANGUAGES) {
      const callees = await language.follow?.(words, place);
      if (callees) return this.call({ ...step, language }, callees, place);
    }
    for (const language of LANGUAGES) {
      const { tools } = language;
      if (tools.refused?.test(text)) return refused("no-check", place.written);
      if (tools.harmless?.test(text)) return NOTHING;
      for (const kind of KINDS) {
        const tool = tools[kind]?.exec(text)?.[0].replace(/^python.* -I?m /, "");
        if (tool)
          return checkOf(
            { ...step, language, program: language.programOf?.(words) ?? program },
            kind,
            tool,
            args,
            place,
          );
      }
    }
    return this.ownProgram(step, args, place);
  }

  private async call(step: Step, callees: Callee[], place: Place): Promise<Reading> {
    const readings: Reading[] = [];
    for (const { name, folder, script, command } of callees) {
      const installed = this.installs.length;
      const key = `${folder}\0${script}`;
      if (place.open.includes(key)) return refused("unknown", command || name);
      const inner = {
        ...place,
        folder,
        callers: [name, ...place.callers],
        open: [...place.open, key],
        language: step.language,
        wantsRunner: name === "" && place.wantsRunner,
      };
      const isAside = sendsByName(name) || isSideWork(name) || !isInside(folder);
      let reading = isAside
        ? refused(sendsByName(name) ? "sends" : "no-check", command || name)
        : await this.scriptOf(name, script, inner);
      const kind = isAside ? undefined : kindOfName(name);
      const byName: Step = { ...step, line: "", folder, name, program: "sh", isUnknown: true };
      const isEmpty = place.callers.length === 0 && command && reading.steps.length === 0 && reading.isWhole;
      // A script may do its work with the shell's own tools alone, as a build that copies files does.
      if (kind && isEmpty && !ONLY_PRINTS.test(script)) reading = checkOf(byName, kind, name, [], inner);
      const call = command === "" ? step.line : command;
      if (kind && call) reading = withLoss(reading, { ...byName, line: call }, kind, inner);
      // What a session installs is for its own commands.
      if (command === undefined && reading.steps.length === 0) this.installs.length = installed;
      const isOwnStep = command && callees.length > 1;
      const program = command?.split(" ")[0] ?? "";
      readings.push(
        isOwnStep
          ? wrapped({ ...step, line: command, folder, name, program }, reading)
          : { ...reading, isWhole: reading.isWhole && command !== undefined },
      );
    }
    const [only] = callees.length === 1 ? callees : [];
    const [variables] = splitVariables(step.line);
    const all = together(readings);
    const steps = withLines(all.steps, (line) => variables + line);
    const inside = { ...all, steps, isWhole: all.isWhole && callees.length > 0 };
    // A call from elsewhere, as with `--filter`, holds the same call from the script's own folder.
    const isElsewhere = only?.command && only.folder !== step.folder;
    const direct = isElsewhere
      ? wrapped({ ...step, line: variables + only.command, folder: only.folder, name: only.name }, inside)
      : inside;
    const names = new Set(callees.map(({ name }) => name));
    return wrapped({ ...step, name: names.size === 1 ? [...names].join() : "" }, direct);
  }

  /** In a test script with no runner that we know, a second reading takes another program for it. */
  private async scriptOf(name: string, script: string, place: Place): Promise<Reading> {
    const first = await this.script(script, place);
    if (kindOfName(name) !== "test" || hasTests(first)) return first;
    const second = await this.script(script, { ...place, wantsRunner: true });
    // Of several programs that we do not know, any one might send something.
    const strangers = second.steps.filter(({ isUnknown }) => isUnknown).slice(1);
    return together([
      { ...second, steps: second.steps.filter((one) => !strangers.includes(one)) },
      ...strangers.map(({ line }) => refused("unknown", line)),
    ]);
  }

  /** A file of the project, or a program that we do not know. */
  private async ownProgram(step: Step, args: string[], place: Place): Promise<Reading> {
    const { program } = step;
    const isShell = /^(?:ba|da|z)?sh$/.test(program);
    if (isShell && /^-\w*c$/.test(args[0] ?? ""))
      return this.call(step, [{ name: "", folder: place.folder, script: args[1] ?? "", command: "" }], place);
    const isInterpreter = isShell || matches("interpreters", program);
    const paths = (isInterpreter ? args : [program]).map((word) => joinPath(place.folder, word));
    const path = paths.flatMap((one) => [one, `${one}.js`]).find(place.files.has);
    const code = path === undefined ? "" : ((await place.files.read(path)) ?? "");
    if (path && (isShell || /^#!.*\b(?:ba|da|z)?sh\b/.test(code) || path.endsWith(".sh"))) {
      const script = code.replace(/^cd .*(?:dirname|show-toplevel).*/m, "");
      return this.call(
        { ...step, program: "sh" },
        [{ name: nameOf(path), folder: place.folder, script, command: "" }],
        place,
      );
    }
    return readByName(step, args, { path, isInterpreter }, place);
  }
}
