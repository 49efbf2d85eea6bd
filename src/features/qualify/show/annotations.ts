import { type Finding, placeOf, type Severity } from "../../../core/findings/finding.ts";
import { plainText } from "../../../core/findings/text.ts";

const COMMANDS: Readonly<Record<Severity, string>> = {
  blocker: "error",
  violation: "error",
  review: "warning",
  advice: "warning",
  note: "notice",
};

const escaped = (text: string, signs: RegExp): string => plainText(text).replace(signs, encodeURIComponent);

/** One workflow command of GitHub Actions. It is a single line whatever the text holds, so the text cannot start another. */
export function annotationOf(finding: Finding, pathInRepository: string | null): string {
  const { rule, severity, message, fix, line } = finding;
  const place = pathInRepository === null ? {} : { file: pathInRepository, line: String(line ?? 1) };
  const properties = Object.entries({ ...place, title: rule }).map(
    ([key, value]) => `${key}=${escaped(value, /[%\n:,]/g)}`,
  );
  const headline = [pathInRepository === null && placeOf(finding), message].filter(Boolean).join(": ");
  return `::${COMMANDS[severity]} ${properties.join(",")}::${escaped([headline, fix].filter(Boolean).join("\n"), /[%\n]/g)}`;
}
