import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { leadsInto, realPath, supportFolder } from "../../system/checkout-paths.ts";
import { withFirst } from "../../system/environment.ts";
import { namesIn, pathFrom, remove } from "../../system/files.ts";
import { findProgram } from "../../system/programs.ts";
import type { Environment } from "../../system/redact.ts";
import type { GateSetting } from "../language.ts";

interface Link {
  /** From our support folder. */
  twin: string;
  /** From the repository's root. */
  target: string;
}

const packagesIn = (folder: string): string[] =>
  namesIn(folder).flatMap((name) =>
    name.startsWith("@") ? namesIn(join(folder, name)).map((inner) => `${name}/${inner}`) : name,
  );

/** `npm link` and `ln -s` put the user's checkout on `PATH` and `NODE_PATH` through links. */
export function linksIntoUserCheckout({ repository: { root }, env, baseAnalysis }: GateSetting): Link[] {
  const words = new Set(`${baseAnalysis.reach.text} ${baseAnalysis.hiddenReach.text}`.match(/[\w.-]+/g));
  const modules = (env.NODE_PATH ?? "").split(delimiter).filter(Boolean);
  const links = [
    ...[...words].map((name) => ({ twin: join("bin", name), path: findProgram(name, env) })),
    ...modules.flatMap((folder) =>
      packagesIn(folder).map((name) => ({ twin: join("node", name), path: join(folder, name) })),
    ),
  ];
  return links.flatMap(({ twin, path }) => {
    if (!path || !leadsInto(path, root) || leadsInto(dirname(path), root)) return [];
    const target = pathFrom(root, realPath(path));
    const isCode =
      baseAnalysis.files.has(target) || twin.startsWith("node") || /^(?:dist|build|lib|out|target)\//.test(target);
    return isCode ? { twin, target } : [];
  });
}

/** Each such link gets a twin that leads into our checkout, in a folder that comes first. */
export async function relinkPackages(setting: GateSetting, checkout: string): Promise<undefined> {
  const support = supportFolder(checkout);
  for (const { twin, target } of linksIntoUserCheckout(setting)) {
    remove(join(support, twin));
    mkdirSync(dirname(join(support, twin)), { recursive: true });
    symlinkSync(join(checkout, target), join(support, twin));
  }
}

export function withLinksFirst(env: Environment, checkout: string): Environment {
  const support = supportFolder(checkout);
  return withFirst(withFirst(env, "PATH", join(support, "bin")), "NODE_PATH", join(support, "node"));
}
