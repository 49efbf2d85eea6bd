import { applySplices, type Splice } from "../core/markdown/splice.ts";

const UTF8_MARK = Buffer.from("efbbbf", "hex");

/** Node decodes Shift_JIS but cannot encode it, so the table is read off the decoder. Bytes are held as Latin-1. */
function shiftJisTable(): Map<string, string> {
  const decoder = new TextDecoder("Shift_JIS");
  const table = new Map<string, string>();
  const learn = (...bytes: number[]): void => {
    const character = decoder.decode(Uint8Array.from(bytes));
    if (character.length === 1 && character !== "\ufffd" && !table.has(character))
      table.set(character, String.fromCharCode(...bytes));
  };
  for (let lead = 0x81; lead <= 0xfc; lead += 1) {
    learn(lead);
    for (let trail = 0x40; trail <= 0xfc; trail += 1) learn(lead, trail);
  }
  return table;
}

const UNICODE = [
  (plain: string): Buffer => Buffer.from(plain),
  (plain: string): Buffer => Buffer.from(plain, "utf16le"),
  (plain: string): Buffer => Buffer.from(plain, "utf16le").swap16(),
];

/** Encodes as `text` was encoded into `bytes`, byte order mark included. Undefined for Shift_JIS. */
export function unicodeEncoderOf(bytes: Buffer, text: string): ((next: string) => Buffer) | undefined {
  for (const encode of UNICODE) {
    const mark = ["", "\ufeff"].find((lead) => encode(lead + text).equals(bytes));
    if (mark !== undefined) return (next) => encode(mark + next);
  }
  return undefined;
}

/**
 * Splices a file whose `bytes` were decoded as `text`, and keeps its encoding and byte order mark.
 * `lacking` names the encoding if some character had to become a Markdown character reference.
 */
export function spliceBytes(
  bytes: Buffer,
  text: string,
  splices: readonly Splice[],
): { bytes: Buffer; lacking?: string } {
  const encodeAll = unicodeEncoderOf(bytes, text);
  if (encodeAll) return { bytes: encodeAll(applySplices(text, splices)) };
  // Some characters have two codes in Shift_JIS, so old lines are never encoded again. No code holds a line end.
  const table = shiftJisTable();
  let lacking: string | undefined;
  const encode = (line: string): string =>
    line.replace(/[^\t -~]/gu, (character) => {
      if (!table.has(character)) lacking = "Shift_JIS";
      return table.get(character) ?? `&#${character.codePointAt(0)};`;
    });
  const encoded = splices.map((splice) => ({ ...splice, lines: splice.lines.map(encode) }));
  return { bytes: Buffer.from(applySplices(bytes.toString("latin1"), encoded), "latin1"), lacking };
}

/** For text that is passed on as UTF-8. */
export function markOf(bytes: Buffer | undefined): string {
  return bytes?.subarray(0, UTF8_MARK.length).equals(UTF8_MARK) ? "\ufeff" : "";
}
