import { isInside, joinPath } from "../../core/contract/paths.ts";
import { filesMarkedNew } from "./issue/new-files.ts";
import type { Plan } from "./issue/plan.ts";

/** A file, folder or link that is there. Only a regular file that was asked to be read has `text`. */
export interface Present {
  text?: string;
}

/** By path from the repository's root. */
export type RepositoryFiles = Pick<ReadonlyMap<string, Present>, "get">;

/** What the rules know of the repository. A Plan's paths start at its root, or at the `folder` that the user is in. */
export interface Code {
  folder: string;
  /** Undefined where the repository is not at hand. */
  files: RepositoryFiles | undefined;
  /** The repository, when it is not this one. */
  foreign?: string;
}

export interface Premise {
  path: string;
  symbols: string[];
  line: number;
}

/** The parts of a Plan that name files. */
type Named = Pick<Plan, "units" | "preconditions" | "referenceModule">;

export const NO_CODE: Code = { folder: "", files: undefined };

/** Where a path of the Plan may be. Nowhere, if it leads out of the repository. */
export function placesOf(written: string, folder: string): string[] {
  const path = written.replaceAll("\\", "/");
  if (/^(?:\/|~\/|[a-z]:\/)/i.test(path)) return [];
  return [...new Set([joinPath(folder, path), joinPath(path)])].filter(isInside);
}

/** What the Plan takes to be there. Of a glob, only the folder that it starts in can be looked up. */
export function premisesOf({ preconditions, referenceModule }: Named): Premise[] {
  const { path: main, files = [] } = referenceModule ?? {};
  const module = main ? [main, ...files] : files;
  return [...preconditions, ...module.map(({ path, line }) => ({ path, line, symbols: [] }))].flatMap((premise) => {
    const glob = premise.path.search(/[*{]/);
    if (glob < 0) return premise;
    const path = premise.path.slice(0, premise.path.lastIndexOf("/", glob) + 1);
    return path === "" ? [] : { ...premise, path, symbols: [] };
  });
}

/** The paths that the rules will ask about, and for each whether they need its text. */
export function pathsToLookUp(plan: Named | undefined, folder: string): Map<string, boolean> {
  const wanted = new Map<string, boolean>();
  if (!plan) return wanted;
  for (const unit of plan.units)
    for (const { path } of filesMarkedNew(unit)) for (const place of placesOf(path, folder)) wanted.set(place, false);
  for (const { path, symbols } of premisesOf(plan))
    for (const place of placesOf(path, folder)) wanted.set(place, wanted.get(place) || symbols.length > 0);
  return wanted;
}

export function lookUp(path: string, folder: string, files: RepositoryFiles): Present[] {
  return placesOf(path, folder).flatMap((place) => files.get(place) ?? []);
}
