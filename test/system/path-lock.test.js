import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { dropEntry, sharedFolders, uniqueName } from "../../src/system/ledger.ts";
import { realPathOf, whileLocked } from "../../src/system/path-lock.ts";
import { scratch } from "../support/scratch.js";

const lock = (patienceMs, ...paths) => ({
  paths,
  patienceMs,
  lang: "en",
  busy: (pid, path) => ({ message: `${pid} ${path}` }),
});
const newPath = () => join(scratch(), "plan.md");

afterEach(() => vi.unstubAllEnvs());

test("writers take turns, though one fails", async () => {
  const path = newPath();
  let count = 0;
  const add = async () => {
    const seen = count;
    await breathe();
    count = seen + 1;
    if (count === 2) throw new Error("failed");
  };
  await Promise.allSettled(Array.from({ length: 4 }, () => whileLocked(lock(60_000, path), add)));
  expect(count).toBe(4);
});

test("who will not wait is told the holder and the path, whatever its TMPDIR, and leaves the lock held", async () => {
  const [held, other] = [newPath(), newPath()];
  await whileLocked(lock(0, held), async () => {
    for (const folder of [scratch(), scratch()]) {
      vi.stubEnv("TMPDIR", folder);
      await expect(whileLocked(lock(0, other, held), () => {})).rejects.toMatchObject({
        code: "busy",
        message: `${process.pid} ${held}`,
      });
    }
    expect(await whileLocked(lock(0, other), () => "free")).toBe("free");
  });
});

/** A lock as another process would have written it. `change` edits the parts of its name: id, birth, scope. */
function foreignLock(path, change) {
  const [folder] = sharedFolders();
  const file = join(folder, `${Object.assign(uniqueName().split("-"), change).join("-")}.lock`);
  for (;;) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, `${path}\0held`);
      break;
    } catch (error) {
      // Other tests remove the folder whenever it is empty.
      if (error.code !== "ENOENT") throw error;
    }
  }
  return file;
}

test("the lock of a process whose id has gone to another is free", async () => {
  const path = newPath();
  const file = foreignLock(path, { 1: "1" });
  expect(await whileLocked(lock(0, path), () => "taken")).toBe("taken");
  dropEntry(file);
});

test("the lock of a process in another container stands, and the error says how to lift it", async () => {
  const path = newPath();
  const file = foreignLock(path, { 1: "1", 2: "elsewhere" });
  const error = await whileLocked(lock(0, path), () => {}).catch((thrown) => thrown);
  dropEntry(file);
  expect([error.code, error.problem.fix]).toEqual(["busy", expect.stringContaining(file)]);
});

test("a file that does not exist yet has one name through a linked folder", () => {
  const [real, other] = [scratch(), scratch()];
  symlinkSync(real, join(other, "link"));
  expect(realPathOf(join(other, "link", "new", "a.md"))).toBe(join(real, "new", "a.md"));
});
