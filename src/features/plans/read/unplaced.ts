// A task under a heading that is not read as one would be left out, and the plan proven without it.
import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import { fold } from "../../../core/markdown/inline.ts";
import type { Block } from "../../../core/markdown/outline.ts";
import { isBoldLine } from "../../../core/markdown/sections.ts";
import { taskPlanMessages } from "../words/read.ts";
import { type FieldName, fieldNameOf, verifyCommandOf } from "./bold-fields.ts";
import { isSpecificationHeading, type PlanPage, partOf } from "./page.ts";
import { labelOf, type TaskSection } from "./sections.ts";

const WHICH =
  "final|last|bonus|extra|optional|additional|next|follow-?up|clean-?up|first|second|third|fourth|fifth|\\d+(?:st|nd|rd|th)";
const NUMBER = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[ivx]{1,4}|final|last";
/** `Final Task`, `Task Three: …`, `Task: …` and `追加タスク`, but not `Tasks` or `Task overview`. */
const NAMES_A_TASK = new RegExp(
  `^(?:(?:(?:${WHICH}) task|task (?:${NUMBER})|(?:最終|最後の|追加の?|おまけの?|第[\\d一二三四五六七八九十]+の?)タスク|タスク ?(?:その ?\\d+|(?:その)?[一二三四五六七八九十]+))(?: ?\\d+)?(?: ?[:.(—–]| - |$)|(?:task|タスク) ?: ?\\S)`,
);
const NAMES_A_STEP = /^(?:step|ステップ|手順|作業) ?\d/;

/** What stands under one heading, up to the next that is not a field's. */
interface Stretch {
  /** Undefined above the first heading, and under the document's title. */
  heading: Block | undefined;
  fields: { name: FieldName; block: Block; command: string | undefined }[];
  hasFence: boolean;
}

const plain = ({ text }: Block): string => fold(text.slice(0, 200).replace(/^[^\p{L}\p{N}]+|[*_]+/gu, ""));

function isHeading(block: Block): boolean {
  if (fieldNameOf(block) || isSpecificationHeading(block)) return false;
  return block.kind === "heading" || (isBoldLine(block) && NAMES_A_TASK.test(plain(block)));
}

function stretchesOf(page: PlanPage): Stretch[] {
  const headings = page.blocks.filter(isHeading);
  return [undefined, ...headings].map((heading, at) => {
    const part = partOf(page, heading?.line ?? page.from, (headings[at]?.line ?? page.to + 1) - 1);
    const starts = part.blocks.flatMap((block) => {
      const name = fieldNameOf(block);
      return name ? { name, block } : [];
    });
    const fields = starts.map(({ name, block }, index) => {
      const own = partOf(part, block.line - 1, (starts[index + 1]?.block.line ?? part.to + 1) - 1);
      return { name, block, command: name === "verify" ? verifyCommandOf(own) : undefined };
    });
    return { heading, fields, hasFence: part.fences.some(({ metadata }) => metadata) };
  });
}

/** Prose under a heading such as `Verification`, or after a plain `AC:`, is no task's field. */
function checksIn({ fields }: Stretch, wanted: "verify" | "criteria"): Stretch["fields"] {
  return fields.filter(({ name, block, command }) => {
    const isMarked = block.kind === "heading" ? name === "criteria" : !/^acs?\b/i.test(block.text);
    return (
      name === wanted && (command !== undefined || (isMarked && (name === "criteria" || /^[*_【]/.test(block.text))))
    );
  });
}

function isTaskByName({ heading, fields }: Stretch, isOutside: boolean): boolean {
  if (!heading) return false;
  const has = (wanted: FieldName): boolean => fields.some(({ name }) => name === wanted);
  if (NAMES_A_TASK.test(plain(heading))) return heading.kind === "heading" || fields.length > 0;
  return isOutside && has("files") && (has("goal") || NAMES_A_STEP.test(plain(heading)) || !!labelOf(heading.text));
}

/** Where the parts start that no task owns. Criteria under the title speak of the whole plan. */
function strayOutside(page: PlanPage, title: Block | undefined): Block[] {
  return stretchesOf(page).flatMap((stretch) => {
    const heading = stretch.heading === title ? undefined : stretch.heading;
    const criteria = checksIn(stretch, "criteria").filter(({ block }) => heading || block.kind === "heading");
    const verify = checksIn(stretch, "verify").filter(({ command }) => heading || command !== undefined);
    const [field] = [...criteria, ...verify].sort((a, b) => a.block.line - b.block.line);
    // A field that is a heading of the same rank is a section of its own.
    if (field?.block.kind === "heading" && (heading?.kind !== "heading" || field.block.level <= heading.level))
      return field.block;
    if (heading) return field || stretch.hasFence || isTaskByName(stretch, true) ? heading : [];
    return field?.block ?? [];
  });
}

/** Where the parts of a task start that repeat a field of it. Only the first of each is read. */
function strayInside({ page }: TaskSection): Block[] {
  const seen = { criteria: false, fence: false, verify: [] as (string | undefined)[] };
  return stretchesOf(page).flatMap((stretch) => {
    const { heading, hasFence } = stretch;
    const hasCriteria = checksIn(stretch, "criteria").length > 0;
    const another = checksIn(stretch, "verify").find(({ block, command }) => {
      const [first] = seen.verify;
      if (seen.verify.push(command) === 1) return false;
      // One of the task's own steps may say "Verify:" in passing, with no mark of a field.
      const isInPassing = !heading && (command === undefined || (block.kind === "text" && /^\p{L}/u.test(block.text)));
      return !isInPassing && (command === undefined || command !== first);
    });
    const repeats = (hasCriteria && seen.criteria) || (hasFence && seen.fence) || isTaskByName(stretch, false);
    seen.criteria ||= hasCriteria;
    seen.fence ||= hasFence;
    return (repeats || another ? (heading ?? another?.block) : undefined) ?? [];
  });
}

/** The heading of a task that is not numbered as one, and has a command or metadata of its own. */
export function firstUnnumberedTask(page: PlanPage): Block | undefined {
  return stretchesOf(page).find(
    ({ heading, fields, hasFence }) =>
      heading && NAMES_A_TASK.test(plain(heading)) && (hasFence || fields.some(({ command }) => command !== undefined)),
  )?.heading;
}

/** What in the Markdown reads as a task or a check, and would not be run. */
export function unplacedIn(page: PlanPage, sections: readonly TaskSection[], lang: Locale): Finding[] {
  const words = taskPlanMessages[lang];
  const finding = ({ line, text }: Block, advise: (text: string) => Advice): Finding => ({
    rule: "unplaced-task",
    severity: "blocker",
    file: page.source.name,
    line,
    ...advise(oneLine(text, 80)),
  });
  const [first] = page.blocks.filter(({ kind }) => kind === "heading");
  const title = first?.kind === "heading" && first.level === 1 && first.line < (sections[0]?.line ?? Infinity);
  const gaps = [...sections, undefined].map((next, at) =>
    partOf(page, sections[at - 1]?.page.to ?? 0, (next?.line ?? page.to + 1) - 1),
  );
  const outside = gaps.flatMap((gap) => strayOutside(gap, title ? first : undefined));
  return [
    ...outside.map((block) => finding(block, words.outsideTasks)),
    ...sections.flatMap((section) =>
      strayInside(section).map((block) =>
        finding(block, (text) => words.insideTask(text, oneLine(section.heading, 60))),
      ),
    ),
  ];
}
