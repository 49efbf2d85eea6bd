// https://github.com/snarktank/ralph
import { wordOf } from "../task-list.ts";
import { withKey } from "../write/json-edit.ts";
import type { Format, ListedTask } from "./format.ts";
import { type Entry, IS_JSON, JsonFile, proseIn, wordsOf } from "./json.ts";
import { requestOf, runsTests, unitOf } from "./units.ts";

const LISTS = ["userStories", "user_stories", "stories"];
const HAS_STORIES = /"(?:userStories|user_stories)"\s*:|"stories"\s*:\s*\[/;

/** In the order of their priorities, where 1 is first. */
function storiesOf(json: JsonFile): (ListedTask & { entry: Entry })[] {
  const key = LISTS.find((name) => Array.isArray(json.top[name])) ?? "";
  const rank = ({ fields }: Entry): number =>
    Number(/\d+(?:\.\d+)?/.exec(wordOf(fields.priority) ?? "")?.[0] ?? Number.MAX_SAFE_INTEGER);
  const stories = json.entries(json.top[key], [key]).map((entry, at) => {
    const { fields, place } = entry;
    const id = wordOf(fields.id) ?? String(at + 1);
    return {
      ...{ id, title: wordOf(fields.title) ?? id, isDone: fields.passes === true, place, entry },
      after: wordsOf(fields.dependsOn ?? fields.depends_on ?? fields.dependencies),
      criteria: wordsOf(fields.acceptanceCriteria ?? fields.acceptance_criteria ?? fields.acceptance).map((text) => ({
        text,
        ...place,
      })),
    };
  });
  return stories.sort((a, b) => rank(a.entry) - rank(b.entry));
}

export const ralph: Format = {
  name: "ralph",
  marksById: true,
  read({ file, lang }) {
    if (!IS_JSON.test(file.text) || !HAS_STORIES.test(file.text)) return undefined;
    const json = new JsonFile(file, lang);
    const { top } = json;
    const tasks = storiesOf(json);
    const isOwn = Array.isArray(top.userStories) || tasks.some(({ entry }) => "passes" in entry.fields);
    if (!isOwn) return undefined;
    const units = tasks
      .filter(({ isDone }) => !isDone)
      .map((story) => {
        const { id, title, criteria, after, entry } = story;
        const request = requestOf(
          proseIn(top.description) && `The goal of the whole plan: ${proseIn(top.description)}`,
          [`${id}: ${title}`, proseIn(entry.fields.description) || title],
          ["Acceptance Criteria", criteria.map(({ text }) => `- ${text}`).join("\n")],
          ["Notes", proseIn(entry.fields.notes)],
        );
        const checks = wordsOf(entry.fields.validation).filter(runsTests);
        return unitOf({ id, title, steps: [story], criteria, after, request, checks, marks: { file, names: [id] } });
      });
    const title =
      wordOf(top.branchName)?.replace(/^ralph\//, "") ?? wordOf(top.project) ?? wordOf(top.name) ?? "User stories";
    return { kind: "plan", title, main: file, tasks, units };
  },
  tick(file, names, _now, lang) {
    const json = new JsonFile(file, lang);
    const entries = storiesOf(json).flatMap(({ id, entry }) => (names.includes(id) ? entry : []));
    return json.withEntries(entries, (object) => withKey(object, "passes", true));
  },
};
