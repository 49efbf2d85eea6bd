import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { remove, removeEmptyFolders } from "../../system/files.ts";
import type { Repository } from "../../system/git/repository.ts";
import { stateHome } from "../../system/state-home.ts";
import type { RunState } from "../core/state.ts";
import { repositoryKey } from "./repository-key.ts";

/**
 * The folders of one run. They are far apart, so that the agent does not come across the journal, which holds the
 * hidden gates.
 */
export interface RunPlaces {
  /** The journal, logs, notes and proof. */
  records: string;
  /** The agent's work tree. */
  work: string;
  /** The checkout in which the gates run. */
  cleanCheckout: string;
}

export function placesOf(repository: Repository, runId: string): RunPlaces {
  const under = (kind: string): string => join(stateHome(repository), kind, repositoryKey(repository), runId);
  return { records: under("runs"), work: under("work"), cleanCheckout: under("clean") };
}

/** The checkouts that outlive a check. */
export const keptFolder = (repository: Repository): string =>
  join(stateHome(repository), "kept", repositoryKey(repository));

/** What a person has said yes to, or signed off, in this repository. */
export const answersFolder = (repository: Repository): string =>
  join(stateHome(repository), "answers", repositoryKey(repository));

export const journalPath = ({ records }: RunPlaces): string => join(records, "journal.jsonl");
/** `place` is the contract's among the run's. Each base has its own file, so a landing that fails replaces none. */
export function proofPath({ records }: RunPlaces, { start, rebases, current }: RunState, place = current): string {
  return join(records, `proof${start.plan ? `-${place + 1}` : ""}${rebases > 0 ? `.${rebases + 1}` : ""}.json`);
}
/** This file asks the process that drives the run to stop. */
export const stopPath = ({ records }: RunPlaces): string => join(records, "stop");
export const logFolder = ({ records }: RunPlaces): string => join(records, "logs");
export const baselinePath = ({ records }: RunPlaces): string => join(records, "baseline.json");
export const notesPath = ({ records }: RunPlaces): string => join(records, "progress.md");
/** This file exists while workers on other machines have the run. */
export const handoverPath = ({ records }: RunPlaces): string => join(records, "handover.json");

/** Where the work tree of a plan's earlier task goes, if it has to be kept. */
export const setAsidePath = ({ work }: RunPlaces, count: number): string => `${work}.${count}`;

/** The run's places, once for each work tree that was set aside. */
export function placesSetAside(places: RunPlaces): RunPlaces[] {
  const parent = dirname(places.work);
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => name.startsWith(`${basename(places.work)}.`))
    .map((name) => ({ ...places, work: join(parent, name) }));
}

/** The ids given out so far. A backlog may begin hundreds of runs in one second, and no two may share an id. */
const issued = new Set<string>();

export function newRunId(): string {
  const stamp = new Date().toISOString().replace(/\D/g, "");
  const id = `${stamp.slice(0, 8)}-${stamp.slice(8, 14)}-${randomBytes(4).toString("hex")}`;
  if (issued.has(id)) return newRunId();
  issued.add(id);
  return id;
}

export function listRunIds(repository: Repository): string[] {
  const folder = placesOf(repository, "").records;
  return existsSync(folder)
    ? readdirSync(folder).filter((id) => existsSync(journalPath(placesOf(repository, id))))
    : [];
}

/** Removes these folders of a run, and the folders above them that are then empty. */
export function discard(repository: Repository, folders: readonly string[]): void {
  for (const folder of folders) {
    remove(folder);
    removeEmptyFolders(dirname(folder), stateHome(repository));
  }
}
