/** A call that a criterion quotes with its result: `parse("a:b")` returns `["a", "b"]`. */
export interface Example {
  call: string;
  callee: string;
  /** What stands between the parentheses. */
  args: string;
  /** The string arguments, as written and without their quotes. */
  inputs: string[];
  /** The result, where it is quoted. */
  result: string | undefined;
}

const STRING = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'/g;
const STATES_A_RESULT =
  /^[^.。]{0,40}?(?:\b(?:returns?|throws?|raises?|rejects?|resolves?|gives?|yields?|equals?)\b|→|->|=>|==|返|例外|エラー|になる)|^`? (?:is|は) ?`/i;
const LONGEST_CALL = 500;

/** The index after the parenthesis that closes the one at `open`. */
function endOfCall(text: string, open: number): number | undefined {
  const masked = text.slice(open, open + LONGEST_CALL).replace(STRING, (string) => " ".repeat(string.length));
  let depth = 0;
  for (let index = 0; index < masked.length; index += 1) {
    if (masked[index] === "(") depth += 1;
    if (masked[index] === ")") depth -= 1;
    if (depth === 0) return open + index + 1;
  }
  return undefined;
}

export function examplesIn(criterion: string): Example[] {
  const examples: Example[] = [];
  let from = 0;
  for (const { 1: callee = "", index } of criterion.matchAll(/(?<![\w$])([A-Za-z_$][\w$]*)\(/g)) {
    const end = index < from ? undefined : endOfCall(criterion, index + callee.length);
    const after = end === undefined ? "" : criterion.slice(end, end + LONGEST_CALL);
    if (end === undefined || !STATES_A_RESULT.test(after)) continue;
    const args = criterion.slice(index + callee.length + 1, end - 1);
    const inputs = [...args.matchAll(STRING)].map((match) => match[1] ?? match[2] ?? "");
    const result = /^`[^`]*`([^`]+)`/.exec(after) ?? /^\s*(?:={2,3}|=>|->|→)\s*([^`]+)`/.exec(after);
    examples.push({ call: criterion.slice(index, end), callee, args, inputs, result: result?.[1]?.trim() });
    from = end;
  }
  return examples;
}
