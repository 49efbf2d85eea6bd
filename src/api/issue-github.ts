import { digestOf } from "../contract/digest.ts";
import { InputError } from "../findings/errors.ts";
import { runMessages } from "../messages/run.ts";
import { parseIssue } from "../qualify/issue.ts";
import { withoutGitPlace } from "../system/environment.ts";
import { remoteUrls } from "../system/git/repository.ts";
import { fetchIssue, repositoryOfRemote } from "../system/github.ts";
import type { IssueRef } from "../system/github-address.ts";
import type { Context } from "./context.ts";
import type { LoadedIssue } from "./issue-source.ts";

/** In a fork, issues live upstream. */
const PREFERRED_REMOTES = ["upstream", "github", "origin"];

export function isInsider({ authorAssociation }: { authorAssociation: string }): boolean {
  return ["OWNER", "MEMBER", "COLLABORATOR"].includes(authorAssociation);
}

export async function loadFromGithub(ref: IssueRef, root: string | undefined, context: Context): Promise<LoadedIssue> {
  const { env, lang, signal } = context;
  const rank = (remote: string): number => [...PREFERRED_REMOTES, remote].indexOf(remote);
  const remotes = [...(root === undefined ? [] : await remoteUrls({ root, env: withoutGitPlace(env), lang }))]
    .sort(([a], [b]) => rank(a) - rank(b))
    .flatMap(([, url]) => repositoryOfRemote(url) ?? []);
  const asked = ref.repository ?? remotes[0];
  if (!asked) throw new InputError("no-github-remote", runMessages[lang].noGithubRemote(ref.number));
  const found = await fetchIssue(asked, ref.number, { env, lang, signal });
  const fullName = ({ owner, name }: typeof asked): string => `${owner}/${name}`.toLowerCase();
  const isOwn = remotes.some((remote) => [asked, found.repository].map(fullName).includes(fullName(remote)));
  const { title, body, labels, url, number, author, repository } = found;
  const source = { text: body, name: url, title, labels };
  return {
    issue: parseIssue(source, lang),
    source,
    name: url,
    number,
    thread: found.comments === 0 ? undefined : { repository, number },
    outsider: isInsider(found) ? undefined : { author, digest: digestOf({ title, body }) },
    foreign: isOwn ? undefined : fullName(asked),
  };
}
