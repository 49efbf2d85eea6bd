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
}

export const isViolation = ({ severity }: Finding): boolean => severity === "violation";
export const isForReview = ({ severity }: Finding): boolean => severity === "review";

export const OPEN_CRITERION = "criterion-open";
export const isOpenCriterion = ({ rule }: Finding): boolean => rule === OPEN_CRITERION;

export function placeOf({ file, line }: { file?: string; line?: number }): string {
  if (file === undefined) return "";
  return line === undefined ? file : `${file}:${line}`;
}
