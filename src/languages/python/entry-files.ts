import { valueAfter } from "../../core/contract/command.ts";
import type { Tree } from "../language.ts";

/** Of `python -m NAME`, or of a script that a manifest declares as `name = "package.module:function"`. */
export async function entryFiles([program = "", ...args]: string[], files: Tree): Promise<string[]> {
  const filesOf = (module: string, ownFile: string): string[] => {
    const stem = `/${module.replaceAll(".", "/")}`;
    return files.paths.filter((path) => [`${stem}.py`, `${stem}/${ownFile}`].some((end) => `/${path}`.endsWith(end)));
  };
  const run = program.startsWith("python") ? valueAfter(args, /^-m$/) : undefined;
  if (run)
    return filesOf(run, "__main__.py").filter((path) =>
      /^(?:src\/)?[^/]+/.exec(path)?.[0].includes(run.split(".")[0] ?? ""),
    );
  const manifests = await Promise.all(["pyproject.toml", "setup.cfg", "setup.py"].map((name) => files.read(name)));
  const scripts = [...manifests.join("\n").matchAll(/(?<![\w-])([\w-]+)"? *= *["']?([\w.]+):\w/g)];
  return scripts.flatMap(([, name, module = ""]) => (name === program ? filesOf(module, "__init__.py") : []));
}
