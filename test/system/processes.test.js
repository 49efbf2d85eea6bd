import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { birthOf, killGroupOf, livenessOf } from "../../src/system/processes.ts";

afterEach(() => vi.restoreAllMocks());

test("a process is ended by its id only while that id is still its own", async () => {
  const child = spawn("sleep", ["60"], { detached: true });
  const birth = birthOf(child.pid);
  const fates = [birth, "1", "unknown"].map((one) => livenessOf(child.pid, one));
  expect(fates).toEqual(["alive", "dead", "unknown"]);
  for (const other of ["1", "unknown"]) await killGroupOf(child.pid, other);
  expect(livenessOf(child.pid, birth)).toBe("alive");
  await Promise.all([killGroupOf(child.pid, birth), once(child, "exit")]);
  expect(livenessOf(child.pid, birth)).toBe("dead");
});

test("one that we may not signal is not dead, though the system hides it", () => {
  vi.spyOn(process, "kill").mockImplementation(() => {
    throw Object.assign(new Error("not permitted"), { code: "EPERM" });
  });
  expect([livenessOf(process.pid, birthOf(process.pid)), livenessOf(2 ** 30, "1")]).toEqual(["alive", "unknown"]);
});

test.each([0, -1, Number.NaN])("%s is no process", (pid) => expect(livenessOf(pid, "1")).toBe("dead"));
