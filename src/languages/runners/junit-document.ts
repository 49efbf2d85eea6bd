import type { SaxesParser } from "saxes";
import type { TestResult } from "./runner.ts";

type Attributes = Record<string, string | undefined>;

export interface JUnitCase {
  /** Outermost first. */
  suites: Attributes[];
  /** Absent for an error of the suite itself. */
  attributes?: Attributes;
  status: TestResult["status"];
  message: string;
  /** The start and the end of what the test printed, where the report has that. */
  output?: string;
}

const KEPT_TEXT = 8000;
const KEPT_OUTPUT = 1000;
/** Each case names the suites round it. */
const MOST_SUITES = 32;
const FAILED = /^(?:fail|error)/i;
/** GoogleTest and CTest tell by an attribute. */
const NOT_RUN = /^(?:notrun|disabled|skip|suppressed|pending|ignored|todo)/i;

function statusOf({ status = "", result = "" }: Attributes): TestResult["status"] {
  if (FAILED.test(status) || FAILED.test(result)) return "failed";
  return NOT_RUN.test(status) || NOT_RUN.test(result) ? "skipped" : "passed";
}

/** Collects the cases of one document as its text is written to `parser`. A case that is cut off is left out. */
export class JUnitDocument {
  readonly cases: JUnitCase[] = [];
  hasSuite = false;
  ended = false;
  private readonly open: string[] = [];
  private readonly suites: Attributes[] = [];
  private current?: JUnitCase;
  private todo = false;

  constructor(readonly parser: SaxesParser) {
    // Reports hold colour codes and other characters that XML forbids. A listener would cost a stack trace for each.
    parser.fail = () => parser;
    parser.on("opentag", ({ name, attributes }) => this.enter(name, attributes as Attributes));
    parser.on("closetag", () => this.leave());
  }

  private enter(name: string, attributes: Attributes): void {
    const parent = this.open.at(-1);
    this.open.push(name);
    this.hasSuite ||= name === "testsuite" || name === "testsuites";
    if (name === "testsuite") this.suites.push(attributes);
    if (name === "testcase" && this.hasSuite) {
      this.current = { suites: this.suites.slice(-MOST_SUITES), attributes, status: statusOf(attributes), message: "" };
    }
    if (name === "error" && parent === "testsuite")
      this.current = { suites: this.suites.slice(-MOST_SUITES), status: "failed", message: "" };
    const { current } = this;
    if (!current || (parent !== "testcase" && parent !== "testsuite")) return;
    if (name === "system-out") {
      const keep = (text: string): void => {
        const all = (current.output ?? "") + text;
        current.output =
          all.length > KEPT_OUTPUT * 2 ? `${all.slice(0, KEPT_OUTPUT)}\n${all.slice(-KEPT_OUTPUT)}` : all;
      };
      this.parser.on("text", keep);
      this.parser.on("cdata", keep);
    }
    // node:test gives a failing TODO both elements, and stays green.
    this.todo ||= name === "skipped" && attributes.type === "todo";
    if (name === "skipped" && (current.status !== "failed" || this.todo)) current.status = "skipped";
    if (name !== "failure" && name !== "error") return;
    if (!this.todo) current.status = "failed";
    const headline = attributes.message ?? attributes.type ?? name;
    const add = (text: string): void => {
      // The text often starts with the headline again.
      if (current.message === `${headline}\n` && text.startsWith(headline)) current.message = text;
      else if (current.message.length < KEPT_TEXT && text.trim() !== headline) current.message += text;
    };
    current.message += `${headline}\n`;
    this.parser.on("text", add);
    this.parser.on("cdata", add);
  }

  private leave(): void {
    const name = this.open.pop();
    this.parser.off("text");
    this.parser.off("cdata");
    if (name === "testsuite") this.suites.pop();
    if (this.current && (name === "testcase" || !this.current.attributes)) {
      this.cases.push(this.current);
      this.current = undefined;
      this.todo = false;
    }
    this.ended = this.open.length === 0;
  }
}
