import { lineEnd, past, pastQuote, type Span, unescapedLineEnd } from "./tokens.ts";

const BEFORE_AN_OPERAND = new Set(
  "return typeof instanceof in of new delete void throw case do else yield await".split(" "),
);
const BEFORE_A_CONDITION = new Set(["if", "while", "for", "with"]);

function pastRegex(text: string, from: number): number | undefined {
  let inClass = false;
  for (let at = from; at < text.length && text[at] !== "\n"; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "[") inClass = true;
    else if (text[at] === "]") inClass = false;
    else if (text[at] === "/" && !inClass) return at + 1;
  }
  return undefined;
}

function pastTemplatePiece(text: string, from: number): { end: number; interrupted: boolean } {
  for (let at = from; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "`") return { end: at + 1, interrupted: false };
    else if (text.startsWith("${", at)) return { end: at + 2, interrupted: true };
  }
  return { end: text.length, interrupted: false };
}

/** A regular expression counts as a string. What a template interpolates is code, between the template's pieces. */
export function scanJavaScript(text: string): Span[] {
  const tokens = /\/[/*]|^#!|[\w$\u0080-\uffff]+|\+\+|--|<\/|\S/g;
  const spans: Span[] = [];
  const braces: ("template" | "block")[] = [];
  const conditions: boolean[] = [];
  const failedUntil = new Map<string, number>();
  let operandNext = true;
  let previous = "";

  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { 0: token, index: start } = match;
    const from = tokens.lastIndex;
    const take = (kind: Span["kind"], end: number): void => {
      spans.push({ kind, start, end });
      tokens.lastIndex = end;
    };
    if (token === "//" || token === "#!" || token === "/*") {
      take("comment", token === "/*" ? past(text, from, "*/") : lineEnd(text, from));
      continue;
    }
    if (token === "`" || (token === "}" && braces.pop() === "template")) {
      const { end, interrupted } = pastTemplatePiece(text, from);
      take("string", end);
      if (interrupted) braces.push("template");
      operandNext = interrupted;
    } else if (token === '"' || token === "'" || (token === "/" && operandNext)) {
      if (start < (failedUntil.get(token) ?? 0)) continue;
      const end = token === "/" ? pastRegex(text, from) : pastQuote(text, from, token, {});
      if (end === undefined) failedUntil.set(token, unescapedLineEnd(text, start));
      else take("string", end);
      operandNext = false;
    } else if (token === ")") {
      operandNext = conditions.pop() ?? false;
    } else if (token === "}") {
      // JSX closes a tag with `} />`.
      operandNext = !/^\s*\/>/.test(text.slice(from, from + 80));
    } else if (token !== "!") {
      if (token === "{") braces.push("block");
      if (token === "(") conditions.push(BEFORE_A_CONDITION.has(previous));
      operandNext = /^[-+*/%&|^~<>=?:;,({[]$/.test(token) || (BEFORE_AN_OPERAND.has(token) && previous !== ".");
    }
    previous = token;
  }
  return spans;
}
