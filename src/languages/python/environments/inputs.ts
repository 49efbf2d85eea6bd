// What our Python environments are made from, so that a change on the user's machine is noticed.
import { stampsUnder } from "../../../system/file-stamps.ts";
import type { GateSetting } from "../../language.ts";
import { findVenvs, usesPython } from "./find-environments.ts";
import { generatedFiles } from "./generated-files.ts";

export const BYTECODE = "__pycache__";

/** Installing or removing a package changes the names in a folder of packages. */
export const PRINT_INSTALLATION = `import os, site, sys
folders = [one for one in sys.path + [site.getusersitepackages()] if os.path.isdir(one)]
print(sys.version, [sorted(set(os.listdir(one)) - {"${BYTECODE}"}) for one in folders])`;

export async function environmentInputs(setting: GateSetting): Promise<unknown> {
  if (!usesPython(setting)) return null;
  const [venvs, generated] = await Promise.all([findVenvs(setting), generatedFiles(setting)]);
  const paths = [...venvs.map(({ path }) => path), ...generated];
  return [...stampsUnder(setting.repository.root, paths, (name) => name === BYTECODE)];
}
