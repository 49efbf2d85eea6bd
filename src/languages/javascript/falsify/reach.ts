import type { TestReach } from "../../falsifier.ts";
import type { TestResult } from "../../runners/runner.ts";
import type { Note } from "../probes/falsify.ts";

interface Run {
  test?: number;
  name?: string;
  lines?: [number, number];
  surely?: boolean;
  maybe?: boolean;
  bare?: boolean;
}

/** Jest joins parents by spaces. */
const comparable = (name: string): string =>
  name
    .split(/\s+/)
    .filter((word) => word !== "" && word !== ">")
    .join(" ");

function parseNote(line: string): Note[] {
  try {
    const note = JSON.parse(line);
    return typeof note?.run === "string" || typeof note?.touched === "number" ? [note] : [];
  } catch {
    return [];
  }
}

function readLog(log: string): { runs: Run[]; touched: Set<number | undefined> } {
  const runs = new Map<string, Run>();
  const touched = new Set<number | undefined>();
  for (const note of log.split("\n").flatMap(parseNote)) {
    if ("touched" in note) touched.add(note.touched);
    else runs.set(note.run, { ...runs.get(note.run), ...("reached" in note ? { [note.reached]: true } : note) });
  }
  return { runs: [...runs.values()], touched };
}

function groupByName<Item extends { name?: string }>(items: Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    if (typeof item.name !== "string") continue;
    const key = comparable(item.name);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}

/** Names the runs that know only their lines. The rows of a table share those. */
function namedByLine(runs: Run[], tests: TestResult[]): Run[] {
  const placed = runs.filter(({ lines }) => Array.isArray(lines));
  const named = [...new Set(placed.map(({ test }) => test))].flatMap((number) => {
    const own = placed.filter(({ test }) => test === number);
    const [first = 0, last = 0] = own[0]?.lines ?? [];
    const there = tests.filter(({ line = 0, status }) => status !== "skipped" && first <= line && line <= last);
    // Rows cannot be told apart, so each is given one run of every kind that the table had.
    const kinds = [...new Map(own.map((run) => [[run.surely, run.maybe, run.bare].join(), run])).values()];
    return own.length < there.length ? [] : there.flatMap(({ name }) => kinds.map((run) => ({ ...run, name })));
  });
  return [...runs.filter(({ lines }) => !lines), ...named];
}

export function reachesInLog(log: string, tests: TestResult[]): Map<string, TestReach> {
  const { runs, touched } = readLog(log);
  const runsByName = groupByName(namedByLine(runs, tests));
  const testsByName = groupByName(tests.filter(({ status }) => status !== "skipped"));

  function judge(run: Run, { status }: TestResult): TestReach {
    // What a callback or a helper throws may be caught for good reasons, so only a failure confirms it.
    if (run.surely || (run.maybe && status === "failed")) return "falsified";
    if (status === "failed") return "unknown";
    // A row that passes by the table's equality, while another row comes to it, is no test without an assertion.
    return run.bare && !run.maybe && !touched.has(run.test) ? "none" : "other";
  }

  return new Map(
    tests.map((test): [string, TestReach] => {
      const key = comparable(test.name);
      const own = runsByName.get(key) ?? [];
      // Tests of one name cannot be told apart, so all of them must have been seen, and agree.
      if (test.status === "skipped" || own.length < (testsByName.get(key)?.length ?? 0)) return [test.id, "unknown"];
      const [verdict = "unknown", another] = new Set(own.map((run) => judge(run, test)));
      return [test.id, another ? "unknown" : verdict];
    }),
  );
}
