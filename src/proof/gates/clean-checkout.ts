import { join } from "node:path";
import type { SetupStep } from "../../languages/language.ts";
import { fromEach, matches } from "../../languages/table.ts";
import { namesIn, remove, staysWithin } from "../../system/files.ts";
import { Checkout } from "../../system/git/checkout.ts";
import { fillSubmodules } from "../../system/git/submodules.ts";
import { BuiltStore } from "./built-store.ts";
import {
  carriedEnvironments,
  carryInto,
  type GateContext,
  runSteps,
  type SetupFailure,
  setUp,
} from "./gate-context.ts";
import { buildFolders, filesIn, setupKey } from "./setup.ts";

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
  /** What serves every version of the source. */
  made: string[];
  caches: string[];
  /** Set where it built something from the source. */
  build?: {
    /** The version that the checkout has the build of. */
    code: string | undefined;
    /** Undefined where the build went among the installed packages, and so cannot be exchanged for another. */
    paths: string[] | undefined;
    steps: SetupStep[] | undefined;
  };
}

const nameOfBuild = (key: string, code: string): string => `${code}-${key}`;

/** The one folder in which gates run. It holds a commit, what set-up made, the carried files, and nothing else. */
export class CleanCheckout {
  readonly checkout: Checkout;
  readonly built: BuiltStore;
  installed: Installed | undefined;
  /** Called when set-up has ended, before any gate can change what it made. */
  onInstalled: ((installed: Installed) => void) | undefined;
  /** Their tools see for themselves what has changed, and a full build for every run would take minutes. */
  private readonly buildFolders: string[];
  /** The commit for which the tools' lists of the source were last made. */
  private indexed: string | undefined;

  constructor(
    private readonly gateContext: GateContext,
    path: string,
    store: string,
  ) {
    this.checkout = new Checkout(gateContext.repository, path);
    this.built = new BuiltStore(store, path);
    this.buildFolders = buildFolders(gateContext.baseAnalysis.baseFiles.keys());
  }

  /** `code` names the version of the source, which a commit shares with the experiments on its tests. */
  async prepare(commit: string, code: string): Promise<Prepared> {
    const { gateContext, checkout } = this;
    await checkout.switchTo(commit);
    const key = setupKey(checkout.path, gateContext.baseAnalysis.setupInputs);
    const build = this.installed?.build;
    const isStale = build !== undefined && build.code !== code;
    const canExchange = build?.paths && (build.steps || this.built.has(nameOfBuild(key, code)));
    if (this.installed?.key !== key || (isStale && !canExchange)) this.installed = undefined;
    else if (isStale) this.dropBuild();
    await checkout.removeUntracked(this.spared());
    for (const path of this.toolCaches()) if (!this.installed?.caches.includes(path)) remove(path);
    const unfilled = await fillSubmodules(gateContext, checkout.place, commit);
    carryInto(gateContext, checkout);
    let setupFailure: SetupFailure | undefined;
    if (!this.installed) setupFailure = await this.install(commit, key, code);
    else if (isStale) setupFailure = await this.rebuild(commit, key, code, build);
    return { unfilled, setupFailure: setupFailure ?? (await this.index(commit)) };
  }

  /** Carrying puts the user's own lists back each time. */
  private async index(commit: string): Promise<SetupFailure | undefined> {
    const { gateContext, checkout } = this;
    const carried = gateContext.contract.carry;
    if (this.indexed === commit && carried.length === 0) return undefined;
    this.indexed = commit;
    const given = { base: gateContext.baseAnalysis.files, files: filesIn(checkout.path), carried };
    const steps = await Promise.all(fromEach("indexSteps").map((find) => find(given)));
    return runSteps(gateContext, checkout, steps.flat());
  }

  /** Set-up built something from the source, and an edit to a file here does not reach that. */
  get holdsBuild(): boolean {
    return this.installed?.build !== undefined;
  }

  /** Untracked paths that neither set-up nor carrying put here. */
  async leftovers(collapse: boolean): Promise<string[]> {
    const paths = await this.checkout.untracked([...this.spared(), ...this.gateContext.contract.carry], collapse);
    return paths.filter((path) => !matches("caches", path));
  }

  /** Puts aside what a gate built, since a runner that is started without the gate needs it. */
  async shelve(name: "base" | "commit"): Promise<void> {
    this.built.take(name, await this.leftovers(true));
  }

  /** Leaves the base and what set-up made, and nothing of the work or of the carried files. */
  async reset(): Promise<void> {
    const { base } = this.gateContext.contract;
    this.dropBuild();
    await this.checkout.switchTo(base);
    await this.checkout.removeUntracked(this.spared());
    this.built.keepOnly((name) => name === "base" || name.startsWith(base));
  }

  private dropBuild(): void {
    const build = this.installed?.build;
    if (build?.paths) Object.assign(build, { code: undefined, paths: [] });
  }

  private spared(): string[] {
    const { made = [], build } = this.installed ?? {};
    return [...made, ...(build?.paths ?? []), ...this.buildFolders];
  }

  /** Some tools keep verdicts among the installed packages, which outlive a commit. */
  private toolCaches(made = this.installed?.made ?? []): string[] {
    const { path } = this.checkout;
    const folders = made.flatMap((entry) => fromEach("toolCacheIn").flatMap((find) => find(entry) ?? []));
    return folders
      .filter((folder) => staysWithin(path, folder))
      .flatMap((folder) => namesIn(join(path, folder)).map((name) => join(path, folder, name)));
  }

  /** Set-up may add to the checkout, but the tracked files stay the commit's. */
  private async addedTo(commit: string): Promise<string[]> {
    await this.checkout.switchTo(commit);
    return (await this.leftovers(true)).map((path) => path.replace(/\/$/, ""));
  }

  /** A copy is kept before any gate can change it. */
  private keepBuild(name: string, paths: string[]): void {
    this.built.take(name, paths);
    this.built.putBack(name);
  }

  private async install(commit: string, key: string, code: string): Promise<SetupFailure | undefined> {
    const { gateContext, checkout } = this;
    const { steps, failure, hasWritten, hasBuilt, builds } = await setUp(gateContext, checkout);
    if (failure) return failure;
    const added = hasWritten ? await this.addedTo(commit) : [];
    const isPackages = (path: string): boolean =>
      matches("installed", `${path}/`) ||
      fromEach("isolation").some(({ copies }) => copies?.(join(checkout.path, path)));
    const others = added.filter((path) => !isPackages(path));
    const paths = !hasBuilt && steps.length > 0 && others.some((path) => BUILD_OUTPUT.test(path)) ? others : undefined;
    if (paths) this.keepBuild(nameOfBuild(key, code), paths);
    const made = [...(paths ? added.filter(isPackages) : added), ...carriedEnvironments(gateContext)];
    const build = hasBuilt || paths ? { code, paths, steps: builds } : undefined;
    this.installed = { key, steps, made, caches: this.toolCaches(made), build };
    this.onInstalled?.(this.installed);
    return undefined;
  }

  private async rebuild(
    commit: string,
    key: string,
    code: string,
    build: NonNullable<Installed["build"]>,
  ): Promise<SetupFailure | undefined> {
    const name = nameOfBuild(key, code);
    const isKept = this.built.has(name);
    const failure = isKept ? undefined : await runSteps(this.gateContext, this.checkout, build.steps ?? []);
    if (failure) return failure;
    this.built.putBack(name);
    const paths = await this.addedTo(commit);
    if (!isKept) this.keepBuild(name, paths);
    Object.assign(build, { code, paths });
    return undefined;
  }
}
