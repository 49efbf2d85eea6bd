import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { askGit, type GitPlace, git } from "../../system/git/git.ts";
import { identityNamed } from "../../system/git/repository.ts";
import { readBlob, writeBlob } from "../../system/git/trees.ts";
import type { WorkflowInput } from "./protocol.ts";
import { overNetwork, type Remote } from "./remote.ts";
import { decryptUpdate, encryptUpdate, type RunUpdate } from "./run-update.ts";
import { temporalMessages } from "./words.ts";

const FILE = "parcel";
const PUSH = ["push", "--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];
/** An update may hold a turn that was paid for, so a hiccup of the network must not lose it. */
const PAUSES_MS = [500, 2000, 8000];

export const refNameOf = ({ id }: Pick<WorkflowInput, "id">): string => `refs/donewhen/runs/${id}`;

/** The commits that it names travel with it, as its parents. */
export async function commitUpdate(place: GitPlace, encrypted: string, parents: readonly string[]): Promise<string> {
  const tree = await git(place, ["mktree"], { input: `100644 blob ${await writeBlob(place, encrypted)}\t${FILE}\n` });
  const flags = [...new Set(parents)].flatMap((parent) => ["-p", parent]);
  return git(place, ["commit-tree", "--no-gpg-sign", ...flags, "-m", "donewhen", tree], { env: identityNamed() });
}

/**
 * A run's updates, one a commit, on a ref of the remote. An update is added only after the last one that its sender has
 * read, so of two workers that both think the run is theirs, one is refused.
 */
export class RunRef {
  private readonly ref: string;
  /** The commits of the updates that were read or sent. */
  private readonly known: string[] = [];

  constructor(
    private readonly place: GitPlace,
    private readonly remote: Remote,
    private readonly input: WorkflowInput,
  ) {
    this.ref = refNameOf(input);
  }

  /** False where the remote has no such ref. */
  async fetch(): Promise<boolean> {
    const { place, remote, ref } = this;
    return (await overNetwork(place, remote, [FETCH, `+${ref}:${ref}`], /couldn't find remote ref/)) !== undefined;
  }

  /** The updates that have been fetched since the last call. */
  async read(): Promise<RunUpdate[]> {
    const { place, known, input, ref } = this;
    const last = known.at(-1) ?? input.opening;
    const listed = await askGit(place, ["rev-list", "--first-parent", "--reverse", `${last}..${ref}`, "--"]);
    const updates: RunUpdate[] = [];
    for (const commit of [...(known.length === 0 ? [last] : []), ...(listed ? listed.split("\n") : [])]) {
      const update = decryptUpdate((await readBlob(place, `${commit}:${FILE}`)) ?? "", input.key, known.length);
      if (!update) {
        // Our own ref is moved back, so that removing the bad commit from the remote is enough to go on.
        await askGit(place, ["update-ref", ref, known.at(-1) ?? last]);
        throw new EnvironmentError("bad-parcel", temporalMessages[place.lang].badUpdate(ref));
      }
      updates.push(update);
      known.push(commit);
    }
    return updates;
  }

  async send(update: RunUpdate): Promise<void> {
    const { place, known, input } = this;
    const last = known.at(-1) ?? input.opening;
    const work = update.events.flatMap((event) => ("revision" in event && event.revision?.commit) || []);
    const commit = await commitUpdate(place, encryptUpdate(update, input.key, known.length), [last, ...work]);
    if (!(await this.push(commit, last, PAUSES_MS)))
      throw new EnvironmentError("overtaken", temporalMessages[place.lang].overtaken);
    known.push(commit);
  }

  /** Puts on the remote what this machine has, unless the ref is there. */
  async open(): Promise<void> {
    await this.push(this.ref, "", PAUSES_MS.slice(0, 1));
  }

  async removeFromRemote(): Promise<void> {
    await overNetwork(this.place, this.remote, [PUSH, `:${this.ref}`], /remote ref does not exist/);
  }

  async forget(): Promise<void> {
    await askGit(this.place, ["update-ref", "-d", this.ref]);
  }

  private async push(source: string, expected: string, [pause, ...later]: number[]): Promise<boolean> {
    const { place, remote, ref } = this;
    const command = [...PUSH, `--force-with-lease=${ref}:${expected}`];
    try {
      return (await overNetwork(place, remote, [command, `${source}:${ref}`], /\(stale info\)/)) !== undefined;
    } catch (error) {
      if (pause === undefined) throw error;
      await sleep(pause);
      return this.push(source, expected, later);
    }
  }
}
