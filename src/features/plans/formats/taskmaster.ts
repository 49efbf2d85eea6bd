// https://github.com/eyaltoledano/claude-task-master/blob/main/docs/task-structure.md
import { objectOf, parseJson, textOf } from "../../../core/contract/json.ts";
import { wordOf } from "../task-list.ts";
import { withKey } from "../write/json-edit.ts";
import type { Format, ListedTask } from "./format.ts";
import { type Entry, IS_JSON, JsonFile, priorityIn, proseIn, wordsOf } from "./json.ts";
import { requestOf, unitOf } from "./units.ts";

const DONE = /^(?:done|completed|cancell?ed)$/i;
const OWN_KEYS = /"(?:testStrategy|subtasks|dependencies)"\s*:/;

type Listed = ListedTask & { entry: Entry };

function tasksOf(json: JsonFile, tag: string | undefined): { task: Listed; subtasks: Listed[] }[] {
  const listed = (entry: Entry, id: string, after: string[]): Listed => {
    const { fields, place } = entry;
    const [status, strategy] = [wordOf(fields.status) ?? "pending", proseIn(fields.testStrategy)];
    const criteria = strategy === "" ? [] : [{ text: strategy, ...place }];
    return { id, title: wordOf(fields.title) ?? id, status, isDone: DONE.test(status), after, criteria, place, entry };
  };
  const path = tag === undefined ? ["tasks"] : [tag, "tasks"];
  return json.entries((tag === undefined ? json.top : objectOf(json.top[tag])).tasks, path).map((entry, at) => {
    const id = wordOf(entry.fields.id) ?? String(at + 1);
    const entries = json.entries(entry.fields.subtasks, [...entry.path, "subtasks"]);
    const whole = (own: string): string => (own.includes(".") ? own : `${id}.${own}`);
    const ids = entries.map(({ fields }, place) => whole(wordOf(fields.id) ?? String(place + 1)));
    // A bare number is a sibling where there is one, and otherwise a task.
    const meant = (name: string): string => (ids.includes(whole(name)) ? whole(name) : name);
    const subtasks = entries.map((one, place) =>
      listed(one, ids[place] ?? "", wordsOf(one.fields.dependencies).map(meant)),
    );
    return { task: listed(entry, id, wordsOf(entry.fields.dependencies)), subtasks };
  });
}

/** The tag that the tool is on, else `master`, else the first that has tasks. The older file has no tags. */
function tagOf({ top }: JsonFile, current: string): string | undefined {
  const hasTasks = (tag: string): boolean =>
    Object.hasOwn(top, tag) && Object.keys(objectOf(top[tag]).tasks ?? []).length > 0;
  return [current, "master", ...(Array.isArray(top.tasks) ? [] : Object.keys(top))].find(hasTasks);
}

function describe({ id, title, entry: { fields } }: Listed, level: string): string {
  const said = (label: string, value: unknown): string => proseIn(value) && `${label}${proseIn(value)}`;
  const parts = [said("", fields.description), said("", fields.details), said("Test strategy: ", fields.testStrategy)];
  return [`${level} ${id}: ${title}`, ...parts].filter(Boolean).join("\n\n");
}

export const taskmaster: Format = {
  name: "taskmaster",
  marksById: true,
  read({ file, lang, read }) {
    const { text } = file;
    const isAlike =
      /"tasks"\s*:/.test(text) && OWN_KEYS.test(text) && /"title"\s*:/.test(text) && !/"subject"\s*:/.test(text);
    if (!IS_JSON.test(text) || !(isAlike || file.path.includes("/.taskmaster/tasks/"))) return undefined;
    const json = new JsonFile(file, lang);
    const tag = tagOf(json, textOf(objectOf(parseJson(read("../state.json")?.text ?? "")).currentTag));
    const all = tasksOf(json, tag);
    const units = all
      .filter(({ task }) => !task.isDone)
      .map(({ task, subtasks }) => {
        const steps = [task, ...subtasks.filter(({ isDone }) => !isDone)];
        return unitOf({
          ...{
            id: task.id,
            title: task.title,
            steps,
            after: task.after.map((name) => name.split(".")[0] ?? "").filter((id) => id !== task.id),
          },
          goal: proseIn(task.entry.fields.description) || undefined,
          criteria: steps.flatMap(({ criteria }) => criteria),
          priority: priorityIn(task.entry.fields.priority),
          request: requestOf(describe(task, "## Task"), ...steps.slice(1).map((step) => describe(step, "### Subtask"))),
          marks: { file, names: steps.map(({ id }) => JSON.stringify([tag ?? null, id])) },
        });
      });
    const title = tag === undefined || tag === "master" ? "Task Master tasks" : tag;
    return { kind: "plan", title, main: file, tasks: all.flatMap(({ task, subtasks }) => [task, ...subtasks]), units };
  },
  tick(file, names, _now, lang) {
    // A subtask lies inside its task, so each is changed in a text of its own.
    return names.reduce((text, name) => {
      const json = new JsonFile({ ...file, text }, lang);
      const [tag, id] = [parseJson(name)].flat();
      const all = tasksOf(json, wordOf(tag)).flatMap(({ task, subtasks }) => [task, ...subtasks]);
      const entries = all
        .filter((one) => one.id === id && !one.isDone)
        .slice(0, 1)
        .map(({ entry }) => entry);
      return json.withEntries(entries, (object) => withKey(object, "status", "done"));
    }, file.text);
  },
};
