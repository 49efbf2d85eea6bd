// What an issue says of its place among others: what it is called, what it needs, and whether it is done.
import { fold } from "../../../core/markdown/inline.ts";
import { awaitedBy, type LoadedIssue, openUnitsOf, type Planned } from "../../qualify/index.ts";

export interface Entry {
  /** As the backlog lists it. For a file, its path from where the user stands. */
  ref: string;
  id?: string;
  title?: string;
  /** Of a GitHub issue. */
  number?: number;
  /** The issues that it depends on, as it names them. */
  needs: string[];
  /** Where its front matter names them. */
  line?: number;
  isDone: boolean;
}

const NEEDS = /^(?:dependenc(?:y|ies)|depends(?:[ _-]?on)?|blocked[ _-]?by|依存(?:先|関係|タスク)?)$/;
const NOTHING = /^(?:|-|none|n\/a|null|false|なし|無し)$/;
const DONE = /^(?:done|completed?|closed|merged|resolved|完了|済み?|対応済み?)$/;
/** Backlog.md moves finished tasks to `completed/`. See https://github.com/MrLesk/Backlog.md */
export const DONE_FOLDERS = ["completed", "done"];

function namesIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => (typeof item === "string" ? item : namesIn(item)));
  if (typeof value === "object" && value !== null) return "id" in value ? namesIn(value.id) : [];
  return String(value ?? "").split(/[,、，]|\s+(?=#\d)/);
}

/** To YAML, `depends_on: #12` and `- #12` are comments. To whoever wrote them, they are issues. */
function numbersLostAt(text: string, line: number): string[] {
  const [first = "", ...rest] = text.split(/\r\n?|\n/).slice(line - 1);
  const end = rest.findIndex((one) => !/^\s*- /.test(one));
  const lines = [first, ...rest.slice(0, end)];
  return lines.flatMap((one) => /(?:^\s*-|^[^#]*:)\s+(#\d+(?:[\s,、]+#\d+)*)/.exec(one)?.[1]?.match(/#\d+/g) ?? []);
}

/** A plan that writes down no dependency is built in its order. */
function needsIn(planned: Planned, file: string): string[] {
  const { plan, unit } = planned;
  const units = plan.kind === "plan" ? openUnitsOf(plan) : [];
  const before = unit && units.every(({ task }) => task.blockedBy.length === 0) && units[units.indexOf(unit) - 1];
  return (before ? [before.task.id] : awaitedBy(planned)).map((id) => `${file}#${id}`);
}

/** `loaded` is undefined for an issue that could not be read. */
export function entryOf(ref: string, loaded: LoadedIssue | undefined): Entry {
  if (!loaded) return { ref, needs: [], isDone: false };
  const { issue, source, number, blockedBy = [], holds = [], planned, name: path } = loaded;
  if (planned && planned.plan.kind !== "issue") {
    const needs = needsIn(planned, path.slice(0, -planned.id.length - 1));
    return { ref, id: path, title: issue.title, needs, isDone: !planned.unit };
  }
  const given = [...issue.frontMatter].flatMap(([key, field]) => (NEEDS.test(key) ? field : []));
  const written = given.flatMap(({ value, line }) => [...namesIn(value), ...numbersLostAt(source.text, line)]);
  const said = (key: string): string => String(issue.frontMatter.get(key)?.value ?? "").trim();
  return {
    ref,
    id: said("id") || undefined,
    title: issue.title,
    number,
    needs: [...new Set([...written.map((name) => name.trim()), ...blockedBy])].filter(
      (name) => !NOTHING.test(fold(name)),
    ),
    line: given[0]?.line,
    isDone:
      (planned ? !planned.unit : DONE.test(fold(said("status")))) || holds.some(({ rule }) => rule === "issue-closed"),
  };
}

/** A closed GitHub issue was asked for by its number, so it is refused with the reason and not only listed. */
export const isMarkedDone = ({ number, isDone }: Entry): boolean => number === undefined && isDone;
