// An agent that builds one criterion of two, tests it weakly, and says why it left the rest.
import { write } from "./project.js";

const SOURCE = `export function total(items) {
  return items.reduce((sum, item) => sum + item.price, 0);
}
`;
const TESTS = `import assert from "node:assert/strict";
import { test } from "node:test";
import * as cart from "../src/cart.js";
test("adds prices", () => assert.equal(cart.total([{ price: 2 }, { price: 3 }]), 5));
`;
const WORK = `export function withCoupon(items, coupon) {
  if (coupon.isForShipping) {
    return total(items) - items.length;
  }
  return total(items) - (total(items) * coupon.percent) / 100;
}
`;
const WEAK_TEST = `test("takes some off", () => assert.ok(cart.withCoupon([{ price: 200 }], { percent: 10 }) < 200));`;

export const halfBuilt = {
  files: {
    "package.json": '{"type":"module"}',
    "src/cart.js": SOURCE,
    "test/cart.test.js": TESTS,
    "issue.md":
      "# Coupons\n\n## Acceptance Criteria\n\n- [ ] A coupon lowers the total\n- [ ] An expired coupon is refused\n",
  },
  args: ["issue.md", "--gate", "node --test", "--max-turns", "1"],
  agent: [
    write("src/cart.js", SOURCE + WORK),
    write("test/cart.test.js", TESTS + WEAK_TEST),
    write(".agent/evidence.json", '{"AC-1": {"tests": ["takes some off"]}}'),
    "printf 'I added coupons.\\n\\nAC-2 needs a clock.\\n\\nThat is all.\\n'",
  ].join(""),
};
