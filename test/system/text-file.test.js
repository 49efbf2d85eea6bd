import { symlinkSync, truncateSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/findings/errors.ts";
import { decodeText, LARGEST_TEXT, readTextFile } from "../../src/system/text-file.ts";
import { scratch } from "../support/scratch.js";

const decode = (bytes) => decodeText(bytes, "issue.md", "en");
const hex = (digits) => Buffer.from(digits, "hex");
const utf16 = (text) => Buffer.from(text, "utf16le");

function refusalOf(read) {
  try {
    return { text: read() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { code: error.code, ...error.problem };
  }
}

test.each(["# Café\r\n- naïve 🎉\n", "# 合計\n一覧に　すべて表示される\n"])("Unicode in every form: %j", (text) => {
  const marked = `\ufeff${text}`;
  const forms = [text, marked].flatMap((form) => [Buffer.from(form), utf16(form), utf16(form).swap16()]);
  expect(forms.map(decode)).toEqual(Array(6).fill(text));
});

test("Shift_JIS keeps its backslashes and tildes", () => {
  expect(decode(hex("955c8ea682b782e9205c7e0a"))).toBe("表示する \\~\n");
});

test("an empty file and pasted colour codes are text", () => {
  expect([decode(hex("")), decode(Buffer.from("\x1b[31ma\x1b[0m"))]).toEqual(["", "\x1b[31ma\x1b[0m"]);
});

test.each([
  ["EUC-JP", hex("c9bdbca8a4b9a4eb0a"), "bad-encoding"],
  ["ISO-2022-JP", hex("1b2442493d3c282439246b1b28420a"), "bad-encoding"],
  ["UTF-32", hex("fffe000061000000"), "bad-encoding"],
  ["UTF-16", hex("fffe610062"), "bad-encoding"],
  ["binary", hex("89504e470d0a1a0a0000000d49484452"), "not-text"],
  ["binary", Buffer.from("# A title\nand one stray\0 byte\n"), "not-text"],
  ["2 MiB", Buffer.alloc(LARGEST_TEXT + 1, "a"), "too-large"],
])("%s is refused by name", (cause, bytes, code) => {
  expect(refusalOf(() => decode(bytes))).toMatchObject({
    code,
    file: "issue.md",
    message: expect.stringContaining(cause),
  });
});

test("Windows-1252 is not taken for Shift_JIS, though it decodes as such", () => {
  expect(refusalOf(() => decode(Buffer.from("# Title\nIt\x92s done\n", "latin1")))).toMatchObject({
    code: "bad-encoding",
    line: 2,
  });
});

test("any bytes give text without NUL, or a refusal with a next step", () => {
  const property = fc.property(fc.uint8Array({ maxLength: 40 }), (bytes) => {
    const { text, fix } = refusalOf(() => decode(Buffer.from(bytes)));
    return text === undefined ? fix.length > 0 : !text.includes("\0");
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("only a regular file within the limit is read", async () => {
  const folder = scratch({ "a.md": "hello", "huge.md": "", "full.md": "a".repeat(LARGEST_TEXT) });
  truncateSync(join(folder, "huge.md"), 2 ** 32);
  symlinkSync("loop", join(folder, "loop"));
  const socket = createServer();
  await new Promise((listening) => socket.listen(join(folder, "socket"), listening));
  const read = (name) => refusalOf(() => readTextFile(join(folder, name), name, "en"));
  const codes = ["gone.md", "a.md/b", ".", "socket", "huge.md", "loop"].map((name) => read(name).code);
  socket.close();
  expect(codes).toEqual([
    "file-not-found",
    "file-not-found",
    "not-a-file",
    "not-a-file",
    "too-large",
    "file-unreadable",
  ]);
  expect([read("a.md").text, read("full.md").text.length, read("gone.md").file]).toEqual([
    "hello",
    LARGEST_TEXT,
    "gone.md",
  ]);
});
