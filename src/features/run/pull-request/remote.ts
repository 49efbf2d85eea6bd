import { EnvironmentError, InputError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import { git, tryGit } from "../../../system/git/git.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { createRedactor } from "../../../system/redact.ts";
import { pullRequestMessages } from "./words.ts";

const NETWORK_TIMEOUT_MS = 10 * 60_000;

export async function overNetwork(here: Repository, remote: string, args: string[]): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(here, args, { timeoutMs: NETWORK_TIMEOUT_MS });
  if (ok) return stdout.toString();
  const said = oneLine(createRedactor(here.env).text(stderr), 400);
  throw new EnvironmentError("push-failed", pullRequestMessages[here.lang].pushFailed(oneLine(remote), said));
}

/** A remote's branches with their commits, and its default one, at the address that is pushed to. */
export async function branchesOf(
  remote: string,
  here: Repository,
): Promise<{ tips: Map<string, string>; usual?: string }> {
  const url = await git(here, ["remote", "get-url", "--push", "--", remote]);
  const listing = await overNetwork(here, remote, ["ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*"]);
  const heads = [...listing.matchAll(/^([0-9a-f]+)\trefs\/heads\/(.+)$/gm)];
  return {
    tips: new Map(heads.map(([, commit = "", branch = ""]) => [branch, commit])),
    usual: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1],
  };
}

/**
 * A branch takes its base along, and what the user has never pushed there may not be meant for anyone.
 * `isOfOurs`: the base joins the work of other runs, and those merges are not the user's.
 */
export async function refuseUnpushed(
  base: string,
  remotes: readonly string[],
  here: Repository,
  isOfOurs = false,
): Promise<void> {
  const count = async (tips: string[]): Promise<number> => {
    const tracked = remotes.map((remote) => `--remotes=${remote}`);
    const asked = [
      "rev-list",
      "--count",
      "--ignore-missing",
      ...(isOfOurs ? ["--no-merges"] : []),
      "--stdin",
      base,
      "--not",
      ...tracked,
    ];
    return Number(await git(here, asked, { input: tips.map((tip) => `^${tip}\n`).join("") }));
  };
  if ((await count([])) === 0) return;
  // The remote may have them all the same, if they were pushed to its address or never fetched back.
  const listings = await Promise.all([...new Set(remotes)].map((remote) => branchesOf(remote, here)));
  const unpushed = await count(listings.flatMap(({ tips }) => [...tips.values()]));
  if (unpushed > 0)
    throw new InputError("unpushed", pullRequestMessages[here.lang].unpushed(unpushed, oneLine(remotes[0] ?? "")));
}
