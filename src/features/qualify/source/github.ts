import { digestOf } from "../../../core/contract/digest.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Context } from "../../../engine/context.ts";
import { type GithubRepository, type IssueRef, repositoryOfRemote } from "../../../github/address.ts";
import { blockerFinder } from "../../../github/blockers.ts";
import { insiderFinder } from "../../../github/insiders.ts";
import { fetchIssue } from "../../../github/issues.ts";
import type { GithubIssue } from "../../../github/reply.ts";
import { withoutGitPlace } from "../../../system/environment.ts";
import { askGit, type GitPlace } from "../../../system/git/git.ts";
import { remoteUrls } from "../../../system/git/repository.ts";
import { qualifyMessages } from "../words/verdict.ts";
import { holdsOn } from "./holds.ts";
import type { OpenedIssue } from "./source.ts";

/** In a fork, issues live upstream. */
const PREFERRED_REMOTES = ["upstream", "github", "origin"];

/** `url.<base>.insteadOf` may spell out a short form such as `gh:owner/name`. A full address it only sends to a mirror. */
async function repositoryBehind(place: GitPlace, remote: string, url: string): Promise<GithubRepository | undefined> {
  const written = repositoryOfRemote(url);
  if (written?.host.includes(".")) return written;
  return repositoryOfRemote((await askGit(place, ["remote", "get-url", "--", remote])) ?? "") ?? written;
}

/** The remotes that are on GitHub, the one that holds the issues first. */
export async function githubRemotes(
  root: string | undefined,
  { env, lang }: Context,
): Promise<{ remote: string; repository: GithubRepository }[]> {
  const rank = (remote: string): number => [...PREFERRED_REMOTES, remote].indexOf(remote);
  if (root === undefined) return [];
  const place = { root, env: withoutGitPlace(env), lang };
  const remotes = [...(await remoteUrls(place))].sort(([a], [b]) => rank(a) - rank(b));
  const found = await Promise.all(remotes.map(([remote, url]) => repositoryBehind(place, remote, url)));
  return remotes.flatMap(([remote], at) => (found[at] ? { remote, repository: found[at] } : []));
}

/** For the issues of one repository. Where no agent will read them, nobody's permission is asked for. */
export function issueOpener(context: Context, isForAgent = true): (found: GithubIssue) => Promise<OpenedIssue> {
  const [isInsider, blockersOf] = [insiderFinder(context), blockerFinder(context)];
  return async (found) => {
    const { title, body, labels, url, number, author, repository, isClosed } = found;
    const isVouchedFor = isForAgent && (await isInsider(repository, found));
    const blockers = await blockersOf(found);
    return {
      source: { text: body, name: url, title, labels },
      name: url,
      number,
      thread: found.comments === 0 ? undefined : { repository, number },
      outsider: isVouchedFor ? undefined : { author, digest: digestOf({ title, body }) },
      holds: holdsOn(url, isClosed, blockers, context.lang),
      blockedBy: blockers.count === blockers.names.length ? blockers.names : undefined,
    };
  };
}

export async function openOnGithub(ref: IssueRef, root: string | undefined, context: Context): Promise<OpenedIssue> {
  const { env, lang, signal } = context;
  const remotes = (await githubRemotes(root, context)).map(({ repository }) => repository);
  const asked = ref.repository ?? remotes[0];
  if (!asked) throw new InputError("no-github-remote", qualifyMessages[lang].noGithubRemote(ref.number));
  const found = await fetchIssue(asked, ref.number, { env, lang, signal });
  const fullName = ({ owner, name }: GithubRepository): string => `${owner}/${name}`.toLowerCase();
  const isOwn = remotes.some((remote) => [asked, found.repository].map(fullName).includes(fullName(remote)));
  return { ...(await issueOpener(context)(found)), foreign: isOwn ? undefined : fullName(asked) };
}
