import { isCommand } from "../../../core/contract/command.ts";
import { readHttpRequest } from "../../../core/contract/http.ts";
import type { JsonObject } from "../../../core/contract/json.ts";
import { fieldOf } from "../../../core/markdown/fields.ts";
import { codeSpans, unwrapLines } from "../../../core/markdown/inline.ts";
import { type Block, following } from "../../../core/markdown/outline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { isBoldLine, isNamed } from "../../../core/markdown/sections.ts";
import type { PlanPage } from "./page.ts";

const GOAL = /^(?:goal|目的|目標|ゴール)$/;
const FILES = /^(?:files?|(?:対象)?ファイル)$/;
const CRITERIA = /^(?:acceptance(?: criteria)?|acs?|受け?入れ?(?:条件|基準)|完了条件)$/;
const VERIFY = /^(?:verify|verification|verify command|検証(?:方法|コマンド)?)$/;
const BLOCKERS = /^(?:blocked ?by|depends on|依存)$/;

const NAMES = { goal: GOAL, files: FILES, criteria: CRITERIA, verify: VERIFY };
export type FieldName = keyof typeof NAMES;

/** Outside a code span, only these starts make a command of a line. */
const PLAINLY_COMMAND =
  /^(?:\.{0,2}\/\S|(?:npm|npx|pnpm|yarn|bun|node|deno|make|just|cargo|go|python3?|pytest|uv|pixi|poetry|bash|sh|curl|git|grep|test|dotnet|mvn|gradle)(?: |$)|[a-z][\w-]* (?:\S+ ){0,3}--?[a-z])/;

interface BoldField {
  /** The rest of its line, with the lines that wrap it. */
  value: string;
  /** What follows, up to the next field, step or heading. */
  below: Block[];
  line: number;
}

function startsOther(block: Block): boolean {
  if (block.kind === "heading" || isBoldLine(block)) return true;
  if (block.kind === "item") return /^\*\*(?:Step|ステップ|手順) ?\d/i.test(block.text);
  return (
    block.kind === "text" && block.flush && /^(?:\*\*|__)[^*]{1,80}(?:[:：](?:\*\*|__)|\*\* ?[:：])/.test(block.text)
  );
}

function startsField(block: Block, names: RegExp): boolean {
  if (block.kind === "heading" || isBoldLine(block)) return isNamed(block, names);
  const isOwnLine = block.depth === 0 || (block.kind === "text" && block.flush);
  const isLabel = block.kind === "text" || /^[*_]/.test(block.text);
  return isOwnLine && isLabel && names.test(fieldOf(block)?.key ?? "");
}

export function fieldNameOf(block: Block): FieldName | undefined {
  return (Object.keys(NAMES) as FieldName[]).find((name) => startsField(block, NAMES[name]));
}

function fieldIn({ blocks }: PlanPage, names: RegExp): BoldField | undefined {
  const at = blocks.findIndex((block) => startsField(block, names));
  const start = blocks[at];
  if (!start) return undefined;
  const isPlainField = (block: Block): boolean =>
    block.kind === "text" && Object.values(NAMES).some((one) => one.test(fieldOf(block)?.key ?? ""));
  const rest = following(
    blocks,
    at,
    (block) => !startsOther(block) && !isPlainField(block) && (start.kind !== "item" || block.depth > start.depth),
  );
  const wrapped = following([start, ...rest], 0, (block) => block.kind === "text" && block.wraps);
  const value = unwrapLines([fieldOf(start)?.value ?? "", ...wrapped.map(({ text }) => text)]);
  return { value, below: rest.slice(wrapped.length), line: start.line };
}

function itemsOf({ value, below }: BoldField): string[] {
  const passages = passagesOf(below);
  const items = passages.filter(({ kind }) => kind === "item");
  if (items.length > 0) return items.map(({ text }) => text);
  return value === "" ? passages.slice(0, 1).map(({ text }) => text) : [value];
}

