// Every Python that a gate starts notes the source that it imports from the user's checkout.

import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { supportFolder } from "../../../system/checkout-paths.ts";
import { withFirst } from "../../../system/environment.ts";
import type { Environment } from "../../../system/redact.ts";
import { probePath } from "../../built-files.ts";

/** A gate's `PYTHONPATH` names this folder. */
const folderIn = (checkout: string): string => join(supportFolder(checkout), "python");

export function withImportWatch(env: Environment, checkout: string): Environment {
  return withFirst(env, "PYTHONPATH", folderIn(checkout));
}

export function installWatch(userRoot: string, checkout: string): void {
  cpSync(probePath("python-checkout"), folderIn(checkout), { recursive: true });
  writeFileSync(join(folderIn(checkout), "user-checkout"), userRoot);
}

/** `python -I` ignores `PYTHONPATH`, but not a .pth file: https://docs.python.org/3/library/site.html */
export function watchSite(site: string, checkout: string): void {
  const folder = JSON.stringify(folderIn(checkout));
  const load = `sys.path.append(${folder}); import donewhen_checkout; sys.path.pop()`;
  writeFileSync(join(site, "zz-donewhen.pth"), `import sys; ${load}\n`);
}

/** The files, from the root, that were noted since the last call. */
export function takeImports(checkout: string): string[] {
  const file = join(supportFolder(checkout), "imported");
  if (!existsSync(file)) return [];
  const paths = readFileSync(file, "utf8").split("\0").filter(Boolean);
  rmSync(file);
  return [...new Set(paths)];
}
