// What a GoogleTest program reported: its XML, and its output, which alone tells of a crash.
import { join } from "node:path";
import { namesIn, readWithin } from "../../../system/files.ts";
import { readJUnitFile } from "../../runners/junit-file.ts";
import type { TestRecord } from "../../runners/records.ts";

export interface CaseResult extends Pick<TestRecord, "name" | "status" | "message"> {
  /** As the compiler was given it. */
  source?: string | undefined;
}

const EVENT = /\[ (RUN {5}| {6}OK| FAILED | SKIPPED|DISABLED) \] ([^\s,]+\.[^\s,]+)/;
const LONGEST_MESSAGE = 8000;

/** Has a program of GoogleTest's printed this? */
export const RAN_TESTS = /\[={10}\] (?:Running )?\d+ tests? from /;

/** A test that was started and never ended stays `started`. */
export function casesPrinted(output: string): CaseResult[] {
  const cases: CaseResult[] = [];
  let open: CaseResult | undefined;
  for (const line of RAN_TESTS.test(output) ? output.split("\n") : []) {
    const { 1: event = "", 2: name = "", index = 0 } = EVENT.exec(line) ?? ([] as string[] & { index?: number });
    const word = event.trim();
    // ctest -V puts a number before each line, and its tests are read from its own log.
    if ((word === "RUN" || word === "DISABLED") && !/^\d+: $/.test(line.slice(0, index))) {
      cases.push({ name, status: word === "RUN" ? "started" : "skipped", message: "" });
      open = word === "RUN" ? cases.at(-1) : undefined;
    } else if (open?.name === name) {
      open.status = word === "OK" ? "passed" : word === "FAILED" ? "failed" : "skipped";
      open = undefined;
    } else if (open && (open.message ?? "").length < LONGEST_MESSAGE) open.message += `${line}\n`;
  }
  return cases;
}

/** GoogleTest names each report in the folder after its program, with a number from the second on. */
export async function casesWritten(folder: string, isWanted: (program: string) => boolean): Promise<CaseResult[]> {
  const cases: CaseResult[] = [];
  for (const file of namesIn(folder).sort()) {
    const names = [/\.xml$/, /(?:_\d+)?\.xml$/].map((ending) => file.replace(ending, ""));
    if (!names.every(isWanted) || !readWithin(folder, file, 2 ** 28)) continue;
    for (const { attributes = {}, status, message } of (await readJUnitFile(join(folder, file))) ?? []) {
      // A list of the tests, as CMake asks for, has the same form and no status.
      if (attributes.status === undefined || !attributes.classname) continue;
      cases.push({ name: `${attributes.classname}.${attributes.name}`, status, message, source: attributes.file });
    }
  }
  return cases;
}

/** A test keeps its name when it is disabled, so that it shows as skipped and not as gone. */
export const enabledName = (name: string): string => name.replace(/(?<=^|[./])DISABLED_/g, "");

/** The suite and the name in the source, without the instance, the type and the parameter. */
export function declaredName(name: string): string {
  const dot = name.indexOf(".");
  const [suite, test] = [name.slice(0, dot).split("/"), name.slice(dot + 1).split("/")];
  // A typed suite ends in its type, and a suite with parameters starts with its instance.
  return `${suite.at(test.length > 1 || suite.length === 1 ? -1 : -2)}.${test[0]}`;
}
