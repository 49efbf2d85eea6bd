import { InputError } from "../../../core/findings/errors.ts";
import { type Finding, placeOf } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { isNamed } from "../../../core/markdown/sections.ts";
import { inDependencyOrder } from "../order.ts";
import type { PlanSources, Task, TaskPlan } from "../task.ts";
import { entriesOf, wordOf } from "../task-list.ts";
import { taskPlanMessages } from "../words/read.ts";
import { goalIn } from "./bold-fields.ts";
import { assertFewTasks, assertWithinLimits } from "./limits.ts";
import { type PlanPage, pageOf, partOf, proseOf } from "./page.ts";
import { readTask, type TaskParts } from "./read-task.ts";
import { labelOf, placeSections, type TaskSection } from "./sections.ts";
import { firstUnnumberedTask, unplacedIn } from "./unplaced.ts";

const CONSTRAINTS = /^(?:global constraints|(?:全体|共通)の?制約(?:事項|条件)?)$/;

function constraintsIn(page: PlanPage, sections: readonly TaskSection[]): string {
  const headings = page.blocks.filter((block) => block.kind === "heading");
  const start = headings.find((heading) => isNamed(heading, CONSTRAINTS));
  if (!start) return "";
  const taskLines = new Set(sections.map(({ line }) => line));
  const end = headings.find(({ line, level }) => line > start.line && (level <= start.level || taskLines.has(line)));
  return proseOf(partOf(page, start.line, end ? end.line - 1 : page.to));
}

function assertUnique(parts: readonly TaskParts[], lang: Locale): void {
  const seen = new Map<string, TaskParts>();
  for (const part of parts) {
    const earlier = seen.get(part.id);
    const advice = earlier && taskPlanMessages[lang].duplicateId(oneLine(part.id, 60), placeOf(earlier.place));
    if (advice) throw new InputError("duplicate-id", { ...part.place, ...advice });
    seen.set(part.id, part);
  }
}

/** A blocker is an id. Failing that, it may be a `nativeId`, or be written `Task N`. */
function withBlockersFound(tasks: readonly Task[], parts: readonly TaskParts[], lang: Locale): Task[] {
  const words = taskPlanMessages[lang];
  const names = new Map<string | undefined, string>([
    ...parts.map(({ id, entry }): [string | undefined, string] => [wordOf(entry?.fields.nativeId), id]),
    ...parts.map(({ id }): [string, string] => [id, id]),
  ]);
  const numbers = new Map(tasks.map(({ id, subject }) => [labelOf(subject)?.number.toLowerCase(), id]));
  const find = (name: string): string | undefined =>
    names.get(name) ?? names.get(name.replace(/^#/, "")) ?? numbers.get(fold(labelOf(name)?.number ?? ""));
  return tasks.map((task) => {
    const unknown = task.blockedBy
      .filter((name) => find(name) === undefined)
      .map((name): Finding => {
        const { message, fix } = words.unknownBlocker(oneLine(name, 60));
        const about = words.about(oneLine(task.id), message);
        return { rule: "unknown-blocker", severity: "advice", ...task.place, message: about, fix };
      });
    const blockedBy = [...new Set(task.blockedBy.flatMap((name) => find(name) ?? []))];
    return { ...task, blockedBy, notes: [...task.notes, ...unknown] };
  });
}

/** Throws for a file that is no plan, a duplicate id and a cycle. What else is wrong is in the tasks. */
export function readPlan({ markdown, taskList }: PlanSources, lang: Locale): TaskPlan {
  const words = taskPlanMessages[lang];
  const file = (taskList ?? markdown)?.name ?? "";
  if (markdown) assertWithinLimits(markdown, lang);
  const entries = taskList && entriesOf(taskList, lang);
  const page = pageOf(markdown ?? { name: file, text: "" }, lang);
  const { sections, matched } = placeSections(page, entries ?? []);
  if (!entries && sections.length === 0)
    throw new InputError("bad-plan", { file, line: firstUnnumberedTask(page)?.line, ...words.noTasks });
  assertFewTasks(sections.length, page.source.name, lang);

  const parts =
    entries?.map(
      (entry, at): TaskParts => ({ id: entry.id, place: { file, line: entry.line }, entry, section: matched[at] }),
    ) ?? sections.map((section): TaskParts => ({ id: section.number, place: { file, line: section.line }, section }));
  assertUnique(parts, lang);
  const tasks = withBlockersFound(
    parts.map((part) => readTask(part, lang)),
    parts,
    lang,
  );
  inDependencyOrder(tasks, lang);

  const header = partOf(page, 0, sections[0] ? sections[0].line - 1 : page.to);
  const unlisted = (entries ? sections.filter((section) => !matched.includes(section)) : []).map(
    ({ heading, line }): Finding => ({
      rule: "unlisted-section",
      severity: "blocker",
      file: page.source.name,
      line,
      ...words.unlistedSection(oneLine(heading, 80)),
    }),
  );
  return {
    title: header.blocks.find((block) => block.kind === "heading" && block.level === 1)?.text,
    goal: goalIn(header),
    header: proseOf(header),
    constraints: constraintsIn(page, sections),
    tasks,
    unplaced: [...unlisted, ...unplacedIn(page, sections, lang)].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  };
}
