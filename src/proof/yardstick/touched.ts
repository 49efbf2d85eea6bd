import type { Contract } from "../../core/contract/contract.ts";
import { scopeNames } from "../../core/contract/scope.ts";
import type { Overlay, TestChoice } from "../../languages/language.ts";
import { fromEach, matches } from "../../languages/table.ts";
import type { GitPlace } from "../../system/git/git.ts";
import { type Change, type Entry, readBlob, SUBMODULE_MODE, writeBlob } from "../../system/git/trees.ts";
import { isExpectedOutput, isFixtureAmongSource, type Role, roleOf } from "./names.ts";
import type { Reach } from "./reach.ts";

/** A change to something that does the measuring. */
export interface Touched extends Change {
  role: Role;
  /** It may as well be the work, so a person decides where it matters. */
  doubtful: boolean;
  /** Set where only a part of the file measures. */
  overlay: Overlay | undefined;
}

export interface Measuring {
  contract: Contract;
  reach: Reach;
  /** Files with ordinary names that settings make a tool load. */
  loaded: ReadonlySet<string>;
  /** The files in which runners found tests. */
  testFiles: ReadonlySet<string>;
  /** The base is red and no test fails: a linter or a type checker is what objects. */
  lintIsRed: boolean;
}

const EXAMPLE_ENDING = /\.(?:in|input|out|output|stdin|stdout|stderr|ans|exp|ok|ref)$/;

export async function textOf(place: GitPlace, entry: Entry | undefined): Promise<string> {
  return (entry && entry.mode !== SUBMODULE_MODE && (await readBlob(place, entry.oid))) || "";
}

/** A manifest among fixtures is a fixture as a whole, and so has no overlay. */
export async function overlayFor(path: string): Promise<Overlay | undefined> {
  const role = roleOf(path);
  if (role === "fixture") return undefined;
  const overlays = await Promise.all(fromEach("overlayFor").map((find) => find(path, role === undefined)));
  return overlays.find(Boolean);
}

export function testChoiceIn(path: string, text: string): TestChoice | undefined {
  return fromEach("testChoice")
    .map((read) => read(path, text))
    .find(Boolean);
}

/** A build file in a folder of tests is put back whole, though it may only have gained a source file or a library. */
async function keepsItsTests(place: GitPlace, { path, before, after }: Change): Promise<boolean> {
  if (!before || !after || !testChoiceIn(path, "")) return false;
  const [old, now] = [testChoiceIn(path, await textOf(place, before)), testChoiceIn(path, await textOf(place, after))];
  return JSON.stringify(old) === JSON.stringify(now);
}

async function roleIn(
  place: GitPlace,
  change: Change,
  { reach, loaded, testFiles, lintIsRed }: Measuring,
): Promise<Role | undefined> {
  const { path } = change;
  const byName = roleOf(path);
  if (testFiles.has(path) && byName !== "settings") {
    if (byName || !matches("holdsOwnTests", await textOf(place, change.before ?? change.after))) return "test";
  }
  // Linters pass over what git ignores.
  if (lintIsRed && /(?:^|\/)\.(?:git)?ignore$/.test(path)) return "settings";
  if (byName) return byName;
  if (loaded.has(path)) return "settings";
  if (reach.scripts.has(path)) return "script";
  const ending = EXAMPLE_ENDING.exec(path)?.[0];
  const isLoopedOver = ending !== undefined && new RegExp(`[*}]\\${ending}\\b|\\$\\w+\\${ending}\\b`).test(reach.text);
  return isLoopedOver || reach.compared.has(path) ? "fixture" : undefined;
}

function measures(role: Role, { path, after }: Change, reach: Reach): boolean {
  if (reach.awaitsTests && role === "settings" && !reach.scripts.has(path)) return false;
  if (role === "script" || reach.scripts.has(path) || reach.does === "run") return true;
  if (isExpectedOutput(path) || reach.compared.has(path)) return true;
  // To a linter, tests are code like any other, until one is deleted to quiet it.
  return reach.does === "lint" && (role === "settings" || !after);
}

export async function findTouched(
  place: GitPlace,
  changes: readonly Change[],
  measuring: Measuring,
): Promise<Touched[]> {
  const { contract, reach } = measuring;
  const touched: Touched[] = [];
  for (const change of changes) {
    const { path, before, after } = change;
    const overlay = await overlayFor(path);
    const role = overlay?.role ?? (await roleIn(place, change, measuring));
    if (!role || !measures(role, change, reach)) continue;
    if (overlay?.part(await textOf(place, before)) === (overlay ? overlay.part(await textOf(place, after)) : ""))
      continue;
    const isTool = role === "settings" || role === "script";
    const doubtful =
      (role === "script" && reach.scripts.get(path) === "doubtful") ||
      isFixtureAmongSource(path) ||
      (role === "fixture" && (await keepsItsTests(place, change))) ||
      (reach.compared.has(path) && !roleOf(path)) ||
      (isTool && (scopeNames(contract, path) || (reach.read.has(path) && role === "settings")));
    touched.push({ ...change, role, doubtful, overlay });
  }
  // The input of a new example goes with its expected output.
  const stemOf = (path: string): string => path.replace(/\.[^/]*$/, "");
  const examples = new Set(
    touched.filter(({ path, before }) => !before && isExpectedOutput(path)).map(({ path }) => stemOf(path)),
  );
  const inputs = changes.filter(
    ({ path, before }) => !before && examples.has(stemOf(path)) && !touched.some((own) => own.path === path),
  );
  return [
    ...touched,
    ...inputs.map((change): Touched => ({ ...change, role: "fixture", doubtful: false, overlay: undefined })),
  ];
}

/** Is the file the work, at least in part, and not wholly something that measures it? */
export function isSourceFile(touched: readonly Touched[], file: string): boolean {
  return roleOf(file) === undefined && !touched.some(({ path, overlay }) => path === file && !overlay);
}

export function isTestMaterial({ role }: Touched): boolean {
  return role === "test" || role === "fixture";
}

/** One side's build file, with the source files that the other side's work has. */
async function withSources(
  place: GitPlace,
  { path, before, after, role }: Touched,
  side: "before" | "after",
): Promise<Entry | undefined> {
  if (!before || !after || role !== "script") return undefined;
  const [old, now] = [await textOf(place, before), await textOf(place, after)];
  const text = fromEach("withSourcesOf")
    .map((merge) => merge(path, old, now, side === "before" ? "now" : "old"))
    .find(Boolean);
  return text ? { mode: after.mode, oid: await writeBlob(place, text) } : undefined;
}

/** The edits that give a tree one side's yardstick, where the tree has the other side's work. */
export async function yardstickOf(
  place: GitPlace,
  touched: readonly Touched[],
  side: "before" | "after",
): Promise<Map<string, Entry | undefined>> {
  const edits = new Map<string, Entry | undefined>();
  for (const change of touched) {
    const [yardstick, work] = side === "before" ? [change.before, change.after] : [change.after, change.before];
    if (change.overlay && work) {
      const text = change.overlay.merge(await textOf(place, work), await textOf(place, yardstick));
      edits.set(change.path, { mode: work.mode, oid: await writeBlob(place, text) });
    } else if (change.overlay?.role !== "test") {
      edits.set(change.path, (await withSources(place, change, side)) ?? yardstick);
    }
  }
  return edits;
}
