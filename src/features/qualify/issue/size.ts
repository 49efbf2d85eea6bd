import { isTestFile, nameOf } from "../../../core/contract/paths.ts";
import type { Unit } from "./unit.ts";

/** An issue of this size or more is to be split. */
export const TOO_MANY = { files: 5, features: 3 } as const;

export interface Size {
  files: number;
  features: number;
}

function pathsOf({ files }: Unit): string[] {
  return files.map(({ path }) => path.replaceAll("\\", "/").replace(/^(?:\.\/)?(?:\.ja\/)?/, ""));
}

function stemOf(path: string): string {
  const stem = nameOf(path).replace(/(?<=.)\.[^.]*$/, "");
  return isTestFile(path) ? stem.replace(/^test_|[._](?:test|spec)$/i, "") : stem;
}

/** Code and the tests that cover it are one responsibility. */
function countFiles(units: readonly Unit[]): number {
  const lists = units.map(pathsOf);
  const all = [...new Set(lists.flat())];
  const stems = new Set(all.filter((path) => !isTestFile(path)).map(stemOf));
  const besideCode = new Set(lists.filter((paths) => !paths.every(isTestFile)).flat());
  return all.filter((path) => !isTestFile(path) || !(besideCode.has(path) || stems.has(stemOf(path)))).length;
}

/** Units that share a path, directly or in a chain. A seam spans them all, so it is left out. */
export function featuresOf(units: readonly Unit[]): Unit[][] {
  const unseen = new Set(units.filter(({ seam }) => !seam));
  const order = new Map(units.map((unit, at) => [unit, at]));
  const users = new Map<string, Unit[]>();
  for (const unit of unseen)
    for (const path of pathsOf(unit)) (users.get(path) ?? users.set(path, []).get(path))?.push(unit);
  const features: Unit[][] = [];
  for (const first of unseen) {
    const feature = new Set([first]);
    for (const unit of feature) {
      unseen.delete(unit);
      for (const path of pathsOf(unit)) {
        for (const other of users.get(path) ?? []) feature.add(other);
        users.delete(path);
      }
    }
    features.push([...feature].sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)));
  }
  return features;
}

export function sizeOf(units: readonly Unit[]): Size {
  return { files: countFiles(units), features: featuresOf(units).length };
}

/** As `isTooLarge` of their size, which is not worked out where there are too few paths and units to reach it. */
export function areTooLarge(units: readonly Unit[]): boolean {
  const paths = units.reduce((count, { files }) => count + files.length, 0);
  return isTooLarge({ files: paths, features: units.length }) && isTooLarge(sizeOf(units));
}

export function isTooLarge({ files, features }: Size): boolean {
  return files >= TOO_MANY.files || features >= TOO_MANY.features;
}
