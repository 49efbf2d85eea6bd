// https://github.com/github/spec-kit/tree/main/templates
import { fieldOf } from "../../../core/markdown/fields.ts";
import { codeSpans, narrow } from "../../../core/markdown/inline.ts";
import { findScenarios } from "../../../core/markdown/scenarios.ts";
import { findSections } from "../../../core/markdown/sections.ts";
import { type PlanPage, partOf, proseOf } from "../read/page.ts";
import type { PlanFile } from "../read/plan-files.ts";
import {
  type Box,
  boxesOf,
  itemsIn,
  nameOfBox,
  openWithin,
  readPage,
  sectionsOf,
  textOfSection,
  tickBoxes,
  titleOf,
  withIds,
} from "./boxes.ts";
import type { Criterion, Format, Input, ListedTask, Reading } from "./format.ts";
import { specFolderOf } from "./spec-folder.ts";
import { distinct, requestOf, runsTests, unitOf, wholeDocument } from "./units.ts";

const HAS_TASKS = /^\s*(?:#{2,6}(?: +-)?|[-*+]) +\[.?\] +[*[]{0,3}T\d{2,}/m;
const HAS_HEADED_TASKS = /^#{2,6} [^\p{L}\n]{0,6}T\d{2,}/mu;
const SAYS_DONE = /(?:✅|\[[xX]\])(?: ?\**(?:COMPLETED?|DONE)\**)?|[[(](?:COMPLETED?|DONE|完了)[\])]/;
const HAS_REQUIREMENTS = /^\s*[-*] +\*\*FR-\d+/m;
const TASK = /^\[?(T\d{2,}(?:[a-z]\d?|[.-]\w{1,3})?)\]?(?!\w)[:.]?\s*/i;
const TAGS = /^(?:\[[^[\]]{1,24}\]\s*)+/;
const DEPENDS =
  /\s*[(（](?:depends? on|dependenc(?:y|ies):?|依存[:：]?) ?([^()（）]{1,300})[)）]\.?|\s*[(（](T\d[^()（）]{0,200}?) ?に依存[)）]/i;
const CITES = / \((?:(?:N?FR|SC)-\d+[a-z]?(?:, ?)?){1,12}\)$/;
const STORY = /(?:user story|ユーザー? ?ストーリー?|\bUS) ?-?(\d+)/i;
const SCENARIOS = /^(?:acceptance (?:scenarios?|criteria)|受け?入れ?(?:シナリオ|条件|基準))$/;
const OF_THE_FEATURE = /^\*{0,2}(?:N?FR|SC)-\d+/;

interface Spec {
  title: string | undefined;
  stories: Map<string, { title: string; text: string; criteria: Criterion[]; page: PlanPage }>;
  /** What belongs to no story: the requirements, the success criteria, and in older specs the scenarios. */
  rest: Criterion[];
}

type Step = ListedTask & { box: Box; stories: string[] };

function scenariosIn(page: PlanPage): Criterion[] {
  const listed = findSections(page.blocks, SCENARIOS).flatMap(({ blocks }) => itemsIn(page, blocks));
  return listed.length > 0
    ? listed
    : findScenarios(page.blocks).map(({ text, line }) => ({ text, line, file: page.source.name }));
}

function readSpec(file: PlanFile | undefined, { lang }: Input): Spec {
  if (!file) return { title: undefined, stories: new Map(), rest: [] };
  const page = readPage(file, lang);
  const stories = sectionsOf(page, new RegExp(`^${STORY.source}`, "i")).map((section) => {
    const title = section.heading.text.replace(/\s*[(（](?:priority|優先度)[^()（）]*[)）].*/i, "");
    return [
      section.match[1] ?? "",
      { title, text: textOfSection(section), criteria: scenariosIn(section.page), page: section.page },
    ] as const;
  });
  const whole = itemsIn(page, page.blocks).filter(({ text }) => OF_THE_FEATURE.test(text));
  const title = titleOf(page)?.replace(/^[^:：]{1,30}[:：]\s*/, "");
  return { title, stories: new Map(stories), rest: [...(stories.length > 0 ? [] : scenariosIn(page)), ...whole] };
}

/** `T012, T013` and `T012-T015`. */
function idsIn(text: string, all: readonly string[]): string[] {
  return [...narrow(text).matchAll(/(T\d+[a-z]?)(?: ?(?:[-–~]|to|through) ?T?(\d+[a-z]?))?/g)].flatMap(
    ([, first = "", last]) => {
      const [from, to] = [all.indexOf(first), all.indexOf(`T${last}`)];
      return from >= 0 && to > from ? all.slice(from, to + 1) : first;
    },
  );
}

/** Older lists give each task a heading. It is done if that says so, or if all the boxes under it are ticked. */
function headedIn(page: PlanPage): Box[] {
  const headings = page.blocks.filter((block) => block.kind === "heading");
  return sectionsOf(page, TASK).map(({ heading, page: own }) => {
    const { line, level, text } = heading;
    const boxes = boxesOf(own);
    const above = headings.findLast((one) => one.line < line && one.level < level);
    return {
      ...{ line, depth: 0, headings: above ? [above] : [], mark: { start: 0, end: 0 } },
      isTicked: SAYS_DONE.test(text) || (boxes.length > 0 && boxes.every(({ isTicked }) => isTicked)),
      text: text
        .replace(SAYS_DONE, "")
        .replace(/\s*\[P\]/, "")
        .trim(),
      page: partOf(page, line - 1, own.to),
    };
  });
}

function stepsIn(page: PlanPage, spec: Spec, { lang }: Input): Step[] {
  const boxes = withIds(
    HAS_TASKS.test(page.source.text) ? boxesOf(page) : headedIn(page),
    TASK,
    page.source.name,
    lang,
  );
  const ids = boxes.map(({ id }) => id);
  return boxes.map((box) => {
    const tags = TAGS.exec(box.rest)?.[0] ?? "";
    const stories = [...narrow(tags).matchAll(/US ?-?(\d+)/gi)].map(([, number = ""]) => number);
    const depends = DEPENDS.exec(box.rest);
    const after = idsIn(depends?.[1] ?? depends?.[2] ?? "", ids);
    return {
      ...{ id: box.id, isDone: box.isTicked, after, box, stories },
      title: (after.length > 0 ? box.rest.replace(DEPENDS, "") : box.rest).slice(tags.length).replace(CITES, "").trim(),
      criteria: distinct(stories.flatMap((number) => spec.stories.get(number)?.criteria ?? [])),
      place: { file: page.source.name, line: box.line },
    };
  });
}

const phaseOf = ({ box }: Step): Box["headings"][number] | undefined =>
  box.headings.find(({ text }) => /phase|フェーズ/i.test(text)) ?? box.headings.find(({ level }) => level > 1);

function storiesOf(step: Step): string[] {
  const named = STORY.exec(narrow(phaseOf(step)?.text ?? ""))?.[1];
  return step.stories.length > 0 || named === undefined ? step.stories : [named];
}

/** A group ends with the last phase that works on its stories, since only then can their scenarios hold. */
function byStory(open: readonly Step[], spec: Spec): Step[][] {
  const known = (step: Step): string[] => storiesOf(step).filter((number) => spec.stories.has(number));
  const phases: Step[][] = [];
  for (const [at, step] of open.entries()) {
    const before = open[at - 1];
    if (before && phaseOf(before) === phaseOf(step)) phases.at(-1)?.push(step);
    else phases.push([step]);
  }
  const groups: Step[][] = [];
  const waiting: Step[] = [];
  for (const [at, phase] of phases.entries()) {
    waiting.push(...phase);
    // A phase that only polishes may name any story again.
    const later = phases
      .slice(at + 1)
      .flatMap(([first]) => (first && STORY.test(phaseOf(first)?.text ?? "") ? known(first) : []));
    const isNew = (number: string): boolean => !groups.flat().some((step) => known(step).includes(number));
    const stories = phase.flatMap(known).filter(isNew);
    if (stories.length > 0 && !stories.some((number) => later.includes(number))) groups.push(waiting.splice(0));
  }
  return waiting.length === 0 ? groups : [...groups.slice(0, -1), [...(groups.at(-1) ?? []), ...waiting]];
}

/** The line is often prose, so only one that is nothing but a test command counts. */
function independentTests(pages: readonly PlanPage[]): string[] {
  const values = pages.flatMap(({ blocks }) => blocks.flatMap((block) => fieldOf(block) ?? []));
  return values.flatMap(({ key, value }) => {
    const [span] = /^(?:independent test|独立テスト)$/.test(key) ? codeSpans(value) : [];
    const isAlone = span && /^(?:run )?\.?$/i.test(value.slice(0, span.start) + value.slice(span.end));
    return isAlone && runsTests(span.content) ? span.content : [];
  });
}

function readTasks(main: PlanFile, specFile: PlanFile | undefined, folderName: string, input: Input): Reading {
  const [page, spec] = [readPage(main, input.lang), readSpec(specFile, input)];
  const steps = stepsIn(page, spec, input);
  const title = spec.title ?? titleOf(page)?.replace(/^[^:：]{1,30}[:：]\s*/, "") ?? folderName;
  const groups = byStory(
    steps.filter(({ isDone }) => !isDone),
    spec,
  );
  const worked = new Set(steps.flatMap(storiesOf));
  const [taken, isBoxed] = [new Set<string>(), HAS_TASKS.test(main.text)];
  const units = groups.map((group, at) => {
    const isLast = at === groups.length - 1;
    const untasked = isLast ? [...spec.stories.keys()].filter((number) => !worked.has(number)) : [];
    const numbers = [...new Set([...group.flatMap(storiesOf), ...untasked])].filter(
      (one) => !taken.has(one) && taken.add(one),
    );
    const stories = numbers.flatMap((number) => spec.stories.get(number) ?? []);
    const phases = sectionsOf(page, /./).filter(({ heading }) => group.some((step) => phaseOf(step) === heading));
    const [first] = group;
    return unitOf({
      id: stories.length > 0 ? `US${numbers.find((number) => spec.stories.has(number))}` : (first?.id ?? ""),
      title: stories.length === 1 && stories[0] ? stories[0].title : title,
      steps: group,
      alsoTicked: openWithin(group.map(({ box }) => box)),
      criteria: [...stories.flatMap(({ criteria }) => criteria), ...(isLast ? spec.rest : [])],
      checks: [...new Set(independentTests([...phases, ...stories].map((one) => one.page)))],
      marks: {
        file: main,
        names: group.flatMap(({ box }) =>
          (isBoxed ? [box] : boxesOf(box.page).filter(({ isTicked }) => !isTicked)).map(nameOfBox),
        ),
      },
      request: requestOf(
        `This is part of the feature "${title}". Its specification and its plan lie beside its list of tasks, in the folder ${folderName}.`,
        ...stories.map(({ text }) => text),
        ["Steps", group.map(({ box }) => proseOf(box.page)).join("\n")],
        ["Requirements of the whole feature", spec.rest.map(({ text }) => `- ${text}`).join("\n")],
      ),
    });
  });
  return { kind: "plan", title, main, tasks: steps, units };
}

export const speckit: Format = {
  name: "speckit",
  read(input) {
    const { file } = input;
    const folder = specFolderOf(input);
    if (folder?.home === "openspec") return undefined;
    const list = [folder?.read("tasks.md"), /tasks[^/]*$/i.test(file.path) ? file : undefined].findLast(
      (one) => one && (HAS_TASKS.test(one.text) || (folder?.home === "speckit" && HAS_HEADED_TASKS.test(one.text))),
    );
    if (list) return readTasks(list, folder?.read("spec.md"), folder?.name ?? "", input);
    const main = folder?.home === "speckit" ? (folder.read("spec.md") ?? file) : file;
    if (!HAS_REQUIREMENTS.test(main.text) || folder?.read("tasks.md")) return undefined;
    const { title, stories, rest } = readSpec(main, input);
    const criteria = [...[...stories.values()].flatMap((story) => story.criteria), ...rest];
    return wholeDocument(main, title ?? folder?.name ?? "", criteria);
  },
  tick: tickBoxes,
};
