// Works out which checks a shell script runs, through the scripts and targets that it calls, and whether it does more.
import { commandsOf, withoutQuoted } from "../../core/contract/command.ts";
import { isInside, isTestFile, joinPath, nameOf } from "../../core/contract/paths.ts";
import { partsOf } from "../../core/contract/shell-line.ts";
import { type Callee, type Checks, type Install, type Site, splitVariables } from "../../languages/checks.ts";
import { fromEach, languageOf, matches } from "../../languages/table.ts";
import { doesMore, isHarmless, isScratch, seemsToSend, setsRefusedVariable } from "./effects.ts";
import { checksByName, isSideWork, kindOfName, onlyLooks, rewritesByName, sendsByName } from "./names.ts";
import { checkOf, hasTests, NOTHING, REFUSED, type Reading, type Step, together, withLines, wrapped } from "./steps.ts";
import { followTasks } from "./task-files.ts";

interface Place extends Site {
  /** The names of the scripts that we are in, innermost first. */
  callers: string[];
  /** Those scripts themselves, so that one which calls itself is seen. */
  open: string[];
  /** A program that we do not know is the runner, since a test script has no other. */
  wantsRunner?: boolean;
  /** That of the script that we are in. */
  language?: Checks | undefined;
}

const LANGUAGES = fromEach("checks");
const DEEPEST = 10;
const MOST_COMMANDS = 20_000;
const LONGEST_LINE = 4000;
const KINDS = ["test", "types", "lint", "build"] as const;
const HEREDOC = /<<-? *["']?(\w+)["']?.*\n[\s\S]*?^\s*\1$/gm;
const ENTERS_FOLDER = /^(?:cd|pushd)(?: +(?:"[^"`]*"|'[^']*'|[^\s|`]+))?(?: *\|\| *exit(?: \d+)?)?$/;
/** `commandsOf` does not see all the programs in these. */
const NESTED = /\$\([^)]*\$\(/;
const ONLY_PRINTS = /^(?:\s*(?:echo|true|exit 0|:)[^\n&;>]*(?:&&|;|\n|$))*\s*$/;
/** We know which commands of these run tests, so any other is something else. */
const NO_RUNNER = /^(?:git|make|just|cargo|go|uv|pip3?|hatch|pdm|poetry|cd|rm|cp|mv|sed|install)$|^\$/;

export class ScriptReader {
  /** The lines that install something, as they were met. */
  installs: Install[] = [];
  private commands = 0;

  read(script: string, site: Site): Promise<Reading> {
    return this.script(script, { ...site, callers: [], open: [] });
  }

  /** For a line that we do not understand, in a step whose name says what it checks. */
  readNamed(name: string, line: string, site: Site): Promise<Reading> {
    const { folder } = site;
    const step: Step = { line, folder, language: undefined, program: "sh", name, checks: [], parts: [] };
    return this.call(step, [{ name, folder, script: line, command: line }], { ...site, callers: [], open: [] });
  }

  private async script(script: string, start: Place): Promise<Reading> {
    if (start.callers.length > DEEPEST) return REFUSED;
    const text = script
      .replaceAll("\r", "")
      .replace(/[ \t]*\\\n\s*/g, " ")
      .replace(/(\|\|?|&&)[ \t]*\n\s*/g, "$1 ")
      .replace(HEREDOC, "; eval");
    const readings: Reading[] = [];
    let [place, exported] = [start, ""];
    for (const part of partsOf(text, /&&|[;\n]|(?<![|&])&(?!&)/g)) {
      const line = part.text.replace(/^(?:#.*\n\s*)+/, "").replace(/\s+#[^"']*$/, "");
      if (ENTERS_FOLDER.test(line)) {
        const target = commandsOf(line)[0]?.words[1] ?? "";
        const folder = joinPath(place.folder, target);
        if (/^$|^[-/~]|\$/.test(target) || !isInside(folder)) return together([...readings, REFUSED]);
        place = { ...place, folder };
      } else if (/^export \w+=[^$`\s]*$/.test(line) && !/=["']?[/~]/.test(line) && !setsRefusedVariable(line))
        exported += `${line.slice(7)} `;
      else {
        const { steps, isWhole } = await this.part(line, place);
        readings.push({ steps: withLines(steps, (one) => exported + one), isWhole });
      }
    }
    return together(readings);
  }

  /** A command, a pipeline or a compound such as `if`. */
  private async part(written: string, place: Place): Promise<Reading> {
    if (written.length > LONGEST_LINE || this.commands++ > MOST_COMMANDS) return REFUSED;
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
    const isWhole =
      together([head, ...tail]).isWhole &&
      (head.steps.length === 0 || (first.next === "||" && !(mayFail && hasTests(head))));
    return { steps: head.steps.map((step) => ({ ...step, mayFail })), isWhole };
  }

  private async simple(written: string, place: Place): Promise<Reading> {
    let line = written;
    for (const { plain } of LANGUAGES) line = (await plain?.(line, place)) ?? line;
    const targets = [...withoutQuoted(line).matchAll(/>>?(?!&) *(\S+)/g)].map(([, path = ""]) => path);
    if (
      setsRefusedVariable(line) ||
      NESTED.test(line) ||
      targets.some((path) => /^_+$/.test(path) || !isScratch(path, place))
    )
      return REFUSED;
    // Comments and assignments start no program.
    const commands = commandsOf(line).filter(({ words }) => !words.every((word) => /^\w+=/.test(word)));
    const isCompound = /^(?:if|for|while|until|case|\{)\s/.test(line);
    const isLoose = !isCompound && !/\$(?!PWD\b)[\w{@*]|<\(|`|\n/.test(line);
    const readings: Reading[] = [];
    for (const command of commands) readings.push(await this.command(command.words, isLoose ? line : "", place));
    const { steps, isWhole } = together(readings);
    // The line is one step's, so all else in it runs with that step.
    const isOne = commands.length === 1 || (isWhole && steps.length === 1);
    return { steps: isOne ? steps : withLines(steps, () => ""), isWhole: isWhole && line === written };
  }

  private async command([given = "", ...args]: string[], line: string, place: Place): Promise<Reading> {
    const program = /(?:node_modules\/\.bin|venv\/bin)\/|^\.\/(?:gradle|mvn)w$/.test(given)
      ? nameOf(given)
      : given.replace(/(?<=\w)@[\w.^~-]+$/, "");
    const words = [program, ...args];
    const text = words.join(" ");
    const step: Step = { line, folder: place.folder, language: undefined, program, name: "", checks: [], parts: [] };
    if (/\s/.test(program)) return REFUSED;
    if (isHarmless(words, place)) return NOTHING;
    if (LANGUAGES.some(({ tools }) => tools.install?.test(text))) {
      this.installs.push({ words, folder: place.folder });
      return REFUSED;
    }
    if (doesMore(words, place)) return REFUSED;
    const tasks = await followTasks(words, place);
    if (tasks) return this.call(step, tasks, place);
    for (const language of LANGUAGES) {
      const callees = await language.follow?.(words, place);
      if (callees) return this.call({ ...step, language }, callees, place);
    }
    for (const language of LANGUAGES) {
      const { tools } = language;
      if (tools.refused?.test(text)) return REFUSED;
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
      if (place.open.includes(key)) return REFUSED;
      const inner = {
        ...place,
        folder,
        callers: [name, ...place.callers],
        open: [...place.open, key],
        language: step.language,
        wantsRunner: name === "" && place.wantsRunner,
      };
      let reading =
        sendsByName(name) || isSideWork(name) || !isInside(folder) ? REFUSED : await this.script(script, inner);
      if (reading !== REFUSED && kindOfName(name) === "test" && !hasTests(reading)) {
        const second = await this.script(script, { ...inner, wantsRunner: true });
        // Of several programs that we do not know, any one might send something.
        const strangers = second.steps.filter(({ isUnknown }) => isUnknown);
        reading =
          strangers.length > 1
            ? { steps: second.steps.filter((one) => !strangers.slice(1).includes(one)), isWhole: false }
            : second;
      }
      const kind = place.callers.length === 0 && command && reading.steps.length === 0 && kindOfName(name);
      const byName: Step = { ...step, line: "", folder, program: "sh", isUnknown: true };
      // A script may do its work with the shell's own tools alone, as a build that copies files does.
      if (kind && reading.isWhole && !ONLY_PRINTS.test(script)) reading = checkOf(byName, kind, name, [], inner);
      else if (kind && kind !== "test" && !reading.isWhole && !sendsByName(name) && !isSideWork(name))
        reading = { ...checkOf({ ...byName, line: command, isRefused: true }, kind, name, [], inner), isWhole: false };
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
    const { steps, isWhole } = together(readings);
    const inside = { steps: withLines(steps, (line) => variables + line), isWhole: isWhole && callees.length > 0 };
    // A call from elsewhere, as with `--filter`, holds the same call from the script's own folder.
    const isElsewhere = only?.command && only.folder !== step.folder;
    const direct = isElsewhere
      ? wrapped({ ...step, line: variables + only.command, folder: only.folder, name: only.name }, inside)
      : inside;
    const names = new Set(callees.map(({ name }) => name));
    return wrapped({ ...step, name: names.size === 1 ? [...names].join() : "" }, direct);
  }

  /** A file of the project, or a program that we do not know. Only a name can say what it checks. */
  private async ownProgram(step: Step, args: string[], place: Place): Promise<Reading> {
    const { program } = step;
    const isShell = /^(?:ba|da|z)?sh$/.test(program);
    if (isShell && /^-\w*c$/.test(args[0] ?? ""))
      return this.call(step, [{ name: "", folder: place.folder, script: args[1] ?? "", command: "" }], place);
    const isInterpreter = isShell || matches("interpreters", program);
    const paths = (isInterpreter ? args : [program]).map((word) => joinPath(place.folder, word));
    const path = paths.flatMap((one) => [one, `${one}.js`]).find(place.files.has);
    const code = path === undefined ? args.join(" ") : ((await place.files.read(path)) ?? "");
    if (path && (isShell || /^#!.*\b(?:ba|da|z)?sh\b/.test(code) || path.endsWith(".sh"))) {
      const script = code.replace(/^cd .*(?:dirname|show-toplevel).*/m, "");
      return this.call(
        { ...step, program: "sh" },
        [{ name: nameOf(path), folder: place.folder, script, command: "" }],
        place,
      );
    }
    const named = place.callers.map(kindOfName).find(Boolean);
    if (path || (isInterpreter && /^-[ecp]$/.test(args[0] ?? ""))) {
      const isTest = path !== undefined && isTestFile(path);
      if (
        isTest
          ? !isTestFile(nameOf(path)) && sendsByName(nameOf(path))
          : seemsToSend(path ?? "", code) || args.some(sendsByName)
      )
        return REFUSED;
      const own = path === undefined ? undefined : (kindOfName(nameOf(path)) ?? (isTest ? "test" : undefined));
      const checks = [nameOf(path ?? ""), ...place.callers].some(checksByName) ? "lint" : undefined;
      const kind = named === "test" ? (own ?? (place.wantsRunner ? named : undefined)) : (named ?? own ?? checks);
      if (isSideWork(path ?? "")) return REFUSED;
      // Code in the line itself is too often a helper to stand for the tests.
      const line = path || kind !== "test" ? step.line : "";
      const language = languageOf(path ?? "")?.checks;
      if (kind)
        return checkOf(
          { ...step, line, language, program: isInterpreter ? program : "sh" },
          kind,
          path ?? code,
          args,
          place,
        );
      // It prepares for the tests, or else is the runner, which a second reading finds.
      return named === "test" ? NOTHING : REFUSED;
    }
    // As in `some-scripts build`. A build tool that we do not know may do anything, and a formatter rewrites files.
    const says = args[0] === named || (onlyLooks(place.callers.find(kindOfName) ?? "") && !args.some(rewritesByName));
    if (
      !named ||
      !(says || place.wantsRunner) ||
      NO_RUNNER.test(program) ||
      args.includes("-u") ||
      [program, ...args].some(sendsByName)
    )
      return REFUSED;
    return checkOf({ ...step, program: "sh", language: place.language, isUnknown: true }, named, program, args, place);
  }
}
