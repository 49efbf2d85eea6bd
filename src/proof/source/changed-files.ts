import { git } from "../../system/git/git.ts";
import { type Change, readObjects } from "../../system/git/trees.ts";
import { type Evidence, once } from "../evidence.ts";
import { isLockfile } from "../gates/setup.ts";

/** A text file that the commit adds, changes or deletes. */
export interface ChangedFile {
  path: string;
  text: string;
  /** As the base has it. */
  old: string;
  /** The lines that differ from the base's. Where code was only deleted, the line before it stands for it. */
  touched: Set<number>;
  /** Those of them that were written for this change, and not just moved or indented. */
  added: Set<number>;
  /** The text of the base's lines that are gone from this file. */
  removed: string[];
}

/** A larger file was made by a program. */
const LARGEST_BYTES = 500_000;
const PATHS_AT_ONCE = 200;
const DIFF = "diff-tree -r -p -U0 --text --full-index --no-renames --no-ext-diff --no-textconv --no-color".split(" ");

const keyOf = (line: string): string => line.replace(/\s/g, "");
const versionsOf = ({ before, after }: Change): string => `${before?.oid ?? 0}..${after?.oid ?? 0}`;

function readHunks(patch: string): Pick<ChangedFile, "touched" | "added" | "removed"> {
  const found = { touched: new Set<number>(), added: new Set<number>(), removed: [] as string[] };
  for (const hunk of patch.split(/\n(?=@@ )/).slice(1)) {
    const [header = "", ...rows] = hunk.split("\n");
    const [, first, count = "1"] = /\+(\d+)(?:,(\d+))?/.exec(header) ?? [];
    const removed = rows.filter((row) => row.startsWith("-")).map((row) => row.slice(1));
    for (const row of removed) found.removed.push(row);
    for (let at = 0; at < Number(count); at += 1) found.added.add(Number(first) + at);
    if (count === "0" && removed.some((row) => !/^\s*(?:$|\/[/*]|[#*])/.test(row))) found.touched.add(Number(first));
  }
  return { ...found, touched: new Set([...found.touched, ...found.added]) };
}

/** Git quotes unusual paths, so each file's patch is known by its two blobs. */
async function patchesOf({ repository, base, revision }: Evidence, changes: Change[]): Promise<Map<string, string>> {
  const patches = new Map<string, string>();
  for (let first = 0; first < changes.length; first += PATHS_AT_ONCE) {
    const paths = changes.slice(first, first + PATHS_AT_ONCE).map(({ path }) => `:(top,literal)${path}`);
    const whole = await git(repository, [...DIFF, base.tree, revision.tree, "--", ...paths]);
    for (const patch of whole.split(/\n(?=diff --git )/))
      patches.set(/^index (\w+\.\.\w+)/m.exec(patch)?.[1]?.replace(/\b0+\b/, "0") ?? "", patch);
  }
  return patches;
}

function forgetMovedLines(files: ChangedFile[]): void {
  const gone = new Map<string, number>();
  for (const key of files.flatMap(({ removed }) => removed.map(keyOf))) gone.set(key, (gone.get(key) ?? 0) + 1);
  for (const { text, added } of files) {
    const lines = text.split("\n");
    for (const line of added) {
      const key = keyOf(lines[line - 1] ?? "");
      const left = gone.get(key) ?? 0;
      if (left > 0) added.delete(line);
      gone.set(key, left - 1);
    }
  }
}

export const changedFiles = once(async (evidence): Promise<ChangedFile[]> => {
  const entries = ({ before, after }: Change): string[] => [before, after].flatMap((entry) => entry?.oid ?? []);
  const isFile = ({ before, after }: Change): boolean =>
    [before, after].every((one) => !one || one.mode.startsWith("10"));
  const files = evidence.changes.filter((change) => isFile(change) && !isLockfile(change.path));
  const texts = new Map<string, string>();
  for await (const [oid, bytes] of readObjects(evidence.repository, files.flatMap(entries)))
    if (bytes.length <= LARGEST_BYTES && !bytes.includes(0)) texts.set(oid, bytes.toString());
  const readable = files.filter((change) => entries(change).every((oid) => texts.has(oid)));
  const patches = await patchesOf(evidence, readable);
  const changed = readable.map((change) => ({
    path: change.path,
    text: texts.get(change.after?.oid ?? "") ?? "",
    old: texts.get(change.before?.oid ?? "") ?? "",
    ...readHunks(patches.get(versionsOf(change)) ?? ""),
  }));
  forgetMovedLines(changed);
  return changed;
});

export function addedText({ text, added }: ChangedFile): string {
  return text
    .split("\n")
    .filter((_, at) => added.has(at + 1))
    .join("\n");
}

export const lineOf = ({ text }: Pick<ChangedFile, "text">, line: number): string =>
  text.split("\n", line)[line - 1] ?? "";
