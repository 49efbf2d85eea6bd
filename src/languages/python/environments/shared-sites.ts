// An interpreter's own packages (conda, pyenv, the system's, the user site) are too many to copy. A venv of ours
// borrows them through a folder of links. That lies outside the venv, so pip and uv remove nothing from it.

import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod";
import { type Move, realPath, withMoves } from "../../../system/checkout-paths.ts";
import { namesIn } from "../../../system/files.ts";
import { runJob } from "../../../system/job.ts";
import { findProgram } from "../../../system/programs.ts";
import type { Environment } from "../../../system/redact.ts";
import { interpreterOf, movedText, withInterpreter } from "./copy-environment.ts";

const ASK_MS = 60_000;
/** With an argument, it also makes an empty venv there. The current folder is kept off the search path. */
const ASK = `import sys
sys.path[:] = [folder for folder in sys.path if folder]
import json, os, site, sysconfig
if sys.argv[1:]:
    import venv
    venv.create(sys.argv[1], symlinks=True)
user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
scripts = [os.path.join(site.getuserbase(), "bin"), sysconfig.get_path("scripts"), os.path.join(sys.base_prefix, "bin")]
print(json.dumps({"executable": sys.executable, "sites": user + site.getsitepackages(), "scripts": scripts}))`;

const answerSchema = z.object({ executable: z.string(), sites: z.array(z.string()), scripts: z.array(z.string()) });
export type Interpreter = z.infer<typeof answerSchema>;

/** Undefined for a program that is no working Python 3. `cwd` matters to version managers. */
export async function askInterpreter(
  python: string,
  { cwd, env }: { cwd: string; env: Environment },
  newVenv?: string,
): Promise<Interpreter | undefined> {
  const args = ["-B", "-c", ASK, ...(newVenv ? [newVenv] : [])];
  const { exitCode, stdout } = await runJob({ command: python, args, cwd, env, timeoutMs: ASK_MS });
  const answer = /^\{"executable".*\}$/m.exec(stdout)?.[0];
  return exitCode === 0 && answer ? answerSchema.safeParse(JSON.parse(answer)).data : undefined;
}

/** Fills `links` with what `shared` holds, and makes the venv whose packages are in `site` look there. */
export function borrowSite(shared: string, links: string, site: string, moves: readonly Move[]): void {
  mkdirSync(links, { recursive: true });
  for (const name of namesIn(shared).filter((entry) => entry !== "__pycache__")) {
    const [from, to] = [join(shared, name), join(links, name)];
    const text = movedText(from, moves);
    if (text !== undefined) writeFileSync(to, text);
    else if (lstatSync(from).isSymbolicLink()) symlinkSync(withMoves(resolve(shared, readlinkSync(from)), moves), to);
    else symlinkSync(from, to);
  }
  const add = `import site; site.addsitedir(${JSON.stringify(links)})`;
  // Pip keeps a build from the packages of a folder only if a line names that folder plainly:
  // https://github.com/pypa/pip/blob/23.2.1/src/pip/_internal/build_env.py
  writeFileSync(join(site, "donewhen-borrowed.pth"), `${links}\n${add}\n`, { flag: "a" });
}

/** Gives the venv each script that `PATH` leads to and that would start this interpreter past it. */
export function borrowScripts({ executable, scripts }: Interpreter, venv: string, env: Environment): void {
  for (const path of [...new Set(scripts)].flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))) {
    const [python, copy] = [interpreterOf(path), join(venv, "bin", basename(path))];
    if (!python || realPath(python) !== realPath(executable) || existsSync(copy)) continue;
    // Another venv's interpreter is a link to this one too.
    if (existsSync(join(dirname(python), "..", "pyvenv.cfg"))) continue;
    const found = findProgram(basename(path), env);
    if (!found || (realPath(found) !== realPath(path) && basename(dirname(found)) !== "shims")) continue;
    writeFileSync(copy, withInterpreter(readFileSync(path, "utf8"), join(venv, "bin", "python")), { mode: 0o755 });
  }
}
