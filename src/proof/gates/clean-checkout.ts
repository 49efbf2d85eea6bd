import { cpSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SetupStep } from "../../languages/language.ts";
import { fromEach, matches } from "../../languages/table.ts";
import { namesIn, remove, staysWithin } from "../../system/files.ts";
import { Checkout } from "../../system/git/checkout.ts";
import { fillSubmodules } from "../../system/git/submodules.ts";
import { carriedEnvironments, carryInto, type GateContext, type SetupFailure, setUp } from "./gate-context.ts";
import { buildFolders, setupKey } from "./setup.ts";

/** What set-up makes under these names is built from the source, and goes stale with it. */
const BUILD_OUTPUT = /^(?:.*\/)?(?:(?:dist|build|lib|out)(?:\/|$)|[^/]+\.so$)/;
export interface Prepared {
  setupFailure: SetupFailure | undefined;
  /** Submodules whose commit is nowhere to be had. */
  unfilled: string[];
}

/** What set-up has left in the checkout. */
export interface Installed {
  /** Of the files that set-up read. */
  key: string;
  steps: SetupStep[];
  /** The source that it ran on, and whether it built something from that. */
  code: string;
  isBuild: boolean;
  made: string[];
  caches: string[];
}

/** The one folder in which gates run. It holds a commit, what set-up made, the carried files, and nothing else. */
export class CleanCheckout {
  readonly checkout: Checkout;
  installed: Installed | undefined;
  /** Called when set-up has ended, before any gate can change what it made. */
  onInstalled: ((installed: Installed) => void) | undefined;
  /** Their tools see for themselves what has changed, and a full build for every run would take minutes. */
  readonly buildFolders: string[];

  constructor(
    private readonly gateContext: GateContext,
    path: string,
    readonly shelf: string,
  ) {
    this.checkout = new Checkout(gateContext.repository, path);
    this.buildFolders = buildFolders(gateContext.baseAnalysis.baseFiles.keys());
  }

  /** `code` names the version of the source, which a commit shares with the experiments on its tests. */
  async prepare(commit: string, code: string): Promise<Prepared> {
    const { gateContext, checkout } = this;
    await checkout.switchTo(commit);
    const key = setupKey(checkout.path, gateContext.baseAnalysis.setupInputs);
    const { installed } = this;
    const isStale = installed?.isBuild && installed.code !== code;
    if (installed?.key !== key || isStale) this.installed = undefined;
    await checkout.removeUntracked(this.spared());
    for (const path of this.toolCaches()) if (!this.installed?.caches.includes(path)) remove(path);
    const unfilled = await fillSubmodules(gateContext, checkout.place, commit);
    carryInto(gateContext, checkout);
    return { unfilled, setupFailure: this.installed ? undefined : await this.install(commit, key, code) };
  }

  /** Set-up built something from the source, and an edit to a file here does not reach that. */
  get holdsBuild(): boolean {
    return this.installed?.isBuild === true;
  }

  /** Untracked paths that neither set-up nor carrying put here. */
  async leftovers(collapse: boolean): Promise<string[]> {
    const paths = await this.checkout.untracked([...this.spared(), ...this.gateContext.contract.carry], collapse);
    return paths.filter((path) => !matches("caches", path));
  }

  /** Puts aside what a gate built, since a runner that is started without the gate needs it. */
  async shelve(name: string): Promise<void> {
    remove(join(this.shelf, name));
    for (const path of await this.leftovers(true)) {
      const target = join(this.shelf, name, path);
      mkdirSync(dirname(target), { recursive: true });
      renameSync(join(this.checkout.path, path), target);
    }
  }

  unshelve(name: string): void {
    if (!existsSync(join(this.shelf, name))) return;
    // With new times, a build tool would take what was built for fresh.
    const options = { recursive: true, force: false, verbatimSymlinks: true, preserveTimestamps: true };
    // Where a file and a folder collide, the commit's own wins.
    try {
      cpSync(join(this.shelf, name), this.checkout.path, options);
    } catch (error) {
      if (!String((error as NodeJS.ErrnoException).code).startsWith("ERR_FS_CP")) throw error;
    }
  }

  /** Leaves the base and what set-up made, and nothing of the work or of the carried files. */
  async reset(): Promise<void> {
    await this.checkout.switchTo(this.gateContext.contract.base);
    await this.checkout.removeUntracked(this.spared());
    remove(join(this.shelf, "commit"));
  }

  private spared(): string[] {
    return [...(this.installed?.made ?? []), ...this.buildFolders];
  }

  /** Some tools keep verdicts among the installed packages, which outlive a commit. */
  private toolCaches(made = this.installed?.made ?? []): string[] {
    const { path } = this.checkout;
    const folders = made.flatMap((entry) => fromEach("toolCacheIn").flatMap((find) => find(entry) ?? []));
    return folders
      .filter((folder) => staysWithin(path, folder))
      .flatMap((folder) => namesIn(join(path, folder)).map((name) => join(path, folder, name)));
  }

  private async install(commit: string, key: string, code: string): Promise<SetupFailure | undefined> {
    const { gateContext, checkout } = this;
    const { steps, failure, hasWritten, hasBuilt } = await setUp(gateContext, checkout);
    if (failure) return failure;
    // Set-up may add to the checkout, but the tracked files stay the commit's.
    if (steps.length > 0) await checkout.switchTo(commit);
    const made = hasWritten ? await this.leftovers(true) : [];
    const isBuild =
      hasBuilt ||
      (steps.length > 0 && made.some((path) => BUILD_OUTPUT.test(path) && !matches("installed", `${path}/`)));
    const kept = [...made.map((path) => path.replace(/\/$/, "")), ...carriedEnvironments(gateContext)];
    this.installed = { key, steps, code, isBuild, made: kept, caches: this.toolCaches(kept) };
    this.onInstalled?.(this.installed);
    return undefined;
  }
}
