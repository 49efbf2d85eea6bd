import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { project } from "../../test/proof/javascript-project.js";

const INSTALLED = join(import.meta.dirname, "node_modules");
const TOOLS = ["jest", "vitest", "mocha", "c8", "nyc", "cross-env", "tsx", "pnpm", "yarn"];

/** A project with this folder's packages installed. `versions` picks an older major: `{ jest: "jest29" }`. */
export function installed(files, versions = {}) {
  const made = project(files, { CI: "1", NO_COLOR: "1" });
  const modules = join(made.root, "node_modules");
  const bin = join(modules, ".bin");
  mkdirSync(bin, { recursive: true });
  for (const name of readdirSync(INSTALLED))
    if (!name.startsWith(".")) symlinkSync(join(INSTALLED, versions[name] ?? name), join(modules, name));
  for (const tool of TOOLS) {
    const scripts = JSON.parse(readFileSync(join(modules, tool, "package.json"), "utf8")).bin;
    symlinkSync(join(modules, tool, scripts[tool] ?? scripts), join(bin, tool));
  }
  made.env.PATH = bin + delimiter + made.env.PATH;
  return made;
}

export const scripts = (test, more = {}) => JSON.stringify({ name: "p", version: "1.0.0", scripts: { test }, ...more });

/** Written out in a test file, even inside a string, it would apply to that file. */
export const jsdomPragma = (runner) => `@${runner}-environment jsdom`;
