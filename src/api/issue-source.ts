import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { digestOf } from "../contract/digest.ts";
import { InputError } from "../findings/errors.ts";
import { runMessages } from "../messages/run.ts";
import { type Issue, parseIssue } from "../qualify/issue.ts";
import { type Repository, remoteUrls } from "../system/git/repository.ts";
import { fetchIssue, parseIssueRef, repositoryOfRemote } from "../system/github.ts";
import type { IssueRef } from "../system/github-address.ts";
import { readTextFile } from "../system/text-file.ts";
import type { Context } from "./context.ts";

export interface LoadedIssue {
  issue: Issue;
  /** How a contract names it: nothing of the user's machine. */
  name: string;
  number?: number;
  /** Set when its author is not one of the repository's own people. */
  outsider?: { author: string; digest: string };
}

const INSIDERS = ["OWNER", "MEMBER", "COLLABORATOR"];
/** In a fork, issues live upstream. */
const PREFERRED_REMOTES = ["upstream", "github", "origin"];

async function fromGithub(ref: IssueRef, repository: Repository, { env, lang, signal }: Context): Promise<LoadedIssue> {
  const words = runMessages[lang];
  const rank = (remote: string): number => [...PREFERRED_REMOTES, remote].indexOf(remote);
  const remotes = [...(await remoteUrls(repository))]
    .sort(([a], [b]) => rank(a) - rank(b))
    .flatMap(([, url]) => repositoryOfRemote(url) ?? []);
  const asked = ref.repository ?? remotes[0];
  if (!asked) throw new InputError("no-github-remote", words.noGithubRemote(ref.number));
  const found = await fetchIssue(asked, ref.number, { env, lang, signal });
  const fullName = ({ owner, name }: typeof asked): string => `${owner}/${name}`.toLowerCase();
  if (!remotes.some((remote) => [asked, found.repository].map(fullName).includes(fullName(remote)))) {
    throw new InputError("other-repository", words.otherRepository(fullName(asked)));
  }
  const { title, body, labels, url, number, author } = found;
  const outsider = INSIDERS.includes(found.authorAssociation)
    ? undefined
    : { author, digest: digestOf({ title, body }) };
  return { issue: parseIssue({ text: body, name: url, title, labels }, lang), name: url, number, outsider };
}

/** A file, or a GitHub issue of this repository by number or URL. A file of that name wins. */
export async function loadIssue(given: string, repository: Repository, context: Context): Promise<LoadedIssue> {
  const path = resolve(context.cwd, given);
  const ref = existsSync(path) ? undefined : parseIssueRef(given);
  if (ref) return fromGithub(ref, repository, context);
  const issue = parseIssue({ text: readTextFile(path, given, context.lang), name: given }, context.lang);
  const name = relative(repository.root, path).replaceAll("\\", "/");
  return { issue, name: name.startsWith("../") ? name.slice(name.lastIndexOf("/") + 1) : name };
}
