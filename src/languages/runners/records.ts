import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { localeOf } from "../../core/locale.ts";
import { byCodeUnit, withIds } from "./ids.ts";
import { fromRoot, tidyMessage, withoutRoot } from "./places.ts";
import type { Launch, LoadError, RunnerReport, TestResult, Traces } from "./runner.ts";
import { testResultMessages } from "./words.ts";

export interface TestRecord {
  /** A later record replaces an earlier one with the same key. */
  key: string;
  name: string;
  file?: string;
  line?: number;
  aliases?: string[];
  status: TestResult["status"] | "started";
  message?: string;
}

/** A line of `RUNNER-TIME-PID.jsonl`, as probes write it. Its paths are absolute. */
export type ProbeRecord = { launch: Launch } | TestRecord | LoadError;

const isText = (value: unknown): boolean => typeof value === "string";

/** A runner that was killed may have left half a line. */
function parseRecord(line: string): ProbeRecord[] {
  try {
    const record = JSON.parse(line);
    const { launch, key, name, file, status, path, message, aliases = [] } = record;
    if (launch) return [launch.command, launch.cwd, ...launch.args].every(isText) && launch.env ? [record] : [];
    if (key === undefined) return isText(path) && isText(message) ? [record] : [];
    return [name, file ?? "", message ?? "", ...aliases].every(isText) &&
      /^(passed|failed|skipped|started)$/.test(status)
      ? [record]
      : [];
  } catch {
    return [];
  }
}

function toReport(runner: string, records: ProbeRecord[], root: string): RunnerReport {
  const launch = records.find((record) => "launch" in record)?.launch;
  const { unfinished } = testResultMessages[localeOf(launch?.env ?? {})];
  const latest = new Map(records.filter((record) => "key" in record).map((test) => [test.key, test]));
  const tests = [...latest.values()].map(({ name, file, line, aliases, status, message }): Omit<TestResult, "id"> => {
    const path = file && fromRoot(root, file);
    const place = { name: withoutRoot(root, name), ...(path && { file: path }), ...(path && line && { line }) };
    if (aliases) Object.assign(place, { aliases });
    if (status === "passed" || status === "skipped") return { ...place, status };
    return { ...place, status: "failed", message: tidyMessage(root, message ?? "") || unfinished };
  });
  // Tests finish in any order, and the numbers of duplicates must not depend on it.
  tests.sort((a, b) => byCodeUnit(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || byCodeUnit(a.name, b.name));
  const errors = new Map(
    records.filter((record) => "path" in record).map(({ path, message }) => [fromRoot(root, path) ?? "", message]),
  );
  const loadErrors = [...errors].map(([path, message]) => ({ path, message: tidyMessage(root, message) }));
  return { runner, tests: withIds(tests), loadErrors, ...(launch && { launch }) };
}

/** A report for each start of this runner, in the order of the starts. */
export async function readRecords(runner: string, { reports, root }: Traces): Promise<RunnerReport[]> {
  return readdirSync(reports)
    .filter((name) => name.startsWith(`${runner}-`) && name.endsWith(".jsonl"))
    .sort()
    .map((name) => toReport(runner, readFileSync(join(reports, name), "utf8").split("\n").flatMap(parseRecord), root));
}
