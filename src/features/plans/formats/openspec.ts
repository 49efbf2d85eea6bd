// https://github.com/Fission-AI/OpenSpec/blob/main/docs/concepts.md
import { basename, dirname } from "node:path";
import { fold } from "../../../core/markdown/inline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { assertFewTasks } from "../read/limits.ts";
import { type PlanPage, proseOf } from "../read/page.ts";
import type { PlanFile } from "../read/plan-files.ts";
import { boxesOf, nameOfBox, readPage, sectionsOf, tickBoxes, withIds } from "./boxes.ts";
import type { Criterion, Format, Input, ListedTask } from "./format.ts";
import { type SpecFolder, specFolderOf } from "./spec-folder.ts";
import { requestOf, unitOf, wholeDocument } from "./units.ts";

const TASK = /^(?:~~)?((?:T|[A-Z]\.)?\d+(?:\.\d+)*[a-z]?)[.:]?(?:\s+|$)/;
const HAS_TASKS = /^\s*[-*+] +\[.?\] +\*{0,2}\d+\.\d/m;
const DELTA = /^(?:ADDED|MODIFIED) (?:Requirements|要件)/i;

/** Each scenario, or the requirement itself where it has none. */
function criteriaIn(page: PlanPage): Criterion[] {
  const file = page.source.name;
  const said = ({ blocks }: PlanPage): string[] => passagesOf(blocks).map(({ text }) => text.replaceAll("**", ""));
  return sectionsOf(page, /^(?:Requirement|要件) ?: ?(.*)/i).flatMap((requirement) => {
    const scenarios = sectionsOf(requirement.page, /^(?:Scenario|シナリオ) ?: ?(.*)/i);
    const ofScenarios = scenarios.map(({ heading, page: steps }) => {
      const name = heading.text.replace(/^[^:：]*[:：]\s*/, "");
      return { text: `${name}: ${said(steps).join(" ")}`, line: heading.line, file };
    });
    const [sentence = requirement.heading.text] = said(requirement.page);
    return ofScenarios.length > 0 ? ofScenarios : { text: sentence, line: requirement.heading.line, file };
  });
}

/** A modified requirement is written out whole. What today's specification says already is not asked of the change. */
function criteriaOf(delta: PlanFile, folder: SpecFolder, { lang }: Input): Criterion[] {
  const today = folder.read(`../../specs/${basename(dirname(delta.path))}/spec.md`);
  const old = new Set(today ? criteriaIn(readPage(today, lang)).map(({ text }) => fold(text)) : []);
  const all = sectionsOf(readPage(delta, lang), DELTA).flatMap(({ page }) => criteriaIn(page));
  const added = all.filter(({ text }) => !old.has(fold(text)));
  return added.length > 0 ? added : all;
}

export const openspec: Format = {
  name: "openspec",
  read(input) {
    const folder = specFolderOf(input);
    if (!folder) return undefined;
    const [proposal, list] = [folder.read("proposal.md"), folder.read("tasks.md")];
    const hasNumbers = list !== undefined && HAS_TASKS.test(list.text);
    const main = list ?? proposal;
    if (!main || !(folder.home === "openspec" || (proposal && list) || hasNumbers)) return undefined;
    const deltas = folder
      .markdownUnder("specs")
      .filter(({ text }) => /^#+ *(?:ADDED|MODIFIED|REMOVED|RENAMED) /m.test(text));
    const criteria = deltas.flatMap((delta) => criteriaOf(delta, folder, input));
    const text = (file: PlanFile | undefined): string | undefined => file && proseOf(readPage(file, input.lang));
    const request = requestOf(
      text(proposal),
      folder.read("design.md") && `The design is in design.md, in the folder of the change ${folder.name}.`,
      ["Tasks", text(list)],
      ...deltas.map((delta) => [`Specification of ${basename(dirname(delta.path))}`, text(delta)] as const),
    );
    const boxes = list ? boxesOf(readPage(list, input.lang)) : [];
    if (boxes.length === 0) return wholeDocument(proposal ?? main, folder.name, criteria, request);
    const numbered = withIds(boxes, TASK, main.name, input.lang);
    // OpenSpec counts every box, so one with no number is a task where no other is left.
    const isListed =
      numbered.length > 0 && numbered.some(({ isTicked }) => !isTicked) === boxes.some(({ isTicked }) => !isTicked);
    const listed = isListed
      ? numbered
      : boxes.map((box, at) => ({
          ...box,
          id: String(at + 1),
          rest: box.text,
          ...numbered.find(({ line }) => line === box.line),
        }));
    assertFewTasks(listed.length, main.name, input.lang);
    const tasks = listed.map(
      ({ id, rest, isTicked, line }): ListedTask => ({
        id,
        title: rest,
        isDone: isTicked,
        after: [],
        criteria: [],
        place: { file: main.name, line },
      }),
    );
    const steps = tasks.filter(({ isDone }) => !isDone);
    const marks = { file: main, names: boxes.filter(({ isTicked }) => !isTicked).map(nameOfBox) };
    const alsoTicked = boxes.flatMap(({ text, line, isTicked }) =>
      isTicked || listed.some((one) => one.line === line) ? [] : text,
    );
    const units =
      steps.length > 0
        ? [unitOf({ id: folder.name, title: folder.name, steps, criteria, request, marks, alsoTicked })]
        : [];
    return { kind: "plan", title: folder.name, main, tasks, units };
  },
  tick: tickBoxes,
};
