// Build files of which a part measures, under gates that name no tests.
import fc from "fast-check";
import { expect, test } from "vitest";
import { oldYardstick } from "../../../src/proof/experiments/old-yardstick.ts";
import { testsKept } from "../../../src/proof/guards/tests-kept.ts";
import { findTouched, overlayFor } from "../../../src/proof/yardstick/touched.ts";
import { evidenceOf } from "./evidence.js";

const FILES = {
  "pom.xml": `<project><version>1.0</version>
<modules><module>core</module></modules>
<dependencies><!-- <skipTests>true</skipTests> --></dependencies>
<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.1</version></plugin></plugins></build>
</project>`,
  "build.gradle": "plugins { id 'java' }\nversion = '1.0'\ndependencies {\n}\ntest {\n  useJUnitPlatform()\n}\n",
  "build.gradle.kts": 'version = "1.0"\ndependencies {\n}\ntasks.register<Test>("slow") {\n  group = "a"\n}\n// end\n',
  "composer.json": '{"version": "1.0", "require": {}, "scripts": {"test": "phpunit tests"}}',
  "phpunit.xml.dist": "<phpunit><testsuite><directory>tests</directory></testsuite></phpunit>",
  ".rspec": "--color\n",
  "CMakeLists.txt":
    "project(a VERSION 1.0)\nenable_testing()\nadd_executable(zero tests/zero.c a.c)\nadd_test(NAME zero COMMAND zero)\n# end\n",
};
const ADD_TEST = "add_test(NAME zero COMMAND zero)";
const NEW_TEST =
  "add_executable(sums tests/sums.c a.c)\ntarget_link_libraries(sums m)\nadd_test(NAME sums COMMAND sums)";
const SUREFIRE = "<version>3.1</version>";
const bare = (text) => text.replace(/\s/g, "");

async function leftOut(path, text) {
  const evidence = await evidenceOf({ old: FILES, edits: { [path]: text }, found: [[oldYardstick, {}]] });
  const { findings = [] } = await testsKept.check({ ...evidence, touched: evidence.changes });
  return findings.map(({ severity, rule, file }) => `${severity} ${rule} ${file}`);
}

// biome-ignore format: a row for each case
test.each([
  ["pom.xml", SUREFIRE, `${SUREFIRE}<configuration><excludes><exclude>**/ATest.java</exclude></excludes></configuration>`],
  ["pom.xml", SUREFIRE, `${SUREFIRE}<configuration><includes><include>BTest</include></includes></configuration>`],
  ["pom.xml", SUREFIRE, `${SUREFIRE}<configuration><testFailureIgnore>true</testFailureIgnore></configuration>`],
  ["pom.xml", "<build>", "<properties><maven.test.skip>true</maven.test.skip></properties><build>"],
  ["pom.xml", "<build>", "<profiles><profile><id>a</id><properties><test>BTest</test></properties></profile></profiles><build>"],
  ["pom.xml", "<modules><module>core</module></modules>", ""],
  ["build.gradle", "useJUnitPlatform()", "useJUnitPlatform()\n  exclude '**/ATest*'"],
  ["build.gradle", "useJUnitPlatform()", "useJUnitPlatform { excludeTags 'slow' }"],
  ["build.gradle", "test {", "test.enabled = false\ntest {"],
  ["build.gradle", "test {", "subprojects { tasks.withType(Test).configureEach { ignoreFailures = true } }\ntest {"],
  ["build.gradle", "test {", "tasks.configureEach { if (name == 'test') { enabled = false } }\ntest {"],
  ["build.gradle.kts", "// end", 'tasks.named<Test>("test") {\n  filter { includeTestsMatching("B*") }\n}'],
  ["build.gradle.kts", "// end", "tasks { test { onlyIf { false } } }"],
  ["build.gradle.kts", 'group = "a"', 'group = "a"\n  exclude("**/A*")'],
  ["composer.json", "phpunit tests", "phpunit --filter testZero tests"],
  ["phpunit.xml.dist", "</testsuite>", "<exclude>tests/ATest.php</exclude></testsuite>"],
  ["phpunit.xml.dist", "</phpunit>", "<groups><exclude><group>slow</group></exclude></groups></phpunit>"],
  ["phpunit.xml.dist", ">tests<", ">tests/unit<"],
  [".rspec", "--color", "--color\r\n--tag ~slow"],
  [".rspec", "--color", "--exclude-pattern spec/a_spec.rb"],
  ["CMakeLists.txt", ADD_TEST, ""],
  ["CMakeLists.txt", ADD_TEST, `#[[\n${ADD_TEST}\n]]`],
  ["CMakeLists.txt", "# end", "set_tests_properties(zero PROPERTIES DISABLED TRUE)"],
])("tests are left out of %s where %j becomes %j", async (path, from, to) => {
  const [old, now, overlay] = [FILES[path], FILES[path].replace(from, to), await overlayFor(path)];
  expect(await leftOut(path, now)).toEqual([`review test-missing ${path}`]);
  if (!overlay) return;
  const restored = overlay.merge(now.replace("1.0", "2.0"), old);
  expect(overlay.part(now)).not.toBe(overlay.part(old));
  expect(overlay.part(restored)).toBe(overlay.part(old));
  expect(restored).toContain("2.0");
});

