import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { isTestFile } from "../../../core/contract/paths.ts";

const RUNNER = /^(?:node:test|vitest|@jest\/globals|mocha)$/;
/** Built-in modules whose calls are a check in themselves: they throw on a failed command, or wait for an event. */
const CHECKING_BUILTIN = /^(?:node:)?(?:assert|child_process|events)/;
const SUPPORT_NAME =
  /helper|support|fixture|assert|expect|matcher|harness|testing|test-?(?:util|kit|lib)|(?:^|\/)spec\//i;
const PATH_ALIAS = /^(?:[@~]\/|#|src\/)/;
const ASSERTS = /\b(?:assert|expect)\w{0,40}[.(]|\.should\b|AssertionError/;
const ENDINGS = ["", ".js", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts"];

function sourceOf(path: string): string {
  const stems = [path, path.replace(/\.[cm]?jsx?$/, ""), join(path, "index")];
  for (const candidate of stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending)))
    try {
      return readFileSync(candidate, "utf8");
    } catch {}
  return "";
}

/** Might what a test file imports from this module assert? Only the project's plain source surely does not. */
export function moduleMayAssert(specifier: string, testPath: string): boolean {
  if (RUNNER.test(specifier)) return false;
  if (isBuiltin(specifier)) return CHECKING_BUILTIN.test(specifier);
  if (SUPPORT_NAME.test(specifier) || isTestFile(specifier)) return true;
  if (!specifier.startsWith(".")) return !PATH_ALIAS.test(specifier);
  const target = resolve(dirname(testPath), specifier);
  const testFolder = /^.*[\\/](?:tests?|specs?|__tests__|e2e)(?=[\\/])/.exec(testPath)?.[0];
  if (testFolder && !relative(testFolder, target).startsWith("..")) return true;
  return ASSERTS.test(sourceOf(target));
}
