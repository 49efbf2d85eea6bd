import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { localeOf } from "../../../core/locale.ts";
import { byCodeUnit, withIds } from "../../runners/ids.ts";
import type { LoadError, RunnerReport, Traces } from "../../runners/runner.ts";
import { testResultMessages } from "../../runners/words.ts";
import type { ReportEntry } from "../probes/node/report.ts";

type Line = ReportEntry & { pid: number };
type Kind<Name extends ReportEntry["kind"]> = Extract<Line, { kind: Name }>;

const TEXT_FIELDS: Record<ReportEntry["kind"], string[]> = {
  launch: [],
  variable: ["name", "value"],
  test: ["file", "name", "status"],
  error: ["file", "message"],
  began: ["file"],
  finished: [],
  exited: [],
};

/** A process that was killed may have left half a line. */
function parseLine(text: string): Line[] {
  try {
    const line = JSON.parse(text);
    if (line.kind === "launch" && !Array.isArray(line.launch.args)) return [];
    return TEXT_FIELDS[line.kind as ReportEntry["kind"]].every((field) => typeof line[field] === "string")
      ? [line]
      : [];
  } catch {
    return [];
  }
}

function toReport(runner: string, lines: Line[], root: string): { report: RunnerReport; at: number } {
  const all = <Name extends ReportEntry["kind"]>(kind: Name): Kind<Name>[] =>
    lines.filter((line): line is Kind<Name> => line.kind === kind);
  const launches = all("launch");
  const started = launches.find(({ standIn }) => !standIn) ?? launches[0];
  const messages = testResultMessages[localeOf(started?.launch.env ?? {})];
  const fromRoot = (file: string): string => relative(root, file).replaceAll(sep, "/");
  const portable = (message: string): string =>
    message.replaceAll(`${pathToFileURL(root).href}/`, "").replaceAll(root + sep, "");

  const finished = new Set(all("finished").map(({ pid }) => pid));
  const exits = new Map(all("exited").map((exit) => [exit.pid, exit]));
  const died = new Set(all("began").flatMap(({ pid }) => (finished.has(pid) ? [] : [pid])));
  const crashes = all("began").flatMap(({ pid, file }) => {
    const exit = exits.get(pid);
    if (exit) return [{ file, message: exit.message ?? messages.exited(exit.code) }];
    return died.has(pid) ? [{ file, message: messages.killed }] : [];
  });
  const loadErrors: LoadError[] = [...all("error"), ...crashes]
    .map(({ file, message }) => ({ path: fromRoot(file), message: portable(message) }))
    .sort((a, b) => byCodeUnit(a.path, b.path));
  const tests = all("test")
    .filter(({ pid, status }) => !(died.has(pid) && status === "passed"))
    // Files finish in any order.
    .sort((a, b) => byCodeUnit(a.file, b.file) || byCodeUnit(a.group, b.group))
    .map(({ file, name, line, status, message }) => ({
      name,
      file: fromRoot(file),
      ...(line && { line }),
      status,
      ...(message && { message: portable(message) }),
    }));
  const variables = Object.fromEntries(all("variable").map(({ name, value }) => [name, value]));
  const launch = started && { ...started.launch, env: { ...started.launch.env, ...variables } };
  return { report: { runner, tests: withIds(tests), loadErrors, launch }, at: started?.at ?? 0 };
}

/** What the Node probe wrote for one runner: a report for each start, in the order of the starts. */
export function readProbeReports(runner: string, { reports, root }: Traces): RunnerReport[] {
  return readdirSync(reports)
    .filter((name) => name.startsWith(`${runner}.`) && name.endsWith(".jsonl"))
    .map((name) => toReport(runner, readFileSync(join(reports, name), "utf8").split("\n").flatMap(parseLine), root))
    .sort((a, b) => a.at - b.at)
    .map(({ report }) => report);
}
