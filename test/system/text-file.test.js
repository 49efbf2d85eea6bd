import { realpathSync, symlinkSync, truncateSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/findings/errors.ts";
import { decodeText, encoderOf, LARGEST_TEXT, readTextFile, readTextWithin } from "../../src/system/text-file.ts";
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
  ["ISO-2022-JP", hex("1b2442493d3c282439246b1b28420a"), "bad-encoding"],
  ["Windows-1252", Buffer.from("# Title\n\x93done\x94 \n", "latin1"), "bad-encoding"],
  ["damaged", Buffer.from("# 合計\n一覧にすべて表示される\n").subarray(0, -2), "bad-encoding"],
  ["binary", hex("fffe000061000000"), "not-text"],
  ["binary", hex("89504e470001020300ff"), "not-text"],
  ["binary", hex("89504e4700ff"), "not-text"],
  ["binary", Buffer.from("%PDF-1.7\n"), "not-text"],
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

test.each([
  ["EUC-JP", hex("c9bdbca8a4b9a4eb0a"), "表示する\n"],
  ["Latin-1", Buffer.from("# Café au lait\n", "latin1"), "# Café au lait\n"],
])("%s is read", (_, bytes, text) => expect(decode(bytes)).toBe(text));

test("valid UTF-8 is read as it is, and written back as it was", () => {
  const usual = fc.constantFrom(
    "a",
    " ",
    "\n",
    "é",
    "ß",
    "’",
    "あ",
    "表",
    "ｱ",
    "🎉",
    "\x07",
    "\x1b[31m",
    "\x1b(B",
    "\ufffd",
  );
  const texts = fc.oneof(fc.string({ unit: usual, maxLength: 8 }), fc.string({ unit: "grapheme" }));
  const property = fc.property(texts, fc.constantFrom("", "\ufeff"), (text, mark) => {
    const bytes = Buffer.from(mark + text);
    expect(decode(bytes)).toBe(text);
    expect(encoderOf({ name: "a.md", bytes, text }, "en")(`${text}完`).bytes.toString()).toBe(`${mark}${text}完`);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("UTF-8 with a stray NUL is refused, not taken for UTF-16", () => {
  const part = fc.string({ unit: fc.constantFrom("a", "\n", "é", "あ", "🎉"), minLength: 2 });
  const property = fc.property(part, part, fc.nat(2), (one, two, at) => {
    const text = [one, two].toSpliced(at, 0, "\0").join("");
    expect(refusalOf(() => decode(Buffer.from(text))).code).toBe("not-text");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

const rewrite = (bytes, added) => {
  const text = decode(bytes);
  return encoderOf({ name: "issue.md", bytes, text }, "en")(text + added);
};

test.each([
  ["Shift_JIS", "82a082a282a40d0a", "955c"],
  ["EUC-JP", "a4a2a4a4a4a60d0a", "c9bd"],
])("%s stays so, with a reference for a character that it lacks", (lacking, before, added) => {
  expect(rewrite(hex(before), "表")).toEqual({ bytes: hex(before + added) });
  expect(rewrite(hex(before), "😀")).toEqual({
    bytes: Buffer.concat([hex(before), Buffer.from("&#128512;")]),
    lacking,
  });
});

test.each([
  ["≒ in the second of its two Shift_JIS codes", hex("82a082a282a487900d0a")],
  ["a user-defined Shift_JIS character", hex("82a082a2f0400d0a")],
  ["UTF-16 that is cut short", hex("fffe610062")],
  ["Latin-1", Buffer.from("# Café au lait\n", "latin1")],
])("a file with %s is not rewritten", (_, bytes) => {
  expect(refusalOf(() => rewrite(bytes, "a"))).toMatchObject({
    code: "bad-encoding",
    file: "issue.md",
    message: expect.stringContaining("left as it is"),
  });
});

test("no link leads out of the root, be it the file's own or a folder's", () => {
  const folder = scratch({ "root/a.md": "inside", "out/b.md": "outside" });
  const links = { "in.md": "a.md", "out.md": "../out/b.md", linked: "../out", "gone.md": "none", "loop.md": "loop.md" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, "root", name));
  const read = (path) => refusalOf(() => readTextWithin(realpathSync(join(folder, "root")), path, "en"));
  const found = ["in.md", "none", "a.md/b", "out.md", "linked/b.md", "gone.md", "loop.md"].map(read);
  expect(found.map(({ text, code }) => text ?? code)).toEqual([
    "inside",
    undefined,
    undefined,
    "path-outside",
    "path-outside",
    "path-outside",
    "link-loop",
  ]);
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
