import { matches } from "../../languages/table.ts";

const EQUALITY =
  /(?:equal|\beq\b|_eq\b|_ne\b|same|\.toBe\(|assertIs(?:None)?\b|match|contain|include|snapshot|throw|raise|reject|panic|toHave|calledWith|called_\w*with|toBeClose|assertIn\b|[=!]=| in | is (?!not None))/i;
const ASSERTION =
  /\b(?:assert|expect|should|raises|require\.)|\bt\.(?!Log|Run|Helper|Parallel|test)\w+|^if\b|[=!]=.*\{$/i;
const ASSIGNMENT = /^(?:(?:const|let|var|if) )?(?:mut )?([\w\s,{}[\]()]+?)(?:: [^=]+)? *:?=[^=](.*)$/;
/** The words of assertions and of plain values, which stand before a bracket and call nothing under test. */
const NO_RESULT = /\b(?:(?:\w+\.)*assert\w*!?(?:\.\w+)*|expect|to[A-Z]\w*|equal|eql|if|not|len|str|vec!|t\.\w+)\s*\(/g;

/** Does some equality in this test have, on one side, what a call gave? Told from its text, so it errs towards yes. */
export function comparesAResult(body: string): boolean {
  const results = new Set<string>();
  const hasResult = (code: string): boolean =>
    /\w\(/.test(code.replace(NO_RESULT, "")) || (code.match(/[\w$]+/g) ?? []).some((name) => results.has(name));
  // A line that is indented further, or that closes a bracket, goes on with the statement before it.
  const statements = body.replace(/([([,=.])\s*\n\s*|\n\s*(?=[.)\]])/g, "$1").split(/[\n;]/);
  return statements.some((line) => {
    const statement = line.trim();
    const [, names = "", value = ""] = ASSIGNMENT.exec(statement.slice(0, 2000)) ?? [];
    if (hasResult(value)) for (const name of names.match(/[\w$]+/g) ?? []) results.add(name);
    if (!ASSERTION.test(statement) || !EQUALITY.test(statement) || matches("tautology", statement.replace(/\s/g, "")))
      return false;
    return (
      /throw|raise|reject/i.test(statement) || (hasResult(statement) && !/\btypeof\b|\bisinstance\(/.test(statement))
    );
  });
}
