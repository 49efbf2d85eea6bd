import { delimiter, join } from "node:path";
import { realPath } from "../../system/checkout-paths.ts";
import { readWithin } from "../../system/files.ts";
import type { ToolHome } from "../language.ts";

export function goCaches({ env, home, cache, config }: ToolHome): Record<string, string[]> {
  // `go env -w` writes this file.
  const written = readWithin("/", realPath(env.GOENV || join(config, "go/env"))) ?? "";
  const setting = (name: string): string | undefined =>
    env[name] || new RegExp(`^${name}=(.+)`, "m").exec(written)?.[1];
  const packages = join(setting("GOPATH")?.split(delimiter)[0] || join(home, "go"), "pkg");
  const folders = [packages, setting("GOMODCACHE") ?? packages, setting("GOCACHE") ?? join(cache, "go-build")];
  return { go: folders.map((folder) => `${folder}/`) };
}
