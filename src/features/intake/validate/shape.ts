import type * as z from "zod";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Path, valueAt } from "../json-file.ts";
import { intakeFindings } from "../words/findings.ts";
import type { InterviewFault } from "./fault.ts";

/** A wrong value in these says that the interview is not over. */
const PROGRESS = /^(?:filled_ratio|five_axes_complete|unresolved|pending_probes|filled)$/;

const shown = (value: unknown): string => oneLine(JSON.stringify(value), 80);

function messageOf(issue: z.core.$ZodIssue, found: unknown, lang: Locale): string {
  const words = intakeFindings[lang];
  if (found === undefined) return words.missing;
  switch (issue.code) {
    case "invalid_type":
      return words.wrongType(issue.expected);
    case "invalid_value":
      return words.wrongValue(shown(found), firstOf(issue.values.map(shown), 9));
    case "invalid_union":
      return words.wrongValue(shown(found), '"detailed", "overview_fallback"');
    case "invalid_format":
      return words.wrongValue(shown(found), issue.pattern ?? issue.format);
    case "too_big":
      return words.wrongValue(shown(found), "[]");
    default:
      return words.empty;
  }
}

/** Where a value departs from its format. */
export function shapeFaults(schema: z.ZodType, value: unknown, lang: Locale): InterviewFault[] {
  const words = intakeFindings[lang];
  return (schema.safeParse(value).error?.issues ?? []).flatMap((issue): InterviewFault[] => {
    const path = issue.path as Path;
    if (issue.code === "unrecognized_keys")
      return issue.keys.map((key) => ({ rule: "unknown-key", path: [...path, key], ...words.unknownKey }));
    const found = valueAt(value, path);
    const isUnfinished = PROGRESS.test(String(path.at(-1)));
    const rule = found === undefined ? "missing" : isUnfinished ? "unfinished" : "bad-value";
    return [{ rule, path, message: messageOf(issue, found, lang) }];
  });
}
