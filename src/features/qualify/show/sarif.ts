import type { Finding, Severity } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import { ruleTitleMessages } from "../words/rule-titles.ts";

const LEVELS: Readonly<Record<Severity, "error" | "warning" | "note">> = {
  blocker: "error",
  violation: "error",
  review: "warning",
  advice: "warning",
  note: "note",
};

/** GitHub's code scanning refuses a run that has more. */
const MOST_RESULTS = 25_000;

/** SARIF takes a URI reference, in which a space or a `#` cannot stand as it does in a path. */
function uriOf(file: string): string {
  // Code scanning refuses the whole log over one URI with a scheme other than its checkout's.
  const path = file.replace(/^https?:\/\//, "").replaceAll("\\", "/");
  return path.split("/").map(encodeURIComponent).join("/");
}

/** Code scanning requires all three texts. */
function describeRule(id: string, lang: Locale): unknown {
  const { titles, help } = ruleTitleMessages[lang];
  const title = { text: titles[id] ?? id };
  return { id, shortDescription: title, fullDescription: title, help: { text: help } };
}

/** A SARIF 2.1.0 log. Each finding's `file` is a URL, or a path from the repository's root. */
export function sarifOf(findings: readonly Finding[], properties: Record<string, unknown>, lang: Locale): unknown {
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  const results = findings.slice(0, MOST_RESULTS).map(({ rule, severity, message, fix, file, line }) => ({
    ruleId: rule,
    ruleIndex: rules.indexOf(rule),
    level: LEVELS[severity],
    // A single brace would start a placeholder.
    message: { text: [message, fix].filter(Boolean).join("\n").replace(/[{}]/g, "$&$&") },
    locations:
      file === undefined
        ? []
        : [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line ?? 1 } } }],
  }));
  return {
    $schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: {
          driver: { name: "donewhen", version: DONEWHEN_VERSION, rules: rules.map((id) => describeRule(id, lang)) },
        },
        results,
        properties,
      },
    ],
  };
}
