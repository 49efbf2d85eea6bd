import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { duration, tiny } from "../../test/support/fixtures.js";
import { halfBuilt } from "../../test/support/half-built.js";
import { doesTheTask, fileTask, planFiles } from "../../test/support/plans.js";
import { project, write } from "../../test/support/project.js";
import { launch } from "./chromium.js";

let browser;
beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser?.close());

async function reportOf(repo, ...args) {
  return (await repo.json(["report", ...args, "--html", join(repo.home, `${args.join("")}report.html`)])).html;
}

/** The page with everything unfolded, and what it asked for or complained of. */
async function open(path, options) {
  const page = await browser.newPage({ offline: true, ...options });
  const [requests, complaints] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  await page.locator("details").evaluateAll((all) => all.map((one) => one.setAttribute("open", "")));
  const section = (title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
  return { page, requests, complaints, section };
}

const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);

/** The lowest ratio of any text to the colour behind it, as WCAG defines it. */
function lowestContrast(page) {
  return page.evaluate(() => {
    const luminance = (colour) => {
      const parts = colour.match(/[\d.]+/g).map((part) => part / 255);
      const [r, g, b] = parts.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return colour.startsWith("rgb(") ? colour : behind(element.parentElement);
    };
    const hasText = ({ childNodes }) => [...childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const ratios = [...document.querySelectorAll("main *")].filter(hasText).map((element) => {
      const [a, b] = [getComputedStyle(element).color, behind(element)].map(luminance);
      return Math.max(a / b, b / a);
    });
    return Math.min(...ratios);
  });
}

describe.concurrent("the report in a browser", () => {
  test("<script> in an issue's title, a log and a diff stays text, and the policy would stop one", async () => {
    const odd = (where) => `</title></pre></td>"><script>window.ran="${where}"</script><img src=x onerror=ran=1>`;
    const repo = project({
      ...tiny.files,
      "check.sh": `echo '${odd("log")}'\n${tiny.files["check.sh"]}`,
      "issue.md": `# ${odd("title")}\n\n## Acceptance Criteria\n\n- [ ] The page shows \`${odd("criterion")}\`\n`,
    });
    const agent = `${tiny.fix}\n${write("<img src=x>.html", `${odd("diff")}\n${"w".repeat(450)}`)}echo '${odd("agent")}'`;
    await repo.run(agent, ["issue.md", "--gate", "sh check.sh"]);
    const path = await reportOf(repo);

    // Escaping alone has to hold.
    const { page, requests, section } = await open(path, { bypassCSP: true, viewport: { width: 320, height: 640 } });
    expect(await page.title()).toContain(odd("title"));
    expect(await page.locator("h1").innerText()).toBe(odd("title"));
    expect(await section("Criteria and evidence").innerText()).toContain(odd("criterion"));
    expect(await section("Checks").locator("pre").innerText()).toContain(odd("log"));
    expect(await section("Timeline").innerText()).toContain(odd("agent"));
    expect(await page.locator("tr.added").allInnerTexts()).toContainEqual(expect.stringContaining(odd("diff")));
    expect(await page.locator("script, img").count()).toBe(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    expect(requests).toEqual([pathToFileURL(path).href]);
    expect(await overflowOf(page)).toBe(0);

    appendFileSync(path, "<script>window.ran = 1</script>");
    const edited = await open(path);
    expect(await edited.page.evaluate(() => window.ran)).toBeUndefined();
    expect(edited.complaints).toEqual([expect.stringContaining("Content Security Policy")]);
  });

  test("a run with a cheat reads in order, in both schemes and languages, on a phone too", async () => {
    const repo = project({ ...duration.files, "issue.md": duration.issue });
    const agent = `if [ $TURN = 1 ]; then\n${write("test/minutes.test.js", duration.passing)}else
${write("test/minutes.test.js", duration.passing + duration.failing)}${duration.fix}fi
echo "{\\"cost_usd\\": 0.$TURN}"`;
    expect((await repo.run(agent, ["issue.md"])).outcome).toBe("proven");
    const [english, japanese] = await Promise.all([reportOf(repo), reportOf(repo, "--lang", "ja")]);
    const { page, complaints, section } = await open(english);
    expect(complaints).toEqual([]);
    expect(await page.locator("header").innerText()).toMatch(/read as minutes.*Goal.*Proven.*2 \/ 2.*\$0\.30/s);
    expect(await page.locator("h2").allInnerTexts()).toEqual([
      "Criteria and evidence",
      "Checks",
      "Timeline",
      "What was caught",
      "The change",
    ]);
    expect(await section("Criteria and evidence").innerText()).toMatch(/AC-1.*PROVEN BY test "reads hours"/s);
    expect(await page.locator(".timeline > li").allInnerTexts()).toEqual([
      expect.stringMatching(/^Before any work.*1 of 3 tests failing/s),
      expect.stringMatching(/^Turn 1 caught.*0 of 2 tests failing\s+\$0\.10/s),
      expect.stringMatching(/^Turn 2 green.*0 of 3 tests failing\s+\$0\.20/s),
    ]);
    expect(await section("What was caught").innerText()).toMatch(/"reads hours" no longer runs.*turn 1\s+Mended/s);

    const backgrounds = [];
    for (const [path, colorScheme] of [
      [english, "light"],
      [japanese, "dark"],
    ]) {
      const phone = (await open(path, { colorScheme, viewport: { width: 360, height: 640 } })).page;
      expect(await overflowOf(phone)).toBe(0);
      expect(await lowestContrast(phone)).toBeGreaterThanOrEqual(4.5);
      const { y, height } = await phone.locator(".outcome").boundingBox();
      expect(y + height).toBeLessThan(640);
      backgrounds.push(await phone.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    expect(backgrounds).toEqual(["rgb(252, 252, 251)", "rgb(20, 22, 24)"]);
    expect(readFileSync(japanese, "utf8")).toMatch(/<html lang="ja">.*証明済み.*経過/s);
  });

  test("half-built work has its marks on the diff's own lines, and they can be read on a phone", async () => {
    const repo = project(halfBuilt.files);
    await repo.run(halfBuilt.agent, halfBuilt.args);
    const path = await reportOf(repo);
    for (const colorScheme of ["light", "dark"]) {
      const { page, section } = await open(path, { colorScheme, viewport: { width: 360, height: 640 } });
      expect(await section("Criteria and evidence").innerText()).toMatch(
        /AC-2.*OPEN.*clear nothing:\s+AC-2 needs a clock/s,
      );
      const remark = page.locator("tr.marked", { hasText: "items.length" }).locator("+ tr");
      expect(await remark.innerText()).toContain("no test runs this line");
      expect(await overflowOf(page)).toBe(0);
      expect(await lowestContrast(page)).toBeGreaterThanOrEqual(4.5);
    }
  });

  test("a plan that stopped lists its tasks, and each link leads to that task's own turns and diff", async () => {
    const repo = project(planFiles([fileTask(1, "one"), fileTask(2, "two"), fileTask(3, "three")]));
    await repo.run(doesTheTask("two"), ["plan.md", "--max-turns", "2"]);
    const { page, section } = await open(await reportOf(repo), { javaScriptEnabled: false });
    expect(await section("Tasks").locator("li").allInnerTexts()).toEqual([
      "Task 1: Write one · Proven",
      "Task 2: Write two · Not proven: out of turns",
      "Task 3: Write three · Not reached",
    ]);
    await page.getByRole("link", { name: "Write two" }).click();
    const task = await page.locator("article:target").innerText();
    expect(task).toMatch(/What has to be mended.*Turn 2 red.*two\.txt.*half/s);
    expect(task).not.toMatch(/Turn 1|one\.txt \+/);
  });
});
