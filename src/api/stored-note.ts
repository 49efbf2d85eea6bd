import { existsSync, readFileSync } from "node:fs";
import * as z from "zod";
import { parseJson } from "../contract/json.ts";
import { InputError } from "../findings/errors.ts";
import { backlogMessages } from "../messages/backlog.ts";
import type { Language } from "../messages/language.ts";
import { writeAtomic } from "../system/temporary.ts";

const VERSION = 1;

/** A small JSON file of ours beside the journals. Undefined where there is none. */
export function readNote<Note>(path: string, schema: z.ZodType<Note>, lang: Language): Note | undefined {
  if (!existsSync(path)) return undefined;
  const words = backlogMessages[lang];
  const value = parseJson(readFileSync(path, "utf8"));
  const version = z.object({ version: z.number() }).safeParse(value).data?.version ?? 0;
  if (version > VERSION) throw new InputError("newer-format", { file: path, ...words.newerNote(version) });
  const note = schema.safeParse(value).data;
  if (note === undefined) throw new InputError("bad-note", { file: path, ...words.badNote });
  return note;
}

/** The caller holds the folder's lock. */
export function writeNote(path: string, note: object): void {
  writeAtomic(path, `${JSON.stringify({ version: VERSION, ...note })}\n`);
}
