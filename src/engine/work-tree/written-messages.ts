import { existsSync } from "node:fs";
import { join } from "node:path";
import { askGit, type GitPlace } from "../../system/git/git.ts";
import { messageOf, type Repository } from "../../system/git/repository.ts";
import type { RunState } from "../core/state.ts";
import { ownGit } from "./unkept-history.ts";

const MOST_COMMITS = 50;

/** The messages of a checkout's commits since the base, oldest first. What it has only merged in is not its own. */
export async function messagesSince(place: GitPlace, base: string): Promise<string[]> {
  const flags = ["-z", "--first-parent", "--no-merges", "--no-show-signature", "--no-notes", "--format=%B"];
  const listed = await askGit(place, ["log", ...flags, `-${MOST_COMMITS}`, `${base}..HEAD`, "--"]);
  return listed?.split("\0").filter(Boolean).reverse() ?? [];
}

/** Git leaves this file after any commit, so a turn without one starts no process here. */
export async function messagesOfAgent(repository: Repository, root: string, base: string): Promise<string[]> {
  return existsSync(join(root, ".git", "COMMIT_EDITMSG")) ? messagesSince(ownGit(repository, root), base) : [];
}

/** The message of the work so far, if there is any work. */
export async function messagesOfHead(repository: Repository, { head, base }: RunState): Promise<string[]> {
  return head.commit === base.commit ? [] : [await messageOf(repository, head.commit)];
}
