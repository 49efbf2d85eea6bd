// GitHub's expressions, as far as they can be worked out before a run:
// https://docs.github.com/en/actions/reference/workflows-and-actions/expressions
import { objectOf } from "../../../core/contract/json.ts";

/** Undefined is a value that we cannot know. Null is one that is known not to be set. */
type Value = unknown;
export type Contexts = Readonly<Record<string, unknown>>;

const TOKEN = /'(?:[^']|'')*'|[\w.*-]+|[=!<>]=|&&|\|\||\S/g;
const LONGEST = 400;
const EXPRESSION = /\$\{\{(.{0,2000}?)\}\}/gs;
/** What stands in a line for a value that we cannot know. No line with a variable becomes a gate. */
const UNKNOWN = "$UNKNOWN";
/** In these, a name that is not there is empty. */
const WHOLLY_KNOWN = ["matrix", "inputs"];

const lower = (value: Value): string => String(value ?? "").toLowerCase();

function call(name: string, args: Value[]): Value {
  if (/^(?:success|always)$/.test(name)) return true;
  if (/^(?:failure|cancelled)$/.test(name)) return false;
  if (args.includes(undefined)) return undefined;
  const [first, second] = args;
  if (name === "startswith") return lower(first).startsWith(lower(second));
  if (name === "endswith") return lower(first).endsWith(lower(second));
  if (name === "contains") return lower(first).includes(lower(second));
  if (name === "format") return String(first).replace(/\{(\d+)\}/g, (_, at) => String(args[Number(at) + 1] ?? ""));
  return undefined;
}

function lookUp(path: string, contexts: Contexts): Value {
  const [name = "", ...keys] = path.split(".");
  if (contexts[name] === undefined) return undefined;
  const value = keys.reduce<Value>((outer, key) => objectOf(outer)[key], contexts[name]);
  if (typeof value === "string" && /\$\{\{|\$UNKNOWN/.test(value)) return undefined;
  return value === undefined && WHOLLY_KNOWN.includes(name) ? null : value;
}

function evaluate(expression: string, contexts: Contexts): Value {
  const tokens = expression.match(TOKEN) ?? [];
  let at = 0;
  const takes = (token: string): boolean => tokens[at] === token && ++at > 0;
  const operand = (): Value => {
    const token = tokens[at++] ?? "";
    if (token === "!") {
      const value = operand();
      return value === undefined ? undefined : !value;
    }
    if (token === "(") return [either(), takes(")")][0];
    if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (/^(?:true|false|null|\d+(?:\.\d+)?)$/.test(token))
      return { true: true, false: false, null: null }[token] ?? (token === "null" ? null : Number(token));
    if (!takes("(")) return lookUp(token, contexts);
    const args: Value[] = [];
    while (at < tokens.length && !takes(")")) if (!takes(",")) args.push(either());
    return call(token.toLowerCase(), args);
  };
  const comparison = (): Value => {
    const left = operand();
    const operator = ["==", "!=", "<", ">", "<=", ">="].find(takes);
    if (!operator) return left;
    const right = operand();
    if (left === undefined || right === undefined || /[<>]/.test(operator)) return undefined;
    return (lower(left) === lower(right)) === (operator === "==");
  };
  const both = (): Value => {
    let value = comparison();
    while (takes("&&")) {
      const right = comparison();
      if (value === undefined) value = right === undefined || right ? undefined : right;
      else value &&= right;
    }
    return value;
  };
  const either = (): Value => {
    let value = both();
    while (takes("||")) {
      const right = both();
      if (value !== undefined) value ||= right;
    }
    return value;
  };
  const value = tokens.length > LONGEST ? undefined : either();
  return at === tokens.length ? value : undefined;
}

/** The text with the value of each expression in its place. */
export function filledIn(given: unknown, contexts: Contexts): string {
  const text = typeof given === "object" ? "" : String(given ?? "");
  return text.replace(EXPRESSION, (_, expression: string) => {
    const value = evaluate(expression, contexts);
    return value === undefined || (value && typeof value === "object") ? UNKNOWN : String(value ?? "");
  });
}

/** Whether a condition holds, or undefined where only the run can tell. */
export function holds(condition: unknown, contexts: Contexts): boolean | undefined {
  const value = evaluate(String(condition).replace(EXPRESSION, "($1)"), contexts);
  return value === undefined ? undefined : Boolean(value) && value !== "false";
}
