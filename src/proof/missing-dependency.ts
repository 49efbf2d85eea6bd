import type { MissingDependency, Tree } from "../languages/language.ts";
import { captures } from "../languages/manifests.ts";
import { fromEach } from "../languages/table.ts";

const MOST_MANIFESTS = 200;

/** A dependency that a manifest declares, and that the output says could not be loaded. */
export async function findMissingDependency(files: Tree, output: string): Promise<MissingDependency | undefined> {
  for (const ecosystem of fromEach("dependencies")) {
    const missing = captures(output, ecosystem.missing);
    const manifests = missing.length > 0 ? files.paths.filter(ecosystem.isManifest).slice(0, MOST_MANIFESTS) : [];
    const texts = new Map<string, string>();
    for (const manifest of manifests) texts.set(manifest, (await files.read(manifest)) ?? "");
    // A package of the repository's own is missing because of its code, or of a build that the gate has yet to make.
    const own = [...texts.values()].flatMap((text) =>
      captures(text, /(?:^|[{,])\s*"?name"?\s*[:=]\s*"([^"]+)"/gm).slice(0, 1),
    );
    for (const [manifest, text] of texts) {
      const name = ecosystem
        .declared(manifest, text)
        .find(
          (dependency) =>
            !own.includes(dependency) &&
            missing.some((one) => ecosystem.provides?.(dependency, one) ?? dependency === one),
        );
      if (name) return { name, manifest, install: ecosystem.install(manifest) };
    }
  }
  return fromEach("dependencies")
    .map((one) => one.uninstalledProject?.(files, output))
    .find(Boolean);
}
