import { type Contract, runnableGates } from "../core/contract/contract.ts";
import type { Files, SetupStep, Tree } from "../languages/language.ts";
import { fromEach } from "../languages/table.ts";
import type { Repository } from "../system/git/repository.ts";
import type { Entry } from "../system/git/trees.ts";
import { filesOfBase } from "./base-files.ts";
import { stepsAfterTests } from "./gates/after-tests.ts";
import { findSetup, setupInputs } from "./gates/setup.ts";
import { type Reach, reachOf } from "./yardstick/reach.ts";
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
  /** Of a set-up that the user named. */
  setupReach: Reach;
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
  const files = await filesOfBase(repository, contract.base);
  const baseFiles = files.entries;
  const { folder, setup } = contract;
  const commands = runnableGates(contract).flatMap(({ kind, command }) => (kind === "http" ? [] : command));
  const reach = await reachOf(commands, folder, files);
  const hiddenReach = await reachOf(contract.hiddenGates, folder, files);
  const setupReach = await reachOf(setup ?? [], folder, files);
  const folders = [...reach.folders];
  const setupOf = async (of: Files): Promise<SetupStep[]> => {
    if (setup) return setup.map((command) => ({ command, folder }));
    const steps = await findSetup(of, folders);
    const given = { base: files, files: of, folders, gateText: reach.text, steps };
    return [...steps, ...(await Promise.all(fromEach("furtherSetup").map((find) => find(given)))).flat()];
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
    setupReach,
    newTestFiles: [...reach.namedTests].filter(
      (path) => !baseFiles.has(path) && !/(?:^|\/)(?:dist|build|out)\//.test(path),
    ),
    setup: await setupOf(files),
    setupInputs: [...setupInputs(files.paths, folders), ...setupReach.scripts.keys(), ...setupReach.read],
    setupOf,
    loadedBySettings: () => (loaded ??= loadedBySettings(files.paths, files)),
    stepsAfterTests: async (command) => (await stepsAfterTests(command, folder, files)) ?? [],
  };
}
