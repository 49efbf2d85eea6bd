import { accessSync, constants, realpathSync } from "node:fs";
import { dirname } from "node:path";

/**
 * An atomic write replaces the file, so it needs a writable folder, and would not notice that the file is read-only.
 * Both are checked.
 */
export function isWritable(file: string): boolean {
  try {
    for (const path of [file, dirname(realpathSync(file))]) accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