function pathsIn(item: string): string[] {
  const listed = item.replace(/^[^:：`]{0,40}[:：](?:\*\*)?\s/, "").split(/ [—–(（]| - /, 1)[0] ?? "";
  const spans = codeSpans(listed).map(({ content }) => content);
  return (spans.length > 0 ? spans : listed.split(/[,、]/))
    .map((path) => path.trim())
    .filter((path) =>
      spans.length > 0 ? path !== "" : /^\S+$/.test(path) && /[./]\w|\/$/.test(path) && path !== "N/A",
    );
}

/** The spans that are commands: the first, and those joined to it or given an expected result of their own. */
function commandIn(value: string): string | undefined {
  const spans = codeSpans(value);
  const [first] = spans;
  if (!first || !/^(?:run:? ?|実行[:：]? ?)?$/i.test(value.slice(0, first.start))) {
    const [bare = ""] = value.split(/ (?:->|=>) |→/, 1);
    return !first && ((PLAINLY_COMMAND.test(bare) && isCommand(bare)) || readHttpRequest(bare))
      ? bare.trim()
      : undefined;
  }
  // In "`notes.md` lists the steps" the span is what a sentence is about.
  const isSubject = !/\s|\.sh$/.test(first.content) && /^ ?\p{L}/u.test(value.slice(first.end));
  if (isSubject && !PLAINLY_COMMAND.test(first.content)) return undefined;
  const commands = [first];
  for (const [at, span] of spans.entries()) {
    const before = spans[at - 1];
    const gap = value.slice(before?.end, span.start).trim();
    const isJoined = before === commands.at(-1) && /^(?:\+|&&|[;,]|,? ?(?:and|then|and then))$/.test(gap);
    const hasResult = /[;；。]$/.test(gap) && /^ ?(?:→|->)/.test(value.slice(span.end, span.end + 4));
    if (before && (isJoined || hasResult)) commands.push(span);
  }
  return allOf(commands.map(({ content }) => content));
}

function allOf(commands: readonly string[]): string {
  return commands.map((one) => (commands.length > 1 && /;|\|\||\bcd /.test(one) ? `(${one})` : one)).join(" && ");
}

function verifyIn(page: PlanPage, field: BoldField): string {
  const fence = page.fences.find(({ first, metadata }) => !metadata && first >= field.line);
  const isNext = fence && page.lines.slice(field.line, fence.first).every(({ text }) => text.trim() === "");
  if (field.value === "" && fence && isNext) {
    const script = page.lines.slice(fence.first + 1, fence.last).map(({ text }) => text);
    const steps = script.filter((line) => !/^\s*(?:#|$)/.test(line));
    // A script's status is that of its last line, unless it stops at the first failure.
    return steps.length > 1 ? ["set -e", ...script].join("\n") : (steps[0]?.trim() ?? "");
  }
  const items = field.value === "" ? itemsOf(field) : [field.value];
  const commands = items.flatMap((item) => commandIn(item) ?? []);
  return commands.length === items.length ? allOf(commands) : "";
}

/** The command of a page's first Verify field. */
export function verifyCommandOf(page: PlanPage): string | undefined {
  const field = fieldIn(page, VERIFY);
  return (field && verifyIn(page, field)) || undefined;
}

export function goalIn(page: PlanPage): string | undefined {
  const field = fieldIn(page, GOAL);
  return field && (field.value || itemsOf(field).join("\n") || undefined);
}

/** A task's bold fields, under the metadata's keys. `verifyProse` is a Verify field that holds no command. */
export function boldFieldsOf(page: PlanPage): JsonObject {
  const [files, criteria, verify, blockers] = [FILES, CRITERIA, VERIFY, BLOCKERS].map((names) => fieldIn(page, names));
  const command = verify && verifyIn(page, verify);
  const numbers = blockers?.value
    .normalize("NFKC")
    .split(/[(—]/, 1)[0]
    ?.match(/(?<!\d)\d+(?:\.\d+)*[a-z]?\b/g);
  return {
    goal: goalIn(page),
    files: files && itemsOf(files).flatMap(pathsIn),
    acceptanceCriteria: criteria && itemsOf(criteria),
    verifyCommand: command || undefined,
    verifySpans: verify && codeSpans(verify.value).map(({ content }) => content),
    verifyProse: verify && !command ? verify.value || itemsOf(verify).join("; ") : undefined,
    blockedBy: /^(?:tasks?|タスク|t?#?\d)/i.test(blockers?.value ?? "") ? numbers : undefined,
  };
}
