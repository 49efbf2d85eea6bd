import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { TapStreams } from "../../src/proof/runners/tap-streams.ts";
import { checkout, statuses } from "./checkout.js";

const printed = async (out) => (await checkout({ out }).run("cat out")).reports;

describe("TAP", () => {
  test("subtests, directives and diagnostics, inside npm's banner", async () => {
    const [report] = await printed(`
> demo@1.0.0 test
> tap

TAP version 14
# Subtest: cart
    ok 1 - adds
    not ok 2 - sums
      ---
      expected: 2
      output: |
        ok 9 - not a test
      ...
    1..2
not ok 1 - cart # time=3ms
ok
ok 2 - later # SKIP no network
not ok 3 - someday # TODO
ok 4 - issue \\#4 # todo
1..4
npm error code 1
`);
    expect(statuses(report)).toEqual({
      "cart > adds": "passed",
      "cart > sums": "failed",
      cart: "failed",
      later: "skipped",
      someday: "skipped",
      "issue #4": "skipped",
    });
    expect([report.tests[1].message, report.loadErrors]).toEqual([expect.stringContaining("expected: 2"), []]);
  });

  test("several streams, one of them from bats", async () => {
    const bats = "ok\n1..2\nok 1 a in 12ms\nnot ok 2 b\n# (in test file b.bats, line 3)\n";
    const [report] = await printed(
      `${bats}make: next\n    ok 1 - d\n    1..1\nok 1 - c\n1..1\n1..2\r\nok\r\nok - a\r\n`,
    );
    expect(statuses(report)).toEqual({
      a: "passed",
      b: "failed",
      "c > d": "passed",
      c: "passed",
      1: "passed",
      "a #2": "passed",
    });
    expect([report.tests[1].message, report.loadErrors]).toEqual([expect.stringContaining("b.bats, line 3"), []]);
  });

  test.each([
    ["1..3\nok 1 - a\n", /number of tests/],
    ["TAP version 13\nok 1 - a\n", /no plan/],
    ["1..2\nok 1 - a\nBail out! no database\nok 2 - b\n", /no database/],
  ])("a stream that ends early: %j", async (out, message) => {
    const [report] = await printed(out);
    expect(statuses(report)).toEqual({ a: "passed" });
    expect(report.loadErrors).toEqual([{ path: "", message: expect.stringMatching(message) }]);
  });

  test("a written file is read in place of the output", async () => {
    const { reports } = await checkout({}).run("printf '1..1\\nok 1 a\\n' | tee r.tap", { written: ["r.tap"] });
    expect(statuses(...reports)).toEqual({ a: "passed" });
  });

  test.each(["ok\n", "ok 200\nnot ok\n", "ok  \texample.com/m\t0.1s\n", "range:\n1..5\nok\n"])(
    "%j is not TAP",
    async (out) => {
      expect(await printed(out)).toEqual([]);
    },
  );

  test("streams are told apart however they are planned", () => {
    const stream = fc
      .tuple(fc.integer({ min: 1, max: 4 }), fc.boolean(), fc.boolean())
      .map(([count, versioned, first]) => {
        const points = Array.from({ length: count }, (_, index) => `ok ${index + 1} - t`);
        return [...(versioned ? ["TAP version 13"] : []), ...points.toSpliced(first ? 0 : count, 0, `1..${count}`)];
      });
    const property = fc.property(fc.array(stream), (streams) => {
      const found = new TapStreams();
      for (const line of streams.flatMap((lines) => ["make: entering", ...lines])) found.take(line);
      expect(found.finish()).toEqual(streams.map((lines) => `${lines.join("\n")}\n`));
    });
    fc.assert(property, { seed: 1 });
  });
});

test("a YAML tag of the runner's own is read without a warning", async () => {
  const warn = vi.spyOn(process, "emitWarning");
  onTestFinished(() => warn.mockRestore());
  const [report] = await printed("1..1\nnot ok 1 - sums\n  ---\n  got: !ruby/symbol two\n  ...\n");
  expect(report.tests[0].message).toContain("got: two");
  expect(warn).not.toHaveBeenCalled();
  expect(process.emitWarning).toBe(warn);
});
