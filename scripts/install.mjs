import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");

/**
 * Installs the dev dependencies where they are missing: in a fresh clone, and in a global install from git, where npm
 * runs `prepare` without them.
 * @returns {void}
 */
export function installIfMissing() {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  if (Object.keys(devDependencies).every((name) => existsSync(join(root, "node_modules", name)))) return;
  const command = "npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund";
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
