import { commandGates } from "../../core/contract/contract.ts";
import { InputError } from "../../core/findings/errors.ts";
import { isViolation } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import { remove } from "../../system/files.ts";
import { tipOf } from "../../system/git/branches.ts";
import { askGit } from "../../system/git/git.ts";
import { applyOnto } from "../../system/git/merge.ts";
import { lineOf, type Repository, type Revision } from "../../system/git/repository.ts";
import { diffTrees } from "../../system/git/trees.ts";
import { decide } from "../core/decide.ts";
import type { EventOf, Limits } from "../core/events.ts";
import { flagsForATurn, withoutLanding, workToCarry } from "../core/rebase.ts";
import { leavesProof, type RunState } from "../core/state.ts";
import { refuseHandedOver, stepper } from "../driver.ts";
import { standingsOf } from "../results/standings.ts";
import type { Watch } from "../session.ts";
import { rememberAccepted } from "../store/accepted-reviews.ts";
import type { Journal } from "../store/journal.ts";
import type { RunPlaces } from "../store/places.ts";
import { listRuns } from "../store/runs.ts";
import { engineMessages } from "../words.ts";
import { setWorkTreeAside } from "../work-tree/unkept-work.ts";
import { conflictFindings } from "./conflicts.ts";

type Rebased = EventOf<"rebased">;

/**
 * For each of the run's commits, the one that stands for it on `tip`. Undefined unless `tip` has the same trees on the
 * same base, as it has when the user has only reworded or signed them.
 */
export async function counterpartsOn(
  repository: Repository,
  { start, head }: RunState,
  tip: string,
): Promise<Map<string, string> | undefined> {
  const count = Number(await askGit(repository, ["rev-list", "--count", `${start.base.commit}..${head.commit}`, "--"]));
  const [ours, theirs] = [await lineOf(repository, head.commit, count + 1), await lineOf(repository, tip, count + 1)];
  const isSame = ours.every(({ tree }, at) => theirs[at]?.tree === tree) && theirs[count]?.commit === start.base.commit;
  return isSame ? new Map(ours.map(({ commit }, at) => [commit, theirs[at]?.commit ?? commit])) : undefined;
}

/** What an agent did in a landing is kept if it came to a proof, or if it is taken up again on the same commit. */
async function sourceOf(repository: Repository, latest: RunState, onto: Revision): Promise<RunState> {
  const { beforeLanding, turns, start, ending, head } = latest;
  if (!beforeLanding) return latest;
  const isWorthKeeping =
    leavesProof(ending?.outcome) || (start.base.commit === onto.commit && turns > beforeLanding.turns);
  // No branch holds that work, so git may have pruned it.
  const isThere = (await askGit(repository, ["cat-file", "-e", head.commit])) !== undefined;
  return isWorthKeeping && isThere ? latest : withoutLanding(latest);
}

/** The runs whose commits the new base has gained. */
async function neighboursOf(repository: Repository, state: RunState, onto: Revision): Promise<Rebased["neighbours"]> {
  const gained = await askGit(repository, ["rev-list", `${state.start.base.commit}..${onto.commit}`, "--"]);
  const commits = new Set(gained?.split("\n"));
  const found: Rebased["neighbours"] = [];
  for (const run of listRuns(repository).runs.filter((one) => !one.state.start.subject)) {
    for (const { contract, commit, outcome } of standingsOf(run.state)) {
      const isAlike = contract.folder === state.contract.folder && contract.mode !== "gate-only";
      if (outcome !== "proven" || !commit || !commits.has(commit) || !isAlike) continue;
      const paths = (await diffTrees(repository, contract.base, commit)).map(({ path }) => path);
      found.push({ title: contract.title, gates: commandGates(contract), paths });
    }
  }
  return found;
}

/** The plan's status file, if the new base has changed it. The copy from the run's start would undo that change. */
async function statusesOn(repository: Repository, state: RunState, onto: Revision): Promise<string | undefined> {
  const file = state.contract.task?.statusFile;
  const changes = file ? await diffTrees(repository, state.start.base.commit, onto.commit) : [];
  return changes.find(({ path }) => path === file)?.after?.oid ?? state.start.plan?.statuses ?? undefined;
}

/** With no turn to resolve them, conflicts would only be committed on the run's branch, markers and all. */
async function refuseUnmendable(
  repository: Repository,
  source: RunState,
  onto: Revision,
  limits: Limits,
): Promise<void> {
  const { start, head, contract, conflicts = [] } = source;
  const flags = flagsForATurn(source, limits);
  if (start.worker && flags.length === 0) return;
  const merged = await applyOnto(repository, { base: start.base.commit, commit: head.commit }, onto.commit);
  const left = (await conflictFindings(repository, conflicts, head.tree)).filter(isViolation);
  const paths = new Set([...merged.conflicts, ...left.flatMap(({ file }) => file ?? [])]);
  paths.delete(contract.task?.statusFile ?? "");
  if (paths.size === 0) return;
  const [words, named] = [engineMessages[repository.lang], oneLine(firstOf([...paths]), 300)];
  const command = `donewhen resume ${start.runId} --rebase ${flags.join(" ")}`;
  throw new InputError(
    "no-turn-left",
    start.worker ? words.noTurnForConflict(named, command) : words.noAgentForConflict(named),
  );
}

/** Records the move of a run that the caller holds to `onto`. Driving it then carries its work over, and proves it again. */
export async function rebase(
  journal: Journal,
  places: RunPlaces,
  { onto, ...terms }: { onto: Revision } & Pick<Rebased, "isLanding" | "limits" | "hint">,
  watch: Watch,
  repository: Repository,
): Promise<void> {
  refuseHandedOver(places, repository);
  const step = decide(journal.state);
  if (step.kind === "recover-turn") await stepper(repository, journal, places, watch)(step);
  const source = await sourceOf(repository, journal.state, onto);
  if (!terms.isLanding) await refuseUnmendable(repository, source, onto, terms.limits);
  for (const { assessment, acceptance, contract } of standingsOf(withoutLanding(journal.state)))
    if (assessment && acceptance)
      await rememberAccepted(assessment, { contract, isMoved: true }, acceptance, repository);
  const tip = source.published && (await tipOf(repository, source.published.branch));
  const reworded = tip ? await counterpartsOn(repository, source, tip) : undefined;
  const event: Rebased = {
    type: "rebased",
    base: { commit: onto.commit, tree: onto.tree },
    ...terms,
    carried: workToCarry(source).map((work) => ({ ...work, commit: reworded?.get(work.commit) ?? work.commit })),
    neighbours: await neighboursOf(repository, withoutLanding(journal.state), onto),
    statuses: await statusesOn(repository, source, onto),
  };
  await clearWorkTree(repository, places, journal.state);
  journal.record(event);
  watch.onProgress?.({ type: "recorded", event, state: journal.state });
}

/** Its work is in a commit. Whatever else it holds is set aside. */
export async function clearWorkTree(repository: Repository, places: RunPlaces, state: RunState): Promise<void> {
  await setWorkTreeAside(repository, places, state);
  remove(places.work);
}
