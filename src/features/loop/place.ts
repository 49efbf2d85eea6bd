import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../../engine/context.ts";
import { findRepository } from "../../system/git/find-repository.ts";
import type { Repository } from "../../system/git/repository.ts";

/** Where specs belong: the repository, or outside one, the current folder. */
export interface LoopPlace {
  root: string;
  folder: string;
  repository: Repository | undefined;
}

export async function findPlace({ cwd, env, lang }: Context): Promise<LoopPlace> {
  const repository = await findRepository(cwd, env, lang);
  return { root: repository?.root ?? realpathSync(cwd), folder: repository?.folder ?? "", repository };
}

export function kindAt(root: string, path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  } catch {
    // The goal's words are tried as paths, and may be too long for one or lead through a file.
    return undefined;
  }
}
