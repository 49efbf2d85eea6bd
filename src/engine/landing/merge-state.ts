// Whether a run's work is on one of the user's commits, however it got there, and whether it would go there cleanly.
import { contractDigest } from "../../core/contract/contract.ts";
import { KnownError } from "../../core/findings/errors.ts";
import { isViolation } from "../../core/findings/finding.ts";
import { CONTRACT_TRAILER } from "../../proof/audit.ts";
import { listOwnBranches } from "../../system/git/branches.ts";
import { askGit, git } from "../../system/git/git.ts";
import { applyOnto, type Difference } from "../../system/git/merge.ts";
import { findRevision, isAncestor, type Repository, type Revision } from "../../system/git/repository.ts";
import { diffTrees } from "../../system/git/trees.ts";
import type { Dependency } from "../core/events.ts";
import { leavesProof, type RunState } from "../core/state.ts";
import { standingsOf } from "../results/standings.ts";
import type { StoredRun } from "../store/runs.ts";
import { listCleanedWork } from "./cleaned-work.ts";
import { conflictFindings } from "./conflicts.ts";

export const MERGE_STATES = ["merged", "clean", "conflicts"] as const;
export type MergeState = (typeof MERGE_STATES)[number];

/** Each costs a merge, and a squash is among the first commits that change all of the same files. */
const MOST_CANDIDATES = 20;

/** Later commits may have changed the same lines, so the squash itself is looked for. */
async function wasSquashed(repository: Repository, work: Difference, tip: string): Promise<boolean> {
  const paths = (await diffTrees(repository, work.base, work.commit)).map(({ path }) => path);
  const flags = ["-z", "--first-parent", "--reverse", "--full-diff", "--name-only", "--no-renames"];
  const asked = ["log", ...flags, "--no-show-signature", "--format=%x01%H %T", `${work.base}..${tip}`];
  const log = await git(repository, ["-c", "log.follow=false", ...asked, "--", `:(literal)${paths[0]}`]);
  const candidates = log.split("\x01").flatMap((entry) => {
    const [ids = "", ...names] = entry.split(/\0\n?/);
    const changed = new Set(names);
    return paths.every((path) => changed.has(path)) ? [ids.split(" ")] : [];
  });
  for (const [commit = "", tree] of candidates.slice(0, MOST_CANDIDATES)) {
    const merged = await applyOnto(repository, work, commit);
    if (merged.conflicts.length === 0 && merged.tree === tree) return true;
  }
  return false;
}

/** Work that changes nothing has nothing to merge, and is not called merged. */
async function stateOfChange(repository: Repository, work: Difference, tip: Revision): Promise<MergeState> {
  if (work.commit === work.base) return "clean";
  if (await isAncestor(repository, work.commit, tip.commit)) return "merged";
  const [before, after] = await Promise.all([work.base, work.commit].map((name) => findRevision(repository, name)));
  if (!before || !after) return "conflicts";
  if (before.tree === after.tree || before.commit === tip.commit) return "clean";
  const { tree, conflicts } = await applyOnto(repository, work, tip.commit);
  if ((conflicts.length === 0 && tree === tip.tree) || (await wasSquashed(repository, work, tip.commit)))
    return "merged";
  return conflicts.length > 0 ? "conflicts" : "clean";
}

const digestsOf = (state: RunState): string[] =>
  standingsOf(state).flatMap(({ hasProof, contract }) => (hasProof ? contractDigest(contract) : []));

/** A git that is too old to merge without a checkout can still list the runs, and tidy up. */
export function unlessKnown(error: unknown): null {
  if (error instanceof KnownError) return null;
  throw error;
}

/** The runs of a repository, against one commit of the user's. Each is looked at once. */
export class MergeStates {
  private readonly known = new Map<string, Promise<MergeState>>();

  private constructor(
    private readonly repository: Repository,
    readonly runs: readonly StoredRun[],
    readonly tip: Revision,
    private readonly branches: ReadonlyMap<string, string>,
    private readonly cleaned: ReadonlyMap<string, string>,
  ) {}

  static async at(repository: Repository, runs: readonly StoredRun[], tip: Revision): Promise<MergeStates> {
    const [branches, cleaned] = await Promise.all([listOwnBranches(repository), listCleanedWork(repository)]);
    return new MergeStates(repository, runs, tip, branches, cleaned);
  }

