import { objectOf, parseJson, textOf } from "../../core/contract/json.ts";
import { folderOf, joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Tree } from "../language.ts";

const MOST_MANIFESTS = 200;

/** Of a script that starts Node, or of a `bin`: https://docs.npmjs.com/cli/configuring-npm/package-json#bin */
export async function entryFiles([program = "", ...args]: string[], files: Tree): Promise<string[]> {
  const found: string[] = [];
  for (const path of files.paths.filter((one) => nameOf(one) === "package.json").slice(0, MOST_MANIFESTS)) {
    const { name, bin, scripts } = objectOf(parseJson((await files.read(path)) ?? ""));
    const file = textOf(nameOf(textOf(name)) === program && typeof bin === "string" ? bin : objectOf(bin)[program]);
    const script = /^(?:npm|pnpm|yarn)$/.test(program)
      ? objectOf(scripts)[args.find((arg) => arg !== "run") ?? ""]
      : "";
    const started = /^(?:node|tsx) (?:--(?!test)\S+ )*([^-\s]\S*)/.exec(textOf(script))?.[1];
    found.push(...[file, started].flatMap((one) => (one ? joinPath(folderOf(path), one) : [])));
  }
  return found;
}
