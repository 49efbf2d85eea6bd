import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { shellWord } from "../../../core/findings/text.ts";
import { findProgram } from "../../../system/programs.ts";
import { probePath } from "../../built-files.ts";
import type { Probe } from "../../runners/runner.ts";
import { BUN_SHIM, FOLDER_MARK, REPORTS_POINTER, withoutProbe } from "../probes/node/environment.ts";
import { writeBunShim } from "./bun/shim.ts";

/** Folders that this process has filled. One left by another process may hold another version's probe. */
const installed = new Set<string>();

/** Puts the probe back where a script has set `NODE_OPTIONS`, and starts the next `node` on `PATH`. */
function wrapper(preload: string): string {
  return `#!/bin/sh
case $NODE_OPTIONS in
  *${FOLDER_MARK}*) ;;
  *) export NODE_OPTIONS="\${NODE_OPTIONS:+$NODE_OPTIONS }"${shellWord(preload)} ;;
esac
set -f
IFS=:
donewhen_rest=\${PATH#*${FOLDER_MARK}*:}
for donewhen_folder in $donewhen_rest $PATH; do
  case $donewhen_folder in *${FOLDER_MARK}*) continue ;; esac
  if [ -f "$donewhen_folder/node" ] && [ -x "$donewhen_folder/node" ]; then exec "$donewhen_folder/node" "$@"; fi
done
echo "node: not found" >&2
exit 127
`;
}

/**
 * The reports folder is named beside the probe and not in a variable, since task runners pass on few variables but
 * `PATH` and `NODE_OPTIONS`.
 */
export const nodeProbe: Probe = {
  attach(probed, { tools, reports }) {
    const folder = join(tools, FOLDER_MARK + createHash("sha256").update(reports).digest("hex").slice(0, 8));
    // Coverage tools and transpilers leave alone what lies in a folder of this name.
    const modules = join(folder, "node_modules");
    const bin = join(folder, "bin");
    const preload = `--require "${join(modules, "probe.cjs").replace(/["\\]/g, "\\$&")}"`;
    if (!installed.has(folder) || !existsSync(bin)) {
      for (const made of [modules, bin]) mkdirSync(made, { recursive: true });
      copyFileSync(probePath("node.cjs"), join(modules, "probe.cjs"));
      writeFileSync(join(modules, REPORTS_POINTER), reports);
      writeFileSync(join(bin, "node"), wrapper(preload), { mode: 0o755 });
      writeBunShim(folder, reports);
      installed.add(folder);
    }
    const env = withoutProbe(probed);
    const wrappers = Object.entries({ node: bin, bun: join(folder, BUN_SHIM) })
      .filter(([program, path]) => !path.includes(delimiter) && findProgram(program, env) !== undefined)
      .map(([, path]) => path);
    return {
      ...env,
      NODE_OPTIONS: env.NODE_OPTIONS ? `${env.NODE_OPTIONS} ${preload}` : preload,
      ...(wrappers.length > 0 && { PATH: [...wrappers, env.PATH].join(delimiter) }),
    };
  },
};
