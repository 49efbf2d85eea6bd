import { slugOf } from "../../core/contract/slug.ts";
import { InputError } from "../../core/findings/errors.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import { nameOf } from "../../core/markdown/sections.ts";
import { createRedactor, type Redactor } from "../../system/redact.ts";
import { holds, type Layout, layoutOf, sectionNamed } from "./read/layout.ts";
import { lintWhole } from "./read/lint.ts";
import { goalOf, proseOf } from "./read/prose.ts";
import { TermsReader } from "./read/terms-reader.ts";
import { valueLinesOf } from "./read/value-lines.ts";
import { secretLines } from "./secrets.ts";
import type { Terms } from "./terms.ts";
import { loopCheckMessages } from "./words/check.ts";

export interface Spec extends Terms {
  /** For the agent: all but the title, the goal, the value lines and the advice on how to run it. */
  prose: string;
}

export interface SpecReading {
  /** The spec as far as it could be read. It may be run only when `valid` is true. */
  spec: Spec;
  /** No finding is a blocker. */
  valid: boolean;
  findings: Finding[];
}

const GATE_RULES = ["gate-missing", "gate-open", "gate-prose", "gate-hides-exit-code"];
/** Headings that an issue does not have, unlike "Context" or "Error Handling". */
const TELLING = /^(?:end ?goal|termination condition|verification gate|state across turns|cost guard)/;
const ISSUE_HEADING = /^(?:acceptance criteria|plan$|受け?入れ?(?:条件|基準))/;

/** A fault of the gate, as opposed to one of the rest of the spec. */
export function isGateFault({ rule }: Finding): boolean {
  return GATE_RULES.includes(rule);
}

/** By content alone. A spec with sections missing is still one, so that it gets a spec's findings. */
export function isLoopSpec(text: string): boolean {
  if (!/loop|goal|termination|verification/i.test(text.normalize("NFKC"))) return false;
  let layout: Layout;
  try {
    layout = layoutOf(text, "", "en");
  } catch (error) {
    // Past a limit, the title is all there is to go by.
    if (error instanceof InputError) return /^\s*# loop spec:/i.test(text.slice(0, 100));
    throw error;
  }
  const telling = new Set(layout.sections.filter((one) => TELLING.test(nameOf(one.text))).map(({ name }) => name)).size;
  const readsAsIssue = layout.blocks.some((one) => one.kind === "heading" && ISSUE_HEADING.test(nameOf(one.text)));
  if (readsAsIssue) return telling >= (layout.title ? 2 : 4);
  return (
    layout.title !== undefined ||
    telling >= 2 ||
    (telling === 1 && valueLinesOf(layout).some(({ label }) => label === "gates"))
  );
}

/** The terms of a spec, and what `loop check` says of it. `redactor` knows the secrets of the user's environment. */
export function readSpec(text: string, file: string, lang: Locale, redactor: Redactor = createRedactor()): SpecReading {
  const words = loopCheckMessages[lang];
  const layout = layoutOf(text, file, lang);
  const values = valueLinesOf(layout);
  const reader = new TermsReader(values, lang);
  const { mode, humanGate, ...terms } = reader.read();
  const goal = goalOf(layout, values);
  // The template has this heading whatever the task, marked as optional.
  const isJudged = layout.sections.some(({ name, text }) => name === "adversary" && !/optional/i.test(text));
  const isMeasured = values.some(({ label }) => label === "gates" || label === "metrics");
  const spec: Spec = {
    name: slugOf(layout.title?.name.replace(/^<.*>$/, "") || goal),
    goal,
    mode: mode ?? (isJudged || !isMeasured ? "refactor" : "fix"),
    humanGate: humanGate ?? sectionNamed(layout, "human") !== undefined,
    ...terms,
    prose: proseOf(layout, values),
  };

  const secrets = secretLines(layout.lines, redactor);
  // Any other finding there could quote the secret.
  const secretive = [...values, ...layout.sections.filter(({ name }) => name === "goal")].filter((range) =>
    secrets.some((line) => holds(range, line)),
  );
  const hushed = new Set(secretive.map(({ line }) => line));
  const findings = [
    ...[...reader.findings, ...lintWhole(spec, layout, values, lang)].filter(({ line }) => !hushed.has(line ?? 0)),
    ...secrets.map((line): Finding => ({ rule: "literal-secret", severity: "blocker", line, ...words.literalSecret })),
  ]
    .map((finding) => ({ ...finding, file }))
    .sort((one, other) => (one.line ?? 0) - (other.line ?? 0));
  return { spec, valid: findings.every(({ severity }) => severity !== "blocker"), findings };
}
