// https://kiro.dev/docs/specs/, and the tools that write the same files, such as https://github.com/gotalab/cc-sdd
import { narrow } from "../../../core/markdown/inline.ts";
import { findSections } from "../../../core/markdown/sections.ts";
import { type PlanPage, pageOf, partOf, proseOf } from "../read/page.ts";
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
  ticked,
  withIds,
  withTicks,
} from "./boxes.ts";
import type { Criterion, Format, Input, ListedTask } from "./format.ts";
import { specFolderOf } from "./spec-folder.ts";
import { distinct, grouped, requestOf, unitOf, wholeDocument } from "./units.ts";

const TASK =
  /^(?:(?:task|タスク) ?)?(\d+(?:[.-]\d+)*[a-z]?)[.:]?(?:\\?\*(?!\S))?(?:\s+|$|(?=[^\p{ASCII}]))(?:\(P\)\s*)?/iu;
const CITATION =
  /^[\s>-]*[_*]{0,3}(?:Validates: )?(?:Requi\w+|要件|要求(?:事項)?|対応要件)[_*]{0,2}(?: ?:| (?=\d))(.*)$/gim;
const DEPENDS = /^[\s>-]*[_*]{1,2}(?:Depends|依存)[_*]{0,2} ?:(.*)$/im;
const HAS_CITATION = /_(?:Requirements?|要件)[:：]/;
const REQUIREMENT = /^(?:(?:Requi[a-z]+|要件|要求|機能要件|REQ|FR)[ -]?(\d+)|(\d+)\.? )/i;
const CRITERIA = /^(?:acceptance criteria|crit[eé]ri(?:os|es) d.+|受け?入れ?(?:基準|条件)|受諾基準|承認基準)$/;
const OF_THE_WHOLE = /^(?:task completion criteria|(?:タスク)?完了(?:基準|条件))$/;

interface Requirement {
  text: string;
  criteria: Map<string, Criterion>;
}

type Step = ListedTask & { box: Box; cited: string[] };

/** A criterion's number is the one that it is written with, which may be `1.2`, or else its place in the list. */
function numbered(page: PlanPage, items: readonly Criterion[]): Map<string, Criterion> {
  const written = items.map(({ line }) => /^\s*(\d+)[.)]\s/.exec(page.lines[line - 1]?.text ?? "")?.[1]);
  const isAsWritten = new Set(written).size === items.length && !written.includes(undefined);
  return new Map(items.map((item, at) => [(isAsWritten && written[at]) || String(at + 1), item]));
}

/** Lines such as `1.2 WHEN …` are no list to Markdown. A spec of a bug has only those. */
function dottedIn(page: PlanPage): [requirement: string, number: string, Criterion][] {
  return page.blocks.flatMap(({ kind, text, line }) => {
    const [whole, requirement = "", number = ""] =
      (kind !== "heading" && /^\**(\d+)\.(\d+)\.?\**:? +/.exec(text)) || [];
    return whole ? [[requirement, number, { text: text.slice(whole.length), line, file: page.source.name }]] : [];
  });
}

function readRequirements(file: PlanFile | undefined, { lang }: Input): Map<string, Requirement> {
  const found = new Map<string, Requirement>();
  if (!file) return found;
  const page = readPage(file, lang);
  for (const section of sectionsOf(page, REQUIREMENT)) {
    const items = findSections(section.page.blocks, CRITERIA).flatMap(({ blocks }) => itemsIn(page, blocks));
    const number = section.match[1] ?? section.match[2] ?? "";
    const isOnlyAGroup = sectionsOf(section.page, REQUIREMENT).some(({ match }) => match[1] !== undefined);
    if (items.length > 0 && !isOnlyAGroup && !found.has(number))
      found.set(number, { text: textOfSection(section), criteria: numbered(page, items) });
  }
  const listed = new Set(found.keys());
  // The bug's own symptom is never a criterion.
  const symptoms = sectionsOf(page, /^(?:current behaviou?r|現在の動作)/i).map((section) => section.page);
  for (const [requirement, number, criterion] of dottedIn(page)) {
    if (listed.has(requirement) || symptoms.some(({ from, to }) => criterion.line > from && criterion.line <= to))
      continue;
    const known = found.get(requirement) ?? { text: "", criteria: new Map() };
    found.set(requirement, {
      text: `${known.text}- ${requirement}.${number} ${criterion.text}\n`,
      criteria: known.criteria.set(number, criterion),
    });
  }
  return found;
}

/** `1.2` is one criterion, `3` all of a requirement, and `1.1-1.4` a range. Prose cites nothing. */
function citedIn(box: Box, requirements: ReadonlyMap<string, Requirement>): { cited: string[]; criteria: Criterion[] } {
  const said = [...narrow(proseOf(box.page)).matchAll(CITATION)]
    .map(([, list = ""]) => list.replace(/\([^()]*\)/g, ""))
    .join(",");
  const all = [...requirements].flatMap(([requirement, { criteria }]) =>
    [...criteria].map(([number, criterion]) => ({ requirement, id: `${requirement}.${number}`, criterion })),
  );
  const named = [
    ...said.matchAll(/(?<![\w.-])(?:REQ-?)?(\d+(?:\.\d+)?)(?: ?[-–~〜] ?(\d+(?:\.\d+)?))?(?![\d.]*[a-z%])/gi),
  ].flatMap(([, first, last = first]) => {
    const is =
      (name = "") =>
      (one: (typeof all)[number]): boolean =>
        one.id === name || one.requirement === name;
    const end = first?.includes(".") && !last?.includes(".") ? `${first.split(".")[0]}.${last}` : last;
    const [from, to] = [all.findIndex(is(first)), all.findLastIndex(is(end))];
    return from < 0 ? [] : all.slice(from, Math.max(from, to) + 1);
  });
  return {
    cited: [...new Set(named.map(({ requirement }) => requirement))],
    criteria: distinct(named.map(({ criterion }) => criterion)),
  };
}

