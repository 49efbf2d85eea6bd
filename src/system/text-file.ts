import { isUtf8 } from "node:buffer";
import { closeSync, constants, openSync, readFileSync, readSync, statSync } from "node:fs";
import { InputError } from "../core/findings/errors.ts";
import type { Locale } from "../core/locale.ts";
import { textFileMessages } from "../core/words/text-file.ts";

const LIMIT_MIB = 2;
const MIB = 1024 * 1024;
export const LARGEST_TEXT = LIMIT_MIB * MIB;

/** How messages name it. */
export const STANDARD_INPUT = "stdin";

const BYTE_ORDER_MARKS = [
  ["fffe0000", "UTF-32"],
  ["0000feff", "UTF-32"],
  ["efbbbf", "UTF-8"],
  ["fffe", "UTF-16LE"],
  ["feff", "UTF-16BE"],
] as const;
const ASCII = /[\t\n\r -~]/g;
const KANA = /[ぁ-ヿ]/g;
/** Control codes, less those of white space and of pasted terminal output. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const CONTROL = /[^\P{Cc}\s\b\x07\x1b]/gu;
/** Without these, UTF-8 is plainly text: a control code, a byte order mark, or the stand-in for bad bytes. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const SUSPECT = /[\0-\x08\x0e-\x1f\x7f\ufeff\ufffd]/;

function count(text: string, pattern: RegExp): number {
  return text.length - text.replace(pattern, "").length;
}

function decodeAs(encoding: string, bytes: Buffer): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Almost any bytes decode as UTF-16, but only the right byte order gives ASCII or kana. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const plainShare = (text: string): number => (count(text, ASCII) + count(text, KANA)) / text.length;
  return ["UTF-16LE", "UTF-16BE"]
    .flatMap((encoding) => decodeAs(encoding, bytes) ?? [])
    .find((text) => count(text, CONTROL) === 0 && plainShare(text) > 0.3);
}

/** Other encodings often decode too, but into stray kanji and half-width katakana, not into kana. */
function asJapanese(encoding: string, bytes: Buffer): string | undefined {
  const text = decodeAs(encoding, bytes);
  if (text === undefined) return undefined;
  const kana = count(text, KANA);
  return kana > count(text, /[｡-ﾟ\ue000-\uf8ff]/g) && kana * 10 >= text.length - count(text, ASCII) ? text : undefined;
}

function firstInvalidLine(bytes: Buffer): number {
  const lines = bytes.toString("latin1").split("\n");
  return lines.findIndex((line) => !isUtf8(Buffer.from(line, "latin1"))) + 1;
}

function isBinary(bytes: Buffer): boolean {
  const raw = bytes.toString("latin1");
  const controls = count(raw.replace(/[\x80-\xff]/g, ""), CONTROL);
  return bytes.includes(0) || raw.startsWith("%PDF-") || controls > 2 + bytes.length / 20;
}

function tooLarge(name: string, lang: Locale, limitMib = LIMIT_MIB): InputError {
  return new InputError("too-large", { file: name, ...textFileMessages[lang].tooLarge(limitMib) });
}

/** A document's text, without its byte order mark. Line ends stay as they are. */
export function decodeText(bytes: Buffer, name: string, lang: Locale, limitMib = LIMIT_MIB): string {
  if (bytes.length > limitMib * MIB) throw tooLarge(name, lang, limitMib);
  const usual = bytes.toString();
  if (!SUSPECT.test(usual) && !usual.startsWith("%PDF-")) return usual;
  const messages = textFileMessages[lang];
  const binary = (): InputError => new InputError("not-text", { file: name, ...messages.binary() });
  const unsupported = (encoding: string): InputError =>
    new InputError("bad-encoding", { file: name, ...messages.otherEncoding(encoding) });

  const start = bytes.toString("hex", 0, 4);
  const marked = BYTE_ORDER_MARKS.find(([mark]) => start.startsWith(mark))?.[1];
  if (marked === "UTF-32") throw unsupported(marked);
  if (marked === "UTF-16LE" || marked === "UTF-16BE") {
    const text = decodeAs(marked, bytes);
    if (text === undefined) throw new InputError("bad-encoding", { file: name, ...messages.invalid("UTF-16") });
    if (text.includes("\0")) throw binary();
    return text;
  }
  if (isBinary(bytes)) {
    const text = unmarkedUtf16(bytes);
    if (text === undefined) throw binary();
    return text;
  }
  // This encoding has seven bits, so it would pass for UTF-8.
  if (bytes.includes("\x1b$B") && asJapanese("ISO-2022-JP", bytes)) throw unsupported("ISO-2022-JP");
  const text = decodeAs("UTF-8", bytes) ?? (marked ? undefined : asJapanese("Shift_JIS", bytes));
  if (text !== undefined) return text;
  if (asJapanese("EUC-JP", bytes)) throw unsupported("EUC-JP");
  throw new InputError("bad-encoding", { file: name, line: firstInvalidLine(bytes), ...messages.invalid("UTF-8") });
}

/** A link fails to open, and a pipe does not wait. */
const QUICK_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
let room: Buffer | undefined;

/** In three system calls. Undefined for anything but a small regular file. The next call overwrites the bytes. */
export function peekAtBytes(path: string): Buffer | undefined {
  room ??= Buffer.allocUnsafeSlow(256 * 1024);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, QUICK_FLAGS);
    const size = readSync(descriptor, room, 0, room.length, 0);
    return size === 0 || size === room.length ? undefined : room.subarray(0, size);
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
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
