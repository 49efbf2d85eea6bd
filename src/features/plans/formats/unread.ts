// Read as one issue, a list of tasks would be proven with most of them undone.
import { parseJson } from "../../../core/contract/json.ts";
import { InputError } from "../../../core/findings/errors.ts";
import { firstOf } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { criteriaSections } from "../../../core/markdown/criteria.ts";
import { narrow } from "../../../core/markdown/inline.ts";
import { pageOf } from "../read/page.ts";
import type { Source } from "../task.ts";
import { formatMessages } from "../words/formats.ts";
import { boxesOf, sectionsOf } from "./boxes.ts";

/** `T001`, `TASK-7`, `1.2`, `Task 3` or `#12`. `AC-1` is a criterion, and `1.` only a place in a list. */
const ID = String.raw`[*[]{0,3}(?!(?:AC|FR|NFR|SC|REQ|UTF|ISO|SHA|RFC|ES|HTTP|MD|H)[-_ ]?\d)((?:[A-Z][A-Z\d]{0,9}[-_]\d+|[A-Z]{1,2}\d{2,}|T\d|(?:[Tt]ask|タスク)[ -]?\d+|#\d+|\d+\.\d+(?=[.:*\]]* ))(?:\.\d+)*)(?![\w-])`;
const STARTS_WITH_ID = new RegExp(`^${ID}`);
const HAS_BOX_WITH_ID = new RegExp(String.raw`^\s*(?:[-*+]|\d+[.)]) +\[.?\]\*? +${ID}`, "m");
/** A heading is a task only with a box, or with an id that no numbered section has. */
const HEADING = String.raw`(?:(?:[-*] +)?\[.?\] +${ID}|[^\p{L}\p{N}\n]{0,6}((?:T|TASK-|TSK-|US-|STORY-)\d{2,})\b)`;
const HEADED = new RegExp(`^${HEADING}`, "u");
const HAS_HEADING_WITH_ID = new RegExp(`^#{2,6} +${HEADING}`, "mu");
const DATA = /\.(?:jsonl?|ndjson|ya?ml|toml|csv|tsv)$/i;

/** Throws for data, and for a list of tasks with ids, that no format has read. */
export function refuseUnread(source: Source, lang: Locale): void {
  const { name: file, text } = source;
  const words = formatMessages[lang];
  const isJson =
    /^\s*(?:\{\s*["}]|\[\s*[{"])/.test(text) &&
    (/[}\]]\s*$/.test(text) || parseJson(text.split("\n", 1)[0] ?? "") !== undefined);
  if (isJson || DATA.test(file)) throw new InputError("unknown-format", { file, ...words.unknownData });
  if (!(HAS_BOX_WITH_ID.test(text) || HAS_HEADING_WITH_ID.test(text)) || /test_command/.test(text)) return;
  const page = pageOf(source, lang);
  const headed = sectionsOf(page, /./).flatMap(({ heading: { text: said, line }, page: own }) => {
    const match = HEADED.exec(narrow(said.slice(0, 100)));
    return match ? { id: match[1] ?? match[2] ?? "", line, to: own.to } : [];
  });
  // An issue that says when all of it is done may list its steps as it likes.
  const isInATask = (at: number): boolean => headed.some(({ line, to }) => at > line && at <= to);
  if (criteriaSections(page.blocks).some(({ line }) => !isInATask(line))) return;
  const boxed = boxesOf(page).flatMap(({ text: said, line }) => {
    const id = STARTS_WITH_ID.exec(narrow(said.slice(0, 100)))?.[1];
    return id === undefined ? [] : { id, line };
  });
  const tasks = headed.length > 1 ? headed : boxed;
  if (tasks.length < 2) return;
  const ids = tasks.map(({ id }) => id);
  throw new InputError("unknown-format", { file, line: tasks[0]?.line, ...words.unknownList(firstOf(ids, 3)) });
}
