import { withoutBackticks, wrappedLines } from "../../../core/markdown/fields.ts";
import { codeSpans, MASK, maskCode, narrow } from "../../../core/markdown/inline.ts";
import type { Block } from "../../../core/markdown/outline.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { fieldsIn, isGrammar, type Stated } from "./plan-fields.ts";

const JOINER = /^(?:&&|,? ?and(?: then)?|,? ?then|[,;、と+]|および)$/i;
const REMARK = /^(?:[.。]?$|[(（]|[-–—#]\s|[をでがの]|(?:must |should )?(?:pass|succeed|is green))/i;
const MASKED = new RegExp(`${MASK}+`);
const NOTHING = /^(?:none|null|なし|""|'')$/i;

/** All must pass, whatever operators each holds. */
function allOf(commands: readonly string[]): string {
  const enclosed = (command: string): string => (/\|\||[;#\n]|\bcd /.test(command) ? `(${command}\n)` : command);
  return commands.length === 1 ? (commands[0] ?? "") : commands.map(enclosed).join(" && ");
}

/** In "`npm run lint`, `npm test`" the backticks are Markdown's. A shell would run what those commands print. */
function fromSpans(written: string): string | undefined {
  const spans = codeSpans(written);
  if (spans.length === 0) return undefined;
  const around = maskCode(written)
    .split(MASKED)
    .map((text) => text.trim());
  const isList = /^(?:Run)?$/.test(around[0] ?? "") && around.slice(1, -1).every((text) => JOINER.test(text));
  if (isList && REMARK.test(around.at(-1) ?? "")) return allOf(spans.map(({ content }) => content));
  // A remark may hold code of its own.
  return around[0] === "" && /^(?:[(（]|[-–—#](?:\s|$))/.test(around[1] ?? "") ? spans[0]?.content : undefined;
}

/** What a Japanese keyboard types outside quotes is meant as ASCII: its space, and a command's name in wide letters. */
function asTyped(command: string): string {
  return /^[Ａ-Ｚａ-ｚ]/.test(command)
    ? narrow(command)
    : command.replace(/"[^"]*"|'[^']*'|\u3000/g, (part) => (part === "\u3000" ? " " : part));
}

/** A command is one line, unless that line is plainly unfinished: the prose below it must never reach a shell. */
function commandAt(blocks: readonly Block[], index: number, start: string): string {
  const lines = [start];
  for (const { text } of wrappedLines(blocks, index, isGrammar)) {
    if (!/(?: \\|&&|\|)$/.test(lines.at(-1) ?? "")) break;
    lines.push(text);
  }
  const written = lines.join("\n");
  return asTyped(
    fromSpans(written) ?? /^(["'])([^"'/][^"'/ ]* [^"']*)\1$/.exec(written)?.[2] ?? withoutBackticks(written),
  );
}

/** A Plan that gives the field twice means both. */
export function findTestCommand(blocks: readonly Block[]): Stated | undefined {
  const given: Stated[] = [];
  for (const field of fieldsIn(blocks)) {
    if (field.key !== "test command") continue;
    const value = commandAt(blocks, field.index, field.value);
    if (!isPlaceholder(value) && !NOTHING.test(value)) given.push({ value, line: field.block.line });
  }
  if (given.length < 2) return given[0];
  return given[0] && { value: allOf([...new Set(given.map(({ value }) => value))]), line: given[0].line };
}
