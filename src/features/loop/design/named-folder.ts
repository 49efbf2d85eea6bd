import { folderOf, foldersUpFrom, isUnder, joinPath, nameOf } from "../../../core/contract/paths.ts";
import type { GoalPath } from "./named-paths.ts";
import type { Project } from "./project.ts";

const AS_A_PLACE = /\b(?:in|under|from|of) (?:the |my )?([\w-]+)|([\w/-]{1,80}) ?(?:の|内|配下|にある|フォルダ)/gi;

const folded = (name: string): string => name.normalize("NFKC").toLowerCase();

/** By name, whatever its letter case. The nearest to the user comes first, and then the shallowest. */
function foldersOf({ paths, folder, kindOf }: Project): Map<string, string> {
  const onTop = paths.filter((path) => !path.includes("/") && kindOf(path) === "folder");
  const all = new Set([...[...new Set(paths.map(folderOf))].flatMap(foldersUpFrom), ...onTop].filter(Boolean));
  const distance = (path: string): number => path.split("/").length + (isUnder(path, folder) ? 0 : 1000);
  const farthestFirst = [...all].sort((one, other) => distance(other) - distance(one));
  return new Map(farthestFirst.map((path) => [folded(nameOf(path)), path]));
}

/** The one folder that a goal is about. A bare word may name it; one that follows "in", or comes before の, is likeliest. */
export function folderIn(text: string, named: readonly GoalPath[], project: Project): string | undefined {
  const tracked = foldersOf(project);
  const folderNamed = (word: string): string | undefined =>
    tracked.get(folded(word)) ?? [joinPath(project.folder, word)].find((path) => project.kindOf(path) === "folder");
  const first = (words: readonly string[]): string | undefined => words.map(folderNamed).find(Boolean);

  const placed = [...text.matchAll(AS_A_PLACE)]
    .map((match) => match[1] ?? match[2] ?? "")
    .filter((word) => !word.startsWith("/"));
  const paths = named.filter(({ kind }) => kind === "folder");
  // With no spaces, only the repository can tell where a Japanese name starts.
  const unspaced = [...tracked.keys()].filter((name) => /[^ -~]/.test(name) && folded(text).includes(name));
  const inbox = /(?<!\w)inbox(?!\w)/i.exec(text)?.[0];
  return (
    paths.find(({ written }) => placed.some((word) => written.startsWith(word)))?.path ??
    first(placed) ??
    paths[0]?.path ??
    (inbox && (folderNamed(inbox) ?? joinPath(project.folder, inbox))) ??
    first([...unspaced, ...(text.match(/\w[\w-]*/g) ?? [])])
  );
}
