import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../core/findings/errors.ts";
import type { Context } from "../engine/context.ts";
import { writeAtomic } from "../system/temporary.ts";
import { outFileMessages } from "./words/out-file.ts";

/** Checks the place before anything is spent. The writer that it returns never overwrites an edit made since. */
export function writerTo(file: string, { cwd, lang }: Context): (bytes: Buffer) => void {
  const words = outFileMessages[lang];
  const path = resolve(cwd, file);
  const content = (): Buffer | undefined => (existsSync(path) ? readFileSync(path) : undefined);
  try {
    const exists = existsSync(path);
    if (exists ? !statSync(path).isFile() : !statSync(dirname(path)).isDirectory()) throw new Error("not a file");
    accessSync(dirname(exists ? realpathSync(path) : path), constants.W_OK);
  } catch {
    throw new InputError("bad-out", { file, ...words.badOut });
  }
  const before = content();
  return (bytes) => {
    if (content()?.equals(before ?? Buffer.alloc(0)) === false)
      throw new InputError("changed-meanwhile", { file, ...words.changedMeanwhile });
    writeAtomic(path, bytes);
  };
}
