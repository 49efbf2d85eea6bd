// What a checkout holds once it is built. The build's own files are read, and nothing of the project's is run.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "../../core/contract/paths.ts";
import { readWithin } from "../../system/files.ts";
import { fromRoot } from "../runners/places.ts";
import { type Case, casesIn } from "./cases.ts";
import { linkedIn } from "./cmake/generated.ts";
import { CODE } from "./paths.ts";

/** An executable that CMake builds. All paths are from the root. */
export interface Program {
  target: string;
  path: string;
  /** The folder with the cache. */
  build: string;
  /** Without the generated ones. */
  sources: string[];
}

const PASSED_OVER = /^(?:\.git|node_modules|\.venv|_deps)$/;
const LARGEST_FILE = 256 * 1024 * 1024;

function filesUnder(root: string, folder: string): string[] {
  try {
    const entries = readdirSync(join(root, folder), { withFileTypes: true });
    // Other tools mark their caches, which may be huge: https://bford.info/cachedir/
    if (folder !== "" && entries.some(({ name }) => name === "CACHEDIR.TAG")) return [];
    return entries.flatMap((entry) => {
      const path = joinPath(folder, entry.name);
      if (entry.isDirectory()) return PASSED_OVER.test(entry.name) ? [] : filesUnder(root, path);
      return entry.isFile() ? path : [];
    });
  } catch {
    // A test may leave a folder that cannot be read.
    return [];
  }
}

export class Project {
  readonly paths: ReadonlySet<string>;
  readonly programs: Program[];
  private readonly cases = new Map<string, Case[]>();

  constructor(readonly root: string) {
    this.paths = new Set(filesUnder(root, "").sort());
    this.programs = [...this.named("build.make"), ...this.named("build.ninja")].flatMap((path) => {
      const build = this.buildOf(path);
      if (build === undefined) return [];
      return linkedIn(this.read(path)).map(({ target, output, sources }) => ({
        target,
        build,
        path: this.pathOf(build, output) ?? "",
        sources: sources.flatMap((source) => this.pathOf(build, source) ?? []).filter((one) => this.isSource(one)),
      }));
    });
  }

  read(path: string): string {
    return readWithin(this.root, path, LARGEST_FILE) ?? "";
  }

  named(name: string): string[] {
    return [...this.paths].filter((path) => nameOf(path) === name);
  }

  /** A path as a tool that ran in `folder` gave it. Undefined outside the checkout. */
  pathOf(folder: string, given: string): string | undefined {
    return fromRoot(this.root, resolve(this.root, folder, given));
  }

  /** The build folder that this path is in. */
  buildOf(path: string): string | undefined {
    return foldersUpFrom(path).find((folder) => this.paths.has(joinPath(folder, "CMakeCache.txt")));
  }

  /** Is it a file of the project, and not one that a build made? */
  isSource(path: string): boolean {
    const build = this.buildOf(folderOf(path));
    const isApart = build !== undefined && !this.paths.has(joinPath(build, "CMakeLists.txt"));
    return this.paths.has(path) && !isApart && !path.includes("CMakeFiles/");
  }

  get code(): string[] {
    return [...this.paths].filter((path) => CODE.test(path) && this.isSource(path));
  }

  casesIn(path: string): Case[] {
    const cases = this.cases.get(path) ?? casesIn(this.read(path));
    this.cases.set(path, cases);
    return cases;
  }
}
