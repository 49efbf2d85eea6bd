import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

interface Bundle {
  main(args: string[], input?: string): Promise<number>;
  /** Keeps all that has been compiled so far, for later starts. */
  saveCache(): void;
}

/**
 * Loads the bundled CLI with the bytecode that the build saved, which halves the start-up. Node 20 has no compile cache
 * of its own. V8 can accept the bytecode of another Node and then crash, so only the version that made it finds it.
 */
export function loadBundle(dist: string): Bundle {
  const [file, cache] = [join(dist, "main.cjs"), join(dist, `main-${process.version}.cache`)];
  // The build leaves it in ASCII, wrapped in a function, so that it is neither decoded nor copied.
  const source = readFileSync(file, "latin1");
  const script = new Script(source, {
    filename: file,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  const loaded = { exports: {} as Pick<Bundle, "main"> };
  script.runInThisContext()(loaded, createRequire(file), file, dist);
  return { main: loaded.exports.main, saveCache: () => writeFileSync(cache, script.createCachedData()) };
}
