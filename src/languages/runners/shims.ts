import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { shellWord } from "../../core/findings/text.ts";
import { findProgram } from "../../system/programs.ts";
import type { Environment } from "../../system/redact.ts";
import { probePath } from "../built-files.ts";
import type { Probe } from "./runner.ts";
import { REPORTS, SHIM_FOLDER } from "./shim-process.ts";

/** For each folder of shims, the `PATH` that it was filled for, and whether that has any of its programs. */
const filled = new Map<string, { path: string; needed: boolean }>();

/**
 * Runs `body`, then the next program of this name on `PATH`. That may be a version manager's shim which looks on
 * `PATH` in turn; so a shim that is called again in the same way takes its folder off `PATH`.
 */
export function shimScript(program: string, mark: string, body: string): string {
  return `#!/bin/sh
set -f
IFS=:
donewhen_real= donewhen_path= donewhen_args=$*
for donewhen_folder in $PATH; do
  case $donewhen_folder in *${mark}) continue ;; esac
  donewhen_path=$donewhen_path:$donewhen_folder
  donewhen_file=\${donewhen_folder:-.}/${program}
  if [ -z "$donewhen_real" ] && [ -f "$donewhen_file" ] && [ -x "$donewhen_file" ]; then donewhen_real=$donewhen_file; fi
done
if [ -z "$donewhen_real" ]; then echo "${program}: not found" >&2; exit 127; fi
donewhen_call="${program} $# \${#donewhen_args} $PWD"
[ \${#donewhen_args} -gt 1000 ] || donewhen_call="$donewhen_call $donewhen_args"
if [ "$DONEWHEN_SHIM_CALL" = "$donewhen_call" ]; then PATH=\${donewhen_path#:}; fi
export DONEWHEN_SHIM_CALL="$donewhen_call"
${body}
exec "$donewhen_real" "$@"
`;
}

/** Puts a shim in front of each of these programs that `PATH` has. One that is missing stays missing. */
export function withShims(
  probed: Environment,
  { tools, reports }: Parameters<Probe["attach"]>[1],
  { name, programs, body }: { name: string; programs: string[]; body: string },
): Environment {
  const { DONEWHEN_SHIM_CALL: _, ...env } = probed;
  const mark = SHIM_FOLDER + name;
  const folder = join(tools, mark);
  const reporting = { ...env, [REPORTS]: reports };
  if (env.PATH === undefined || folder.includes(delimiter)) return reporting;
  const others = env.PATH.split(delimiter).filter((entry) => !entry.endsWith(mark));
  const path = others.filter((entry) => !entry.includes(SHIM_FOLDER)).join(delimiter);
  if (filled.get(folder)?.path !== path || !existsSync(folder)) {
    const present = programs.filter((program) => findProgram(program, { PATH: path }));
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    for (const program of present)
      writeFileSync(join(folder, program), shimScript(program, mark, body), { mode: 0o755 });
    filled.set(folder, { path, needed: present.length > 0 });
  }
  return filled.get(folder)?.needed ? { ...reporting, PATH: [folder, ...others].join(delimiter) } : reporting;
}

/** The lines of a shim that hand its call to a language's `probes/PROGRAM.ts`. */
export function throughProbe(program: string): string {
  return `if [ -n "$NODE_OPTIONS" ]; then export DONEWHEN_NODE_OPTIONS="$NODE_OPTIONS"; unset NODE_OPTIONS; fi
  exec ${shellWord(process.execPath)} ${shellWord(probePath(`${program}.cjs`))} "$donewhen_real" "$@"`;
}

/** For a tool whose test command goes through its language's `probes/PROGRAM.ts`. Its other commands never start Node. */
export function toolProbe(program: string, testCommands: string[]): Probe {
  const body = `for donewhen_word in "$@"; do
  case $donewhen_word in ${testCommands.join("|")}) ;; *) continue ;; esac
  [ -d "$${REPORTS}" ] || break
  ${throughProbe(program)}
done`;
  return { attach: (env, folders) => withShims(env, folders, { name: program, programs: [program], body }) };
}
