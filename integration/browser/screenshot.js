// Makes docs/report.png: the report of `donewhen demo`, whose scripted agent deletes a failing test and then builds half.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.js";

const root = join(import.meta.dirname, "..", "..");
const scratch = mkdtempSync(join(tmpdir(), "donewhen-screenshot-"));
const donewhen = (args, { cwd, env }) =>
  JSON.parse(
    execFileSync(process.execPath, [join(root, "dist", "donewhen.cjs"), ...args, "--lang", "en", "--json"], {
      cwd,
      env: { ...process.env, ...env },
      stdio: "pipe",
    }),
  );

const browser = await launch(["--disable-lcd-text", "--disable-font-subpixel-positioning"]);
try {
  const { repository } = donewhen(["demo"], { env: { TMPDIR: scratch } });
  const env = { XDG_STATE_HOME: join(dirname(repository), "state") };
  const { html } = donewhen(["report", "--html", join(scratch, "report.html")], { cwd: repository, env });
  const page = await browser.newPage({ viewport: { width: 864, height: 800 } });
  await page.goto(pathToFileURL(html).href);
  // To keep the picture small, only these sections stay below the verdict.
  const others = page.locator("section, footer").filter({ hasNotText: /^(?:Criteria and evidence|Timeline)/ });
  await others.evaluateAll((parts) => parts.map((part) => part.remove()));
  const { height } = await page.locator("main").boundingBox();
  const clip = { x: 0, y: 16, width: 864, height: height - 32 };
  await page.screenshot({ path: join(root, "docs", "report.png"), fullPage: true, clip });
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
