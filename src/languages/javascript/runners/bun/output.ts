import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { JUnitCase } from "../../../runners/junit-document.ts";
import type { ProbeRecord } from "../../../runners/records.ts";
import type { LoadError } from "../../../runners/runner.ts";

const FILE_STARTS = /^(?:::group::)?(.+\.[cm]?[jt]sx?):(?: \(run #\d+\))?$/;
const RESULT = /^(?:\((pass|fail|skip|todo)\)|([✓✗»✎])) (.*)$/;
const AFTER_THE_NAME = /(?: \(attempt \d+\))?(?: \[[\d.]+m?s\])?$/;
const RULE = /^-{31}$/;
const ENDED = /^(?:Ran \d+ tests? across|No tests found|The following filters did not match|error: 0 test files)/;
const KEPT_TEXT = 8000;

const keyOf = (file: string | undefined, name: string): string => `${file}\0${name}`;

/** The outermost suite is the file. Early in Bun 1.2 it is the only one, and the class holds the parents backwards. */
function parentsOf(suites: JUnitCase["suites"], classname = ""): (string | undefined)[] {
  return suites.length > 1 ? suites.slice(1).map(({ name }) => name) : classname.split(" &gt; ").reverse();
}

/** Reads the error stream of `bun test`, since its JUnit report has no messages and no file that failed to load. */
export class BunOutput {
  /** Did Bun get to the end of its run? */
  ended = false;
  /** Does its summary count a test that passed? */
  passedAny = false;
  /** What was printed since the last result. */
  text = "";
  private readonly loadErrors: LoadError[] = [];
  private readonly failures = new Map<string, string[]>();
  private file?: string;
  /** How many rules are still to come, of the two round an error outside any test. */
  private rules = 0;

  constructor(private readonly cwd: string) {}

  take(printed: string): void {
    const line = stripVTControlCharacters(printed).replace(/\r?\n$/, "");
    const [, path] = FILE_STARTS.exec(line) ?? [];
    const [, word, sign, title] = RESULT.exec(line) ?? [];
    this.ended ||= ENDED.test(line);
    this.passedAny ||= /^ *[1-9]\d* pass$/.test(line);
    if (line === "# Unhandled error between tests") {
      [this.rules, this.text] = [2, ""];
    } else if (this.rules > 0 && RULE.test(line)) {
      this.rules -= 1;
      if (this.rules === 0) this.loadErrors.push({ path: this.file ?? this.cwd, message: this.text });
      this.text = "";
    } else if (path && existsSync(resolve(this.cwd, path))) {
      [this.file, this.text] = [resolve(this.cwd, path), ""];
    } else if (title !== undefined && this.rules === 0) {
      if (word === "fail" || sign === "✗") this.noteFailure(title.replace(AFTER_THE_NAME, ""));
      this.text = "";
    } else this.text = `${this.text}${line}\n`.slice(-KEPT_TEXT);
  }

  private noteFailure(name: string): void {
    const key = keyOf(this.file, name);
    this.failures.set(key, [...(this.failures.get(key) ?? []), this.text.trim()]);
  }

  records(cases: JUnitCase[]): ProbeRecord[] {
    const tests = cases.flatMap(({ suites, attributes, status, message }) => {
      if (!attributes) return [];
      const { name: own = "", file = suites[0]?.name ?? "", line } = attributes;
      const name = [...parentsOf(suites, attributes.classname), own].filter(Boolean).join(" > ");
      return [{ name, file: resolve(this.cwd, file), line: Number(line) || undefined, status, message }];
    });
    // The report has each attempt of a test that is retried, and only a last attempt is printed as failed.
    const results = tests.toReversed().flatMap((test, at, all) => {
      const key = String(at);
      if (test.status !== "failed") return [{ ...test, key }];
      const printed = this.failures.get(keyOf(test.file, test.name))?.pop();
      const next = all[at - 1];
      const isRetried = next?.name === test.name && next.file === test.file && next.line === test.line;
      return isRetried && printed === undefined ? [] : [{ ...test, key, message: printed || test.message }];
    });
    return [...results.reverse(), ...this.loadErrors];
  }
}