const isUnder = (child: { id: string }, parent: { id: string }): boolean =>
  /^[.-]/.test(child.id.replace(parent.id, "")) && child.id.startsWith(parent.id);

export const kiro: Format = {
  name: "kiro",
  read(input) {
    const folder = specFolderOf(input);
    if (!folder) return undefined;
    const [list, source] = [folder.read("tasks.md"), folder.read("requirements.md") ?? folder.read("bugfix.md")];
    if (!(folder.home === "kiro" || (list && (source || HAS_CITATION.test(list.text)))) || folder.home === "openspec")
      return undefined;
    const requirements = readRequirements(source, input);
    const all = [...requirements.values()].flatMap(({ criteria }) => [...criteria.values()]);
    if (!list) return source && wholeDocument(source, folder.name, all);
    const page = readPage(list, input.lang);
    const boxes = withIds(boxesOf(page), TASK, list.name, input.lang);
    const steps = boxes
      .filter((box) => !boxes.some((other) => isUnder(other, box)))
      .map((box): Step => {
        const place = { file: list.name, line: box.line };
        return {
          id: box.id,
          title: box.rest,
          isDone: box.isTicked,
          after: DEPENDS.exec(narrow(proseOf(box.page)))?.[1]?.match(/\d+(?:\.\d+)*/g) ?? [],
          place,
          box,
          ...citedIn(box, requirements),
        };
      });
    if (steps.length === 0) return undefined;
    // What a group cites for itself can hold only once the last of its tasks is built.
    const inherited = (step: Step): ReturnType<typeof citedIn>[] =>
      boxes
        .filter(
          (parent) => isUnder(step, parent) && steps.findLast((one) => !one.isDone && isUnder(one, parent)) === step,
        )
        .map((parent) => {
          const firstChild = boxes.find((one) => isUnder(one, parent));
          const own = partOf(page, parent.page.from, Math.min(parent.page.to, (firstChild?.line ?? 1) - 1));
          return citedIn({ ...parent, page: own }, requirements);
        });
    const withGroups = steps.map((step): Step => {
      const cites = [step, ...(step.criteria.length > 0 ? [] : inherited(step))];
      return { ...step, cited: cites.flatMap((one) => one.cited), criteria: cites.flatMap((one) => one.criteria) };
    });
    const cited = new Set(withGroups.flatMap(({ criteria }) => criteria));
    const closing = findSections(page.blocks, OF_THE_WHOLE).flatMap(({ blocks }) => itemsIn(page, blocks));
    const units = grouped(withGroups).map((group, at, groups) => {
      const lead = group.find(({ criteria }) => criteria.length > 0);
      const isLast = at === groups.length - 1;
      const uncited = isLast && cited.size === 0 ? all : [];
      const texts = [...(uncited.length > 0 ? requirements.keys() : new Set(group.flatMap((step) => step.cited)))].map(
        (number) => requirements.get(number)?.text,
      );
      return unitOf({
        id: (lead ?? group[0])?.id ?? "",
        title: lead?.title ?? folder.name,
        steps: group,
        alsoTicked: [
          ...openWithin(group.map(({ box }) => box)),
          ...boxes.flatMap((parent) => (group.some((step) => isUnder(step, parent)) ? parent.rest : [])),
        ],
        criteria: [...group.flatMap(({ criteria }) => criteria), ...uncited, ...(isLast ? closing : [])],
        marks: { file: list, names: group.map(({ box }) => nameOfBox(box)) },
        request: requestOf(
          `This is part of the spec ${folder.name}. Its requirements and its design lie beside its list of tasks.`,
          ["Steps", group.map(({ box }) => proseOf(box.page)).join("\n")],
          ["Requirements", texts.join("\n\n")],
        ),
      });
    });
    return { kind: "plan", title: folder.name, main: list, tasks: steps, units };
  },
  tick(file, names, _now, lang) {
    const page = pageOf(file, lang);
    const boxes = boxesOf(page);
    const chosen = ticked(boxes, names);
    const tasks = withIds(boxes, TASK, file.name, lang);
    const isDone = ({ isTicked, line }: Box): boolean => isTicked || [...chosen].some((one) => one.line === line);
    // A parent is only a group, and is done when all of its tasks are. The innermost go first.
    for (const parent of tasks.toReversed().filter((one) => !isDone(one))) {
      const children = tasks.filter((one) => isUnder(one, parent));
      if (children.length > 0 && children.every(isDone)) chosen.add(parent);
    }
    return withTicks(page, chosen);
  },
};
