import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import Encoding from "encoding-japanese";
import { InputError } from "../core/findings/errors.ts";
import type { Locale } from "../core/locale.ts";
import { breaksBefore } from "../core/markdown/front-matter.ts";
import { textFileMessages } from "../core/words/text-file.ts";
import { isWithin } from "./files.ts";
import { systemMessages } from "./words.ts";

const LIMIT_MIB = 2;
const MIB = 1024 * 1024;
export const LARGEST_TEXT = LIMIT_MIB * MIB;

/** How messages name it. */
export const STANDARD_INPUT = "stdin";

const MARK = "\ufeff";
/** Control codes, less those of white space and of pasted terminal output. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const CONTROL = /[\0-\x06\x0e-\x1a\x1c-\x1f\x7f]/g;
/** What is left of bytes that could not be read: half a character, or a code that Latin-1 has no letter for. */
const GARBLED = /[\p{Surrogate}\x80-\x9f]/u;
/** The encodings that can be written, by the library's names, and as messages name them. */
const WRITABLE = { UTF8: "UTF-8", UTF16LE: "UTF-16", UTF16BE: "UTF-16", SJIS: "Shift_JIS", EUCJP: "EUC-JP" };

function tooLarge(name: string, lang: Locale, limitMib = LIMIT_MIB): InputError {
  return new InputError("too-large", { file: name, ...textFileMessages[lang].tooLarge(limitMib) });
}

/** UTF-16 with no mark can be valid UTF-8 as well, but then every ASCII character in it has a NUL. */
function isUtf8Text(bytes: Buffer): boolean {
  return isUtf8(bytes) && (!bytes.includes(0) || bytes.filter((byte) => byte === 0).length < bytes.length / 4);
}

/** A document's text, without its byte order mark. Line ends stay as they are. */
export function decodeText(bytes: Buffer, name: string, lang: Locale, limitMib = LIMIT_MIB): string {
  if (bytes.length > limitMib * MIB) throw tooLarge(name, lang, limitMib);
  // AUTO never answers UTF-8 for a text with an escape, a bell or a NUL, such as a pasted log, so it is told.
  // https://github.com/polygonplanet/encoding.js/blob/master/src/encoding-detect.js
  const from = isUtf8Text(bytes) ? "UTF8" : "AUTO";
  const text = Encoding.convert(bytes, { to: "UNICODE", from, type: "string" });
  const messages = textFileMessages[lang];
  const controls = text.length - text.replace(CONTROL, "").length;
  // Almost any bytes can be read as UTF-16, so without its mark that has to come out as clean words or lines.
  const isDoubtful = bytes.includes(0) && !text.startsWith(MARK) && (controls > 0 || !/[\n ]|^[!-~]+$/.test(text));
  if (isDoubtful || text.includes("\0") || text.startsWith("%PDF-") || controls > 2 + text.length / 20)
    throw new InputError("not-text", { file: name, ...messages.binary() });
  // ISO-2022-JP has seven bits, so it is valid UTF-8. Its Japanese starts with this escape.
  const garbled = from === "AUTO" ? text.search(GARBLED) : text.indexOf("\x1b$B");
  if (garbled >= 0)
    throw new InputError("bad-encoding", { file: name, line: breaksBefore(text, garbled) + 1, ...messages.garbled() });
  return text.startsWith(MARK) ? text.slice(1) : text;
}

/** `lacking` names the encoding if some character had to become a Markdown character reference. */
type Encoder = (text: string) => { bytes: Buffer; lacking?: string };

/**
 * Writes a new text in the encoding, and with the mark, that give the file's own bytes back from its text. Where none
 * does, the file is refused, since writing it would change bytes outside the edit.
 */
export function encoderOf(file: { name: string; bytes: Buffer; text: string }, lang: Locale): Encoder {
  for (const [to, name] of Object.entries(WRITABLE)) {
    const encode = (text: string, fallback: "html-entity" | "ignore" = "html-entity"): Buffer =>
      Buffer.from(Encoding.convert(text, { to, from: "UNICODE", type: "array", fallback }));
    const mark = ["", MARK].find((lead) => encode(lead + file.text).equals(file.bytes));
    if (mark === undefined) continue;
    return (text) => {
      const bytes = encode(mark + text);
      return { bytes, lacking: bytes.equals(encode(mark + text, "ignore")) ? undefined : name };
    };
  }
  throw new InputError("bad-encoding", { file: file.name, ...textFileMessages[lang].notRewritable() });
}

/** The byte order mark of a UTF-8 file, for text that is passed on as UTF-8. */
export function markOf(bytes: Buffer | undefined): string {
  return bytes?.toString("utf8", 0, 3) === MARK ? MARK : "";
}

export function readBytes(path: string, name: string, lang: Locale, limitMib = LIMIT_MIB): Buffer {
  const messages = textFileMessages[lang];
  try {
    // Looked at before it is opened: opening a pipe waits for a writer.
    const stats = statSync(path);
    if (stats.isDirectory()) throw new InputError("not-a-file", { file: name, ...messages.folder() });
    if (!stats.isFile()) throw new InputError("not-a-file", { file: name, ...messages.special() });
    if (stats.size > limitMib * MIB) throw tooLarge(name, lang, limitMib);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code = "unknown" } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR")
      throw new InputError("file-not-found", { file: name, ...messages.missing() });
    const advice = code === "EACCES" || code === "EPERM" ? messages.denied() : messages.unreadable(code);
    throw new InputError("file-unreadable", { file: name, ...advice });
  }
}

/** Stops at the limit, since a pipe may never end. */
export async function readStandardInput(lang: Locale): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > LARGEST_TEXT) throw tooLarge(STANDARD_INPUT, lang);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `name` is the path as the user typed it, for messages. */
export function readTextFile(path: string, name: string, lang: Locale, limitMib = LIMIT_MIB): string {
  return decodeText(readBytes(path, name, lang, limitMib), name, lang, limitMib);
}

/** Undefined when there is no such file. `path` is from `root`, a real path, and a link may not lead out of that. */
export function readTextWithin(root: string, path: string, lang: Locale, limitMib?: number): string | undefined {
  const file = `${root}/${path}`;
  const { linkLoop, linkOutside } = systemMessages[lang];
  let isOutside = false;
  try {
    isOutside = !isWithin(realpathSync.native(file), root);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ELOOP") throw new InputError("link-loop", { file: path, ...linkLoop });
    if (code === "ENOTDIR" || (code === "ENOENT" && !lstatSync(file, { throwIfNoEntry: false }))) return undefined;
    // This is a link to nothing. Any other fault is named when the file is read.
    isOutside = code === "ENOENT";
  }
  if (isOutside) throw new InputError("path-outside", { file: path, ...linkOutside });
  return readTextFile(file, path, lang, limitMib);
}
