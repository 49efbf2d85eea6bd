// Finds what a work tree holds that is stored nowhere else. Nothing removes a work tree without asking here first.
import { existsSync, lstatSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { foldersUpFrom } from "../../core/contract/paths.ts";
import { KnownError } from "../../core/findings/errors.ts";
import { buildFolders } from "../../proof/gates/setup.ts";
import { isWithin } from "../../system/files.ts";
import { isOnSomeBranch } from "../../system/git/branches.ts";
import { type Checkout, ignorePattern } from "../../system/git/checkout.ts";
import { askGit, type GitPlace, git, gitList } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { diffTrees } from "../../system/git/trees.ts";
import type { RunState } from "../core/state.ts";
import { readEntries } from "../store/journal.ts";
import { discard, journalPath, placesSetAside, type RunPlaces, setAsidePath } from "../store/places.ts";
import { ignoreLines, keptOutOf } from "./not-work.ts";
import { ownGit, unkeptHistory } from "./unkept-history.ts";
import { checkoutIn, excludesIn } from "./work-tree.ts";

/** Only tools write these paths, so they are never somebody's work. */
const TOOL_OUTPUT = [
  ...[
    "*.pyc",
    "*.egg-info/",
    ".tox/",
    ".hypothesis/",
    ".coverage",
    "htmlcov/",
    "lcov.info",
    "lcov-report/",
    ".turbo/",
    ".nx/",
    ".eslintcache",
    "*.tsbuildinfo",
  ],
  ...[".DS_Store", "**/.agent/attempts.jsonl"],
];

/** When the work tree was ready for its first turn, and when its last turn ended. */
type Times = { madeAt: number; takenAt: number };

const modifiedAt = (path: string): number => lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const linesOf = (text: string): string[] => text.split("\n").filter(Boolean);

/** Untracked files, the ignored ones too, but for those that match the patterns. */
function untracked(place: GitPlace, patterns: readonly string[]): Promise<string[]> {
  const all = [...linesOf(ignoreLines([])), ...TOOL_OUTPUT, ...patterns];
  return gitList(place, ["ls-files", "-z", "--others", ...all.map((pattern) => `--exclude=${pattern}`)]);
}

/** The paths that set-up, carrying and the gates made. In the excludes file they follow the user's own patterns. */
function madeByUs(places: RunPlaces): string[] {
  const lines = existsSync(excludesIn(places)) ? linesOf(readFileSync(excludesIn(places), "utf8")) : [];
  const first = lines.lastIndexOf(linesOf(ignoreLines([]))[0] ?? "");
  return first < 0 ? [] : lines.slice(first);
}

/** The repositories among a folder's tracked paths: submodules, and any that somebody began there. */
function nestedIn(root: string, tracked: readonly string[]): string[] {
  const paths = new Set(tracked.flatMap(foldersUpFrom));
  return [...paths].filter((path) => path !== "" && existsSync(join(root, path, ".git")));
}

/** No snapshot looks into a nested repository, so whatever neither its remote nor the base has would be lost. */
async function unkeptInNested(
  repository: Repository,
  parent: { place: GitPlace; commit: string },
  path: string,
  times: Times,
): Promise<string[]> {
  const place = ownGit(repository, join(parent.place.root, path));
  const pinned = await askGit(parent.place, ["rev-parse", "--verify", "--quiet", `${parent.commit}:${path}`]);
  const known = ["--not", "--remotes", ...(pinned ? [pinned] : [])];
  const commits = await git(place, ["rev-list", "-1", "--ignore-missing", "--all", "--reflog", ...known]);
  const edits = await gitList(place, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no"]);
  const added = (await untracked(place, [])).filter((file) => modifiedAt(join(place.root, file)) > times.madeAt);
  const found = [...(commits ? [".git"] : []), ...edits.map((row) => row.slice(3)), ...added];
  for (const inner of nestedIn(place.root, await gitList(place, ["ls-files", "-z"])))
    found.push(...(await unkeptInNested(repository, { place, commit: "HEAD" }, inner, times)));
  return found.map((file) => `${path}/${file}`);
}

async function unkeptFiles(checkout: Checkout, places: RunPlaces, state: RunState, times: Times): Promise<string[]> {
  const { contract, start } = state;
  const keptOut = [...keptOutOf(contract), ...start.workerFiles];
  const targets = buildFolders(await gitList(checkout.place, ["ls-files", "-z"])).map(ignorePattern);
  const foreign = new Set(await untracked(checkout.place, [...madeByUs(places), ...keptOut.map(ignorePattern)]));
  // What we put there is ours until somebody changes it. During turns the agent runs the gates, which write theirs again.
  const isChanged = (path: string): boolean =>
    modifiedAt(join(checkout.path, path)) >
    (contract.carry.some((carried) => isWithin(path, carried)) ? times.madeAt : times.takenAt);
  // Git calls a submodule modified even when it is not. `unkeptInNested` looks inside.
  const modified = (await checkout.modified()).filter((path) => !existsSync(join(checkout.path, path, ".git")));
  return [
    ...modified.filter((path) => !keptOut.includes(path) || isChanged(path)),
    ...(await untracked(checkout.place, targets)).filter((path) => foreign.has(path) || isChanged(path)),
  ];
}

function timesOf(places: RunPlaces, checkout: Checkout, { lang }: Repository): Times {
  const madeAt = modifiedAt(join(checkout.path, ".git", "info", "exclude"));
  const turn = readEntries(journalPath(places), lang).findLast(
    ({ event }) => event.type === "turn-ended" || event.type === "turned-away",
  );
  // The journal's times are cut to whole milliseconds, so one is added.
  return { madeAt, takenAt: Math.max(madeAt, turn ? Date.parse(turn.at) + 1 : 0) };
}

/** The files and refs in the run's work tree that its last snapshot lacks. One that git cannot read is named `.git`. */
export async function unkeptWork(repository: Repository, places: RunPlaces, state: RunState): Promise<string[]> {
  const checkout = checkoutIn(repository, places);
  const { path: root, place } = checkout;
  const beside = (existsSync(dirname(root)) ? readdirSync(dirname(root)) : []).filter(
    (name) => name !== basename(root),
  );
  const found = beside.map((name) => `../${name}`);
  if (!existsSync(root)) return found;
  const times = timesOf(places, checkout, repository);
  try {
    found.push(...(await unkeptFiles(checkout, places, state, times)));
    const paths = new Set((await diffTrees(repository, state.base.tree, state.head.tree)).map(({ path }) => path));
    found.push(...(await unkeptHistory(repository, root, { takenAt: times.takenAt, paths })));
    for (const nested of nestedIn(root, await gitList(place, ["ls-files", "-z"])))
      found.push(...(await unkeptInNested(repository, { place, commit: state.base.commit }, nested, times)));
  } catch (error) {
    if (!(error instanceof KnownError)) throw error;
    found.push(".git");
  }
  return [...new Set(found)];
}

/** A work tree that stays, and the files or refs that it stays for. There are none to name if it was set aside, or no branch has its commit. */
export interface KeptWorkTree {
  folder: string;
  paths: string[];
}

/** Removes the run's work tree, unless it holds the only copy of anything. */
export async function discardWorkTree(
  repository: Repository,
  places: RunPlaces,
  state: RunState,
): Promise<KeptWorkTree | undefined> {
  const folder = checkoutIn(repository, places).path;
  const paths = await unkeptWork(repository, places, state);
  const { head, start } = state;
  const isLastCopy = async (): Promise<boolean> =>
    existsSync(folder) && head.tree !== start.base.tree && !(await isOnSomeBranch(repository, head.commit));
  if (paths.length > 0 || (await isLastCopy())) return { folder, paths };
  discard(repository, [places.work]);
  return undefined;
}

/** Each task of a plan gets a new work tree in the same place. One that holds unkept work is moved out of its way. */
export async function setWorkTreeAside(repository: Repository, places: RunPlaces, state: RunState): Promise<void> {
  if ((await unkeptWork(repository, places, state)).length === 0) return;
  let count = 1;
  while (existsSync(setAsidePath(places, count))) count += 1;
  renameSync(places.work, setAsidePath(places, count));
}

/**
 * Lists the work trees that were set aside. Where the user has deleted one since, our own files beside it are removed
 * too.
 */
export function keptSetAside(repository: Repository, places: RunPlaces): KeptWorkTree[] {
  return placesSetAside(places).flatMap((aside) => {
    const folder = checkoutIn(repository, aside).path;
    if (existsSync(dirname(folder)) && readdirSync(dirname(folder)).length > 0) return { folder, paths: [] };
    discard(repository, [aside.work]);
    return [];
  });
}
