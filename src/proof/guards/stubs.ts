import { oneLine } from "../../core/findings/text.ts";
import { matches } from "../../languages/table.ts";
import { addedLines, changedSource, type SourceLine } from "../source/changed-lines.ts";
import type { Guard } from "./guard.ts";

const UNFINISHED = /not[ _](?:yet[ _])?implemented|unimplemented|implement (?:me|this)|\btodo\b|未実装|仮実装/i;
/** The marker opens the comment, or is written as one: "a list of todo items" is neither. */
const IN_A_COMMENT = [
  /^[\s/*#<!;{@-]*(?:TODO|FIXME|XXX)\b(?! (?:items?|lists?|apps?)\b)/,
  /^[\s/*#<!;{-]*(?:@todo\b|(?:todo|fixme)(?:\s*[:：(]|\s*$| implement\b))/i,
  /\bnot (?:yet implemented|implemented yet)\b/i,
  /(?<![`"'\w])(?:TODO|FIXME)\s*[:：(]/,
  /^[\s/*#<!;{-]*(?:not (?:yet )?implemented(?: yet)?\W*$|未実装|仮実装)/i,
];
/** An abstract method says "not implemented" for good. */
const ABSTRACT = /abstract|subclass|overrid|derived class|\b501\b|Protocol\b|\bABC\b/i;

/** The notes in a library that was copied in are its authors', and say nothing of this work. */
const isCopiedIn = (file: string): boolean =>
  /(?:^|\/)(?:vendor|third_party)\//.test(file) || matches("installed", file);
/** How much of a line, on either side of a `throw`, is taken to belong to it. */
const NEARBY = 300;

function throwsUnfinished({ code, text, above }: SourceLine, at: number): boolean {
  const end = at + code.slice(at, at + NEARBY).search(/;|$/);
  if (ABSTRACT.test(`${above().slice(-3 * NEARBY)}\n${text.slice(Math.max(0, at - NEARBY), at + NEARBY)}`))
    return false;
  const message = /["'`](.*)["'`]/.exec(text.slice(at, end))?.[1];
  // "Unsupported kind: …" under a condition is an ordinary error.
  if (message === undefined) return /\bNotImplemented(?:Error|Exception)\b/.test(code.slice(at, end));
  return (
    UNFINISHED.test(message) && !/\btodo\b(?![:：]|$| implement)/i.test(message) && !/\$\{|\{\w|%[sdv]/.test(message)
  );
}

export function isStub(line: SourceLine): boolean {
  const { file, code, comment } = line;
  if (IN_A_COMMENT.some((marker) => marker.test(comment)) && !isCopiedIn(file)) return true;
  if (matches("stub", code)) return true;
  return [...code.matchAll(/\b(?:throw|raise|panic!?)(?=[\s(])/g)].some(({ index }) => throwsUnfinished(line, index));
}

export const stubs: Guard = {
  id: "stubs",
  condition: 8,
  needs: "green",
  async check(evidence) {
    const { words } = evidence;
    const findings = addedLines(await changedSource(evidence), isStub).map(({ file, line, text }) => ({
      rule: "stub-marker",
      severity: "review" as const,
      file,
      line,
      ...words.stubMarker(oneLine(text, 120)),
    }));
    return { findings, saw: words.noStubs };
  },
};
