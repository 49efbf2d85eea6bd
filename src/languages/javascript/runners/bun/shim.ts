import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../../../core/findings/text.ts";
import { REPORTS } from "../../../runners/shim-process.ts";
import { shimScript, throughProbe } from "../../../runners/shims.ts";
import { BUN_SHIM } from "../../probes/node/environment.ts";

/**
 * Bun loads no Node probe, so it gets a shim beside that one. `bun run` puts a project's own `bun` ahead of the
 * shim and then starts Bash, whose start-up file puts the shim first again.
 * An outermost Bash whose input is a socket, as a gate's is, would not read that file; hence `SHLVL`.
 * https://www.gnu.org/software/bash/manual/html_node/Bash-Startup-Files.html
 */
export function writeBunShim(probeFolder: string, reports: string): void {
  const folder = join(probeFolder, BUN_SHIM);
  const startUp = join(folder, "start-up");
  const body = `for donewhen_word in "$@"; do
  case $donewhen_word in -*) continue ;; test) ;; *) break ;; esac
  [ -d ${shellWord(reports)} ] || break
  export ${REPORTS}=${shellWord(reports)}
  ${throughProbe("bun")}
done
[ "\${SHLVL:-0}" -gt 1 ] || export SHLVL=2
[ -n "$BASH_ENV" ] || export BASH_ENV=${shellWord(startUp.replace(/[$`\\]/g, "\\$&"))}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(startUp, `case $PATH in *${BUN_SHIM}*) PATH=${shellWord(folder)}:$PATH ;; esac\n`);
  writeFileSync(join(folder, "bun"), shimScript("bun", BUN_SHIM, body), { mode: 0o755 });
}
