// https://github.com/steveyegge/beads
import { type JsonObject, listOf, objectOf } from "../../../core/contract/json.ts";
import { parseObject } from "../../../core/contract/json-text.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { criteriaSections } from "../../../core/markdown/criteria.ts";
import { wholeBody } from "../../../core/markdown/front-matter.ts";
import { type Block, outline } from "../../../core/markdown/outline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { assertFewTasks } from "../read/limits.ts";
import type { Source } from "../task.ts";
import { wordOf } from "../task-list.ts";
import { taskPlanMessages } from "../words/read.ts";
import { withKey } from "../write/json-edit.ts";
import { applyEdits, type Line, linesOf } from "../write/text-edit.ts";
import type { Format, ListedTask } from "./format.ts";
import { IS_JSON, priorityIn, proseIn } from "./json.ts";
import { requestOf, unitOf, withOwnCriteria } from "./units.ts";

const DONE = /^(?:closed|tombstone)$/;
/** `bd ready` leaves these out too. */
const NOT_NOW = /^(?:deferred|pinned|hooked)$/;

type Issue = { id: string; fields: JsonObject; line: Line; number: number };

/** A merge can leave two lines of one issue, and then the later counts. */
function issuesOf({ name, text }: Source, lang: Locale): Issue[] {
  return linesOf(text).flatMap((line, at): Issue[] => {
    if (line.text.trim() === "") return [];
    const parsed = parseObject(line.text);
    if ("fault" in parsed)
      throw new InputError("bad-plan", { file: name, line: at + 1, ...taskPlanMessages[lang].notJson(parsed.fault) });
    const [fields, id] = [parsed.value, wordOf(parsed.value.id)];
    return id !== undefined && (fields._type ?? "issue") === "issue" ? [{ id, fields, line, number: at + 1 }] : [];
  });
}

function criteriaOf(fields: JsonObject, file: string, lang: Locale): string[] {
  const blocksOf = (text: string): Block[] => outline(wholeBody(text), file, lang);
  const itemsOf = (blocks: readonly Block[]): string[] => {
    const passages = passagesOf(blocks);
    const items = passages.filter(({ kind }) => kind === "item").map(({ text }) => text);
    return items.length > 0 || passages.length === 0 ? items : [passages.map(({ text }) => text).join(" ")];
  };
  const [own, description] = [proseIn(fields.acceptance_criteria), proseIn(fields.description)];
  return own
    ? itemsOf(blocksOf(own))
    : criteriaSections(blocksOf(description)).flatMap(({ blocks }) => itemsOf(blocks));
}

function linked({ fields }: Issue, type: string): string[] {
  const all = listOf(fields.dependencies).map(objectOf);
  return all.flatMap(
    (one) => ((one.type ?? one.dependency_type) === type && wordOf(one.depends_on_id ?? one.id)) || [],
  );
}

export const beads: Format = {
  name: "beads",
  marksById: true,
  read({ file, lang }) {
    const first = file.text.trimStart().split("\n", 1)[0] ?? "";
    const isAlike = /"id"\s*:/.test(first) && /"(?:issue_type|created_at)"\s*:/.test(first) && /\}\s*$/.test(first);
    if (!(IS_JSON.test(first) && isAlike) && !file.path.endsWith("/.beads/issues.jsonl")) return undefined;
    const records = [...new Map(issuesOf(file, lang).map((record) => [record.id, record])).values()];
    const isDone = ({ fields }: Issue): boolean => DONE.test(wordOf(fields.status) ?? "");
    assertFewTasks(records.filter((record) => !isDone(record)).length, file.name, lang);
    const tasks = records.map((record): ListedTask & { record: Issue } => {
      const { id, fields, number } = record;
      const place = { file: file.name, line: number };
      const criteria = criteriaOf(fields, file.name, lang).map((text) => ({ text, ...place }));
      const [title, status] = [wordOf(fields.title) ?? id, wordOf(fields.status) ?? "open"];
      return { id, title, status, isDone: isDone(record), after: linked(record, "blocks"), criteria, place, record };
    });
    const parentsOf = (record: Issue): Issue[] =>
      records.filter(({ id }) => linked(record, "parent-child").includes(id));
    const parents = new Set(records.flatMap((record) => linked(record, "parent-child")));
    // An epic that holds or waits for others is no work of its own, and what blocks it blocks its parts.
    const isEpic = (record: Issue): boolean =>
      record.fields.issue_type === "epic" && (parents.has(record.id) || linked(record, "blocks").length > 0);
    const partsOf = (id: string): string[] => {
      const epic = records.find((one) => one.id === id && isEpic(one) && !isDone(one));
      if (!epic) return [id];
      return [
        ...records.flatMap((one) => (linked(one, "parent-child").includes(id) ? one.id : [])),
        ...linked(epic, "blocks"),
      ];
    };
    const units = tasks
      .filter((task) => !task.isDone && !isEpic(task.record) && !NOT_NOW.test(task.status ?? ""))
      .map((task) => {
        const { id, title, criteria, record } = task;
        const { fields } = record;
        const blockers = [record, ...parentsOf(record)].flatMap((one) => linked(one, "blocks")).flatMap(partsOf);
        const unit = unitOf({
          ...{ id, title, criteria, steps: [task], after: blockers.filter((one) => one !== id) },
          priority: priorityIn(fields.priority),
          request: requestOf(
            proseIn(fields.description) || title,
            ["Design", proseIn(fields.design)],
            ["Acceptance Criteria", proseIn(fields.acceptance_criteria)],
            ["Notes", proseIn(fields.notes)],
          ),
          marks: { file, names: [id] },
        });
        return withOwnCriteria(unit, criteria);
      });
    return { kind: "queue", title: "Beads issues", main: file, tasks, units };
  },
  tick(file, names, now, lang) {
    // On import, a line counts only if it is newer than the database's.
    const closed = { status: "closed", updated_at: now.toISOString(), closed_at: now.toISOString() };
    const close = (text: string): string =>
      Object.entries(closed).reduce((object, [key, value]) => withKey(object, key, value), text);
    const lines = issuesOf(file, lang).flatMap(({ id, line }) => (names.includes(id) ? line : []));
    return applyEdits(
      file.text,
      lines.map(({ start, text }) => ({ start, end: start + text.length, text: close(text) })),
    );
  },
};
