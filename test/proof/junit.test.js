import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkout, statuses } from "./checkout.js";

const written = async (files, others = {}) =>
  (await checkout({ ...files, ...others }).run("exit 0", { written: [...Object.keys(files), "gone.xml"] })).reports;

describe("JUnit XML", () => {
  test("Surefire and Gradle reports, placed by their classes", async () => {
    const surefire = `<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.CartTest" tests="5"><properties><property name="a" value="b"/></properties>
  <testcase name="adds" classname="shop.CartTest"><system-out><![CDATA[<failure/>]]></system-out></testcase>
  <testcase name="sums" classname="shop.CartTest"><failure message="expected: &lt;2&gt;"><![CDATA[\u001b[31mat Cart]]></failure></testcase>
  <testcase name="throws" classname="shop.CartTest$Inner"><error type="IOException"/></testcase>
  <testcase name="later" classname="shop.CartTest"><skipped/></testcase>
</testsuite>`;
    const gradle = '<testsuite name="Tax rules"><testcase name="rounds()" classname="shop.TaxTest"/></testsuite>';
    const file = "app/src/test/java/shop/CartTest.java";
    const [report] = await written(
      { "app/target/TEST-a.xml": surefire, "build/TEST-b.xml": gradle, "pom.xml": "<project/>" },
      { [file]: "", "stale.xml": gradle },
    );
    expect(report.tests).toMatchObject([
      { id: `${file} > shop.CartTest > adds`, status: "passed" },
      { status: "failed", message: "expected: <2>\nat Cart" },
      { file, status: "failed", message: "IOException" },
      { status: "skipped" },
      { id: "Tax rules > shop.TaxTest > rounds()", status: "passed" },
    ]);
  });

  test("nested suites, files, duplicates, attributes that tell of a skip, and a cut-off end", async () => {
    const xml = `<testsuites name="run 17"><testsuite name="a" file="t/a.php"><testsuite name="b">
      <testcase name="x" line="4"/><testcase name="x"/><testcase name="y" status="notrun" file="./t/b.php"/>
      <testcase name="z"><skipped type="todo"/><failure/></testcase>
      </testsuite><error message="no database"/><testcase name="cut">`;
    const [report] = await written({ "r.xml": Buffer.from(`\ufeff${xml}`, "utf16le") });
    expect(statuses(report)).toEqual({
      "t/a.php > a > b > x": "passed",
      "t/a.php > a > b > x #2": "passed",
      "t/b.php > a > b > y": "skipped",
      "t/a.php > a > b > z": "skipped",
    });
    expect([report.tests[0].line, report.loadErrors]).toEqual([4, [{ path: "t/a.php", message: "no database" }]]);
  });

  test("printed among other output, with any names", async () => {
    const names = fc.sample(fc.stringMatching(/^[a-z<>&"'語][a-z <>&"'語]{0,9}$/), { seed: 1, numRuns: 200 });
    const escaped = (name) => name.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
    const suite = `<testsuite>\n${names.map((name) => `<testcase name="${escaped(name)}"/>\n`).join("")}</testsuite>`;
    const { reports } = await checkout({ out: `> a < b\n<?xml version="1.0"?>${suite}\ndone\n${suite}` }).run(
      "cat out",
    );
    expect(reports[0].tests.map(({ name }) => name)).toEqual([...names, ...names]);
  });

  test("a mention of the tag is no report", async () => {
    expect((await checkout({}).run("echo 'wrote a <testsuite> element'")).reports).toEqual([]);
  });
});
