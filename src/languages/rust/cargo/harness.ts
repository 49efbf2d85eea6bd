import type { TestRecord } from "../../runners/records.ts";

const MODE = "(?: - (?:should panic|compile fail|compile))?";
/** With `--nocapture`, what tests print may stand anywhere around this. */
const ANNOUNCED = new RegExp(`test (\\S+)${MODE} \\.\\.\\. `);
const ANNOUNCED_WITH_SPACES = new RegExp(`^test (.+?)${MODE} \\.\\.\\. `);
const SUMMARY = /test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured/;
const KEPT_OUTPUT = 8000;

export const RUN_STARTS = /^running (\d+) tests?$/;

/** Splits `test NAME ... REST`. */
export function announcement(line: string): { name: string; rest: string } | undefined {
  const match = ANNOUNCED.exec(line) ?? ANNOUNCED_WITH_SPACES.exec(line);
  return match ? { name: match[1] ?? "", rest: line.slice(match.index + match[0].length) } : undefined;
}

/** What Rust's test harness printed in one run. Its closing summary is believed over the lines that tests can garble. */
export class HarnessRun {
  /** For each test, the text from its announcement to the next. */
  private readonly verdicts = new Map<string, string>();
  private readonly messages = new Map<string, string>();
  private failures = new Set<string>();
  private summary?: { passed: number; ignored: number };
  section: "tests" | "captured" | "failures" = "tests";
  private announced?: string;
  private explained?: string;
  /** The end of the output. */
  tail = "";

  constructor(private readonly planned: number) {}

  get finished(): boolean {
    return this.summary !== undefined;
  }

  take(line: string): void {
    this.tail = `${this.tail}${line}\n`.slice(-KEPT_OUTPUT);
    const counts = SUMMARY.exec(line)?.slice(1).map(Number);
    const captured = /^---- (.+) stdout ----$/.exec(line)?.[1];
    if (counts) {
      const [passed = 0, failed = 0, ignored = 0, measured = 0] = counts;
      // A test may have started a harness of its own.
      if (passed + failed + ignored + measured === this.planned) this.summary = { passed, ignored };
      if (failed === 0) this.failures.clear();
      this.enter("tests");
    } else if (line === "failures:") {
      this.failures = new Set();
      this.enter("failures");
    } else if (captured !== undefined) this.enter("captured", captured);
    else if (this.section === "failures" && line.startsWith("    ")) this.failures.add(line.trim());
    else if (this.section === "captured") this.explain(line);
    else this.takeProgress(line);
  }

  results(isInSource: (name: string) => boolean): Pick<TestRecord, "name" | "status" | "message">[] {
    const own = [...this.verdicts].filter(([name]) => this.verdicts.size <= this.planned || isInSource(name));
    const { passed = 0, ignored = 0 } = this.summary ?? {};
    const garbledSkips = own.filter(([, verdict]) => verdict.startsWith("ignored")).length < ignored;
    const known = own.map(([name, verdict]): Pick<TestRecord, "name" | "status" | "message"> => {
      const message = this.messages.get(name);
      if (this.failures.has(name) || (!this.finished && verdict.startsWith("FAILED"))) {
        return { name, status: "failed", message: message?.trim() || "FAILED" };
      }
      const skipped = /^(?:ignored(?:,|\n)|bench:)/.test(verdict) || (garbledSkips && verdict.includes("ignored"));
      return { name, status: skipped ? "skipped" : verdict.startsWith("ok\n") ? "passed" : "started", message };
    });
    const rest = known.filter(({ status }) => status === "passed" || status === "started");
    if (this.finished && rest.length <= passed) for (const test of rest) test.status = "passed";
    return known;
  }

  private enter(section: HarnessRun["section"], explained?: string): void {
    this.section = section;
    this.explained = explained;
    this.announced = undefined;
    if (explained !== undefined) this.messages.delete(explained);
  }

  private explain(line: string): void {
    if (this.explained === undefined) return;
    this.messages.set(this.explained, `${this.messages.get(this.explained) ?? ""}${line}\n`.slice(-KEPT_OUTPUT));
  }

  private takeProgress(line: string): void {
    const { name, rest = line } = announcement(line) ?? {};
    if (name !== undefined) {
      this.announced = name;
      this.verdicts.set(name, "");
    }
    // Uncaptured, a panic names its test, whose name the thread bears.
    this.explained =
      /thread '([^']+)'[ \d()]* panicked/.exec(rest)?.[1] ?? (name || !rest ? undefined : this.explained);
    this.explain(rest);
    if (this.announced === undefined) return;
    const verdict = this.verdicts.get(this.announced) ?? "";
    if (verdict.length < KEPT_OUTPUT) this.verdicts.set(this.announced, `${verdict}${rest}\n`);
  }
}
