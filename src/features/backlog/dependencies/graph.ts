// Finds the issue that a name means, and the order that the names give.
import { basename, dirname, resolve } from "node:path";
import { oneLine } from "../../../core/findings/text.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { parseIssueRef } from "../../../github/address.ts";
import { backlogMessages } from "../words.ts";
import type { Entry } from "./entry.ts";

const ENDING = /\.(?:md|markdown)$/i;

/** YAML reads `007` as 7, so zeros in front do not count. */
const keyOf = (name: string): string =>
  fold(name)
    .replace(/^#/, "")
    .replace(/(?<![\d.])0+(?=\d)/g, "");
const stemOf = (path: string): string => keyOf(basename(path).replace(ENDING, ""));

/** `task-2 - Walls.md` is `task-2` and `2`, and `002-walls.md` is `2`. */
function shortNamesOf({ ref, id, number }: Entry): string[] {
  const named = number === undefined ? [stemOf(ref), keyOf(id ?? "")] : [];
  return named.flatMap((name) => /^(?:\p{L}+[-_ ]?)?(\d+(?:\.\d+)*)(?![\p{L}\d])/u.exec(name) ?? []);
}

/** The entries by each of their names. Of the ways to read a name, the first that finds any counts. */
export class Names<Item extends Entry> {
  private readonly known = new Map<string, Item[]>();

  /** A path starts at the issue that names it, or else at one of `starts`, of which the first is where the user stands. */
  constructor(
    entries: readonly Item[],
    private readonly starts: readonly [string, ...string[]],
  ) {
    for (const entry of entries) {
      const { ref, id, number, title } = entry;
      const ofFile = [`path ${resolve(starts[0], ref).replace(ENDING, "")}`, `stem ${stemOf(ref)}`];
      const keys = [
        ...(number === undefined ? ofFile : [`number ${number}`]),
        ...(id === undefined ? [] : [`id ${keyOf(id)}`]),
        ...(title === undefined ? [] : [`title ${keyOf(title)}`]),
        ...shortNamesOf(entry).map((name) => `short ${name}`),
      ];
      for (const key of new Set(keys)) this.known.set(key, [...(this.known.get(key) ?? []), entry]);
    }
  }

  /** The files that a name may be the path of. */
  pathsOf(name: string, from: Entry): string[] {
    return [resolve(this.starts[0], dirname(from.ref)), ...this.starts].map((start) => resolve(start, name));
  }

  /** More than one where the name is ambiguous even in the folder of `from`. */
  find(name: string, from: Entry): Item[] {
    const remote = parseIssueRef(name);
    // GitHub names an issue of another repository as `owner/name#7`, and no such issue is in a backlog.
    const onGithub = remote && (!remote.repository || name.includes("://")) ? [`number ${remote.number}`] : [];
    const paths = this.pathsOf(name, from).map((path) => `path ${path.replace(ENDING, "")}`);
    const loose = [`stem ${keyOf(name.replace(ENDING, ""))}`, `title ${keyOf(name)}`, `short ${keyOf(name)}`];
    const keys = from.number === undefined ? [`id ${keyOf(name)}`, ...paths, ...onGithub, ...loose] : onGithub;
    const found = keys.map((key) => this.known.get(key)).find(Boolean) ?? [];
    const near = found.filter(({ ref }) => dirname(ref) === dirname(from.ref));
    return near.length > 0 ? near : found;
  }
}

/**
 * The items in their order, except that each is put after all that it needs. So what an urgent issue needs is urgent
 * too. A circle ends with its first item again.
 */
export function inDependencyOrder<Item>(
  items: readonly Item[],
  needsOf: (item: Item) => readonly Item[],
): { ordered: Item[]; circles: Item[][] } {
  const [ordered, circles]: [Set<Item>, Item[][]] = [new Set(), []];
  for (const first of items) {
    // A chain may be thousands long, so the path is a list and not the call stack.
    const path = ordered.has(first) ? [] : [{ item: first, left: needsOf(first).toReversed() }];
    const onPath = new Set([first]);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.left.pop();
      if (next === undefined) {
        ordered.add(top.item);
        onPath.delete(top.item);
        path.pop();
      } else if (onPath.has(next)) {
        circles.push([...path.slice(path.findIndex(({ item }) => item === next)).map(({ item }) => item), next]);
      } else if (!ordered.has(next)) {
        path.push({ item: next, left: needsOf(next).toReversed() });
        onPath.add(next);
      }
    }
  }
  return { ordered: [...ordered], circles };
}

export function circleAdvice(circle: readonly { ref: string }[], lang: Locale): Advice {
  return backlogMessages[lang].circle(oneLine(circle.map(({ ref }) => ref).join(" → "), 2000));
}
