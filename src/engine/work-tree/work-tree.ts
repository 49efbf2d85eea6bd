import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scopeNames } from "../../core/contract/scope.ts";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { endingOf } from "../../proof/failure.ts";
import { carryInto, type GateContext, setUp } from "../../proof/gates/gate-context.ts";
import { buildFolders } from "../../proof/gates/setup.ts";
import { copyWithin, remove } from "../../system/files.ts";
import { Checkout } from "../../system/git/checkout.ts";
import { git, gitFailure, gitList, tryGit } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { editsInSubmodules, fillSubmodules } from "../../system/git/submodules.ts";
import { SUBMODULE_MODE } from "../../system/git/trees.ts";
import { withDenial } from "../../system/sandbox/words.ts";
import type { RunPlaces } from "../store/places.ts";
import { workTreeName } from "../store/repository-key.ts";
import { engineMessages } from "../words.ts";
import { ignoreLines, keptOutOf, logsOf, writeExcludes } from "./not-work.ts";

const LEFT_OUT =
  /^(?:error: unable to index file '(.*)'|error: '(.*)' does not have a commit checked out|warning: could not open directory '(.*)\/': Permission denied)$/gm;

export function checkoutIn(repository: Repository, { work }: RunPlaces): Checkout {
  // The folder is named after the repository, whichever of its work trees the user stands in.
  return new Checkout(repository, join(work, "tree", workTreeName(repository)), join(work, "index"));
}

export const excludesIn = ({ work }: RunPlaces): string => join(work, "excludes");

/** The folder in which the agent works. What it holds is read through an index of ours, never through the agent's git. */
export class WorkTree {
  readonly checkout: Checkout;
  private readonly excludes: string;

  constructor(
    private readonly gateContext: GateContext,
    private readonly places: RunPlaces,
    private readonly workerFiles: readonly string[],
  ) {
    this.checkout = checkoutIn(gateContext.repository, places);
    this.excludes = excludesIn(places);
  }

  /** The excludes file is written last, so a tree that has one is whole. */
  get isReady(): boolean {
    return existsSync(this.excludes) && existsSync(this.checkout.path);
  }

  async create(commit: string, branch: string, byProducts: readonly string[]): Promise<void> {
    const { gateContext, checkout } = this;
    const { repository, contract } = gateContext;
    remove(this.places.work);
    mkdirSync(this.places.work, { recursive: true, mode: 0o700 });
    await checkout.switchTo(commit);
    await fillSubmodules(gateContext, checkout.place, commit);
    carryInto(gateContext, checkout);
    for (const path of this.workerFiles) copyWithin(repository.root, checkout.path, path);
    const { steps, failure } = await setUp(gateContext, checkout);
    // A set-up that fails on the base ends the run. On a later commit the agent has broken it, and has to mend it.
    if (failure && commit === contract.base) {
      const output = endingOf(failure.result.output, checkout.path, 10);
      throw new EnvironmentError(
        "setup-failed",
        withDenial(
          engineMessages[repository.lang].workSetupFailed(failure.step.command, output),
          failure.result.denied,
          repository.lang,
        ),
      );
    }
    if (steps.length > 0) await checkout.switchTo(commit);
    const made = steps.length > 0 ? await checkout.untracked([], true) : [];
    const targets = buildFolders(gateContext.baseAnalysis.baseFiles.keys());
    // A file that the plan asks for is the work, even if a gate also writes it.
    const unplanned = [...made, ...byProducts].filter((path) => !scopeNames(contract, path));
    const ignored = `${ignoreLines([...unplanned, ...targets, ...this.keptOut])}${logsOf(contract).join("\n")}\n`;

    const gitDir = join(checkout.path, ".git");
    await git({ ...repository, root: checkout.path }, ["update-ref", `refs/heads/${branch}`, commit]);
    writeFileSync(join(gitDir, "HEAD"), `ref: refs/heads/${branch}\n`);
    copyFileSync(checkout.index, join(gitDir, "index"));
    mkdirSync(join(gitDir, "info"), { recursive: true });
    writeFileSync(join(gitDir, "info", "exclude"), ignored);
    await writeExcludes(repository, this.excludes, ignored);
  }

  /** The tree of what is in the folder now, and the edits that no tree can hold. */
  async snapshot(head: string): Promise<{ tree: string; strandedEdits: string[]; unreadable?: string[] }> {
    const { checkout, gateContext } = this;
    const env = { GIT_LITERAL_PATHSPECS: "1" };
    const withExcludes = ["-c", `core.excludesFile=${this.excludes}`];
    checkout.unlock();
    await this.forgetFormerRepositories();
    const { ok, stdout, stderr } = await tryGit(checkout.place, [
      ...withExcludes,
      "add",
      "--all",
      "--verbose",
      "--ignore-errors",
    ]);
    if (!ok && /^fatal:/m.test(stderr)) throw gitFailure(checkout.place, "add", stderr);
    // With --ignore-errors, git leaves out an unreadable file or a nested repository with no commit, and goes on.
    const unreadable = [...stderr.matchAll(LEFT_OUT)].map(([, ...paths]) => paths.find(Boolean) ?? "");
    const added = stdout.toString();
    const unwanted = this.keptOut.filter((path) => added.includes(path));
    for (const [, path = ""] of added.matchAll(/^add '(.*)'$/gm)) {
      const entry = gateContext.baseAnalysis.baseFiles.get(path);
      if (entry && checkout.holds(path, entry)) unwanted.push(path);
    }
    if (added.includes(".gitignore")) {
      // A file that an earlier turn left, and this one has ignored, is no longer part of the work.
      const ignored = await gitList(checkout.place, [
        ...withExcludes,
        "ls-files",
        "-z",
        "--cached",
        "--ignored",
        "--exclude-standard",
      ]);
      unwanted.push(...ignored.filter((path) => !gateContext.baseAnalysis.baseFiles.has(path)));
    }
    if (unwanted.length > 0) {
      const reset = ["reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", gateContext.contract.base];
      await git(checkout.place, reset, { env, input: unwanted.join("\0") });
    }
    const tree = await git(checkout.place, ["write-tree"]);
    const strandedEdits = await editsInSubmodules(gateContext.repository, checkout.place, head);
    return { tree, strandedEdits, ...(unreadable.length > 0 && { unreadable: [...new Set(unreadable)] }) };
  }

  /** Rewrites the files in which `tree` differs from the last snapshot. */
  async replace(snapshot: string, tree: string): Promise<void> {
    await git(this.checkout.place, ["read-tree", "-m", "-u", snapshot, tree]);
  }

  /** Git goes on taking a folder for a repository once its `.git` is gone, and would never add its files. */
  private async forgetFormerRepositories(): Promise<void> {
    const { checkout, gateContext } = this;
    const asked = ["diff-index", "-z", "--cached", "--diff-filter=AT", "--ignore-submodules=none"];
    const fields = await gitList(checkout.place, [...asked, gateContext.contract.base]);
    const former = fields.filter(
      (path, at) =>
        at % 2 === 1 &&
        fields[at - 1]?.split(" ")[1] === SUBMODULE_MODE &&
        !existsSync(join(checkout.path, path, ".git")),
    );
    if (former.length > 0)
      await git(checkout.place, ["update-index", "--force-remove", "-z", "--stdin"], { input: former.join("\0") });
  }

  private get keptOut(): string[] {
    return [...keptOutOf(this.gateContext.contract), ...this.workerFiles];
  }
}
