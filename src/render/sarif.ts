import type { Finding, Severity } from "../findings/finding.ts";

const LEVELS: Readonly<Record<Severity, "error" | "warning" | "note">> = {
  blocker: "error",
  violation: "error",
  review: "warning",
  advice: "warning",
  note: "note",
};

/** SARIF takes a URI reference, in which a space or a `#` cannot stand as it does in a path. */
function uriOf(file: string): string {
  if (/^https?:\/\//.test(file) && URL.canParse(file)) return new URL(file).href;
  return file.replaceAll("\\", "/").split("/").map(encodeURIComponent).join("/");
}

/** A SARIF 2.1.0 log. Each finding's `file` is a URL, or a path from the repository's root. */
export function sarifOf(findings: readonly Finding[], properties: Record<string, unknown>): unknown {
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  const results = findings.map(({ rule, severity, message, fix, file, line }) => ({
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
        tool: { driver: { name: "donewhen", version: DONEWHEN_VERSION, rules: rules.map((id) => ({ id })) } },
        results,
        properties,
      },
    ],
  };
}
