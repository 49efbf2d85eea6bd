import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { CLAIMS_FILE } from "../../core/contract/claims.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { scopeNames } from "../../core/contract/scope.ts";
import { fromEach } from "../../languages/table.ts";
import { ignorePattern } from "../../system/git/checkout.ts";
import { askGit, type GitPlace } from "../../system/git/git.ts";
import { NOTE_FILES } from "./notes.ts";

/** The paths that every commit of the run keeps as the base has them, whatever the agent does to them. */
export function keptOutOf({ folder, carry, task }: Contract): string[] {
  const notes = [...NOTE_FILES, CLAIMS_FILE].flatMap((file) => (folder ? [file, `${folder}/${file}`] : [file]));
  return [...notes, ...carry, ...(task?.statusFile ? [task.statusFile] : [])];
}

/** The names of the logs that the request tells the agent to write, as a loop spec does with `CMD > test.log 2>&1`. */
export function logsOf(contract: Contract): string[] {
  const named = [...(contract.issue?.text ?? "").matchAll(/> ?([\w.-]{1,80}\.log) 2>&1/g)].map(([, name = ""]) => name);
  return [...new Set(named)].filter((name) => !scopeNames(contract, name));
}

export function ignoreLines(paths: readonly string[]): string {
  return `${[...fromEach("neverWork").flat(), ...paths.map(ignorePattern)].join("\n")}\n`;
}

/**
 * Writes the file for git's `core.excludesFile`. It replaces the user's own file, so it has to hold the user's patterns
 * too.
 */
export async function writeExcludes(place: GitPlace, file: string, lines: string): Promise<void> {
  const configHome = place.env.XDG_CONFIG_HOME ?? join(place.env.HOME ?? homedir(), ".config");
  const own = (await askGit(place, ["config", "--path", "core.excludesFile"])) ?? join(configHome, "git", "ignore");
  writeFileSync(file, `${existsSync(own) ? readFileSync(own, "utf8") : ""}\n${lines}`);
}
