// https://github.com/bmad-code-org/BMAD-METHOD
import { narrow } from "../../../core/markdown/inline.ts";
import { findSections } from "../../../core/markdown/sections.ts";
import { assertFewTasks } from "../read/limits.ts";
import { type PlanPage, pageOf, partOf, proseOf } from "../read/page.ts";
import { applyEdits } from "../write/text-edit.ts";
import { boxesOf, itemsIn, nameOfBox, readPage, sectionsOf, ticked, titleOf, withoutBold, withTicks } from "./boxes.ts";
import type { Criterion, Format, ListedTask } from "./format.ts";
import { unitOf } from "./units.ts";

const TITLE = /^#[ \t]+\**(?:Story|ストーリー)[ :]*([\w-]{0,20}\d+(?:[.-]\d+)*[a-z]?)/im;
const TASKS = /^(?:tasks?(?: ?(?:\/|&|and) ?sub-?tasks?)?|タスク(?: ?\/ ?サブタスク)?)(?: ?[-–—:(].*| completed)?$/i;
/** A story with another title is known by this heading, and by the number in its file's name. */
const OWN_HEADING = /^## Tasks \/ Subtasks/m;
const FILE_NAME = /\/(\d+[.-]\d+)[^/]*$/;
const CRITERIA = /^(?:acceptance criteria|受け?入れ?(?:基準|条件))$/;
const NUMBER = /^(?:(?:task|タスク) ?#?|T)?(\d+(?:\.\d+)?[a-z]?)(?:[:.)]|\s+[-–—])\s*/i;
const CITATION = /\s*[(（[]\**ACs?\b[:：]? ?([^()（）[\]]{1,120})[)）\]]|\s*[(（](AC ?#?\d[^()（）]{0,120})[)）]/i;
/** The word after `Status:`, or the first under a heading of that name. */
const STATUS =
  /^(?:#{2,3} +\**Status\**(?::[ \t]*|[ \t]*[\r\n]\s*)|[-* ]*Status\**:\**[ \t]*)[^\p{L}\r\n]*(\p{L}[\p{L} -]*\p{L})/imu;
const DONE = /^(?:done|completed?|完了)/i;
/** The sections that the tool fills in after the work. */
const RECORD = /^(?:dev agent record|qa results|change log)/i;

/** By the number that each is written with, or else by its place. Some stories give each a heading. */
function criteriaIn(page: PlanPage): Map<string, Criterion> {
  const [section] = findSections(page.blocks, CRITERIA);
  const lines = section?.blocks.map(({ line }) => line) ?? [];
  const label = /^\**AC[ -]?#?(?:\d+\.)*(\d+)/i;
  const labelled = (section?.blocks ?? []).filter((block) => block.depth === 0 && label.test(block.text));
  if (labelled.length === 0)
    return new Map(itemsIn(page, section?.blocks ?? []).map((item, at) => [String(at + 1), item]));
  return new Map(
    labelled.map(({ text, line }, at) => {
      const below = partOf(page, line, (labelled[at + 1]?.line ?? (lines.at(-1) ?? line) + 1) - 1).blocks;
      const whole = [text, ...below.filter(({ kind }) => kind !== "heading").map((block) => block.text)].join(" ");
      return [label.exec(text)?.[1] ?? "", { text: whole.replaceAll("**", ""), line, file: page.source.name }];
    }),
  );
}

function cited(list: string, criteria: ReadonlyMap<string, Criterion>): Criterion[] {
  const ranges = [...narrow(list).matchAll(/(\d+)(?: ?[-–~] ?(?:AC ?)?#?(\d+))?/gi)];
  const isCited = (number: number): boolean =>
    /^(?:all|すべて|全て)/i.test(list) ||
    ranges.some(([, from, to = from]) => number >= Number(from) && number <= Number(to));
  return [...criteria].flatMap(([number, criterion]) => (isCited(Number(number)) ? criterion : []));
}

const taskSectionOf = (page: PlanPage): PlanPage | undefined => sectionsOf(page, TASKS)[0]?.page;

/** The outermost boxes, or the headings where a story gives each task one. */
function entriesIn(section: PlanPage): { text: string; line: number; isTicked: boolean }[] {
  const headed = sectionsOf(section, /^(?:task|タスク) ?\d/i).map(({ heading, page }) => {
    const boxes = boxesOf(page);
    return { ...heading, isTicked: boxes.length > 0 && boxes.every(({ isTicked }) => isTicked) };
  });
  return headed.length > 0 ? headed : boxesOf(section).filter(({ depth }) => depth === 0);
}

export const bmad: Format = {
  name: "bmad",
  marksById: true,
  read({ file, lang }) {
    const story =
      TITLE.exec(file.text)?.[1] ?? (OWN_HEADING.test(file.text) ? FILE_NAME.exec(file.path)?.[1] : undefined);
    if (story === undefined) return undefined;
    const [page, status] = [readPage(file, lang), STATUS.exec(file.text)?.[1]];
    const section = taskSectionOf(page);
    const entries = section ? entriesIn(section) : [];
    if (entries.length === 0 && status === undefined) return undefined;
    assertFewTasks(entries.length, file.name, lang);
    const criteria = criteriaIn(page);
    const title = titleOf(page) ?? story;
    const isFinished = DONE.test(status ?? "");
    const tasks = entries.map(({ text, line, isTicked }, at): ListedTask => {
      const citation = CITATION.exec(text);
      const said = text.replace(CITATION, "");
      const number = NUMBER.exec(narrow(said.slice(0, 40)));
      return {
        id: number?.[1] ?? String(at + 1),
        title: withoutBold(said.slice(number?.[0].length ?? 0).trim()),
        ...{ isDone: isTicked, after: [], place: { file: file.name, line } },
        criteria: cited(citation?.[1] ?? citation?.[2] ?? "", criteria),
      };
    });
    // A story that was never broken down is its own task.
    if (tasks.length === 0)
      tasks.push({
        id: story,
        title,
        isDone: isFinished,
        after: [],
        criteria: [...criteria.values()],
        place: { file: file.name, line: 1 },
      });
    const steps = tasks.filter(({ isDone }) => !isDone);
    if (steps.length === 0 || isFinished) return { kind: "plan", title, main: file, tasks, units: [] };
    const isBuilt = (one: Criterion): boolean =>
      tasks.some((task) => task.criteria.includes(one)) && !steps.some((step) => step.criteria.includes(one));
    const [record] = sectionsOf(page, RECORD);
    const unit = unitOf({
      ...{ id: story, title, steps },
      alsoTicked: (section ? boxesOf(section) : []).flatMap(({ text, line, isTicked }) =>
        isTicked || steps.some(({ place }) => place.line === line) ? [] : text,
      ),
      criteria: [...criteria.values()].filter((one) => !isBuilt(one)),
      request: proseOf(partOf(page, 0, record ? record.heading.line - 1 : page.to)),
      marks: { file, names: (section ? boxesOf(section) : []).filter(({ isTicked }) => !isTicked).map(nameOfBox) },
    });
    return { kind: "plan", title, main: file, tasks, units: [unit] };
  },
  tick(file, names, _now, lang) {
    const page = pageOf(file, lang);
    const section = taskSectionOf(page);
    const text = withTicks(page, ticked(section ? boxesOf(section) : [], names));
    const status = STATUS.exec(text);
    if (!status) return text;
    const [whole, word = ""] = status;
    const end = status.index + whole.length;
    // Version 6 of the method writes its statuses in lower case.
    return applyEdits(text, [{ start: end - word.length, end, text: /^\p{Ll}/u.test(word) ? "done" : "Done" }]);
  },
};
