// The test cases in a source file, as the macros of GoogleTest, Catch2, doctest, Unity and their like declare them.
import * as syntax from "../source/syntaxes.ts";
import { blanked, scanTokens } from "../source/tokens.ts";

export interface Case {
  /** `Suite.Name`, or the title in quotes. */
  name: string;
  line: number;
  lastLine: number;
}

const DECLARES =
  /^[ \t]*(?!INSTANTIATE|REGISTER|RUN)(?=\w{0,40}(?:TEST|SCENARIO))(?!\w*(?:SUITE|ASSERT))[A-Z_]{1,60} ?\(([^(){};]{1,400})\)\s{0,200}\{/gm;
const DEFINES_MAIN = /\bint\s{1,20}(?:\w{1,30}\s)?main\s{0,20}\(/;
const CHECKS =
  /assert|expect|check|verif|require|test|run|compar|valid|ensure|fail|match|same|equal|round_?trip|should|must|abort|exit/i;
const ASSERTION =
  /^(?:assert|(?:ASSERT|EXPECT|TEST_ASSERT|CHECK|REQUIRE|ck_assert|assert)(?:_\w+)?|SUCCEED|TEST_PASS)$/;
const SAYS_NOTHING = /^(?:true|false|TRUE|FALSE|NULL|nullptr|return|void|EXIT_SUCCESS|printf|puts)$/;

/** An assertion that compares a thing with itself, with its spaces taken out. */
export const TAUTOLOGY = [
  /^(?:(?:ASSERT|EXPECT)_\w*EQ|TEST_ASSERT_EQUAL\w*)\((.+),\1\)$/,
  /^(?:assert|CHECK|REQUIRE|(?:ASSERT|EXPECT|TEST_ASSERT)_TRUE)\((?:true|1|(.+)==\1)\)$/,
];

const codeOf = (text: string): string => blanked(text, scanTokens(syntax.C, text));
const linesIn = (text: string): number => text.split("\n").length - 1;

/** Just past the brace that closes the one at `open`. */
function blockEnd(code: string, open: number): number {
  let depth = 0;
  for (let at = open; at < code.length; at++) {
    depth += Number(code[at] === "{") - Number(code[at] === "}");
    if (depth === 0) return at + 1;
  }
  return code.length;
}

export function casesIn(text: string): Case[] {
  const code = /TEST|SCENARIO/.test(text) ? codeOf(text.replace(/^\ufeff/, "")) : "";
  const written = text.slice(text.length - code.length);
  const found = [...code.matchAll(DECLARES)];
  let [line, from] = [1, 0];
  return found.map(({ 0: head, 1: inside = "", index }, at) => {
    line += linesIn(code.slice(from, index));
    from = index;
    const title = /"((?:[^"\\]|\\.)*)"/.exec(written.slice(index, index + head.length))?.[1];
    const own = code.slice(index, found[at + 1]?.index);
    const name = title ?? inside.replace(/\s/g, "").replaceAll(",", ".");
    return { name, line, lastLine: line + linesIn(own.slice(0, blockEnd(own, head.length - 1))) };
  });
}

export function lineOfMain(text: string): number | undefined {
  const code = text.includes("main") ? codeOf(text) : "";
  const at = code.search(DEFINES_MAIN);
  return at < 0 ? undefined : linesIn(code.slice(0, at)) + 1;
}

/** What a person may call a part of a test program: its cases, and its functions. */
export function partsOf(text: string): string[] {
  const functions = codeOf(text).matchAll(
    /^(?:static )?(?:void|int|bool|char \*) ?(\w{1,200}) ?\([^(){};]{0,200}\)\s{0,20}\{/gm,
  );
  const sections = text.matchAll(/\b(?:SECTION|SUBCASE) ?\("([^"\n]{1,200})"/g);
  return [...casesIn(text).map(({ name }) => name), ...[...functions, ...sections].map(([, name = ""]) => name)];
}

/** `body` starts at a case or at `main`. A helper may assert for it, so one that is named like a check counts as one. */
export function assertsNothing(body: string): boolean {
  const code = codeOf(body);
  const open = code.indexOf("{");
  if (open < 0) return false;
  const end = blockEnd(code, open);
  const isTautology = (statement: string): boolean =>
    statement.length < 300 && TAUTOLOGY.some((pattern) => pattern.test(statement.replace(/\s/g, "")));
  let from = open + 1;
  const statements = code
    .slice(from, end - 1)
    .split(";")
    .flatMap((statement) => {
      // Two strings of one length look the same once they are blanked.
      const written = body.slice(from, from + statement.length);
      from += statement.length + 1;
      const names = statement.match(/\b[A-Za-z_]\w*/g) ?? [];
      const isConstant = names.every((name) => ASSERTION.test(name) || SAYS_NOTHING.test(name));
      return isConstant || isTautology(written) ? [] : statement;
    });
  if (DEFINES_MAIN.test(code.slice(0, open))) return statements.length === 0;
  const called = statements.join(";").match(/\b\w+(?= ?[(<])|\bthrow\b/g) ?? [];
  return !called.some((name) => name === "throw" || CHECKS.test(name) || /^[A-Z_\d]+$/.test(name));
}
