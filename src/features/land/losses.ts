// What goes with a run that is discarded.
import { existsSync } from "node:fs";
import { indent } from "../../commands/display/lines.ts";
import { firstOf, oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { counterpartsOn } from "../../engine/landing/rebase.ts";
import { standingsOf } from "../../engine/results/standings.ts";
import { handoverPath, placesOf, placesSetAside } from "../../engine/store/places.ts";
import { listRuns, resultOfStored, type StoredRun } from "../../engine/store/runs.ts";
import { unkeptWork } from "../../engine/work-tree/unkept-work.ts";
import { checkoutIn } from "../../engine/work-tree/work-tree.ts";
import { isCheckedOut, isMerged, tipOf } from "../../system/git/branches.ts";
import { askGit } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { mergeStatesHere } from "../run/index.ts";
import { landMessages } from "./words.ts";

export interface Losses {
  /** Undefined where the journal cannot be read. */
  about?: { title: string; outcome: string };
  branches: { name: string; commit: string }[];
  keptBranches: string[];
  /** The commits whose proofs no branch of the user's needs. */
  unmergedCommits: string[];
  /** The files that the run has changed, unless that work is merged. */
  changed: string[];
  /** Work trees that hold more than the run's commit, with what that is, where it is known. */
  workTrees: { folder: string; paths: string[] }[];
  dependents: string[];
  holder?: number;
  isHandedOver: boolean;
  /** Its journal is how a backlog knows that the issue is done. */
  provesIssue?: boolean;
}

/** A branch that the user has checked out, or committed on, is theirs. */
async function branchesOf(
  { state }: StoredRun,
  own: Losses["branches"][number] | undefined,
  repository: Repository,
): Promise<Pick<Losses, "branches" | "keptBranches">> {
  const found: Pick<Losses, "branches" | "keptBranches"> = { branches: [], keptBranches: [] };
  const add = async (name: string, commit: string, isAsLeft: boolean): Promise<void> => {
    if (isAsLeft && !(await isCheckedOut(repository, name))) found.branches.push({ name, commit });
    else found.keptBranches.push(name);
  };
  if (own) {
    const isAsLeft = own.commit === state.published?.commit || (await counterpartsOn(repository, state, own.commit));
    await add(own.name, own.commit, Boolean(isAsLeft));
  }
  for (const { setAsideOn: name, contract } of Object.values(state.past)) {
    const tip = name && (await tipOf(repository, name));
    if (name && tip) await add(name, tip, (await askGit(repository, ["rev-parse", `${tip}^`])) === contract.base);
  }
  return found;
}

export async function lossesOf(runId: string, repository: Repository): Promise<Losses> {
  const { runs } = listRuns(repository);
  const [run, places] = [runs.find(({ id }) => id === runId), placesOf(repository, runId)];
  const unread = [...placesSetAside(places), ...(run ? [] : [places])].map((one) => checkoutIn(repository, one).path);
  const losses: Losses = {
    ...{ branches: [], keptBranches: [], unmergedCommits: [], changed: [] },
    workTrees: unread.filter(existsSync).map((folder) => ({ folder, paths: [] })),
    dependents: runs.filter(({ state }) => state.start.after?.some((one) => one.runId === runId)).map(({ id }) => id),
    isHandedOver: existsSync(handoverPath(places)),
  };
  if (!run) return losses;
  const { state, latest, holder } = run;
  const { title, outcome } = resultOfStored(run, repository);
  const paths = await unkeptWork(repository, places, latest);
  if (paths.length > 0) losses.workTrees.push({ folder: checkoutIn(repository, places).path, paths });
  Object.assign(losses, { about: { title, outcome }, holder });
  // What a check looked at is the user's own work.
  if (state.start.subject) return losses;
  losses.provesIssue = outcome === "proven" && state.contract.issue !== null && !state.start.plan;
  const merges = await mergeStatesHere(repository, runs);
  Object.assign(losses, await branchesOf(run, merges?.branchOf(run), repository));
  const { base } = state.start;
  if ((await isMerged(repository, state.head.commit)) || (await merges?.isMerged(run))) return losses;
  for (const { commit, hasProof } of [state, latest].flatMap(standingsOf))
    if (commit && hasProof && !(await isMerged(repository, commit))) losses.unmergedCommits.push(commit);
  const names = await askGit(repository, ["diff-tree", "-r", "-z", "--name-only", base.commit, state.head.commit]);
  return { ...losses, changed: names?.split("\0").filter(Boolean) ?? [] };
}

export function describeLosses(runId: string, losses: Losses, lang: Locale): string {
  const words = landMessages[lang].discard;
  const { about, branches, keptBranches, changed, workTrees, dependents, holder, isHandedOver } = losses;
  const listed = (paths: readonly string[]): string => oneLine(firstOf(paths, 10), 500);
  const lines = [
    changed.length > 0 && words.unmergedWork(changed.length, listed(changed)),
    ...workTrees.map(({ folder, paths }) => words.workTree(plainText(folder), listed(paths))),
    ...branches.map(({ name, commit }) => words.branch(plainText(name), commit.slice(0, 12))),
    words.records,
  ];
  const notes = [
    about ? changed.length + workTrees.length === 0 && words.noWorkLost : words.unreadable,
    losses.provesIssue && words.runsAgain,
    ...keptBranches.map((name) => words.branchStays(plainText(name))),
    holder !== undefined && words.willStop(holder),
    isHandedOver && holder === undefined && words.workersGoOn,
    dependents.length > 0 && words.dependents(firstOf(dependents)),
  ];
  const name = about ? `${runId} (${about.outcome}: ${oneLine(about.title, 70)})` : runId;
  return [words.removes(name), indent(lines.filter(Boolean).join("\n")), ...notes].filter(Boolean).join("\n");
}
