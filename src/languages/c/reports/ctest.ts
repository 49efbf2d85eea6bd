// What ctest reported. `make test` starts it by its full path, so we read what it leaves however it was started.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { folderOf, nameOf } from "../../../core/contract/paths.ts";
import type { TestResult } from "../../runners/runner.ts";
import type { Project } from "../project.ts";

export interface Verdict {
  status: TestResult["status"];
  output: string;
}

const LOG = /(?:^|\/)Testing\/Temporary\/LastTest(?:s(?:Failed|Disabled))?(?:_[\d-]+)?\.log$/;
/** A test that is run again has no count before it. */
const PROGRESS = /^ {0,20}(?:\d+\/\d+ )?Test +#\d+: (.{1,1000}?) \.{1,1000}(?: {3}(?=Passed)|[\w ]{0,40}\*{3})(.*)/;

/** The log says "Test Passed." of a test that was skipped or never started too. Two lists beside it tell those. */
export function verdictsLogged(log: string, failed: string, skipped: string): Map<string, Verdict> {
  const namesIn = (list: string): Set<string> => new Set(list.split(/\r?\n/).map((line) => line.replace(/^\d+:/, "")));
  const [red, unrun] = [namesIn(failed), namesIn(skipped)];
  const heads = [...log.matchAll(/^\d+\/\d+ Test: (.*)\r?\nCommand: /gm)];
  return new Map(
    heads.map(({ 1: name = "", index }, at) => {
      const section = log.slice(index, heads[at + 1]?.index);
      const start = /^Output:\r?\n-+\r?\n/m.exec(section);
      const end = section.lastIndexOf("<end of output>");
      const output = section.slice(start ? start.index + start[0].length : end, end);
      const hasFailed = red.has(name) || /^Test Fail(?:ed\.| Reason:)/m.test(section.slice(end));
      return [name, { status: unrun.has(name) ? "skipped" : hasFailed ? "failed" : "passed", output }];
    }),
  );
}

/** By the folder as ctest printed it. Of several runs in one folder, the log has only the last, and this has all. */
export function verdictsPrinted(output: string): Map<string, Map<string, Verdict>> {
  const folders = new Map<string, Map<string, Verdict>>();
  let verdicts: Map<string, Verdict> | undefined;
  for (const line of output.split(/\r?\n/)) {
    const folder = /^Test project (.+)/.exec(line)?.[1];
    if (folder) {
      verdicts = folders.get(folder) ?? new Map();
      folders.set(folder, verdicts);
    }
    const [, name, said = ""] = PROGRESS.exec(line) ?? [];
    const isSkipped = /^(?:Skipped|Not Run \(Disabled\))/.test(said);
    const status = said.startsWith("Passed") ? "passed" : isSkipped ? "skipped" : "failed";
    if (name) verdicts?.set(name, { status, output: said.replace(/ [\d.]+ sec$/, "").trim() });
  }
  return folders;
}

/** For each folder that ctest has run in since `started`, each test's verdict by its name. */
export function ctestRuns(project: Project, output: string, started: number): Map<string, Map<string, Verdict>> {
  const isFresh = (path: string): boolean =>
    (lstatSync(join(project.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) > started;
  const logs = [...project.paths].filter((path) => LOG.test(path) && isFresh(path));
  const runs = new Map<string, Map<string, Verdict>>();
  for (const log of logs.filter((path) => !nameOf(path).startsWith("LastTests"))) {
    const listOf = (kind: string): string => {
      const path = log.replace(/LastTest(?=[^/]*$)/, `LastTests${kind}`);
      return logs.includes(path) ? project.read(path) : "";
    };
    const verdicts = verdictsLogged(project.read(log), listOf("Failed"), listOf("Disabled"));
    if (verdicts.size > 0) runs.set(folderOf(folderOf(folderOf(log))), verdicts);
  }
  for (const [printed, verdicts] of verdictsPrinted(output)) {
    const folder = project.pathOf("", printed);
    if (folder === undefined) continue;
    const logged = runs.get(folder) ?? new Map<string, Verdict>();
    for (const [name, { status, output: said }] of verdicts)
      logged.set(name, { status, output: `${logged.get(name)?.output ?? ""}\n${said}` });
    runs.set(folder, logged);
  }
  return runs;
}
