import { EnvironmentError, InputError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Context } from "../../../engine/context.ts";
import { accessTo } from "../../../github/access.ts";
import type { Head } from "../../../github/pulls.ts";
import { labelOf } from "../../../github/reply.ts";
import { askGit } from "../../../system/git/git.ts";
import { type Repository, remoteUrls } from "../../../system/git/repository.ts";
import { githubRemotes } from "../../qualify/index.ts";
import type { RunOptions } from "../options.ts";
import { refuseUnpushed } from "./remote.ts";
import { pullRequestMessages } from "./words.ts";

/** `remote` is where branches are pushed. */
export type PullRequestOptions = Pick<RunOptions, "pr"> & { remote?: string };

/** Where branches go, and where their pull requests are opened. The two differ for a fork. */
export interface PullRequestTarget extends Pick<Head, "repository" | "access" | "owner"> {
  remote: string;
  /** The remote that has the branches to merge into. */
  baseRemote: string;
  /** The branch that the user is on. */
  current: string | undefined;
}

/** Finds where `--pr` will publish. It is called before the run, so that a refusal costs nothing. */
export async function findTarget(
  options: PullRequestOptions & { plan?: boolean },
  here: Repository,
  context: Context,
): Promise<PullRequestTarget> {
  const words = pullRequestMessages[context.lang];
  const onGithub = await githubRemotes(here.root, context);
  const [home] = onGithub;
  if (!home) throw new InputError("no-github-remote", words.noGithubRemote);
  const names = [...(await remoteUrls(here)).keys()];
  const usual = [await askGit(here, ["config", "remote.pushDefault"]), "origin"];
  const remote = options.remote ?? usual.find((name) => name !== undefined && names.includes(name)) ?? home.remote;
  if (!names.includes(remote)) throw new InputError("no-such-remote", words.noSuchRemote(oneLine(remote), names));
  const { repository } = home;
  const access = await accessTo(repository, context);
  // A plain-HTTP address is a proxy, which may add a token of its own.
  if (!access.token && access.baseUrl.startsWith("https:"))
    throw new EnvironmentError("github-unauthorized", words.needsToken(access.host));
  const { owner } = onGithub.find((one) => one.remote === remote)?.repository ?? repository;
  const current = (await askGit(here, ["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
  const baseRemote = owner === repository.owner ? remote : home.remote;
  // A draft is paid for before the run is announced.
  if (options.plan) await refuseUnpushed("HEAD", [remote, baseRemote], here);
  return { repository, access, owner, remote, baseRemote, current };
}

/** Says before the yes what will be published. */
export async function announce(target: PullRequestTarget, here: Repository, context: Context): Promise<void> {
  const words = pullRequestMessages[context.lang];
  await refuseUnpushed("HEAD", [target.remote, target.baseRemote], here);
  context.onProgress?.({ type: "proposal", text: words.willPublish(oneLine(target.remote), labelOf(target)) });
}
