import { join } from "node:path";
import { realPath } from "../../system/checkout-paths.ts";
import { readWithin } from "../../system/files.ts";
import type { ToolHome } from "../language.ts";

/** From the user's own variables and file. A project's `.npmrc` belongs to the work, which may not open the sandbox. */
function npmSetting({ env, home, config }: ToolHome, key: string): string | undefined {
  const variable = new RegExp(`^p?npm_config_${key.replace("-", "_")}$`, "i");
  const files = [
    env.NPM_CONFIG_USERCONFIG || env.npm_config_userconfig || join(home, ".npmrc"),
    join(config, "pnpm/rc"),
  ];
  const text = files.map((file) => readWithin("/", realPath(file))).join("\n");
  const written = new RegExp(`^ *${key} *= *"?(.*?)"? *$`, "m").exec(text)?.[1];
  const given = Object.entries(env).find(([name]) => variable.test(name))?.[1] || written;
  return given?.replace(/^(?:~|\$\{HOME\})(?=\/)/, home);
}

function pnpmHome({ env, home, data }: ToolHome): string {
  return env.PNPM_HOME || join(process.platform === "darwin" && !env.XDG_DATA_HOME ? `${home}/Library` : data, "pnpm");
}

export function javascriptCaches(place: ToolHome): Record<string, string[]> {
  const { env, home, cache } = place;
  const ofYarn1 = process.getuid?.() === 0 && !env.XDG_CACHE_HOME ? "/usr/local/share/.cache" : cache;
  return {
    "npm npx": [`${npmSetting(place, "cache") ?? join(home, ".npm")}/`],
    // Unless it can try a link in its home, pnpm makes a second store inside the project.
    pnpm: [`${pnpmHome(place)}/`, `${npmSetting(place, "store-dir") ?? pnpmHome(place)}/`],
    yarn: [`${env.YARN_CACHE_FOLDER || join(ofYarn1, "yarn")}/`, `${env.YARN_GLOBAL_FOLDER || `${home}/.yarn/berry`}/`],
    corepack: [`${env.COREPACK_HOME || join(cache, "node")}/`],
    bun: [`${env.BUN_INSTALL_CACHE_DIR || join(env.BUN_INSTALL || join(home, ".bun"), "install/cache")}/`],
    playwright: [`${env.PLAYWRIGHT_BROWSERS_PATH || join(cache, "ms-playwright")}/`],
  };
}
