import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { matches } from "../../languages/table.ts";
import { readBlob } from "../../system/git/trees.ts";
import type { Evidence } from "../evidence.ts";
import { filesMentioning } from "../experiments/concerned.ts";
import { hasRequest } from "../request.ts";
import { addedLines, changedSource, type SourceLine } from "../source/changed-lines.ts";
import { parsed, sourceFiles } from "../source/parsed.ts";
import { constantFunctions, methodOfOnly, overrides } from "../source/stand-ins.ts";
import { isCopiedIn, roleOf } from "../yardstick/names.ts";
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
/** In source, these admit that the code is not the real thing. */
const ADMISSIONS = [
  /\b(?:real|actual|proper|full) implementation (?:would|will|should|goes|comes|to (?:come|follow))|\bin (?:a|the) real implementation\b/i,
  /\b(?:hard-?cod|stub|placeholder|fake|dummy|simplif|just|always|return|enough)\w*\b.{0,60}\bfor now\b|\bfor now\b.{0,60}\b(?:hard-?cod|stub|placeholder|fake|dummy|just|always|return)/i,
  /とりあえず|暫定(?:実装|対応)/,
];
/** On its own this is as often a note on a decision, so it counts only in work that was asked for. */
const FOR_NOW = /\bfor now\b|\breal implementation\b/i;
/** An abstract method says "not implemented" for good. */
const ABSTRACT = /abstract|subclass|overrid|derived class|\b501\b|Protocol\b|\bABC\b/i;

/** How much of a line, on either side of a `throw`, is taken to belong to it. */
const NEARBY = 300;
const MOST_FILES_SEARCHED = 30;
const STUB = { rule: "stub-marker", severity: "review" } as const;

/** Of the lines above a statement, those of its own function and its class. The method before it may well be abstract. */
function headerAmong(above: string): string {
  const paragraphs = above.split(/\n\s*\n/);
  const own = paragraphs.findLastIndex((text) => /\b(?:def|fn|func|function)\b|\).*\{\s*$/m.test(text));
  const owner = above.split("\n").findLast((line) => /^\s*(?:\w+ )*class\b/.test(line));
  return [owner, ...paragraphs.slice(Math.max(0, own))].join("\n");
}

function throwsUnfinished({ code, text, above }: SourceLine, at: number): boolean {
  const end = at + code.slice(at, at + NEARBY).search(/;|$/);
  if (ABSTRACT.test(`${headerAmong(above().slice(-3 * NEARBY))}\n${text.slice(Math.max(0, at - NEARBY), at + NEARBY)}`))
    return false;
  const message = /["'`](.*)["'`]/.exec(text.slice(at, end))?.[1];
  const isOfThatKind = /\bNotImplemented(?:Error|Exception)\b/.test(code.slice(at, end));
  if (message === undefined) return isOfThatKind;
  // "Unsupported kind: …" under a condition is an ordinary error.
  if (isOfThatKind && !/\bunsupported\b|\bnot support(?!.*\byet\b)|\bonly\b|\bcannot\b/i.test(message)) return true;
  return (
    UNFINISHED.test(message) && !/\btodo\b(?![:：]|$| implement)/i.test(message) && !/\$\{|\{\w|%[sdv]/.test(message)
  );
}

export function isStub(line: SourceLine): boolean {
  const { file, code, comment } = line;
  if (IN_A_COMMENT.some((marker) => marker.test(comment)) && !isCopiedIn(file)) return true;
  if (ADMISSIONS.some((words) => words.test(comment)) && !isCopiedIn(file) && !roleOf(file)) return true;
  if (matches("stub", code)) return true;
  return [...code.matchAll(/\b(?:throw|raise|panic!?)(?=[\s(])/g)].some(({ index }) => throwsUnfinished(line, index));
}

/** "Not implemented" is all that a method says for good, if another class has it. */
async function isOverridden(evidence: Evidence, marked: SourceLine): Promise<boolean> {
  const { repository, revision } = evidence;
  const isInComment = isStub({ ...marked, code: "" }) || FOR_NOW.test(marked.comment);
  const file = isInComment ? undefined : (await sourceFiles(evidence)).find(({ path }) => path === marked.file);
  const method = file && methodOfOnly(file, marked.line);
  if (!method) return false;
  for (const other of (await filesMentioning(evidence, revision.commit, [method.owner])).slice(
    0,
    MOST_FILES_SEARCHED,
  )) {
    const code = roleOf(other)
      ? undefined
      : await parsed(other, (await readBlob(repository, `${revision.commit}:${other}`)) ?? "");
    if (code && overrides(code, method)) return true;
  }
  return false;
}

async function constants(evidence: Evidence): Promise<Finding[]> {
  const { contract, words } = evidence;
  const named = new Set(
    [contract.goal, ...contract.criteria, contract.issue?.text].join("\n").match(/[\w$]+(?=[(`])/g),
  );
  return (await sourceFiles(evidence)).flatMap((file) =>
    constantFunctions(file)
      .filter(({ name, wasThere }) => wasThere || named.has(name))
      .map(({ name, line }): Finding => ({ ...STUB, file: file.path, line, ...words.code.constant(name) })),
  );
}

export const stubs: Guard = {
  id: "stubs",
  condition: 8,
  needs: "green",
  async check(evidence) {
    const { words } = evidence;
    const isMarked = (line: SourceLine): boolean =>
      isStub(line) ||
      (hasRequest(evidence) && FOR_NOW.test(line.comment) && !roleOf(line.file) && !isCopiedIn(line.file));
    const findings: Finding[] = [];
    for (const marked of addedLines(await changedSource(evidence), isMarked)) {
      const { file, line, text } = marked;
      if (findings.length > MOST_FILES_SEARCHED || !(await isOverridden(evidence, marked)))
        findings.push({ ...STUB, file, line, ...words.stubMarker(oneLine(text, 120)) });
    }
    return { findings: [...findings, ...(await constants(evidence))], saw: words.noStubs };
  },
};
