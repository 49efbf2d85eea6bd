import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { BUN_SHIM, FOLDER_MARK } from "./environment.ts";

interface Spawner {
  spawn(options: { envPairs?: string[] }): unknown;
}

function withWrapperFirst(pair: string): string {
  if (!pair.startsWith("PATH=")) return pair;
  const folders = pair.slice("PATH=".length).split(delimiter);
  const ours = (folder: string): number => Number(folder.includes(FOLDER_MARK));
  const wrapper = folders.find(ours);
  // A project may have a Bun that only its scripts see.
  if (wrapper && folders.some((folder) => !ours(folder) && existsSync(join(folder, "bun"))))
    folders.push(join(dirname(wrapper), BUN_SHIM));
  return `PATH=${folders.sort((a, b) => ours(b) - ours(a)).join(delimiter)}`;
}

/** Yarn, and a project that installs `node` as a package, put another `node` ahead of our wrapper for scripts. */
export function keepWrapperFirst(): void {
  const { ChildProcess } = require("node:child_process") as { ChildProcess: { prototype: Spawner } };
  const { spawn } = ChildProcess.prototype;
  ChildProcess.prototype.spawn = function (options) {
    if (options.envPairs) options.envPairs = options.envPairs.map(withWrapperFirst);
    return spawn.call(this, options);
  };
}
