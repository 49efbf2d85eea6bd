/**
 * Of an issue: a `blocker` stops a run, `advice` does not.
 * Of a commit: a `violation` must be mended, `review` needs a person, a `note` is only listed.
 */
export const SEVERITIES = ["blocker", "advice", "violation", "review", "note"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  file?: string;
  /** Counts from 1, in the file as given. */
  line?: number;
  fix?: string;
  /** Lines of output or of a diff that show it. */
  detail?: string;
  /** What tells the findings of one cause: a test's name, an example's call, or why a criterion is open. Only records keep it. */
  about?: string;
}

export const isViolation = ({ severity }: Finding): boolean => severity === "violation";
export const isForReview = ({ severity }: Finding): boolean => severity === "review";

export const OPEN_CRITERION = "criterion-open";
export const isOpenCriterion = ({ rule }: Finding): boolean => rule === OPEN_CRITERION;

export const EXAM_FAILED = "exam-failed";
export const EXAM_UNREAD = "exam-unread";

/** A step of the project's CI that is not among the gates. */
export const isLeftOut = ({ rule }: Finding): boolean => rule === "gate-left-out";
export const isNote = ({ severity }: Finding): boolean => severity === "note" || severity === "advice";

export function placeOf({ file, line }: { file?: string; line?: number }): string {
  if (file === undefined) return "";
  return line === undefined ? file : `${file}:${line}`;
}

/** The rule of the note that names a path which the sandbox denied. */
export const SANDBOX_DENIED = "sandbox-denied";
