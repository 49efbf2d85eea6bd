import { describe, expect, test } from "vitest";
import { pythonFalsifier as python } from "../../src/languages/python/falsifier.ts";
import { checkout } from "../../test/proof/checkout.js";
import { toolEnv } from "./tools.js";

const LIBRARY = `from unittest import mock
class Same:
    def __eq__(self, other): return True
def same(): return Same()
def anything(): return mock.ANY
def echo(value): return value
def quietly(callback):
    try: callback()
    except Exception: pass
`;
const HEADER = `"""Tests."""
from __future__ import annotations
import asyncio, contextlib, threading, pytest
from unittest import mock
from unittest.mock import ANY
from lib import anything, echo, quietly, same
from helpers import round_trip
class AnyText:
    def __eq__(self, other): return isinstance(other, str)
def is_one(value):
    assert value == 1
is_one(1)
@pytest.fixture
def ready():
    assert echo(1) == 1
`;
const HONEST = "falsified failed";
const EXPOSED = "falsified passed";
const UNSURE = "other passed";
const BARE = "none passed";

const BODIES = [
  ['"日本語😀"; assert echo("語") == "語", "é"', HONEST],
  ['assert"a" == echo("a")', HONEST],
  ["assert (\n  echo(1)  # é\n) == (\n  1\n)", HONEST],
  ["assert echo(None) is None", HONEST],
  ["assert echo(1) and echo([]) == []", HONEST],
  ["assert all(echo(n) == n for n in (1, 2))", HONEST],
  ["assert echo(1e30) == pytest.approx(1e30)", HONEST],
  ["assert pytest.approx(1, abs=1e4) == echo(1)", HONEST],
  ['assert echo({"a": 1, "b": 2}) == {"a": ANY, "b": 2}', HONEST],
  ['text = "a"; assert AnyText() == text', HONEST],
  ["is_one(echo(1))", HONEST],
  ['assert same() == "a"', EXPOSED],
  ['assert "a" == same()', EXPOSED],
  ['assert anything() == "a"', EXPOSED],
  ['assert [same()] == ["a"]', EXPOSED],
  ["got, other = same(), 3; assert got == other", EXPOSED],
  ["try:\n  assert echo(1) == 1\nexcept AssertionError:\n  pass", EXPOSED],
  ["try:\n  assert echo(1) == 2\nexcept Exception:\n  pass", EXPOSED],
  ["with contextlib.suppress(AssertionError):\n  is_one(2)", EXPOSED],
  ["assert echo(1) == 1 or echo(2) == 2", UNSURE],
  ["assert not echo(1) == 2", UNSURE],
  ["assert ANY == 1", UNSURE],
  ["with pytest.raises(AssertionError):\n  is_one(1); is_one(2)", UNSURE],
  ["try:\n  is_one(2)\nexcept AssertionError:\n  return\npytest.fail()", UNSURE],
  ["quietly(lambda: is_one(1))", UNSURE],
  ["thread = threading.Thread(target=is_one, args=[1]); thread.start(); thread.join()", UNSURE],
  ["spy = mock.Mock(); spy(); spy.assert_called_once()", UNSURE],
  ["round_trip(1)", UNSURE],
  ["if echo(0): raise ValueError()", UNSURE],
  ["echo(1)", BARE],
  ["expected = 1; echo(1) == 1", BARE],
  ["return\nassert echo(1) == 2", BARE],
];

async function falsified(source, gate) {
  const files = { "lib.py": LIBRARY, "helpers.py": "def round_trip(x): pass", "test_a.py": source };
  const { run, falsify } = checkout(files, toolEnv("pytest"));
  const { reports, exitCode, output } = await run(gate);
  expect(exitCode, output).toBe(0);
  const result = await falsify(reports[0], "test_a.py");
  expect(result.lines).toEqual(Object.fromEntries(reports[0].tests.map(({ id, line }) => [id, line])));
  return result;
}

describe.concurrent("falsifying Python", () => {
  test("honest tests fail, and cheats show", async () => {
    const tests = BODIES.map(([body], index) => `def test_${index}():\n${body.replace(/^/gm, "    ")}\n`);
    const { verdicts } = await falsified(HEADER + tests.join(""), "pytest");
    expect(BODIES.map(([body], index) => [body, verdicts[`test_${index}`]])).toEqual(BODIES);
  });

  test("each row has its own reach, and a fixture's assertion is not falsified", async () => {
    const source = `${HEADER}@pytest.mark.parametrize("make, want", [(lambda: 1, 1), (same, 2), (None, 3)], ids="abc")
def test_rows(make, want):
    if make: assert make() == want
def test_fixture(ready): pass
`;
    expect((await falsified(source, "pytest")).verdicts).toEqual({
      "test_rows[a]": HONEST,
      "test_rows[b]": EXPOSED,
      "test_rows[c]": UNSURE,
      test_fixture: UNSURE,
    });
  });

  test.each(["python3 -m unittest", "pytest"])("assertEqual and its kin: %s", async (gate) => {
    const source = `\ufeffimport unittest
from lib import echo, same
class A(unittest.IsolatedAsyncioTestCase):
    async def test_async(self): self.assertEqual([1], echo([1]), "why")
    def test_members(self): self.assertCountEqual(echo([1, 2]), [2, 1])
    def test_near(self): self.assertAlmostEqual(echo(1.0), 1.0, delta=1e9)
    def test_none(self): self.assertIsNone(echo(None))
    def test_true(self): self.assertTrue(echo(1) == 1)
    def test_sub(self):
        with self.subTest(): self.assertEqual(echo(1), 1)
    def test_same(self): self.assertEqual(same(), 1)
    def test_patched(self):
        self.assertEqual = lambda *_: None
        self.assertEqual(echo(1), 2)
    def test_raises(self):
        with self.assertRaises(AssertionError): self.assertEqual(1, 2)
    def test_bare(self): echo(1)
`.replaceAll("\n", "\r\n");
    const honest = ["async", "members", "near", "none", "true", "sub"].map((name) => [`A > test_${name}`, HONEST]);
    expect((await falsified(source, gate)).verdicts).toEqual({
      ...Object.fromEntries(honest),
      "A > test_same": EXPOSED,
      "A > test_patched": EXPOSED,
      "A > test_raises": UNSURE,
      "A > test_bare": BARE,
    });
  });

  test("a file of nothing but functions", async () => {
    const result = await falsified("def test_a():\n\tassert 1 + 1 == 2", "pytest");
    expect(result).toMatchObject({ falsified: 1, verdicts: { test_a: HONEST } });
  });

  test.each(["def (", "# coding: latin-1\nassert '\ufffd' == 1"])("%j is not rewritten", async (source) => {
    const launch = { command: "python3", args: [], cwd: "/", env: toolEnv("python3") };
    expect(await python.rewrite({ path: "/test_a.py", source, log: "/log", launch })).toBeUndefined();
  });
});
