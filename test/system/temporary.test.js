import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeAtomic } from "../../src/system/temporary.ts";
import { scratch } from "../support/scratch.js";

test("an atomic write keeps a link and the mode", () => {
  const folder = scratch({ "a.md": "old" });
  chmodSync(join(folder, "a.md"), 0o666);
  symlinkSync("a.md", join(folder, "link.md"));
  writeAtomic(join(folder, "link.md"), "new");
  expect(readFileSync(join(folder, "a.md"), "utf8")).toBe("new");
  expect(statSync(join(folder, "a.md")).mode & 0o777).toBe(0o666);
  expect([lstatSync(join(folder, "link.md")).isSymbolicLink(), readdirSync(folder)]).toEqual([
    true,
    ["a.md", "link.md"],
  ]);
});

test("one that fails leaves no draft", () => {
  const folder = scratch();
  mkdirSync(join(folder, "taken"));
  expect(() => writeAtomic(join(folder, "taken"), "text")).toThrow(/EISDIR/);
  expect(readdirSync(folder)).toEqual(["taken"]);
});
