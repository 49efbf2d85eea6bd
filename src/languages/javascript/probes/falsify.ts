// Loaded by a falsified test file, outside the runner's sandbox. It changes expected values, and notes which test
// came to them.
import { AsyncLocalStorage } from "node:async_hooks";
import { openSync, writeSync } from "node:fs";
import { runningTestName } from "./node/running-test.ts";

/** What the rewritten file says of a value that it passes through. */
export type Mark =
  | {
      is: "test";
      test: number;
      /** From the line where the call that declares it starts, to the one where its function does. */
      lines: [number, number];
      /** It has no way to assert but its own falsified equalities. */
      bare: boolean;
      /** It throws away the failures of what it calls. */
      swallows: boolean;
      concurrent: boolean;
    }
  | { is: "hook" }
  | {
      is: "expected";
      /** The test whose text holds it. */
      test?: number;
      /** Nothing honest stands between its failure and that test's. */
      decisive: boolean;
      /** The file declares no test that we know. */
      always: boolean;
    }
  /** An equality that throws when it fails has returned. */
  | { is: "held" };

/** One line of the log. A run is one call of a test's function. */
export type Note =
  | { run: string; test: number; name?: string; lines?: [number, number] }
  | { run: string; reached: "surely" | "maybe" }
  | { run: string; bare: true }
  | { touched: number };

interface Run {
  id: string;
  mark: Extract<Mark, { is: "test" }>;
  /** A falsified equality has passed. Later ones are left alone, so that a sound one does not hide that. */
  exposed?: boolean;
}

const NEVER_EXPECTED = "(falsified by donewhen)";
const NUMBER_SHIFT = 7919;

/** Unequal to the value under `===`, `==` and every deep equality. */
function falsify(value: unknown): unknown {
  if (typeof value === "string") return `${value} ${NEVER_EXPECTED}`;
  if (typeof value === "boolean") return !value;
  if (typeof value === "bigint") return value + BigInt(NUMBER_SHIFT);
  if (typeof value === "number") return Math.abs(value) < 2 ** 53 ? value + NUMBER_SHIFT : 0;
  return NEVER_EXPECTED;
}

/** Tests mock `fs`, so the log is opened now. What cannot be written waits for the next note. */
function openLog(path: string): (note: Note) => void {
  const [write, stringify] = [writeSync, JSON.stringify];
  const written = new Set<string>();
  let descriptor: number | undefined;
  let unwritten = "";
  const flush = (): void => {
    try {
      descriptor ??= openSync(path, "a");
      write(descriptor, unwritten);
      unwritten = "";
    } catch {}
  };
  flush();
  return (note) => {
    const line = `${stringify(note)}\n`;
    if (written.has(line)) return;
    written.add(line);
    unwritten += line;
    flush();
  };
}

/** `scope` is the test file's global object. */
export function open(log: string, scope: object): (mark: Mark, value: unknown) => unknown {
  const note = openLog(log);
  const prefix = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  const context = new AsyncLocalStorage<Run | "hook">();
  let latest: Run | "hook" | undefined;
  let runs = 0;

  function runningTest(): Run | undefined {
    const current = context.getStore() ?? latest;
    return current === "hook" ? undefined : current;
  }

  function runTest(mark: Run["mark"], name: string | undefined, call: () => unknown): unknown {
    runs += 1;
    const run = { id: `${prefix}-${runs}`, mark };
    latest = run;
    // Bun does not tell a test its name, but its report has each test's line.
    note({ run: run.id, test: mark.test, name, ...(process.versions.bun && { lines: mark.lines }) });
    const result = context.run(run, call);
    if (!mark.bare) return result;
    // Noted last, so that it is missing whenever an earlier note is.
    const ended = (): void => note({ run: run.id, bare: true });
    if (Object.prototype.toString.call(result) === "[object Promise]")
      (result as Promise<unknown>).then(ended, () => {});
    else ended();
    return result;
  }

  /** Runners read a function's length, name and text, so it is wrapped in a proxy. */
  function wrap(mark: Extract<Mark, { is: "test" | "hook" }>, body: unknown): unknown {
    if (typeof body !== "function") return body;
    const apply = (self: unknown, args: unknown[]): unknown => {
      const call = (): unknown => Reflect.apply(body, self, args);
      if (mark.is === "test") return runTest(mark, runningTestName(scope, self, args, mark.concurrent), call);
      latest = "hook";
      return context.run("hook", call);
    };
    // Bun takes no proxy for a function, and reads only the length.
    if (process.versions.bun) {
      const plain = function (this: unknown, ...args: unknown[]): unknown {
        return apply(this, args);
      };
      return Object.defineProperty(plain, "length", { value: body.length });
    }
    return new Proxy(body, {
      get: (target, key) => (key === "toString" ? () => target.toString() : Reflect.get(target, key)),
      apply: (_, self, args) => apply(self, args),
    });
  }

  function expected({ test, decisive, always }: Extract<Mark, { is: "expected" }>, value: unknown): unknown {
    if (test !== undefined) note({ touched: test });
    const run = runningTest();
    // A hook that failed would take every test with it, whatever they assert.
    if (!run) return always ? falsify(value) : value;
    if (run.exposed) return value;
    const sure = context.getStore() === run && (run.mark.swallows || (decisive && run.mark.test === test));
    note({ run: run.id, reached: sure ? "surely" : "maybe" });
    return falsify(value);
  }

  return (mark, value) => {
    if (mark.is === "expected") return expected(mark, value);
    if (mark.is !== "held") return wrap(mark, value);
    const run = runningTest();
    if (!run) return value;
    run.exposed = true;
    note({ run: run.id, reached: "surely" });
    return value;
  };
}
