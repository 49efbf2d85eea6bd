import { objectOf, parseJson, textOf } from "../../core/contract/json.ts";
import { folderOf, joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Tree } from "../language.ts";

const MOST_MANIFESTS = 200;

/** https://docs.npmjs.com/cli/configuring-npm/package-json#bin */
export async function entryFiles([program = ""]: string[], files: Tree): Promise<string[]> {
  const found: string[] = [];
  for (const path of files.paths.filter((one) => nameOf(one) === "package.json").slice(0, MOST_MANIFESTS)) {
    const { name, bin } = objectOf(parseJson((await files.read(path)) ?? ""));
    const file = textOf(nameOf(textOf(name)) === program && typeof bin === "string" ? bin : objectOf(bin)[program]);
    if (file) found.push(joinPath(folderOf(path), file));
  }
  return found;
}
