import { expect, onTestFinished, test, vi } from "vitest";
import { unpainted } from "../../src/commands/display/lines.ts";
import { withProgress } from "../../src/fronts/cli/progress.ts";

/** What a log is told of gates that take so many seconds, on a clock that only the test moves. */
async function logOf(seconds) {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "dumb");
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    vi.unstubAllEnvs();
    vi.useRealTimers();
  });
  await withProgress({ lang: "en", paintAside: unpainted, context: {} }, async ({ context }) => {
    context.onProgress({ type: "proposal", text: "one\ntwo" });
    for (const [at, taken] of seconds.entries()) {
      context.onProgress({ type: "doing", what: "gate", command: `step ${at}` });
      vi.advanceTimersByTime(taken * 1000);
    }
  });
  vi.advanceTimersByTime(60_000);
  return write.mock.calls.join("").match(/step \d/g);
}

test.each([
  ["only of a slow step", [1, 20, 1, 1], ["step 1"]],
  ["no more than leaves room for the answer", [20, 20, 20, 20, 20], ["step 0", "step 1", "step 2"]],
])("a log is told %s", async (_, seconds, steps) => {
  expect(await logOf(seconds)).toEqual(steps);
});
