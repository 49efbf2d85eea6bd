// A program that is neither a known tool nor a shell script. Only a name can say what it checks.
import { isTestFile, nameOf } from "../../core/contract/paths.ts";
import { languageOf, matches } from "../../languages/table.ts";
import { fileThatSends, seemsToSend } from "./effects.ts";
import { checksByName, isSideWork, kindOfName, onlyLooks, rewritesByName, sendsByName } from "./names.ts";
import { checkOf, NOTHING, type Place, type Reading, refused, type Step } from "./steps.ts";

/** We know which commands of these run tests, so any other is something else. */
const NO_RUNNER = /^(?:git|make|just|cargo|go|uv|pip3?|hatch|pdm|poetry|cd|rm|cp|mv|sed|install)$|^\$/;

/** Is it named like a test, or after a test's source, in a script of tests? GNU's name for that script is `check`. */
function isTestProgram(program: string, { callers, files }: Place): boolean {
  const name = nameOf(program);
  const isItsSource = (path: string): boolean => isTestFile(path) && nameOf(path).startsWith(`${name}.`);
  const isInTests = callers.some((caller) => caller === "check" || kindOfName(caller) === "test");
  return isInTests && (kindOfName(name) === "test" || /tests?(?:\.\w+)?$/i.test(name) || files.paths.some(isItsSource));
}

/** `path` is the file of the project that it runs. */
export async function readByName(
  step: Step,
  args: string[],
  { path, isInterpreter }: { path: string | undefined; isInterpreter: boolean },
  place: Place,
): Promise<Reading> {
  const named = place.callers.map(kindOfName).find(Boolean);
  const { program } = step;
  const code = args.join(" ");
  const { written } = place;
  if (path || (isInterpreter && /^-[ecp]$/.test(args[0] ?? ""))) {
    const isTest = path !== undefined && isTestFile(path);
    if (isTest ? !isTestFile(nameOf(path)) && sendsByName(nameOf(path)) : [path ?? "", ...args].some(sendsByName))
      return refused("sends", written);
    const suspect = path === undefined ? seemsToSend(code) && written : !isTest && (await fileThatSends(path, place));
    if (suspect) return refused("seems", suspect);
    const own = path === undefined ? undefined : (kindOfName(nameOf(path)) ?? (isTest ? "test" : undefined));
    const checks = [nameOf(path ?? ""), ...place.callers].some(checksByName) ? "lint" : undefined;
    const kind = named === "test" ? (own ?? (place.wantsRunner ? named : undefined)) : (named ?? own ?? checks);
    if (isSideWork(path ?? "")) return refused("no-check", written);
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
    return named === "test" ? NOTHING : refused("unknown", written);
  }
  // As in `some-scripts build`. A build tool that we do not know may do anything, and a formatter rewrites files.
  const says = args[0] === named || (onlyLooks(place.callers.find(kindOfName) ?? "") && !args.some(rewritesByName));
  if ([program, ...args].some(sendsByName)) return refused("sends", written);
  // A program in the project that git does not hold is built by the rest of its script, and cannot run without that.
  const isBuilt = program.indexOf("/") > 0 && !matches("installed", program);
  const runner = { ...step, line: isBuilt ? "" : step.line, program: "sh", language: place.language };
  if (isBuilt && isTestProgram(program, place)) return checkOf(runner, "test", program, args, place);
  if (!named || !(says || place.wantsRunner) || NO_RUNNER.test(program) || args.includes("-u"))
    return refused("unknown", written);
  return checkOf({ ...runner, isUnknown: true }, named, program, args, place);
}
