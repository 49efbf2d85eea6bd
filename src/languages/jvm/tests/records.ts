// Gives each result of Maven or Gradle its file, its line and a name that is the same in every run.
import type { ProbeRecord, TestRecord } from "../../runners/records.ts";
import type { TestResult } from "../../runners/runner.ts";
import { binaryName, type Class, type Method } from "./declarations.ts";
import type { Sources } from "./sources.ts";

/** A result, as a build tool gives it. */
export interface Outcome {
  /** The folder of its module. */
  module: string;
  /** What ran it: a task of Gradle's, or a plugin of Maven's. */
  task: string;
  className: string;
  /** The class that the report is about, where `className` may be a display name. */
  suite?: string;
  /** The groups between its class and itself, in a framework whose tests are no methods. */
  groups?: string[];
  name: string;
  status: TestResult["status"];
  message: string;
}

/** What runners call a failure of a class as a whole, as in `@BeforeAll`. */
const OF_THE_CLASS = /^(?:|initializationError|classMethod|executionError|failed to execute tests)$/;
const WEIGHT = { skipped: 0, passed: 1, failed: 2, started: 2 };

/** An object without `toString` shows its address, which differs in each run. */
const withoutAddresses = (text: string): string =>
  text.replace(/(?<=[\w;])@[\da-f]{5,8}\b|\$\$Lambda(?:\$\d+)?\/(?:0x)?[\da-f]+/g, "");

/** Of `(int)[2]`, `{int}[2]` and TestNG's `[2](a, b)` and `[a, b](2)`, only `[2]`. */
function rowOf(rest: string, keepsTypes: boolean): string {
  const [, index, count] = /^\[(\d+)\]\((?!\d+\)$).*\)$|^\[.*\]\((\d+)\)$/s.exec(rest) ?? [];
  if (index ?? count) return `[${index ?? count}]`;
  const types = keepsTypes ? /^\(\)/ : /^(?:\([^()]*\)|\{[^{}]*\})/;
  // Kotlin adds the name of its module to that of an `internal` function.
  return withoutAddresses(rest.replace(/^\$\w+/, "").replace(types, ""));
}

function classOf({ className, suite, module, task }: Outcome, sources: Sources): Class | undefined {
  const sourceSet = task.split(":").at(-1);
  const exact = sources.find(className, module, sourceSet);
  const outer = exact || !suite ? undefined : sources.find(suite, module, sourceSet);
  if (!outer) return exact;
  // Surefire may be told to give display names, which it joins with spaces.
  const phrases = ({ path }: Class): string[] =>
    [path, path.slice(-1)].map((some) => some.map(({ title, name }) => title ?? name).join(" "));
  return sources.within(outer).find((one) => phrases(one).includes(className)) ?? outer;
}

/** A method that overloads a test is often its helper, or gives it its rows. */
const isAnnotated = ({ annotations }: Method): boolean => annotations.length > 0;

/** A runner reports a step of set-up, or what makes the rows of a test, only where that goes wrong. */
function isPreparation({ name, className, status }: Outcome, found: ReturnType<typeof methodOf>): boolean {
  const has = (pattern: RegExp): boolean => found?.method.annotations.some((one) => pattern.test(one)) === true;
  const lacksRows = status === "failed" && found?.row === "" && has(/^(?:(?:Parameterized|Repeated)Test|TestFactory)$/);
  return (
    OF_THE_CLASS.test(name) ||
    name === className ||
    lacksRows ||
    has(/^(?:Before|After)(?:Method|Class|Test|Suite|Groups)$/)
  );
}