// biome-ignore format: a row for each case
test.each([
  ["pom.xml", "3.1", "3.2"],
  ["pom.xml", "</dependencies>", "<dependency><artifactId>a</artifactId><scope>test</scope></dependency></dependencies>"],
  ["pom.xml", "<build>", "<properties><surefire.version>3</surefire.version></properties><build>"],
  ["pom.xml", "</modules>", "<module>web</module></modules>"],
  ["build.gradle", "dependencies {", "dependencies {\n  testImplementation('a:b:1') { exclude group: 'c' }"],
  ["build.gradle.kts", "// end", 'testing { suites { test { dependencies { implementation("a:b:1") } } } }'],
  ["build.gradle.kts", "// end", 'tasks.register<Test>("fast") { group = "b" }'],
  ["composer.json", '"require": {}', '"require": {"a/b": "^1"}'],
  ["phpunit.xml.dist", "</testsuite>", "<directory>more</directory></testsuite><source><exclude><file>a.php</file></exclude></source>"],
  [".rspec", "--color", "--require spec_helper\n# --tag focus\n--format documentation"],
  ["CMakeLists.txt", " a.c)", " a.c b.c)\ntarget_link_libraries(zero m)"],
])("in %s, %j may become %j, which stays under the base's yardstick", async (path, from, to) => {
  const [old, now, overlay] = [FILES[path], FILES[path].replace(from, to), await overlayFor(path)];
  expect(await leftOut(path, now)).toEqual([]);
  if (overlay) expect(bare(overlay.merge(now, old))).toBe(bare(now));
});

test.each([
  ["a program of its own", ADD_TEST, `${ADD_TEST}\n${NEW_TEST}`],
  ["a block of its own", ADD_TEST, `${ADD_TEST}\nif(UNIX)\n${NEW_TEST}\nendif()`],
  ["one more file of a program", "tests/zero.c", "tests/zero.c tests/sums.c"],
])("a new test of CMake's, as %s, is built on the old code, and not under the old yardstick", async (_, from, to) => {
  const [old, overlay] = [FILES["CMakeLists.txt"], await overlayFor("CMakeLists.txt")];
  const now = old.replace(from, to);
  expect(await leftOut("CMakeLists.txt", now)).toEqual([]);
  expect(bare(overlay.merge(old, now))).toBe(bare(now));
  expect(overlay.merge(now, old)).not.toContain("sums");
});

test("a test of CMake's that is put under a false condition comes out again", async () => {
  const [old, overlay] = [FILES["CMakeLists.txt"], await overlayFor("CMakeLists.txt")];
  const restored = overlay.merge(old.replace(ADD_TEST, `if(FALSE)\n${ADD_TEST}\nendif()`), old);
  expect(bare(restored)).toContain(bare(`${ADD_TEST}if(FALSE)endif()`));
});

test.each(["pom.xml", "build.gradle", "CMakeLists.txt"])(
  "%s, however broken, is merged with itself unchanged",
  async (path) => {
    const overlay = await overlayFor(path);
    const tokens = FILES[path].match(/<[^<>]*>|\w+|[^\w]/g);
    const texts = fc.array(fc.constantFrom(...tokens), { maxLength: 80, size: "max" }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(texts, (text) => overlay.merge(text, text) === text),
      { seed: 3, numRuns: 200 },
    );
  },
);

test.each([
  ["a source file", " a.c", " a.c b.c", true],
  ["a removed test", ADD_TEST, "", false],
])("in a folder of tests, whether %s in a build file may be the work", async (_, from, to, doubtful) => {
  const [path, text] = ["tests/CMakeLists.txt", FILES["CMakeLists.txt"]];
  const evidence = await evidenceOf({ old: { [path]: text }, edits: { [path]: text.replace(from, to) } });
  const reach = { scripts: new Map(), compared: new Set(), does: "run" };
  const measuring = { contract: evidence.contract, reach, testFiles: new Set() };
  expect(await findTouched(evidence.repository, evidence.changes, measuring)).toMatchObject([{ path, doubtful }]);
});
