import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Contract } from "../../core/contract/contract.ts";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import { copyWithin } from "../../system/files.ts";
import { initBorrower } from "../../system/git/checkout.ts";
import { type GitPlace, git } from "../../system/git/git.ts";
import { openRepository, type Repository } from "../../system/git/repository.ts";
import { discard, placesOf, type RunPlaces } from "../store/places.ts";
import { overNetwork, type Remote } from "./remote.ts";
import type { RunUpdate } from "./run-update.ts";
import { temporalMessages } from "./words.ts";

/** One worker's copy of one remote. */
export class RemoteClone {
  private refreshing: Promise<unknown> = Promise.resolve();

  /** `checkout` is the one that the worker was started in, if this is its remote. */
  constructor(
    private readonly home: GitPlace,
    readonly remote: Remote,
    readonly checkout: string | undefined,
  ) {}

  /** Fetches first, since builds ask for tags and branches. Calls take turns, since two fetches at once would fight over the refs. */
  open(objectFormat: string): Promise<Repository> {
    const opened = this.refreshing.then(() => this.refresh(objectFormat));
    this.refreshing = opened.catch(() => {});
    return opened;
  }

  /** Removes the folders that a worker which died here left behind. */
  async sweep(): Promise<void> {
    for (const root of ["sha1", "sha256"].map((format) => this.rootFor(format))) {
      if (!existsSync(join(root, ".git", "objects"))) continue;
      const copy = await openRepository(root, this.home.env, this.home.lang);
      discard(copy, Object.values(placesOf(copy, "")));
    }
  }

  private rootFor(objectFormat: string): string {
    return join(this.home.root, this.remote.queue, objectFormat, this.remote.name);
  }

  private async refresh(objectFormat: string): Promise<Repository> {
    const { home, remote } = this;
    const root = this.rootFor(objectFormat);
    if (!existsSync(join(root, ".git", "objects"))) await initBorrower(home, root, objectFormat);
    const repository = await openRepository(root, home.env, home.lang);
    // Submodules may be named relative to it.
    await git(repository, ["config", "remote.origin.url", remote.shown]);
    const refs = ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"];
    await overNetwork(repository, remote, [["fetch", "--quiet", "--prune", "--no-write-fetch-head"], ...refs]);
    return repository;
  }

  /** What stands for the user's checkout in one run: the files that steps copy from it, and no others. */
  checkoutFor(
    copy: Repository,
    places: RunPlaces,
    contract: Contract,
    sender: NonNullable<RunUpdate["sender"]>,
  ): Repository {
    const { checkout, remote } = this;
    const root = join(places.records, "checkout", remote.name);
    mkdirSync(root, { recursive: true });
    writeFileSync(join(root, ".git"), `gitdir: ${copy.commonDir}\n`);
    for (const { path, bytes, mode } of sender.workerFiles) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), Buffer.from(bytes, "base64"), { mode: mode & 0o777 });
    }
    // Carried files are mostly secrets, so they come from the worker's own checkout and never through the remote.
    for (const path of contract.carry) {
      if (checkout === undefined || !existsSync(join(checkout, path)))
        throw new EnvironmentError("carry-missing", temporalMessages[sender.lang].carryMissing(oneLine(path)));
      copyWithin(checkout, root, path);
    }
    return { ...copy, root, folder: contract.folder, lang: sender.lang };
  }
}
