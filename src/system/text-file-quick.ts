import { lstatSync, statSync } from "node:fs";
import { InputError } from "../core/findings/errors.ts";
import type { Locale } from "../core/locale.ts";
import { staysWithin } from "./files.ts";
import { peekAtBytes, readTextFile } from "./text-file.ts";
import { systemMessages } from "./words.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const ODD_START = /[\0-\x08\x0e-\x1f\x7f\ufeff]|^%PDF-/;
const ODD_ANYWHERE = ["\0", "\x1b", "\ufffd"];

/** Undefined for anything but a small regular file of clean UTF-8. */
function readUsual(file: string): string | undefined {
  const text = peekAtBytes(file)?.toString();
  if (text === undefined) return undefined;
  return ODD_START.test(text.slice(0, 128)) || ODD_ANYWHERE.some((odd) => text.includes(odd)) ? undefined : text;
}

/** The code of the error that looking at the file gives. */
function faultOf(look: typeof statSync, file: string): string | undefined {
  try {
    return look(file, { throwIfNoEntry: false }) ? undefined : "ENOENT";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

/**
 * As `readTextFile`, for thousands of files: the usual one takes three system calls. Undefined when there is no such
 * file. `path` is from `root`, and a link may not lead out of that.
 */
export function readTextWithin(root: string, path: string, lang: Locale, limitMib?: number): string | undefined {
  const file = `${root}/${path}`;
  const usual = readUsual(file);
  if (usual !== undefined || /^ENO(?:ENT|TDIR)$/.test(faultOf(lstatSync, file) ?? "")) return usual;
  const { linkLoop, linkOutside } = systemMessages[lang];
  const fault = faultOf(statSync, file);
  if (fault === "ELOOP") throw new InputError("link-loop", { file: path, ...linkLoop });
  if (fault === "ENOENT" || (!fault && !staysWithin(root, path)))
    throw new InputError("path-outside", { file: path, ...linkOutside });
  return readTextFile(file, path, lang, limitMib);
}