  /** Undefined where `clean`, or the user, has removed it. A later run may have taken its name since. */
  branchOf({ id, state }: StoredRun): { name: string; commit: string } | undefined {
    const name = state.published?.branch ?? "";
    const commit = this.branches.get(name);
    const owner = this.runs.find((run) => run.state.published?.branch === name);
    return commit !== undefined && (owner?.id ?? id) === id ? { name, commit } : undefined;
  }

  of(run: StoredRun): Promise<MergeState> {
    const state = this.known.get(run.id) ?? this.find(run);
    this.known.set(run.id, state);
    return state;
  }

  async isMerged(run: StoredRun): Promise<boolean> {
    return (await this.of(run)) === "merged";
  }

  /** Work whose branch the user has deleted, and which no longer applies, was merged in some other form. */
  async isStillToMerge(run: StoredRun): Promise<boolean> {
    const state = await this.of(run);
    return state === "clean" || (state === "conflicts" && (this.cleaned.has(run.id) || Boolean(this.branchOf(run))));
  }

  /** The runs that have to land before this one, however far back, each after those that it builds on. */
  async awaitedBy(run: StoredRun): Promise<StoredRun[]> {
    const found = new Set<StoredRun>();
    const addUnder = async ({ state }: StoredRun): Promise<void> => {
      for (const runId of state.builtOn) {
        const earlier = this.runs.find(({ id }) => id === runId);
        if (!earlier || found.has(earlier)) continue;
        const isInBase = state.start.after !== undefined;
        if (isInBase ? await this.isMerged(earlier) : !(await this.isStillToMerge(earlier))) continue;
        await addUnder(earlier);
        found.add(earlier);
      }
    };
    await addUnder(run);
    return [...found];
  }

  /** The ids of the runs that this one builds on, whose work is not there and which were discarded. */
  async discardedUnder({ state }: StoredRun): Promise<string[]> {
    const lacking = (await this.lacking(state.start.after)).map(({ runId }) => runId);
    return lacking.filter((runId) => !this.runs.some(({ id }) => id === runId));
  }

  /** Those of a run's dependencies whose work is not there. */
  async lacking(dependencies: readonly Dependency[] = []): Promise<Dependency[]> {
    const found: Dependency[] = [];
    for (const dependency of dependencies) {
      const run = this.runs.find(({ id }) => id === dependency.runId);
      const state = await (run ? this.of(run) : stateOfChange(this.repository, dependency, this.tip));
      if (state !== "merged") found.push(dependency);
    }
    return found;
  }

  private async find(run: StoredRun): Promise<MergeState> {
    const { repository, tip } = this;
    const { state, latest } = run;
    // A landing may have been killed just after it moved the user's branch.
    const mayHaveLanded = latest.beforeLanding && latest.ending?.outcome === "proven";
    if (mayHaveLanded && (await isAncestor(repository, latest.head.commit, tip.commit))) return "merged";
    const commit = this.branchOf(run)?.commit ?? this.cleaned.get(run.id) ?? state.head.commit;
    const own = state.start.base.commit;
    const standsAlone =
      (await this.lacking(state.start.after)).length === 0 && (await isAncestor(repository, own, commit));
    const base = standsAlone ? own : ((await askGit(repository, ["merge-base", commit, tip.commit])) ?? own);
    const found = await stateOfChange(repository, { base, commit }, tip);
    if (found === "clean" && (await conflictFindings(repository, state.conflicts ?? [], commit)).some(isViolation))
      return "conflicts";
    const isAsProven = leavesProof(state.ending?.outcome) && commit === state.head.commit;
    return found !== "merged" && isAsProven && (await this.isNamedInLog(run)) ? "merged" : found;
  }

  /** Work that was merged by hand with its conflicts is known by our trailer, unless another run has the same one. */
  private async isNamedInLog({ id, state }: StoredRun): Promise<boolean> {
    const digests = digestsOf(state);
    const [first] = state.start.contracts;
    if (this.runs.some((run) => run.id !== id && run.state.start.contracts[0].digest === first.digest)) return false;
    const range = `${state.start.base.commit}..${this.tip.commit}`;
    for (const digest of digests) {
      const asked = ["rev-list", "-1", "--fixed-strings", `--grep=${CONTRACT_TRAILER}: ${digest}`, range, "--"];
      if (!(await askGit(this.repository, asked))) return false;
    }
    return digests.length > 0;
  }
}
