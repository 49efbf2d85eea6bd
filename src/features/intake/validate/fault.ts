import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { JsonFile, Path } from "../json-file.ts";

/** A finding whose place is a path in a JSON file. It is a blocker unless it says otherwise. */
export interface InterviewFault extends Pick<Finding, "rule" | "message" | "fix"> {
  path: Path;
  severity?: Finding["severity"];
}

/** A file that is wrong throughout needs no longer list. */
const MOST_FINDINGS = 200;

function nameOf(path: Path): string {
  const name = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  return oneLine(name.replace(/^\./, ""));
}

export function findingsOf(faults: readonly InterviewFault[], { file, lineOf }: JsonFile): Finding[] {
  const worstFirst = faults.toSorted((a, b) => Number(a.severity === "advice") - Number(b.severity === "advice"));
  return worstFirst.slice(0, MOST_FINDINGS).map(({ rule, path, message, fix, severity = "blocker" }) => ({
    rule,
    severity,
    message: [nameOf(path), message].filter(Boolean).join(": "),
    file,
    line: lineOf(path),
    fix,
  }));
}
