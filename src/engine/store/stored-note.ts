import { existsSync, readFileSync } from "node:fs";
import * as z from "zod";
import { parseJson } from "../../core/contract/json.ts";
import { InputError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import { writeAtomic } from "../../system/temporary.ts";
import { engineMessages } from "../words.ts";

const VERSION = 1;

/** Reads a small JSON file of ours beside the journals. Undefined where there is none. */
export function readNote<Note>(path: string, schema: z.ZodType<Note>, lang: Locale): Note | undefined {
  if (!existsSync(path)) return undefined;
  const value = parseJson(readFileSync(path, "utf8"));
  const version = z.object({ version: z.number() }).safeParse(value).data?.version ?? 0;
  if (version > VERSION)
    throw new InputError("newer-format", { file: path, ...engineMessages[lang].newerNote(version) });
  const note = schema.safeParse(value).data;
  if (note === undefined) throw new InputError("bad-note", { file: path, ...engineMessages[lang].badNote });
  return note;
}

/** The caller holds the folder's lock. */
export function writeNote(path: string, note: object): void {
  writeAtomic(path, `${JSON.stringify({ version: VERSION, ...note })}\n`);
}
