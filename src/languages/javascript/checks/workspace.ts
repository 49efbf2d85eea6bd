import picomatch from "picomatch";
import { type JsonObject, listOf, objectOf, textOf } from "../../../core/contract/json.ts";
import { folderOf, foldersUpFrom, isUnder, joinPath, nameOf } from "../../../core/contract/paths.ts";
import type { Site } from "../../checks.ts";
import { captures } from "../../manifests.ts";
import { parsePackage } from "../package-json.ts";

export interface Package {
  folder: string;
  manifest: JsonObject;
}

export async function packageAt({ files }: Site, folder: string): Promise<Package> {
  return { folder, manifest: parsePackage(await files.read(joinPath(folder, "package.json"))) };
}

export const dependenciesOf = ({ manifest }: Package): string[] =>
  ["dependencies", "devDependencies", "peerDependencies"].flatMap((key) => Object.keys(objectOf(manifest[key])));

async function globsAt(site: Site, folder: string): Promise<string[]> {
  const { workspaces } = (await packageAt(site, folder)).manifest;
  const pnpm = (await site.files.read(joinPath(folder, "pnpm-workspace.yaml"))) ?? "";
  const list = /^\W?packages:(.*(?:\r?\n(?:[\s#-].*)?)*)/m.exec(pnpm)?.[1] ?? "";
  const listed = captures(list.replace(/#.*/g, ""), /["']([^"'\n]+)["']|(?:- +|[[,] *)([^\s"',\]]+)/g);
  return [...listed, ...listOf(objectOf(workspaces).packages ?? workspaces).map(textOf)].filter(Boolean);
}

/** The workspace at or above a folder. With none, it has no members. */
export async function workspaceOf(site: Site): Promise<{ folder: string; members: Package[] }> {
  for (const folder of foldersUpFrom(site.folder)) {
    const globs = await globsAt(site, folder);
    if (globs.length === 0) continue;
    const [wanted = [], ignore] = [false, true].map((isNegated) =>
      globs
        .filter((glob) => glob.startsWith("!") === isNegated)
        .map((glob) => joinPath(folder, glob.replace(/^!/, ""))),
    );
    const isMember = picomatch(wanted.filter(Boolean), { ignore: ignore?.filter(Boolean) });
    const folders = site.files.paths.filter((path) => nameOf(path) === "package.json").map(folderOf);
    const members = folders.filter((one) => one !== folder && isUnder(one, folder) && isMember(one));
    return { folder, members: await Promise.all(members.map((one) => packageAt(site, one))) };
  }
  return { folder: site.folder, members: [] };
}

/** The members that filters select: https://pnpm.io/filtering. One that we cannot work out selects them all. */
export function selected(members: Package[], filters: string[], start: string): Package[] {
  const selects = (filter: string, { folder, manifest }: Package): boolean => {
    if (/\.\.\.|\[/.test(filter)) return true;
    const glob = filter.replace(/^\{(.*)\}$/, "$1");
    const name = textOf(manifest.name);
    const isNamed = [name, nameOf(name)].some((one) => picomatch.isMatch(one, glob || "*", { bash: true }));
    return isNamed || picomatch.isMatch(folder, joinPath(start, glob) || "**");
  };
  const wanted = filters.filter((filter) => !filter.startsWith("!"));
  const unwanted = filters.filter((filter) => /^![^[]+$/.test(filter) && !filter.includes("..."));
  return members.filter(
    (member) =>
      (wanted.length === 0 || wanted.some((filter) => selects(filter, member))) &&
      !unwanted.some((filter) => selects(filter.slice(1), member)),
  );
}
