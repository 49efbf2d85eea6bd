// Gives a checkout of ours Python environments of its own, in which the project is that checkout's code.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderOf, joinPath } from "../../../core/contract/paths.ts";
import { shellWord } from "../../../core/findings/text.ts";
import { type Move, readCopies, realPath, supportFolder, writeCopies } from "../../../system/checkout-paths.ts";
import { isWithin, pathFrom, readWithin, remove, staysWithin } from "../../../system/files.ts";
import { git } from "../../../system/git/git.ts";
import { findProgram } from "../../../system/programs.ts";
import type { GateSetting, SetupStep } from "../../language.ts";
import { isPythonProject, projectNameIn } from "../requirements.ts";
import { copyEntry } from "./copy-environment.ts";
import { findVenvs, projectFolders, pythonOnPath, usesPython, type Venv } from "./find-environments.ts";
import { copyGenerated } from "./generated-files.ts";
import { installWatch, watchSite } from "./import-watch.ts";
import { replaceCopies, type Sources } from "./installed-copies.ts";
import { askInterpreter, borrowScripts, borrowSite, type Interpreter } from "./shared-sites.ts";
import { distributionsIn, filesOfDistribution, isVenv, siteOf, textOf } from "./site-packages.ts";

const SYSTEM_SITES = /^(include-system-site-packages\s*=\s*)true/im;

export class PythonEnvironments {
  private readonly root: string;
  private readonly store: string;
  private readonly sources: Sources;
  private venvs: (Venv & { copy: string })[] = [];
  private moves: Move[] = [];

  /** Undefined for a repository that has nothing to do with Python. */
  static of(setting: GateSetting, checkout: string): PythonEnvironments | undefined {
    const paths = setting.baseAnalysis.files.paths;
    return usesPython(setting) ? new PythonEnvironments(setting, realPath(checkout), paths) : undefined;
  }

