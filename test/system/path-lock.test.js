import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { whileLocked } from "../../src/system/path-lock.ts";
import { scratch } from "../support/scratch.js";

const lock = (patienceMs, path = "/plan.md") => ({ path, patienceMs, busy: (pid) => ({ message: `${pid}` }) });

function ownTemporaryFolder() {
  const folder = scratch();
  vi.stubEnv("TMPDIR", folder);
  return folder;
}

afterEach(() => vi.unstubAllEnvs());

test("writers take turns, and leave nothing, though one fails", async () => {
  const folder = ownTemporaryFolder();
  let count = 0;
  const add = async () => {
    const seen = count;
    await breathe();
    count = seen + 1;
    if (count === 2) throw new Error("failed");
  };
  await Promise.allSettled(Array.from({ length: 4 }, () => whileLocked(lock(60_000), add)));
  expect([count, readdirSync(folder)]).toEqual([4, []]);
});

test("who will not wait is told the holder, and leaves the lock held", async () => {
  await whileLocked(lock(0), async () => {
    for (const _ of ["once", "again"])
      await expect(whileLocked(lock(0), () => {})).rejects.toMatchObject({ code: "busy", message: `${process.pid}` });
    expect(await whileLocked(lock(0, "/other.md"), () => "free")).toBe("free");
  });
});

test("the lock of a process that has died is free", async () => {
  const folder = ownTemporaryFolder();
  const [name] = await whileLocked(lock(0), () => readdirSync(folder));
  const claim = join(folder, name, "donewhen-claim-old");
  mkdirSync(claim, { recursive: true });
  writeFileSync(join(claim, "lock.1"), `${process.pid}\nanother birth`);
  expect([await whileLocked(lock(0), () => "taken"), readdirSync(folder)]).toEqual(["taken", []]);
});
