import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../../core/findings/errors.ts";
import { type Context, warn } from "../../../engine/context.ts";
import { type Failure, failureOf } from "../../../engine/results/failure.ts";
import type { RunResult } from "../../../engine/results/result.ts";
import { findRun, holding } from "../../../engine/store/runs.ts";
import { readNote, writeNote } from "../../../engine/store/stored-note.ts";
import { parseIssueRef } from "../../../github/address.ts";
import { findPull, openDraftPull } from "../../../github/pulls.ts";
import { labelOf } from "../../../github/reply.ts";
import { storeProof } from "../../../proof/proof-store.ts";
import { isOwnBranch, tipOf } from "../../../system/git/branches.ts";
import { tryGit } from "../../../system/git/git.ts";
import { isAncestor, type Repository } from "../../../system/git/repository.ts";
import { type AuditedRun, auditRun, reportOfRun } from "../../report/index.ts";
import { branchesOf, overNetwork, refuseUnpushed } from "./remote.ts";
import type { PullRequestTarget } from "./target.ts";
import { pullText } from "./text.ts";
import { pullRequestMessages } from "./words.ts";

export interface ProposedResult extends RunResult {
  /** Under `--pr`, this is the pull request's address, or null if none was opened. */
  pullRequest?: string | null;
  /** Why a proven branch has none. The proof stands, and asking again tries again. */
  pullRequestError?: Failure;
}

type Proven = RunResult & { runId: string; branch: string; commit: string };

const noteSchema = z.object({ url: z.string() });

/** Nothing is forced. A name that holds somebody else's work on the remote is left to them. */
async function remoteNameOf({ branch, commit }: Proven, tips: Map<string, string>, here: Repository): Promise<string> {
  const tip = tips.get(branch);
  return tip === undefined || (await isAncestor(here, tip, commit)) ? branch : `${branch}-${commit.slice(0, 8)}`;
}

async function textOf(
  result: Proven,
  audited: AuditedRun,
  target: PullRequestTarget,
  here: Repository,
): Promise<ReturnType<typeof pullText>> {
  const { issue } = audited.run.state.contract;
  const number = issue?.number;
  const repository = (issue && parseIssueRef(issue.name)?.repository) ?? target.repository;
  const isHere = labelOf({ repository }).toLowerCase() === labelOf(target).toLowerCase();
  const closes = number === undefined ? undefined : isHere ? `#${number}` : labelOf({ repository, number });
  const { markdown } = await reportOfRun(audited, here);
  return pullText({ title: result.title, report: markdown, closes }, pullRequestMessages[here.lang].cut(result.commit));
}

async function hasLfsFiles(here: Repository): Promise<boolean> {
  const store = join(here.commonDir, "lfs", "objects");
  return existsSync(store) && readdirSync(store).length > 0 && (await tryGit(here, ["lfs", "version"])).ok;
}

/** Every step is safe to repeat. Undefined for work that needs no pull request any more. */
async function propose(
  result: Proven,
  target: PullRequestTarget,
  here: Repository,
  context: Context,
): Promise<string | undefined> {
  const { commit } = result;
  const { remote, baseRemote, current } = target;
  if ((await tipOf(here, result.branch)) === undefined) return undefined;
  const pushed = await branchesOf(remote, here);
  const bases = baseRemote === remote ? pushed : await branchesOf(baseRemote, here);
  const isBase = current !== undefined && current !== result.branch && bases.tips.has(current);
  const run = findRun(here, result.runId);
  const { start } = run.state;
  // Work that builds on another run's is proposed on top of that run's branch.
  const [under] =
    (start.after && [...bases.tips].find(([name, tip]) => isOwnBranch(name) && tip === start.base.commit)) ?? [];
  const base = under ?? (isBase ? current : bases.usual) ?? current ?? "main";
  const head = { ...target, commit, branch: await remoteNameOf(result, pushed.tips, here) };
  const existing = await findPull(head, context);
  const baseTip = bases.tips.get(base);
  if (baseTip !== undefined && (await isAncestor(here, commit, baseTip))) return existing;
  const audited = await auditRun(run, here);
  const [fault] = audited.findings;
  if (fault) throw new InputError(fault.rule, fault);
  await refuseUnpushed(start.base.commit, [remote, baseRemote], here, start.after !== undefined);
  const refs = [`${commit}:refs/heads/${head.branch}`];
  for (const { proof } of audited.parts) if (proof) refs.push(await storeProof(here, proof));
  const push = ["push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", "--", remote, ...refs];
  if (!existing || pushed.tips.has(head.branch)) {
    // Git LFS would upload its files from the pre-push hook, and no hook runs. GitHub refuses a push without them.
    if (await hasLfsFiles(here)) await overNetwork(here, remote, ["lfs", "push", "--", remote, commit]);
    await overNetwork(here, remote, push);
  }
  return existing ?? openDraftPull(head, { ...(await textOf(result, audited, target, here)), base }, context);
}

/** Pushes a proven branch with its proof and opens its draft pull request, unless that has been done. Never throws. */
export async function withPullRequest(
  result: RunResult,
  target: PullRequestTarget | undefined,
  here: Repository,
  context: Context,
): Promise<ProposedResult> {
  if (!target) return result;
  const { outcome, runId, branch, commit } = result;
  if (outcome !== "proven" || !runId || !branch || !commit) return { ...result, pullRequest: null };
  try {
    const url = await holding(here, runId, async ({ records }) => {
      const path = join(records, "pull-request.json");
      const noted = readNote(path, noteSchema, context.lang)?.url;
      const opened = noted ?? (await propose({ ...result, runId, branch, commit }, target, here, context));
      if (opened && !noted) writeNote(path, { url: opened });
      return opened;
    });
    if (!url) warn(context, { rule: "pull-request", ...pullRequestMessages[context.lang].notNeeded(branch) });
    return { ...result, pullRequest: url ?? null };
  } catch (error) {
    return { ...result, pullRequest: null, pullRequestError: failureOf(error, context.lang) };
  }
}
