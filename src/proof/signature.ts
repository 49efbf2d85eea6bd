import { tmpdir } from "node:os";
import { digestOf } from "../core/contract/digest.ts";
import { isViolation } from "../core/findings/finding.ts";
import type { Assessment } from "./assessment.ts";

const MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
/** What differs between two runs of the same failure. */
const INCIDENTAL = [
  /(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev\/shm)\/[^\s'"():]+|\b[A-Z]:\\\S*\\Temp\\\S+/g,
  /\btmp[._-]?[A-Za-z0-9_]{6,}/g,
  /\b\d{4}[-/]\d\d[-/]\d\d(?:T\d\d[:_]\d\d[:_]\d\d(?:[._,]\d+)?(?:Z|[+-]\d\d:?\d\d)?)?|\d{4}年\s*\d+月\s*\d+日/g,
  new RegExp(String.raw`\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(?:\d\d? +)?(?:${MONTHS}) +\d{1,4}\b`, "g"),
  /\b\d\d?:\d\d:\d\d(?:[.,]\d+)?/g,
  /\b1\d{9}(?:\d{3}|\d{6}|\d{9})?(?:\.\d+)?\b/g,
  /(?<![\w.])(?:\d+m ?)?\d+(?:\.\d+)? ?(?:(?:[nµμum]?s|secs?|(?:milli)?seconds?|mins?|minutes?)\b|ミリ秒|秒)/g,
  /\b(?:duration(?:_ms)?|time|elapsed|took|pid|port|seed|goroutine)\b[ :="]+\d+(?:\.\d+)?/gi,
  /\(node:\d+\)|(?<=' )\(\d+\)(?= panicked)/g,
  /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b0x[0-9a-f]{6,}\b/gi,
  /(?<=localhost|127\.0\.0\.1|\[::1\]):\d+/g,
  // An edit above a failing line moves it.
  /(?<=\.[A-Za-z]{1,4})(?::\d+){1,2}|(?<=", line )\d+|^[^\w\n]*\d+ ?\|/gm,
];

export function withoutIncidentals(text: string): string {
  const general = text.replaceAll(`${tmpdir()}/`, "/tmp/");
  return INCIDENTAL.reduce((rest, pattern) => rest.replace(pattern, "_"), general).replace(/[ \t]+/g, " ");
}

/**
 * The same for two turns that failed in the same way. Lines are sorted, since parallel tests finish in any order,
 * and a turn that makes one more test pass is not the same.
 */
export function signatureOf({ findings, gates }: Pick<Assessment, "findings" | "gates">): string {
  const faults = findings.filter(isViolation);
  const texts = [
    ...faults.map(({ rule, file, message, detail }) => [rule, file, message, detail].join("\n")),
    // A finding holds only the first lines, and a linter's total is in its last.
    ...gates.map(({ green, tests, excerpt }) => (green || tests?.failed ? "" : excerpt)),
  ];
  const passed = gates.reduce((sum, { tests }) => sum + (tests?.passed ?? 0), 0);
  return digestOf([withoutIncidentals(texts.join("\n")).split("\n").sort(), passed]);
}
