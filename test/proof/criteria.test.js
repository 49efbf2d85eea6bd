import { expect, test } from "vitest";
import { isAboutDocuments, saysItStays } from "../../src/core/contract/criterion-kinds.ts";
import { testsNamed } from "../../src/proof/criteria/find-tests.ts";
import { leftOutTerm, quotedResults } from "../../src/proof/criteria/quoted-terms.ts";
import { comparesAResult } from "../../src/proof/source/comparisons.ts";

test.each([
  ["Any other status is shown as the bare number", true],
  ["Other receipts stay as they are", true],
  ["The CSV export does not change", true],
  ["既存の呼び出しはそのまま動く", true],
  ["An expired coupon takes nothing off", false],
  ["An existing user is told that the name is taken", false],
  ["The remaining time is shown in seconds", false],
  ["The volume stays between 0 and 100", false],
])("%s says that something stays: %s", (criterion, expected) => {
  expect(saysItStays(criterion)).toBe(expected);
});

test.each([
  ["The README describes `--top`", true],
  ["`docs/usage.md` explains the limit", true],
  ["The new flag is documented", true],
  ["README に使い方を記載する", true],
  ["`--top` prints two words, and is documented in the README", false],
  ["A document is saved as `notes.md`", false],
  ["The tool generates a changelog from the commits", false],
])("%s is about documents: %s", (criterion, expected) => {
  expect(isAboutDocuments(criterion)).toBe(expected);
});

test.each([
  ["`--max-retries` is obeyed", "options.maxRetries", undefined],
  ["`invite` ignores case", 'users["invited"]', "invite"],
  ["`src/a.js` and `f(1)` and `npm test`", "", undefined],
  ["A link lasts 60 minutes", "LIFE = 3_600", undefined],
  ["Up to 1,000 rows", "1000", undefined],
  ["It answers 404", "http.StatusNotFound", undefined],
  ["A leading 00 is a plus sign", '"0044"', undefined],
  ["As in #123, RFC 9110 and v2.10, on 2030-01-02", "", undefined],
  ["２５ 件まで表示する", "const LIMIT = 20", "25"],
])("what %s leaves out of %s", (criterion, work, expected) => {
  expect(leftOutTerm(criterion, work)).toBe(expected);
});

test.each([
  ["`f(1)` returns `2`, and it prints the line `done <n>`", ["2", "done <n>"]],
  ["A bad size raises a `ValueError`", ["ValueError"]],
  ["`(default )` が表示されない", ["(default )"]],
  ["It returns a `Promise`, and `ok()` returns `true`", []],
  ["It shows `package.json` and returns `parse(text)`", []],
])("%s quotes the results %j", (criterion, expected) => {
  expect(quotedResults(criterion)).toEqual(expected);
});

const TESTS = [
  ["test/cart.test.js", "coupons > takes 10% off"],
  ["tests/test_cart.py", "Coupons > test_off[10]"],
  ["cart_test.go", "TestCut > ten_percent"],
  ["src/lib.rs", "tests > takes_off"],
].map(([file, name]) => ({ id: `${file} > ${name}`, file, name }));
test.each([
  ["takes 10% off", [0]],
  ["coupons takes 10% off", [0]],
  ["cart.test.js › coupons › takes 10% off", [0]],
  ["test_off", [1]],
  ["tests/test_cart.py::Coupons::test_off[10]", [1]],
  ["tests.test_cart.Coupons.test_off", [1]],
  ["TestCut/ten percent", [2]],
  ["tests::takes_off", [3]],
  ["off", []],
  ["", []],
])("the claim %s names the tests %j", (claim, expected) => {
  expect(testsNamed(TESTS, claim).map((found) => TESTS.indexOf(found))).toEqual(expected);
});

test.each([
  ["assert.equal(f(1), 2);", true],
  ["const n = f(1);\nexpect(\n  n,\n).toBe(2);", true],
  ["n = f(1)\nself.assertEqual(n, 2)", true],
  ["if got := F(1); got != 2 {", true],
  ["with pytest.raises(ValueError):", true],
  ["const c = { a: 1 };\nconst n = f(c);\nassert.ok(n > 0);\nassert.equal(c.a, 1);", false],
  ['assert.equal(typeof f(1), "number");', false],
  ["n = f(1)\nassert n", false],
  ["n = f(1)\nassert n is not None", false],
  ["expect(f(1)).toBeDefined();", false],
])("%s compares a result: %s", (body, expected) => {
  expect(comparesAResult(body)).toBe(expected);
});
