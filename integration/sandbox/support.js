import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram } from "../../src/system/programs.ts";
import { project } from "../../test/support/project.js";
import { scratch, writeFiles } from "../../test/support/scratch.js";
import { afterThisFile } from "../../test/support/tidy.js";

export const TOOLS = join(import.meta.dirname, ".tools");

/** A folder for the front of `PATH` that makes donewhen choose this mechanism. */
function chooser(mechanism) {
  if (mechanism === "landlock")
    return scratch({ bwrap: "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1" });
  const bwrap = findProgram("bwrap", { PATH: `${join(TOOLS, "bubblewrap", "bin")}${delimiter}${process.env.PATH}` });
  if (!bwrap) throw new Error("Bubblewrap is missing. Run integration/sandbox/install-tools.sh");
  const folder = scratch();
  symlinkSync(bwrap, join(folder, "bwrap"));
  return folder;
}

/** Whoever runs the tests is one of the two. The other is had in a user namespace, where it owns the same files. */
function prefixFor(who) {
  if ((who === "root") === (process.getuid() === 0)) return [];
  // All of a project's commands share one namespace, or a later one could not see what an earlier one left running.
  const id = who === "root" ? 0 : 1000;
  const holder = spawn("unshare", [`--map-user=${id}`, `--map-group=${id}`, "cat"]);
  afterThisFile(() => holder.stdin.end());
  const wait = `until [ "$(cat /proc/${holder.pid}/comm)" = cat ]; do sleep 0.01; done`;
  execFileSync("sh", ["-c", wait], { timeout: 10_000 });
  return ["nsenter", "--user", "--preserve-credentials", `--target=${holder.pid}`];
}

export const STAGES = ["bubblewrap", "landlock"].flatMap((mechanism) =>
  ["root", "a user"].map((who) => ({ mechanism, who })),
);

/** The temporary folder is open to every command, so a home that is to be protected lies elsewhere. */
export function realisticHome(files = {}) {
  const home = realpathSync(mkdtempSync(join(homedir(), ".donewhen-test-")));
  afterThisFile(() => {
    // Go's module cache is read-only.
    execFileSync("chmod", ["-R", "u+w", home]);
    rmSync(home, { recursive: true, force: true });
  });
  writeFiles(home, files);
  return home;
}

/** A project as people have it: the repository and the state are in the home folder. `traces` takes what commands leave. */
export function staged({ mechanism, who }, files, { env = {}, home = realisticHome() } = {}) {
  const traces = scratch();
  const PATH = [chooser(mechanism), env.PATH ?? process.env.PATH].join(delimiter);
  const own = { ...env, PATH, HOME: home, XDG_STATE_HOME: undefined, TRACES: traces };
  const repo = project(files, { env: own, home, desk: home, prefix: prefixFor(who) });
  return {
    ...repo,
    traces,
    state: join(home, ".local", "state", "donewhen"),
    run: (script, args) => repo.json(["run", ...args, "--agent-cmd", script, "--yes"]),
  };
}
