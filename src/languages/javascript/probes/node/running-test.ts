interface VitestTask {
  name: string;
  type?: string;
  concurrent?: boolean;
  /** Only a file's task has it. */
  filepath?: string;
  suite?: VitestTask;
}

interface Scope {
  __vitest_worker__?: { current?: VitestTask };
  [jest: symbol]:
    | { state?: { currentTestName?: string; currentConcurrentTestName?(): string | undefined } }
    | undefined;
}

interface Context {
  task?: VitestTask;
  fullName?: unknown;
  diagnostic?: unknown;
}

function vitestTitles(task: VitestTask | undefined): string[] {
  return task && task.filepath === undefined ? [...vitestTitles(task.suite), task.name] : [];
}

function nameOf(scope: Scope, self: unknown, args: unknown[], concurrent: boolean): string | undefined {
  const mochaTest = (self as { test?: { titlePath?(): string[] } } | undefined)?.test;
  if (mochaTest?.titlePath) return mochaTest.titlePath().join(" > ");

  const vitest = scope.__vitest_worker__;
  if (vitest) {
    const given = (args as (Context | undefined)[]).findLast((arg) => arg?.task?.type === "test")?.task;
    // While tests overlap, the worker's current one is whichever began last.
    const task = given ?? (vitest.current?.concurrent ? undefined : vitest.current);
    return task?.type === "test" ? vitestTitles(task).join(" > ") : undefined;
  }

  const jest = scope[Symbol.for("$$jest-matchers-object")]?.state;
  if (jest) return jest.currentConcurrentTestName?.() ?? (concurrent ? undefined : jest.currentTestName);

  const context = args[0] as Context | undefined;
  return context?.diagnostic && typeof context.fullName === "string" ? context.fullName : undefined;
}

/** The parents and the name of the test whose function is being called with this `this` and these arguments. */
export function runningTestName(
  scope: object,
  self: unknown,
  args: unknown[],
  concurrent: boolean,
): string | undefined {
  try {
    return nameOf(scope as Scope, self, args, concurrent);
  } catch {
    // A table's row may be anything, and may throw when it is looked at.
    return undefined;
  }
}
