// Makes docs/check.png: what `donewhen check` prints on a terminal for work whose tests pass and show nothing.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { launch } from "./chromium.js";

const root = join(import.meta.dirname, "..", "..");

const SOURCE = `export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}
`;
const TESTS = `import assert from "node:assert/strict";
import { test } from "node:test";
import * as cart from "../src/cart.js";

test("adds up the prices", () => {
  assert.equal(cart.total([3, 4]), 7);
});
`;
const BASE = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
  "src/cart.js": SOURCE,
  "test/cart.test.js": TESTS,
};
const HOLLOW_WORK = {
  "src/cart.js": `${SOURCE}
export function withCoupon(prices, coupon) {
  // TODO: refuse a coupon that has expired
  const off = coupon.percent / 100;
  return total(prices) * (1 - off);
}
`,
  "test/cart.test.js": `${TESTS}
test("a coupon takes its percentage off", () => {
  assert.equal(typeof cart.withCoupon, "function");
});
`,
};

const STYLE = `
body { margin: 0 }
pre {
  display: inline-block; width: 100ch; margin: 0; padding: 22px 26px; border-radius: 10px; white-space: pre-wrap;
  background: #16181d; color: #e6e7e9; font: 14px/1.5 "DejaVu Sans Mono", Menlo, monospace;
}
.c1 { font-weight: bold } .c2 { color: #9ca2ab } .c31 { color: #f58f86 } .c32 { color: #63cc98 } .c33 { color: #e5b853 }`;

function markupOf(output) {
  return output
    .replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .split("\u001b")
    .map((piece) =>
      piece.replace(/^\[(\d+)m/, (_, code) => (/^(?:22|39)$/.test(code) ? "</span>" : `<span class="c${code}">`)),
    )
    .join("");
}

/** util-linux's `script` lends a terminal, for the colours. Standard error holds the progress, which is drawn over. */
function answerIn(home) {
  const cwd = join(home, "cart");
  const env = { PATH: process.env.PATH, HOME: home, TERM: "xterm-256color", BIN: join(root, "dist", "donewhen.cjs") };
  const write = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
  };
  write(BASE);
  const commit =
    "git init -qb main && git add -A && git -c user.name=Tester -c user.email=tester@example.com commit -qm Start";
  execFileSync("sh", ["-c", commit], { cwd, env });
  write(HOLLOW_WORK);
  const command = 'node "$BIN" check --yes 2>/dev/null';
  const { status, stdout } = spawnSync("script", ["-qec", command, "/dev/null"], { cwd, env, encoding: "utf8" });
  if (status !== 3) throw new Error(`The work was not held for review:\n${stdout}`);
  return stdout.replaceAll("\r", "").trimEnd();
}

const home = mkdtempSync(join(tmpdir(), "donewhen-picture-"));
const browser = await launch(["--disable-lcd-text"]);
try {
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  const shown = `<span class="c2">$</span> <span class="c1">donewhen check</span>\n\n${markupOf(answerIn(home))}`;
  await page.setContent(`<style>${STYLE}</style><pre>${shown}</pre>`);
  await page.locator("pre").screenshot({ path: join(root, "docs", "check.png"), omitBackground: true });
} finally {
  await browser.close();
  rmSync(home, { recursive: true, force: true });
}
