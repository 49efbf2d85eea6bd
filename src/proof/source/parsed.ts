import { parserFor } from "../../languages/source/tree-sitter.ts";
import { firstLine, lastLine, upFrom, type Visit, visitOf, walk } from "../../languages/source/walk.ts";
import type { Syntax } from "../../languages/syntax.ts";
import { languageOf } from "../../languages/table.ts";
import { type Evidence, once } from "../evidence.ts";
import { isCopiedIn, roleOf } from "../yardstick/names.ts";
import { type ChangedFile, changedFiles } from "./changed-files.ts";

/** A file in a language whose syntax we know. */
export interface Parsed {
  path: string;
  text: string;
  syntax: Syntax;
  /** Parses the file, or another version of it. No visit may outlive the call, since the tree is freed. */
  read<Found>(reader: (root: Visit) => Found[], text?: string): Found[];
}

export type SourceFile = Parsed & ChangedFile;

export async function parsed(path: string, text: string): Promise<Parsed | undefined> {
  const syntax = languageOf(path)?.syntax;
  const grammar = syntax?.grammarOf(path);
  if (!syntax || !grammar) return undefined;
  const parse = await parserFor(grammar);
  return {
    path,
    text,
    syntax,
    read: (reader, version = text) => parse(version, (root) => reader(visitOf(root))) ?? [],
  };
}

export function isGenerated({ path, text }: Pick<ChangedFile, "path" | "text">): boolean {
  return (
    /(?:^|\/)dist\/|\.min\.js$/.test(path) ||
    isCopiedIn(path) ||
    /@generated\b|generated .{0,80}do not edit/i.test(text.slice(0, 500))
  );
}

/** The changed files that are the work itself: no tests, settings, or code that somebody else wrote. */
export const sourceFiles = once(async (evidence: Evidence): Promise<SourceFile[]> => {
  const measuring = evidence.touched.filter(({ overlay, doubtful }) => !overlay && !doubtful);
  const others = new Set(measuring.map(({ path }) => path));
  const files: SourceFile[] = [];
  for (const file of await changedFiles(evidence)) {
    const isWork = file.touched.size > 0 && file.text && !roleOf(file.path) && !others.has(file.path);
    const code = isWork && !isGenerated(file) && (await parsed(file.path, file.text));
    if (code) files.push({ ...file, ...code });
  }
  return files;
});

export function hasLineOf(visit: Visit, lines: ReadonlySet<number>): boolean {
  for (let line = firstLine(visit), last = lastLine(visit); line <= last; line += 1) if (lines.has(line)) return true;
  return false;
}

/** The nodes that lie on one of these lines, or reach over it. */
export function visitsOn(lines: ReadonlySet<number>, root: Visit, { isPassedOver }: Syntax): Visit[] {
  return walk(root, (visit) => hasLineOf(visit, lines) && !isPassedOver?.(visit));
}

export const functionAround = (visit: Visit, { isFunction }: Syntax): Visit | undefined =>
  upFrom(visit.parent).find(isFunction);

/** Its own name, or the one that it is assigned to. */
export function nameOfFunction(visit: Visit): string {
  const fields = ["name", "key", "left", "property"];
  const name =
    visit.node.childForFieldName("name") ??
    fields.map((field) => visit.parent?.node.childForFieldName(field)).find(Boolean);
  return /[\w$#]*$/.exec(name?.text.slice(-200) ?? "")?.[0] ?? "";
}
