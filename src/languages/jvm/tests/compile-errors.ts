// A source set is compiled as a whole, so one file that does not compile keeps all its tests from running.
import { dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { nearestWith } from "../../runners/places.ts";
import { BUILD_FILES } from "./sources.ts";

/** As javac, kotlinc, groovyc and scalac start an error, under Maven and under Gradle. */
const ERROR =
  /^(?:\[ERROR\] |\[Error\] |e: )?(file:\/\/)?(\/.*?\.(?:java|kt|groovy|scala)):(?:\[\d| ?\(\d| ?\d+(?!\d|: (?:warning|警告)))/;
/** Linters write their findings in the same way. */
const COMPILER_FAILED =
  /COMPILATION ERROR|Compilation (?:failure|failed|error)|Execution failed for task '[^']*compile/i;
const TESTS_FAILED =
  /\[ERROR\] .{0,200}(?:There are test failures|There was a timeout|an error in the forked process|The forked VM terminated|SurefireBooterForkException)/;
const DETAIL = /^(?:\[ERROR\])?\s+(?:symbol|location|required|found|reason|シンボル|場所).{0,3}:/;
const MOST_LINES = 200;
const LAST_LINES = 40;

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** What a build prints about why it ran no tests. */
export class BuildOutput {
  /** Maven left out the modules that need one which failed. */
  skippedModules = false;
  /** Surefire said so, even if it was told to go on. */
  testsFailed = false;
  private compilerFailed = false;
  private readonly errors = new Map<string, string>();
  private readonly last: string[] = [];
  private file?: string;

  take(text: string): void {
    const line = stripVTControlCharacters(text.slice(0, 1000)).trimEnd();
    if (line && this.last.push(line) > LAST_LINES) this.last.shift();
    this.compilerFailed ||= COMPILER_FAILED.test(line);
    this.testsFailed ||= TESTS_FAILED.test(line);
    this.skippedModules ||= line.startsWith("[INFO]") && line.endsWith(" SKIPPED");
    const [, isAddress, path] = ERROR.exec(line) ?? [];
    if (path) this.file = isAddress ? decoded(path) : path;
    else if (!DETAIL.test(line)) return;
    const said = line.replace(/^\[ERROR\]|^e:/, "").trim();
    const plain = isAddress ? said.replace(`file://${path}`, this.file ?? "") : said;
    // Maven says each error twice.
    if (this.file && this.errors.size < MOST_LINES) this.errors.set(`${this.file}\0${plain}`, plain);
  }

  /** The compiler's words, by the file that they are about. */
  get compileErrors(): { file: string; message: string }[] {
    const all = Array.from(this.errors, ([key, message]) => ({ file: key.split("\0")[0] ?? "", message }));
    return this.compilerFailed ? all : [];
  }

  get ending(): string {
    return this.last.join("\n");
  }
}

/** The folder of the tests that cannot run unless this file compiles. */
export function compiledWith(file: string, top: string): string {
  const sourceSet = /^.*?\/src\/(?:test|it|\w+Test)(?=\/(?:java|kotlin|groovy|scala)\/)/.exec(file)?.[0];
  return sourceSet ?? nearestWith(BUILD_FILES, dirname(file), top) ?? top;
}
