import { lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPathOf } from "../system/path-lock.ts";

/**
 * Notes a file, and returns what puts it back and removes the copies that were made beside it. We act outside the
 * sandbox, so a path with a link in it is left alone.
 */
export function keepAsItIs(path: string): (() => void) | undefined {
  const [folder, name] = [dirname(path), basename(path)];
  const isPlain = (): boolean => realPathOf(folder) === folder;
  const copies = (): string[] => readdirSync(folder).filter((entry) => entry.startsWith(`${name}.`));
  try {
    const stats = lstatSync(path);
    if (!isPlain() || !stats.isFile()) return undefined;
    const [bytes, earlier] = [readFileSync(path), copies()];
    return () => {
      try {
        if (!isPlain()) return;
        for (const entry of [name, ...copies().filter((copy) => !earlier.includes(copy))])
          rmSync(join(folder, entry), { force: true });
        writeFileSync(path, bytes, { flag: "wx", mode: stats.mode });
      } catch {
        // What is left then shows as a change of the agent's.
      }
    };
  } catch {
    return undefined;
  }
}
