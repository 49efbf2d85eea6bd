import { nameOf } from "../../core/contract/paths.ts";
import { rustTestRanges } from "../source/rust-tests.ts";
import { roleOf } from "./names.ts";
import { parsePackage, TOOL_KEYS, withKeysOf } from "./package-json.ts";

/** A kind of file that is part yardstick and part work. */
export interface Overlay {
  role: "test" | "settings";
  matches(path: string): boolean;
  /** The yardstick's part, for comparing. */
  part(text: string): string;
  /** The work of one version with the yardstick of another. */
  merge(work: string, yardstick: string): string;
}

interface Range {
  start: number;
  end: number;
}

function byRanges(rangesOf: (text: string) => Range[]): Pick<Overlay, "part" | "merge"> {
  const pieces = (text: string, ranges: Range[]): string[] => ranges.map(({ start, end }) => text.slice(start, end));
  const replace = (text: string, ranges: Range[], by: string[]): string =>
    ranges.reduceRight(
      (rest, { start, end }, index) => rest.slice(0, start) + (by[index] ?? "") + rest.slice(end),
      text,
    );
  const outermost = (text: string): Range[] =>
    rangesOf(text).filter(({ start }) => start === 0 || text[start - 1] === "\n");
  return {
    part: (text) => pieces(text, rangesOf(text)).join("\n").trim(),
    merge(work, yardstick) {
      const [own, wanted] = [rangesOf(work), rangesOf(yardstick)];
      if (own.length === wanted.length) return replace(work, own, pieces(yardstick, wanted));
      // A nested piece cannot be moved to the end of the file, so it stays.
      const kept = replace(work, outermost(work), []).trimEnd();
      return `${[kept, ...pieces(yardstick, outermost(yardstick))].join("\n\n").trimEnd()}\n`;
    },
  };
}

/** The sections of a TOML or INI file whose names match. */
function sections(names: RegExp): (text: string) => Range[] {
  return (text) => {
    const headers = [...text.matchAll(/^[ \t]*\[\[?[ \t]*([\w"'][^\],\n]*)\]\]?[ \t\r]*(?:#.*)?$/gm)];
    return headers.flatMap((header, at) =>
      names.test((header[1] ?? "").replace(/["' ]/g, ""))
        ? [{ start: header.index, end: headers[at + 1]?.index ?? text.length }]
        : [],
    );
  };
}

const named = (name: string) => (path: string) => nameOf(path) === name;
const PYTHON_TOOLS = "pytest|coverage|mypy|pyright|basedpyright|ty|ruff|black|isort|flake8|pylint|pycodestyle|tox";

const OVERLAYS: readonly Overlay[] = [
  {
    role: "settings",
    matches: named("package.json"),
    part: (text) => JSON.stringify([...TOOL_KEYS, "workspaces"].map((key) => parsePackage(text)[key])),
    merge(work, yardstick) {
      // A workspace that is dropped takes its tests with it. One that is added is the work.
      const lists = [work, yardstick].map((text) => parsePackage(text).workspaces);
      const all = lists.every(Array.isArray) ? JSON.stringify({ workspaces: [...new Set(lists.flat())] }) : work;
      return withKeysOf(withKeysOf(work, all, ["workspaces"]), yardstick, TOOL_KEYS);
    },
  },
  {
    role: "settings",
    matches: named("pyproject.toml"),
    ...byRanges(
      sections(new RegExp(`^tool(?:$|\\.(?:${PYTHON_TOOLS}|poe|taskipy|pdm\\.scripts|hatch\\.envs)\\b)|\\.pytest11$`)),
    ),
  },
  {
    role: "settings",
    matches: named("setup.cfg"),
    ...byRanges(sections(new RegExp(`^(?:tool:|(?:${PYTHON_TOOLS}|testenv)\\b)`))),
  },
  {
    role: "settings",
    matches: named("Cargo.toml"),
    ...byRanges(sections(/^(?:test$|(?:workspace\.)?lints\b|profile\.(?:test|dev)\b)/)),
  },
  { role: "test", matches: (path) => path.endsWith(".rs") && roleOf(path) === undefined, ...byRanges(rustTestRanges) },
];

/** A manifest among fixtures is a fixture. */
export function overlayFor(path: string): Overlay | undefined {
  return roleOf(path) === "fixture" ? undefined : OVERLAYS.find((overlay) => overlay.matches(path));
}
