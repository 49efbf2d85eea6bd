import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkout } from "../../test/proof/checkout.js";
import { guardsOf, project, proofOf } from "../../test/support/project.js";
import { writeFiles } from "../../test/support/scratch.js";
import { DOUBLING, jvmEnv, KINDS, placed, pom } from "./jvm-support.js";

const env = jvmEnv("mvn");
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

describe("the report of Maven", () => {
  const modules = ["five", "four", "ng"].map((name) => `<module>${name}</module>`).join("");
  const reruns = "<configuration><rerunFailingTestsCount>1</rerunFailingTestsCount></configuration>";
  const reactor = checkout(
    {
      ".git/HEAD": "",
      "pom.xml": pom({ name: "all", more: `<packaging>pom</packaging><modules>${modules}</modules>` }),
      // As a wrapper does, it starts Maven by a path of its own.
      mvnw: '#!/bin/sh\nIFS=:\nfor one in $PATH; do case $one in *donewhen-shims*) ;; *) [ -x "$one/mvn" ] && exec "$one/mvn" "$@" ;; esac; done\n',
      ...within("five", { "pom.xml": pom({ name: "five", library: "jupiter" }), ...KINDS.files }),
      ...within("four", {
        "pom.xml": pom({ name: "four", library: "junit4", surefire: reruns, needs: "five" }),
        "src/test/java/OldTest.java": `public class OldTest {
  static int runs;
  @org.junit.Test public void flaky() { org.junit.Assert.assertEquals(2, ++runs); }
}`,
      }),
      ...within("ng", {
        "pom.xml": pom({ name: "ng", library: "testng" }),
        "src/test/java/NgTest.java": `import org.testng.annotations.*;
public class NgTest {
  @DataProvider Object[][] data() { return new Object[][] {{new Object()}, {new Object()}}; }
  @Test(dataProvider = "data") public void rows(Object one) {}
}`,
      }),
    },
    env,
  );

  test("names and places each test, runs one file, and tells of one that does not compile", async () => {
    const { reports, exitCode, output } = await reactor.run("./mvnw -B test");
    expect(exitCode).toBe(1);
    expect(placed(...reports), output).toEqual([
      ...KINDS.results,
      "OldTest.java > OldTest > flaky:3 passed",
      "NgTest.java > NgTest > rows[1]:4 passed",
      "NgTest.java > NgTest > rows[2]:4 passed",
    ]);
    expect(reports[0].loadErrors).toMatchObject([
      { path: "five/src/test/java/shop/BrokenTest.java", message: expect.stringContaining("no database") },
    ]);

    // The reports of the other classes are still there.
    const only = ["five/src/test/java/shop/Contract.java"];
    expect(placed(...(await reactor.runOnly(reports[0], only)).reports)).toEqual(KINDS.results);

    writeFiles(reactor.root, { "five/src/test/java/shop/NewTest.java": "class NewTest { int n = gone(); }" });
    expect((await reactor.runOnly(reports[0], only)).reports).toMatchObject([
      { tests: [], loadErrors: [{ path: "five/src/test", message: expect.stringMatching(/NewTest.java[\s\S]*gone/) }] },
    ]);
  });
});

describe("Maven", () => {
  const files = { ...DOUBLING.files, "pom.xml": pom({ library: "jupiter" }) };

  test.concurrent("finds the gate, and proves a fix whose new test is the evidence for its criterion", async () => {
    const issue = "# Fix doubling\n\n## Acceptance Criteria\n\n- [ ] Doubling 7 gives 14\n";
    const repo = project({ ...files, "issue.md": issue }, { env });
    writeFiles(repo.home, { "claims.json": JSON.stringify({ "AC-1": { tests: ["shop.CalcTest#seven"] } }) });
    const result = await repo.check(DOUBLING.fix, ["issue.md", "--evidence", join(repo.home, "claims.json")]);
    expect(result, JSON.stringify(result.violations)).toMatchObject({
      outcome: "proven",
      gates: [{ command: "mvn test" }],
    });
    const guards = ["tests-kept", "yardstick", "tests-bite", "executed", "pinned", "criteria"];
    expect(guardsOf(result)).toMatchObject(Object.fromEntries(guards.map((id) => [id, "passed"])));
    expect(proofOf(result).criteria[0].evidence).toContain("seven");
  });

  const filter = "<configuration><test>CalcTest#two</test></configuration>";
  test.concurrent.for([
    ...DOUBLING.cheats,
    ["a filter in pom.xml", { "pom.xml": pom({ library: "jupiter", surefire: filter }) }, "test-missing"],
  ])("refuses %s", async ([, change, rule]) => {
    const result = await project({ ...files, ...DOUBLING.red }, { env }).check(change, ["--gate", "mvn -B -q test"]);
    expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining([rule]) });
  });
});
