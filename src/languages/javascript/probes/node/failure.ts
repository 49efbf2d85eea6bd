import { inspect, stripVTControlCharacters } from "node:util";

const LONGEST_REASON = 1200;
const LONGEST_VALUE = 380;
const STACK_FRAME = /^\s+at \S.*(?::\d+\)?|<anonymous>\)?|\(index \d+\))$/;

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** Without colours and stack frames, which differ from one checkout to the next. */
export function tidy(text: string, length = LONGEST_REASON + 2 * LONGEST_VALUE): string {
  const lines = stripVTControlCharacters(text.slice(0, 20 * length)).split("\n");
  const words = lines.filter((line) => !STACK_FRAME.test(line)).join("\n");
  return cut(words.trim(), length);
}

const show = (value: unknown): string => inspect(value, { depth: 4, breakLength: Number.POSITIVE_INFINITY });

/** What was thrown, with both sides of a failed comparison. Some runners have turned those to text already. */
export function describeFailure(thrown: unknown, showValue: (value: unknown) => string = show): string {
  try {
    if (typeof thrown !== "object" || thrown === null) return tidy(String(thrown));
    const { name, message, stack, actual, expected } = thrown as Record<string, unknown>;
    if (typeof message !== "string") return tidy(show(thrown));
    // Only the stack of a syntax error says where it is.
    const placed = name === "SyntaxError" && typeof stack === "string" && stack.includes(message);
    const reason = placed ? stack : `${typeof name === "string" ? name : "Error"}: ${message}`;
    if (actual === undefined && expected === undefined) return tidy(reason);
    const side = (value: unknown): string => tidy(showValue(value), LONGEST_VALUE);
    return `${tidy(reason, LONGEST_REASON)}\nactual: ${side(actual)}\nexpected: ${side(expected)}`;
  } catch {
    // A getter of the thrown value threw.
    return "Error";
  }
}
