import { oneLine } from "../../findings/text.ts";
import { addedLines, type SourceLine } from "../source/added.ts";
import type { Guard } from "./guard.ts";

const HINT = "todo|fixme|xxx|implement|未実装|仮実装";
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

function isStub({ code, comment, text, above }: SourceLine): boolean {
  if (IN_A_COMMENT.some((marker) => marker.test(comment))) return true;
  if (/\b(?:todo|unimplemented)!\s*\(|(?<![.\w])TODO\(\s*\)/.test(code)) return true;
  if (!/\b(?:throw|raise|panic!?)(?=[\s(])/.test(code) || ABSTRACT.test(`${above}\n${text}`)) return false;
  const message = /["'`](.*)["'`]/.exec(text)?.[1];
  // "Unsupported kind: …" under a condition is an ordinary error.
  if (message === undefined) return /\bNotImplemented(?:Error|Exception)\b/.test(code);
  return (
    UNFINISHED.test(message) && !/\btodo\b(?![:：]|$| implement)/i.test(message) && !/\$\{|\{\w|%[sdv]/.test(message)
  );
}

export const stubs: Guard = {
  id: "stubs",
  condition: 8,
  needs: "green",
  async check(evidence) {
    const { words } = evidence;
    const findings = (await addedLines(evidence, HINT, isStub)).map(({ file, line, text }) => ({
      rule: "stub-marker",
      severity: "review" as const,
      file,
      line,
      ...words.stubMarker(oneLine(text, 120)),
    }));
    return { findings, saw: words.noStubs };
  },
};
