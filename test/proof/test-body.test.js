import { expect, test } from "vitest";
import { assertsNothing } from "../../src/proof/source/test-body.ts";

test.each([
  ["a.py", "def test_a(self):\n    f(1)\n    self.assertTrue(True)", true],
  ["a.py", "def test_a(self):\n    f(1); self.assertEqual(f(1), f(1))", true],
  ["a.py", "def test_a():\n    assert True\n    assert f(1) == 2", false],
  ["a.js", 'test("a", () => { f(1); expect(true).toBe(true); });', true],
  ["a.js", 'test("a", () => {\n  assert.equal(f("a;b"), "a");\n});', false],
  ["a.js", 'test("a", () => {\n  helper(f(1));\n});', false],
  ["a_test.go", "func TestA(t *testing.T) {\n\tt.Log(F(1))\n}", true],
  ["a_test.go", "func TestA(t *testing.T) {\n\tsame(t, F(1), 2)\n}", false],
])("%s: %j asserts nothing: %s", (path, body, expected) => {
  expect(assertsNothing(path, body)).toBe(expected);
});
