import type { TestResult } from "../../languages/runners/runner.ts";
import type { Standing } from "./qualify-test.ts";

type Gap =
  | Exclude<Standing, "fails-on-old-code">
  | "unclaimed"
  | "no-document"
  | "not-shown-kept"
  | "person"
  | "no-such-test"
  | "did-not-pass"
  | "no-such-document"
  | "not-about-documents"
  | "result-missing"
  | "left-out"
  | "never-run";

/** `subject` is the test, the word or the command that the gap is about. */
export type Weighed = { evidence: string } | { gap: Gap; subject: string; test?: TestResult };
