const CAN_FAIL = /assert|expect|should|fail|verify|check|mock|prophe|throw|(?:\$this->|self::|static::|parent::)\w+\(/i;
const TAUTOLOGY =
  /^(?:\$this->|self::|static::)?(?:assert(?:True\(true|False\(false|Null\(null)(?:,.*)?\)|assert(?:Same|Equals)\((.+),\1\)|addToAssertionCount\(\d+\))$/i;
const LONGEST_TAUTOLOGY = 300;

/** The body reaches up to the next test. A call of the test's own class may be a helper that asserts. */
export function assertsNothing(body: string): boolean {
  const indent = /^[ \t]*(?=(?:[a-z]+ )*function\b)/.exec(body)?.[0];
  if (indent === undefined) return false;
  const end = body.indexOf(`\n${indent}}`);
  return body
    .slice(body.indexOf("{") + 1, end < 0 ? undefined : end)
    .split(";")
    .map((statement) => statement.replace(/\s/g, ""))
    .every(
      (statement) => !CAN_FAIL.test(statement) || (statement.length < LONGEST_TAUTOLOGY && TAUTOLOGY.test(statement)),
    );
}
