import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { fenceFindings } from "../how.ts";
import { pageOf } from "../read/page.ts";
import { readPlan } from "../read/read-plan.ts";
import { placeSections } from "../read/sections.ts";
import { changed, keyChanges, type Specification } from "../specify/specification.ts";
import type { PlanSources, Source, Task } from "../task.ts";
import { entriesOf, withEntry } from "../task-list.ts";
import { gateSpecifyMessages } from "../words/specify.ts";
import { reviseLiteral, withChanged, withKey } from "./json-edit.ts";
import { specificationRevisions } from "./page-edits.ts";
import { applyRevisions } from "./text-edit.ts";

/** A fence that cannot be read cannot be rewritten without losing its keys. */
export function assertRewritable(task: Task, lang: Locale): void {
  const [broken] = fenceFindings(task, lang);
  if (broken) throw new InputError("fence-broken", broken);
}

function inMarkdown(
  source: Source,
  taskList: Source | undefined,
  task: Task,
  specification: Specification,
  now: Date,
  lang: Locale,
): string {
  const { sections } = placeSections(pageOf(source, lang), taskList ? entriesOf(taskList, lang) : []);
  const section = sections.find(({ line }) => line === task.sectionLine);
  return applyRevisions(source.text, section ? specificationRevisions(section.page, specification, now) : []);
}

function inTaskList(source: Source, task: Task, specification: Specification, now: Date, lang: Locale): string {
  const follow = (object: string): string => changed(object, keyChanges(specification, false));
  const describe = (literal: string): string =>
    reviseLiteral(
      literal,
      specificationRevisions(pageOf({ name: source.name, text: JSON.parse(literal) }, lang), specification, now),
    );
  const edit = (entry: string): string => {
    const copied = withChanged(follow(entry), "metadata", "object", follow);
    const described = withKey(copied, "description", JSON.parse(copied).description ?? "");
    return withChanged(described, "description", "string", describe);
  };
  return withEntry(source, task.id, edit, now, lang);
}

/** Both files with one task specified. Nothing else in them changes, but for `lastUpdated`. */
export function withSpecification(
  { markdown, taskList }: PlanSources,
  task: Task,
  answers: Specification,
  now: Date,
  lang: Locale,
): PlanSources {
  assertRewritable(task, lang);
  const hasTwoLists = task.disagreements.some(({ key }) => key === "requireEvidenceTokens");
  const specification = hasTwoLists ? { ...answers, evidenceWords: task.evidenceWords } : answers;
  const written = {
    markdown: markdown && { name: markdown.name, text: inMarkdown(markdown, taskList, task, specification, now, lang) },
    taskList: taskList && { name: taskList.name, text: inTaskList(taskList, task, specification, now, lang) },
  };
  // A comment that was left open would hide what is added below it.
  const read = readPlan(written, lang).tasks.find(({ id }) => id === task.id);
  const { criteria, scope, failurePolicy } = specification;
  if (
    read?.userGate &&
    read.disagreements.length === 0 &&
    isDeepStrictEqual([read.criteria, read.scope, read.failurePolicy], [criteria, scope, failurePolicy])
  )
    return written;
  throw new InputError("bad-plan", { ...task.place, ...gateSpecifyMessages[lang].hidden });
}
