import { InputError } from "../findings/errors.ts";
import { oneLine } from "../findings/text.ts";
import { helpMessages } from "../messages/help.ts";
import { LANGUAGES, type Language } from "../messages/language.ts";
import { notOneOf } from "../questions/keyword.ts";

export type OptionName = keyof (typeof helpMessages)["en"]["options"];

export const EVERYWHERE = ["json", "lang"] as const;

export const CONSENT = ["yes", "answer", "answers"] as const;
export const CONTRACT = [
  "gate",
  "metric",
  "hiddenGate",
  "newTests",
  "refactor",
  "scope",
  "setup",
  "knownFailure",
  "carry",
] as const;
export const LIMITS = ["maxTurns", "maxBudget", "turnTimeout", "gateTimeout"] as const;
/** What shapes a run, however it is started. */
export const RUN = [
  "plan",
  ...CONTRACT,
  "agent",
  "agentCmd",
  "verifier",
  "verifierCmd",
  ...LIMITS,
  "notify",
  "trustDigest",
  ...CONSENT,
] as const;

/**
 * The flag as the usage shows it, and how its value is read. A count starts at 1, and a whole number at 0.
 * Of two values the last counts, but a `filter` refuses them, since whoever gave both meant both.
 */
export type Flag = readonly [string, "switch" | "text" | "filter" | "list" | "count" | "whole" | "amount" | "language"];

export const FLAGS: Readonly<Record<OptionName, Flag>> = {
  json: ["--json", "switch"],
  lang: ["--lang <en|ja>", "language"],
  answer: ["--answer <id=value>", "list"],
  answers: ["--answers <file>", "text"],
  yes: ["-y, --yes", "switch"],
  goal: ["--goal <text>", "text"],
  base: ["--base <ref>", "text"],
  gate: ["--gate <cmd>", "list"],
  metric: ["--metric <rule>", "list"],
  hiddenGate: ["--hidden-gate <cmd>", "list"],
  newTests: ["--new-tests", "switch"],
  refactor: ["--refactor", "switch"],
  scope: ["--scope <glob>", "list"],
  setup: ["--setup <cmd>", "list"],
  knownFailure: ["--known-failure <test>", "list"],
  carry: ["--carry <path>", "list"],
  agent: ["--agent <name>", "text"],
  agentCmd: ["--agent-cmd <cmd>", "text"],
  verifier: ["--verifier <name>", "text"],
  verifierCmd: ["--verifier-cmd <cmd>", "text"],
  maxTurns: ["--max-turns <n>", "count"],
  maxBudget: ["--max-budget <usd>", "amount"],
  turnTimeout: ["--turn-timeout <seconds>", "amount"],
  gateTimeout: ["--gate-timeout <seconds>", "amount"],
  verbose: ["--verbose", "switch"],
  notify: ["--notify <cmd>", "text"],
  pr: ["--pr", "switch"],
  trustDigest: ["--trust-digest <digest>", "text"],
  plan: ["--plan", "switch"],
  format: ["--format <name>", "text"],
  judge: ["--judge <name>", "text"],
  judgeCmd: ["--judge-cmd <cmd>", "text"],
  out: ["--out <file>", "text"],
  dryRun: ["--dry-run", "switch"],
  hint: ["--hint <text>", "text"],
  expect: ["--expect <issue>", "text"],
  passEnv: ["--pass-env <name>", "list"],
};

/** How a flag's value is checked. A switch takes none. */
export function readerFor(
  [flags, kind]: Flag,
  lang: Language,
): ((value: string, earlier: unknown) => unknown) | undefined {
  const words = helpMessages[lang];
  const flag = /--[a-z-]+/.exec(flags)?.[0] ?? flags;
  if (kind === "switch") return undefined;
  return (value, earlier) => {
    if (value.trim() === "") throw new InputError("usage", words.blank(flag));
    if (kind === "filter" && earlier !== undefined && earlier !== value)
      throw new InputError("usage", words.repeated(flag, oneLine(`${earlier}, ${value}`)));
    if (kind === "text" || kind === "filter") return value;
    if (kind === "list") return [...(Array.isArray(earlier) ? earlier : []), value];
    if (kind === "language") {
      if (!LANGUAGES.some((known) => known === value.toLowerCase())) throw notOneOf(flag, value, LANGUAGES, lang);
      return value;
    }
    // A limit that is misread must never mean no limit.
    const digits = value.normalize("NFKC").trim();
    const isWellFormed = (kind === "amount" ? /^(?:\d{1,9}(?:\.\d+)?|\.\d+)$/ : /^\d{1,9}$/).test(digits);
    if (kind === "whole" && !isWellFormed) throw new InputError("usage", words.notWhole(flag, oneLine(value)));
    if (kind !== "whole" && (!isWellFormed || Number(digits) === 0))
      throw new InputError("usage", words.notPositive(flag, oneLine(value), kind === "count"));
    return Number(digits);
  };
}
