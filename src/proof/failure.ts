import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { placeOf } from "../core/findings/finding.ts";
import { plainText, shorten } from "../core/findings/text.ts";
import type { GateRun } from "./gates/suite.ts";
import { ownFailures, Results } from "./results.ts";

const FEEDBACK_LINES = 50;
const LONGEST_LINE = 400;
const LONGEST_CALLER = 82;
const LINES_BEFORE_THE_TROUBLE = 3;
const SEARCHED_BYTES = 64 * 1024 * 1024;
const TROUBLE =
  /\b(?:error|fail(?:ed|ure|ing)?|not ok|panic(?:ked)?|exception|traceback|fatal)\b|\wError\b|[✖✗×]|失敗|エラー/i;
const NOISE = [
  /^[\s\-=_*~.─⎯]*$/,
  /^\s*(?:ok \d|[✓✔√]|PASS\b|--- PASS|=== RUN|# Subtest:|duration_ms:)/,
  /\.\.\. ok$| PASSED\b/,
  /^> \S[^\s@]*@\S+ |^npm (?:notice|warn|error A complete log)/,
];

/** A line of a stack trace that lies in Node or in a package. */
function isForeignFrame(line: string): boolean {
  if (!/:\d+:\d+\)?(?: \{)?$/.test(line)) return false;
  const frame = line.replace(/^\s*(?:at |❯ )?| \{$/g, "");
  const start = frame.lastIndexOf(" ") + 1;
  const at = frame.slice(start).search(/node:internal|node:async_hooks|node_modules\//);
  // More than a function's name before the place makes it a message.
  return at >= 0 && (start === 0 || start + at - frame.indexOf(" ") <= LONGEST_CALLER);
}

/** Paths are given from the root, so that the agent looks for them in its own folder and not in ours. */
function usefulLines(text: string, root: string): string[] {
  return plainText(text)
    .replaceAll(`${pathToFileURL(root).href}/`, "")
    .replaceAll(`${root}/`, "")
    .replaceAll(root, ".")
    .split("\n")
    .map((line) => shorten(line.trimEnd(), LONGEST_LINE))
    .filter((line) => !NOISE.some((noise) => noise.test(line)) && !isForeignFrame(line));
}

/** The stretch of a long log in which trouble first shows. Memory holds only its two ends. */
function firstTroubleIn(log: string): string | undefined {
  if (!existsSync(log)) return undefined;
  const descriptor = openSync(log, "r");
  const chunk = Buffer.alloc(1024 * 1024);
  const textAt = (position: number): string =>
    chunk.subarray(0, readSync(descriptor, chunk, 0, chunk.length, position)).toString();
  try {
    for (let position = 0; position < SEARCHED_BYTES; position += chunk.length / 2) {
      const text = textAt(position);
      const found = text.search(TROUBLE);
      if (text === "") break;
      if (found >= 0 && found < chunk.length / 2) return text.slice(text.lastIndexOf("\n", found) + 1, found + 100_000);
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** The first useful lines of a command's output: from where trouble first shows, or else its end. */
export function excerptOf(
  { output, log }: { output: string; log?: string },
  root: string,
  most = FEEDBACK_LINES,
): string {
  const [head = "", tail] = output.split("\n[…]\n");
  const missedIt = tail !== undefined && log !== undefined && !TROUBLE.test(head);
  const lines = usefulLines((missedIt && firstTroubleIn(log)) || output, root);
  const trouble = lines.findIndex((line) => TROUBLE.test(line));
  const latest = Math.max(0, lines.length - most);
  const start = trouble < 0 ? 0 : Math.min(latest, Math.max(0, trouble - LINES_BEFORE_THE_TROUBLE));
  return lines.slice(start, start + most).join("\n");
}

/** How a command ended, which is where runners put their totals. */
export function endingOf(output: string, root: string, most: number): string {
  return usefulLines(output.slice(-20_000), root).slice(-most).join("\n");
}

/** Why a gate is red: the failing tests in the runner's words, or else the output. */
export function whyRed(run: GateRun, knownFailures: readonly string[], root: string, wanted = 0): string {
  const most = Math.max(FEEDBACK_LINES, wanted);
  const results = new Results(run.reports);
  const failed = ownFailures(results, knownFailures);
  const entries = [
    ...results.loadErrors.map(({ path, message }) => ({ title: path || ".", message })),
    ...failed.map((test) => ({ title: [test.name, placeOf(test)].filter(Boolean).join("  "), message: test.message })),
  ];
  if (!entries.some(({ message }) => message)) return excerptOf(run, root, most);
  const each = Math.max(8, Math.floor(most / entries.length) - 1);
  const lines = entries.slice(0, most).flatMap(({ title, message = "" }) => [
    `✗ ${shorten(plainText(title), LONGEST_LINE)}`,
    ...usefulLines(message, root)
      .slice(0, each)
      .map((line) => `  ${line}`),
  ]);
  return lines.slice(0, most).join("\n");
}