function methodOf(name: string, lineage: readonly Class[]): { method: Method; file: string; row: string } | undefined {
  const candidates = lineage.flatMap(({ methods, file }) =>
    methods
      .filter((method) => name.startsWith(method.name) && /^(?:$|[([{$])/.test(name.slice(method.name.length)))
      .map((method) => ({ method, file, rest: name.slice(method.name.length) })),
  );
  const fit = ({ method, rest }: (typeof candidates)[number]): number =>
    4 * method.name.length + 2 * Number(isAnnotated(method)) + Number(method.hasParameters === /^[({][^)}]/.test(rest));
  const [best] = candidates.toSorted((a, b) => fit(b) - fit(a));
  if (!best) {
    const holder = lineage.find(({ methods }) => methods.some(({ title }) => title === name));
    const method = holder?.methods.find(({ title }) => title === name);
    return holder && method && { method, file: holder.file, row: "" };
  }
  const twins = candidates.filter(
    ({ method, file }) => file === best.file && isAnnotated(method) && method.name === best.method.name,
  );
  return { ...best, row: rowOf(best.rest, twins.length > 1) };
}

function recordOf(outcome: Outcome, owner: Class | undefined, sources: Sources): TestRecord {
  const { className, groups = [], status, message, module } = outcome;
  const classes = owner?.path.map(({ name }) => name) ?? [className];
  const found = owner && methodOf(outcome.name, sources.lineage(owner));
  if (!owner || !found) {
    const name = [...classes, ...groups, rowOf(outcome.name, true).replace(/\(\)$/, "")].join(" > ");
    const text = owner ? sources.textOf(owner.file) : "";
    const at = text.indexOf(`"${outcome.name}"`);
    const line = at < 0 ? undefined : text.slice(0, at).split("\n").length;
    return { key: `${owner?.file ?? module} ${name}`, name, file: owner?.file, line, status, message };
  }
  const { method, file, row } = found;
  const name = [...classes, method.name, ...(method.title ? [method.title] : [])].join(" > ") + row;
  // Classes of one name in two packages may inherit the same test.
  const shown = file === owner.file || sources.isOnlyOfItsName(owner) ? name : `${owner.package}.${name}`;
  const titles = owner.path.map((one) => one.title ?? one.name).join(" > ");
  const holders = [binaryName(owner), classes.join("."), titles];
  const aliases = holders.flatMap((holder) =>
    [method.name, method.title ?? outcome.name.replace(/\[.*/s, "")].map((own) => `${holder}.${own}`),
  );
  return {
    key: `${file} ${shown}`,
    name: shown,
    aliases: [...new Set(aliases)],
    file,
    line: method.line,
    status,
    message,
  };
}

/**
 * One record for each test, however often it ran. It has failed if it ever did, unless the same task tried again and
 * the build accepted that. `tasks` has the files whose tests each task ran.
 */
export function recordsOf(
  outcomes: readonly Outcome[],
  sources: Sources,
  hasPassed: boolean,
): { records: ProbeRecord[]; tasks: Record<string, string[]> } {
  const tests = new Map<string, { record: TestRecord; task: string }>();
  const records: ProbeRecord[] = [];
  const tasks = new Map<string, Set<string>>();
  for (const outcome of outcomes) {
    const { task, name, status, message, module } = outcome;
    const owner = classOf(outcome, sources);
    if (isPreparation(outcome, owner && methodOf(name, sources.lineage(owner)))) {
      if (status === "failed") records.push({ path: owner?.file ?? module, message });
      continue;
    }
    const record = recordOf(outcome, owner, sources);
    const earlier = tests.get(record.key);
    const isRetry = hasPassed && earlier?.task === task && status === "passed";
    if (!earlier || isRetry || WEIGHT[status] > WEIGHT[earlier.record.status]) tests.set(record.key, { record, task });
    const files = tasks.get(task) ?? new Set();
    for (const file of [owner?.file, record.file]) if (file) files.add(file);
    tasks.set(task, files);
  }
  return {
    records: [...records, ...Array.from(tests.values(), ({ record }) => record)],
    tasks: Object.fromEntries(Array.from(tasks, ([task, files]) => [task, [...files]])),
  };
}
