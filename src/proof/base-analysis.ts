import { type Contract, runnableGates } from "../core/contract/contract.ts";
import { folderOf, foldersUpFrom, joinPath } from "../core/contract/paths.ts";
import type { Repository } from "../system/git/repository.ts";
import { type Entry, listTree, readBlob } from "../system/git/trees.ts";
import { stepsAfterTests } from "./gates/after-tests.ts";
import { nativeSources } from "./gates/python/generated-files.ts";
import { addedRequirementSteps, poetrySteps } from "./gates/python/install-steps.ts";
import { isPythonManifest } from "./gates/python/requirements.ts";
import { type Files, findSetup, type SetupStep, setupInputs } from "./gates/setup.ts";
import { type Reach, reachOf, type Tree } from "./yardstick/reach.ts";
import { loadedBySettings } from "./yardstick/references.ts";

/** What can be told about a contract from its base commit, without running anything. */
export interface BaseAnalysis {
  baseFiles: ReadonlyMap<string, Entry>;
  /** The base's. */
  files: Tree;
  reach: Reach;
  /** Of one gate. */
  reachOf(command: string): Promise<Reach>;
  hiddenReach: Reach;
  /** Test files that a gate names and the base lacks. They are the work. */
  newTestFiles: string[];
  /** The set-up of the base. */
  setup: SetupStep[];
  setupInputs: string[];
  setupOf(files: Files): Promise<SetupStep[]>;
  /** Read on demand, since only a green commit needs them. */
  loadedBySettings(): Promise<ReadonlySet<string>>;
  stepsAfterTests(command: string): Promise<SetupStep[]>;
}

export async function analyseBase(repository: Repository, contract: Contract): Promise<BaseAnalysis> {
  const baseFiles = await listTree(repository, contract.base);
  const files: Tree = {
    paths: [...baseFiles.keys()],
    has: (path) => baseFiles.has(path),
    read: async (path) => {
      const entry = baseFiles.get(path);
      return entry && readBlob(repository, entry.oid);
    },
  };
  const { folder, setup } = contract;
  const commands = runnableGates(contract).flatMap(({ kind, command }) => (kind === "http" ? [] : command));
  const reach = await reachOf(commands, folder, files);
  const hiddenReach = await reachOf(contract.hiddenGates, folder, files);
  const folders = [...reach.folders];
  const near = new Set(folders.flatMap(foldersUpFrom));
  const isNear = (path: string): boolean => near.has(folderOf(path.replace(/(?<=^|\/)requirements\//, "")));
  const possible = [...near].flatMap((place) =>
    ["requirements.txt", "pyproject.toml"].map((name) => joinPath(place, name)),
  );
  const pythonManifests = [
    ...new Set([...files.paths.filter((path) => isPythonManifest(path) && isNear(path)), ...possible]),
  ];
  const setupOf = async (of: Files): Promise<SetupStep[]> => {
    if (setup) return setup.map((command) => ({ command, folder }));
    const steps = [...(await findSetup(of, folders)), ...poetrySteps(of, folders, reach.text)];
    const isLocked = steps.some(({ command }) => /^(?:uv|poetry) /.test(command));
    return isLocked || of === files ? steps : [...steps, ...(await addedRequirementSteps(files, of, pythonManifests))];
  };
  const reaches = new Map(commands.length === 1 ? commands.map((command) => [command, Promise.resolve(reach)]) : []);
  let loaded: Promise<Set<string>> | undefined;
  return {
    baseFiles,
    files,
    reach,
    reachOf(command) {
      const found = reaches.get(command) ?? reachOf([command], folder, files);
      reaches.set(command, found);
      return found;
    },
    hiddenReach,
    newTestFiles: [...reach.namedTests].filter(
      (path) => !baseFiles.has(path) && !/(?:^|\/)(?:dist|build|out)\//.test(path),
    ),
    setup: await setupOf(files),
    setupInputs: [
      ...new Set([...setupInputs(baseFiles.keys(), folders), ...pythonManifests, ...nativeSources(files.paths)]),
    ],
    setupOf,
    loadedBySettings: () => (loaded ??= loadedBySettings(files.paths, files)),
    stepsAfterTests: async (command) => (await stepsAfterTests(command, folder, files)) ?? [],
  };
}
