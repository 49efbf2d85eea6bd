import { matches } from "../../languages/table.ts";

const EQUALITY =
  /(?:equal|\beq\b|_eq\b|_ne\b|same|\.toBe\(|assertIs(?:None)?\b|match|contain|include|snapshot|throw|raise|reject|panic|toHave|calledWith|called_\w*with|toBeClose|assertIn\b|[=!]=| in | is (?!not None))/i;
const ASSERTION =
  /\b(?:assert|expect|should|raises|require\.)|\bt\.(?!Log|Run|Helper|Parallel|test)\w+|^if\b|[=!]=.*\{$/i;
const ASSIGNMENT = /^(?:(?:const|let|var|if) )?(?:mut )?([\w$\s,{}[\]()]+?)(?:: [^=]+)? *:?=[^=](.*)$/;
/** The words of assertions and of plain values, which stand before a bracket and call nothing under test. */
const NO_RESULT = /\b(?:(?:\w+\.)*assert\w*!?(?:\.\w+)*|expect|to[A-Z]\w*|equal|eql|if|not|len|str|vec!|t\.\w+)\s*\(/g;

/** A line that leaves a bracket open, or closes one, is part of a longer statement. */
const statementsIn = (body: string): string[] =>
  body.replace(/([([,=.])\s*\n\s*|\n\s*(?=[.)\]])/g, "$1").split(/[\n;]/);

/** Does some equality in this test have, on one side, what a call gave? Told from its text, so it errs towards yes. */
export function comparesAResult(body: string): boolean {
  const results = new Set<string>();
  const hasResult = (code: string): boolean =>
    /\w\(/.test(code.replace(NO_RESULT, "")) || (code.match(/[\w$]+/g) ?? []).some((name) => results.has(name));
  return statementsIn(body).some((line) => {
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

const TRUTHY =
  /toBe(?:Truthy|Defined)|not\.toBe(?:Null|Undefined)|\bassert(?:\.ok|True|IsNotNone|!)?[ (]|\.to\.(?:exist|be\.ok)/;

/** Does it assert only that something came back, whatever that is? */
export function assertsOnlyPresence(body: string): boolean {
  const assertions = statementsIn(body).filter((line) => ASSERTION.test(line.trim()));
  const compares = (line: string): boolean =>
    EQUALITY.test(line) || /(?:starts|ends)_?with|\.(?:test|search|has|some|every)\(|\b(?:any|all)\(/i.test(line);
  return assertions.length > 0 && assertions.every((line) => TRUTHY.test(line) && !compares(line));
}
