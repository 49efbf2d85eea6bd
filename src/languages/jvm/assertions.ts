import { blanked, scanTokens } from "../source/tokens.ts";
import { KOTLIN } from "./tokens.ts";

/** With their spaces taken out. */
export const TAUTOLOGIES = [
  /^(?:\w+\.)*assert(?:True\(true|False\(false|Null\(null)(?:,"[^"]*")?\);?$/,
  /^(?:\w+\.)*assert(?:Equals|Same)\(([\w."]+),\1\);?$/,
  /^(?:\w+\.)*assertThat\(([\w."]+)\)\.is(?:EqualTo|SameAs)\(\1\);?$/,
  /^(?:\w+\.)*assertThat\((?:true\)\.isTrue|false\)\.isFalse)\(\);?$/,
  /^assert(?:true|\(true\));?$/,
];
const ASSERTS = /\b(?:assert|expect|should|verify|check|require|fail|then|throw)/i;
const LONGEST_STATEMENT = 300;

/** What stands between the first brace and its partner. */
function blockOf(text: string): string | undefined {
  const code = blanked(text, scanTokens(KOTLIN, text)).replace(/`[^`\n]{1,500}`/g, (name) => "_".repeat(name.length));
  const start = code.indexOf("{");
  // After an equals sign, the block is only a part of what a Kotlin function does.
  if (start < 0 || code.slice(0, start).includes("=")) return undefined;
  let depth = 0;
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    depth += brace === "{" ? 1 : -1;
    if (depth === 0) return text.slice(start + 1, index);
  }
  return undefined;
}

/** A test that only calls something may expect an exception by its annotation, so that is left to the mutants. */
export function assertsNothing(body: string): boolean {
  const block = blockOf(body);
  if (block === undefined) return false;
  const assertions = block
    .split(/[;\n]/)
    .filter((statement) => ASSERTS.test(statement))
    .map((statement) => statement.replace(/\s/g, ""));
  const isTautology = (one: string): boolean =>
    one.length < LONGEST_STATEMENT && TAUTOLOGIES.some((pattern) => pattern.test(one));
  return assertions.length > 0 ? assertions.every(isTautology) : block.trim() === "";
}
