// Every PHP that a gate starts notes the source that it loads from the user's checkout.
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { supportFolder } from "../../system/checkout-paths.ts";
import type { Language } from "../language.ts";
import { takeImports } from "../python/environments/import-watch.ts";

const noteIn = (checkout: string): string => join(supportFolder(checkout), "php.json");

export const withWatch: Language["gateVariables"] = (env, checkout) => ({
  ...env,
  DONEWHEN_PHP_WATCH: noteIn(checkout),
});

export const watch: Language["isolation"] = {
  async prepare({ repository, baseAnalysis }, checkout) {
    if (!baseAnalysis.files.paths.some((path) => path.endsWith(".php"))) return undefined;
    const log = join(supportFolder(checkout), "imported");
    mkdirSync(supportFolder(checkout), { recursive: true });
    writeFileSync(
      noteIn(checkout),
      JSON.stringify({ user: realpathSync(repository.root), ours: realpathSync(checkout), log }),
    );
    return undefined;
  },
  inputs: async () => undefined,
  takeStrayImports: takeImports,
};
