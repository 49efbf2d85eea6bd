import { cpSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { namesIn, remove } from "../../system/files.ts";

/** Keeps sets of built files by name, outside the checkout that they came from and go back to. */
export class BuiltStore {
  constructor(
    readonly folder: string,
    private readonly checkout: string,
  ) {}

  has(name: string): boolean {
    return existsSync(join(this.folder, name));
  }

  /** Moves the paths out of the checkout, in place of what had this name. */
  take(name: string, paths: readonly string[]): void {
    remove(join(this.folder, name));
    for (const path of paths) {
      const target = join(this.folder, name, path);
      mkdirSync(dirname(target), { recursive: true });
      renameSync(join(this.checkout, path), target);
    }
  }

  putBack(name: string): void {
    if (!this.has(name)) return;
    // With new times, a build tool would take what was built for fresh.
    const options = { recursive: true, force: false, verbatimSymlinks: true, preserveTimestamps: true };
    // Where a file and a folder collide, the commit's own wins.
    try {
      cpSync(join(this.folder, name), this.checkout, options);
    } catch (error) {
      if (!String((error as NodeJS.ErrnoException).code).startsWith("ERR_FS_CP")) throw error;
    }
  }

  keepOnly(isKept: (name: string) => boolean): void {
    for (const name of namesIn(this.folder)) if (!isKept(name)) remove(join(this.folder, name));
  }
}
