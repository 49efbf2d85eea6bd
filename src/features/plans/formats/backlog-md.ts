// https://github.com/MrLesk/Backlog.md
import { basename, dirname } from "node:path";
import type { Locale } from "../../../core/locale.ts";
import { splitFrontMatter } from "../../../core/markdown/front-matter.ts";
import { readYaml } from "../../../core/markdown/front-matter-yaml.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { applySplices } from "../../../core/markdown/splice.ts";
import { type PlanPage, pageOf } from "../read/page.ts";
import type { Source } from "../task.ts";
import { wordOf } from "../task-list.ts";
import { boxesOf, itemsIn, readPage, sectionsOf, withTicks } from "./boxes.ts";
import type { Format, Input } from "./format.ts";
import { priorityIn, wordsOf } from "./json.ts";
import { unitOf, withOwnCriteria } from "./units.ts";

/** An id and a status, in front matter that is not far down. */
const IS_TASK = /^\s*---\s(?=[\s\S]{0,4000}?^id[:：])(?=[\s\S]{0,4000}?^status[:：])/m;
const DONE = /^(?:done|completed?|closed|完了)$/;

function frontMatterOf({ name, text }: Source, lang: Locale): ReturnType<typeof readYaml> {
  const { yaml } = splitFrontMatter(text, name, lang);
  return yaml ? readYaml(yaml, name, lang) : new Map();
}

/** The last of the project's statuses is the one for finished work. */
function doneStatusOf({ read, lang }: Input): string {
  const config = read("../config.yml");
  const line = /^statuses:.*(?:\r?\n\s+- .*)*/m.exec(config?.text ?? "")?.[0];
  const statuses =
    config && line ? wordsOf(readYaml({ text: line, line: 1 }, config.name, lang).get("statuses")?.value) : [];
  return statuses.find((status) => DONE.test(fold(status))) ?? statuses.at(-1) ?? "Done";
}

const criteriaPages = (page: PlanPage): PlanPage[] =>
  sectionsOf(page, /^acceptance criteria/i)
    .slice(0, 1)
    .map((section) => section.page);

export const backlogMd: Format = {
  name: "backlog-md",
  marksById: true,
  read(input) {
    const { file, lang } = input;
    if (!/^\s*---/.test(file.text) || !IS_TASK.test(file.text.slice(0, 8000))) return undefined;
    const frontMatter = frontMatterOf(file, lang);
    const said = (key: string): unknown => frontMatter.get(key)?.value;
    const [id, title, status] = [wordOf(said("id")), wordOf(said("title")), wordOf(said("status"))];
    if (id === undefined || title === undefined || status === undefined) return undefined;
    const page = readPage(file, lang);
    const criteria = criteriaPages(page)
      .flatMap(({ blocks }) => itemsIn(page, blocks))
      .map((one) => ({ ...one, text: one.text.replace(/^#\d+\s+/, "") }));
    const done = doneStatusOf(input);
    const isDone =
      DONE.test(fold(status)) || fold(status) === fold(done) || basename(dirname(file.path)) === "completed";
    const [after, place] = [wordsOf(said("dependencies")), { file: file.name, line: 1 }];
    const task = { id, title, status, isDone, after, criteria, place };
    const marks = { file, names: [done] };
    const unit = unitOf({ id, title, steps: [task], criteria, after, marks, priority: priorityIn(said("priority")) });
    return { kind: "issue", title, main: file, tasks: [task], units: isDone ? [] : [withOwnCriteria(unit, criteria)] };
  },
  /** The one name is the status to write. */
  tick(file, [status = "Done"], _now, lang) {
    const page = pageOf(file, lang);
    const text = withTicks(
      page,
      criteriaPages(page)
        .flatMap(boxesOf)
        .filter(({ isTicked }) => !isTicked),
    );
    const line = frontMatterOf(file, lang).get("status")?.line;
    const word = /^[\p{L} ]+$/u.test(status) ? status : JSON.stringify(status);
    return line === undefined ? text : applySplices(text, [{ line, count: 1, lines: [`status: ${word}`] }]);
  },
};
