const ASSERTS = /\b(?:assert|refute|expect|is_expected|should|must_|wont_|verify|flunk|raise|it_behaves)/;
const ONE_LINE = /^(?:it|specify|example|test)\b[^{]*\{(.*)\}$/;
const LONGEST_LINE = 300;

/** Without spaces. Only literals are compared with themselves, since two calls can give two values. */
export const TAUTOLOGIES = [
  /^(?:assert\(?(?:true|1)|refute\(?(?:false|nil)|assert_nil\(?nil)\)?$/,
  /^assert_equal\(?(\d+|true|:\w+|"[^"]*"|'[^']*'),\1\)?$/,
  /^(?:expect|_)\((\d+|true|false|nil|:\w+|"[^"]*"|'[^']*')\)\.(?:to\(?(?:eql?|be|equal)|must_equal)\(?\1\){0,2}$/,
  /^expect\(true\)\.to\(?be_truthy\)?$/,
];

/** Is the test empty, or are all its assertions tautologies? One with none may call a helper that asserts. */
export function assertsNothing(body: string): boolean {
  const [header = "", ...lines] = body.split("\n").map((line) => line.trim().slice(0, LONGEST_LINE));
  const inline = ONE_LINE.exec(header)?.[1];
  const statements = (inline === undefined ? lines : [inline]).flatMap((line) => line.split(";"));
  const written = statements.map((one) => one.replace(/\s/g, "")).filter(Boolean);
  if (/^def \w+$| do$/.test(header) ? written[0] === "end" : inline !== undefined && written.length === 0) return true;
  const assertions = written.filter((one) => ASSERTS.test(one));
  return assertions.length > 0 && assertions.every((one) => TAUTOLOGIES.some((pattern) => pattern.test(one)));
}