  private constructor(
    private readonly setting: GateSetting,
    private readonly checkout: string,
    paths: readonly string[],
  ) {
    this.root = setting.repository.root;
    this.store = join(supportFolder(checkout), "environments");
    const projects = new Map(
      paths
        .filter((path) => isPythonProject(path) && !/(?:^|\/)(?:tests?|fixtures|examples?)\//.test(path))
        .map((path) => [projectNameIn(readWithin(checkout, path) ?? ""), folderOf(path)]),
    );
    this.sources = {
      checkout,
      paths: paths.filter((path) => path.endsWith(".py")),
      folderOf: ({ name, source = "" }) => {
        const top = [checkout, this.root].find((folder) => isWithin(source, folder));
        return top && existsSync(join(checkout, pathFrom(top, source))) ? pathFrom(top, source) : projects.get(name);
      },
    };
  }

  /** Before set-up, so that whatever it installs goes into ours. Gives the steps that build what could not be copied. */
  async make(): Promise<SetupStep[]> {
    const { setting, checkout, root, store } = this;
    remove(store);
    installWatch(root, checkout);
    this.venvs = (await findVenvs(setting)).map((venv, index) => {
      const place = venv.place && staysWithin(checkout, folderOf(venv.place)) ? venv.place : undefined;
      return { ...venv, copy: place ? join(checkout, place) : join(store, `venv-${index}`) };
    });
    const copies = this.venvs.map(({ path, copy }): Move => [path, copy]);
    // One environment often serves all the work trees of a repository.
    const listed = await git(setting.repository, ["worktree", "list", "--porcelain"]);
    const trees = [checkout, root, ...[...listed.matchAll(/^worktree (.*)/gm)].map(([, path = root]) => path)];
    this.moves = [...copies, ...trees.map((tree): Move => [tree, checkout])];
    for (const venv of this.venvs) await this.copy(venv);
    writeCopies(checkout, { active: this.venvs[0]?.copy ?? (await this.standIn()), moves: copies });
    return copyGenerated(setting, checkout);
  }

  /** After set-up. True where that built a copy of the source, so that it has to run for each version of it. */
  async finish(): Promise<boolean> {
    const { setting, checkout } = this;
    const made = projectFolders(setting)
      .flatMap((folder) => [".venv", "venv"].map((name) => join(checkout, folder, name)))
      .filter((venv) => isVenv(venv) && !this.venvs.some(({ copy }) => copy === venv));
    const { active, moves } = readCopies(checkout);
    if (made[0] && this.venvs.length === 0) writeCopies(checkout, { active: made[0], moves });
    for (const venv of this.venvs) await this.restoreLocked(venv);
    const all = new Set([...this.venvs.map(({ copy }) => copy), ...made, ...(active ? [active] : [])]);
    return [...all].map((venv) => this.seal(venv, true)).includes(true);
  }

  /** The project may be installed from another clone of the repository. */
  private movesFor(site: string): Move[] {
    const others = distributionsIn(site).flatMap((distribution): Move[] => {
      const [{ source }, folder] = [distribution, this.sources.folderOf(distribution)];
      return source && folder !== undefined && !isWithin(source, this.root)
        ? [[source, join(this.checkout, folder)]]
        : [];
    });
    return [...this.moves, ...others];
  }

  private async copy({ path, copy }: Venv & { copy: string }): Promise<void> {
    remove(copy);
    await copyEntry(path, copy, path, this.movesFor(siteOf(path) ?? path));
    const settings = textOf(join(copy, "pyvenv.cfg"));
    const interpreter = SYSTEM_SITES.test(settings) ? await this.ask(join(path, "bin", "python")) : undefined;
    if (interpreter) {
      writeFileSync(join(copy, "pyvenv.cfg"), settings.replace(SYSTEM_SITES, "$1false"));
      this.borrow({ ...interpreter, sites: interpreter.sites.filter((site) => !isWithin(realPath(site), path)) }, copy);
    }
    this.seal(copy, false);
  }

  /** For a user who has no venv, and installs into the interpreter itself. */
  private async standIn(): Promise<string | undefined> {
    const [python, venv] = [pythonOnPath(this.setting), join(this.store, "venv")];
    const interpreter = python && (await this.ask(python, venv));
    if (!interpreter) return undefined;
    this.borrow(interpreter, venv);
    this.seal(venv, false);
    return venv;
  }

  private ask(python: string, newVenv?: string): Promise<Interpreter | undefined> {
    const { env, contract } = this.setting;
    const cwd = [join(this.root, contract.folder), this.root].find((folder) => existsSync(folder)) ?? this.root;
    return askInterpreter(python, { cwd, env: { ...env, PYTHONPATH: undefined } }, newVenv);
  }

  private borrow(interpreter: Interpreter, venv: string): void {
    const site = siteOf(venv);
    if (!site) return;
    const shared = new Set(interpreter.sites.filter((folder) => existsSync(folder)).map(realPath));
    for (const [index, folder] of [...shared].entries()) {
      const links = join(
        this.store,
        `borrowed-${this.venvs.findIndex(({ copy }) => copy === venv) + 1}-${index}`,
        "site-packages",
      );
      // The interpreter may be installed inside the user's checkout, and stays there.
      borrowSite(folder, links, site, [[folder, folder], ...this.movesFor(folder)]);
      replaceCopies(links, this.sources, false);
    }
    borrowScripts(interpreter, venv, this.setting.env);
  }

  /** `uv sync` removes the extras and groups that the user installed. Those that the lockfile lists are put back. */
  private async restoreLocked({ path, copy }: Venv & { copy: string }): Promise<void> {
    const lock = projectFolders(this.setting).map((folder) => readWithin(this.checkout, joinPath(folder, "uv.lock")));
    const [from, to] = [siteOf(path), siteOf(copy)];
    if (!from || !to || pathFrom(path, from) !== pathFrom(copy, to)) return;
    const present = new Set(distributionsIn(to).map(({ name }) => name));
    for (const distribution of distributionsIn(from).filter(({ name }) => !present.has(name))) {
      const version = distribution.record.replace(/^[^-]*-|\.dist-info$/g, "");
      if (!lock.some((text) => text?.includes(`name = "${distribution.name}"\nversion = "${version}"`))) continue;
      for (const file of filesOfDistribution(from, distribution).filter((name) => isWithin(join(to, name), copy))) {
        mkdirSync(join(to, file, ".."), { recursive: true });
        await copyEntry(join(from, file), join(to, file), path, this.moves);
      }
    }
  }

  private seal(venv: string, isFresh: boolean): boolean {
    const site = siteOf(venv);
    if (!existsSync(venv) || !isWithin(realPath(site ?? venv), this.checkout)) return false;
    writeFileSync(join(venv, ".gitignore"), "*\n");
    if (!site) return false;
    watchSite(site, this.checkout);
    // A venv of uv's has no pip, and the next one on `PATH` would install into the user's interpreter.
    for (const name of ["pip", "pip3"].filter((program) => !existsSync(join(venv, "bin", program)))) {
      const pip = findProgram(name, this.setting.env);
      const line = pip && `exec ${shellWord(pip)} --python ${shellWord(join(venv, "bin", "python"))} "$@"`;
      if (line)
        writeFileSync(join(venv, "bin", name), `#!/bin/sh\nPATH=${shellWord(this.setting.env.PATH ?? "")} ${line}\n`, {
          mode: 0o755,
        });
    }
    return replaceCopies(site, this.sources, isFresh);
  }
}
