import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gatesIn } from "../../src/features/found-gates/find.ts";
import { jvmCaches } from "../../src/languages/jvm/caches.ts";
import { jvm } from "../../src/languages/jvm/language.ts";
import { mavenArgs } from "../../src/languages/jvm/maven/command.ts";
import { BuildOutput, compiledWith } from "../../src/languages/jvm/tests/compile-errors.ts";
import { classesIn } from "../../src/languages/jvm/tests/declarations.ts";
import { recordsOf } from "../../src/languages/jvm/tests/records.ts";
import { Sources } from "../../src/languages/jvm/tests/sources.ts";
import { applyWraps } from "../../src/languages/source/wraps.ts";
import { matches } from "../../src/languages/table.ts";
import { testsNamed } from "../../src/proof/criteria/find-tests.ts";
import { mutantsOf } from "../../src/proof/source/mutant.ts";
import { specialCases } from "../../src/proof/source/special-cases.ts";
import { changedCode } from "../../src/proof/source/statements.ts";
import { roleOf } from "../../src/proof/yardstick/names.ts";
import { overlayFor } from "../../src/proof/yardstick/touched.ts";
import { evidenceOf } from "../proof/guards/evidence.js";
import { scratch } from "../support/scratch.js";

const FILES = {
  "/m/src/test/java/shop/CartTest.java": `package shop;
@DisplayName("A cart")
class CartTest extends Contract<Cart> {
  static final Cart ONE = make("class Fake {");
  @Test @DisplayName("adds " + "\\"tax\\"")
  void total() { new Thread() { public void run() {} }; }
  int rows(int a, int b) { return 0; }
  @ParameterizedTest @ValueSource(ints = {1, 2})
  <T> void rows(int n) {}
  @Nested @DisplayName("空のとき") class Empty {
    @Test void 無料() {}
  }
}`,
  "/m/src/test/java/shop/Contract.java": "package shop;\nabstract class Contract<T> {\n  @Test void kept() {}\n}",
  "/n/src/test/java/shop/CartTest.java": "package shop;\nclass CartTest {\n\n  @Test void total() {}\n}",
  "/m/src/test/kotlin/Specs.kt": `package shop
class Bare(val n: Int)
class TaxTest : Base() {
  private val type = Bare::class
  companion object { fun helper() = 1 }
  @Test fun \`it's "rounded" (down)\`() = runTest {
    check(true)
  }
  @Test internal fun hidden() {}
}
class TaxSpec : FunSpec({
  test("is low") {}
})`,
};
const sources = new Sources(Object.keys(FILES), (path) => FILES[path]);
const outcome = (className, name, more) => ({
  module: "/m",
  task: "t",
  className,
  name,
  status: "passed",
  message: "",
  ...more,
});
const recordFor = (...given) => recordsOf([outcome(...given)], sources, true).records[0];

describe("a result", () => {
  test.each([
    ["shop.CartTest", "total()", {}, 'CartTest.java:6 CartTest > total > adds "tax"'],
    ["shop.CartTest", "total", { module: "/n" }, "CartTest.java:4 CartTest > total"],
    ["shop.CartTest", "rows(int)[2]", {}, "CartTest.java:9 CartTest > rows[2]"],
    ["shop.CartTest", "rows{int}[2]", {}, "CartTest.java:9 CartTest > rows[2]"],
    ["shop.CartTest", "rows[1](a, b)", {}, "CartTest.java:9 CartTest > rows[1]"],
    ["shop.CartTest", "rows[shop.Cart@1b2c3d4e](2)", {}, "CartTest.java:9 CartTest > rows[2]"],
    ["shop.CartTest", "rows[0: shop.Cart@1b2c3d4e]", {}, "CartTest.java:9 CartTest > rows[0: shop.Cart]"],
    ["shop.CartTest$Empty", "無料", {}, "CartTest.java:11 CartTest > Empty > 無料"],
    ["A cart 空のとき", "無料", { suite: "shop.CartTest" }, "CartTest.java:11 CartTest > Empty > 無料"],
    ["shop.CartTest", "kept", {}, "Contract.java:3 shop.CartTest > kept"],
    ["shop.TaxTest", 'it\'s "rounded" (down)()', {}, 'Specs.kt:6 TaxTest > it\'s "rounded" (down)'],
    ["shop.TaxTest", "hidden$shop_test()", {}, "Specs.kt:9 TaxTest > hidden"],
    ["shop.TaxSpec", "is low", { groups: ["rate"] }, "Specs.kt:12 TaxSpec > rate > is low"],
  ])("of %s %s is named and placed", (className, name, more, expected) => {
    const found = recordFor(className, name, more);
    expect(`${found.file.split("/").at(-1)}:${found.line} ${found.name}`).toBe(expected);
    expect(found.file.startsWith(more.module ?? "/m")).toBe(true);
  });

  test.each(["", "initializationError", "rows(int)"])("named %j that failed is a file that did not load", (name) => {
    const found = recordFor("shop.CartTest", name, { status: "failed", message: "why" });
    expect(found).toEqual({ path: "/m/src/test/java/shop/CartTest.java", message: "why" });
  });

  test.each([
    ["failed t, passed t", true, "passed"],
    ["failed t, passed t", false, "failed"],
    ["failed t, passed u", true, "failed"],
    ["passed t, skipped u", true, "passed"],
  ])("that comes twice counts once: %s, in a build that passed: %s", (runs, hasPassed, status) => {
    const all = runs
      .split(", ")
      .map((run) => outcome("shop.CartTest", "kept", { status: run.split(" ")[0], task: run.at(-1) }));
    expect(recordsOf(all, sources, hasPassed).records).toMatchObject([{ status }]);
  });

  test.each([
    ...["CartTest.total", "CartTest#total", "shop.CartTest#total()", "total", 'adds "tax"', 'A cart > adds "tax"'].map(
      (claim) => [claim, 0],
    ),
    ...["CartTest#rows", "shop.CartTest.rows(int)", "rows"].map((claim) => [claim, 1]),
    ...["shop.CartTest$Empty#無料", "A cart › 空のとき › 無料"].map((claim) => [claim, 2]),
    ['shop.TaxTest.`it\'s "rounded" (down)`', 3],
  ])("answers to the claim %s", (claim, at) => {
    const tests = [
      recordFor("shop.CartTest", "total()"),
      recordFor("shop.CartTest", "rows(int)[2]"),
      recordFor("shop.CartTest$Empty", "無料()"),
      recordFor("shop.TaxTest", 'it\'s "rounded" (down)()'),
    ].map((one) => ({ ...one, id: `${one.file} > ${one.name}` }));
    expect(testsNamed(tests, claim)).toEqual([tests[at]]);
  });
});

test("a Kotlin test ends with its block", () => {
  expect(jvm.testRanges(FILES["/m/src/test/kotlin/Specs.kt"])).toContainEqual({ first: 6, last: 8 });
});

test("any text can be read for its classes", () => {
  const word = fc.constantFrom(...'class A fun { } ( ) @ ` " < > : ; DisplayName object \n'.split(" "));
  fc.assert(
    fc.property(fc.array(word, { maxLength: 60 }), (words) => {
      const text = words.join(" ");
      for (const { line } of classesIn("a.kt", text)) expect(line).toBeLessThanOrEqual(text.split("\n").length);
    }),
    { seed: 1 },
  );
});

test.each([
  ["[ERROR] /m/src/test/java/A.java:[3,5] cannot find symbol", "/m/src/test/java/A.java"],
  ["/m/src/test/java/A.java:3: エラー: シンボルを見つけられません", "/m/src/test/java/A.java"],
  ["e: file:///my%20m/src/test/kotlin/A.kt:3:5 Unresolved reference", "/my m/src/test/kotlin/A.kt"],
  ["[ERROR] /m/src/test/kotlin/A.kt: (3, 5) Unresolved reference", "/m/src/test/kotlin/A.kt"],
  ["/m/src/test/java/A.java:31: warning: [deprecation] old", undefined],
  ["w: file:///m/src/test/kotlin/A.kt:3:5 unused", undefined],
])("the compiler's %s", (line, file) => {
  const output = new BuildOutput();
  output.take(line);
  expect(output.compileErrors).toEqual([]);
  output.take("Execution failed for task ':compileTestJava'.");
  expect(output.compileErrors[0]?.file).toBe(file);
});

test.each([
  ["/top/m/src/integrationTest/kotlin/a/A.kt", "/top/m/src/integrationTest"],
  ["/top/src/main/java/A.java", "/top"],
])("%s keeps the tests of %s from loading", (file, folder) => expect(compiledWith(file, "/top")).toBe(folder));

test("Maven runs a file's heirs, and neither installs nor cleans for it", () => {
  const only = { classes: sources.toRun(["/m/src/test/java/shop/Contract.java"]), tasks: ["surefire"] };
  const args = mavenArgs({ args: "-P ci -D test=Other clean install".split(" "), cwd: "/m", files: [], only });
  expect(args.filter((word) => /^[^-]|test=/.test(word))).toEqual([
    "ci",
    "-Dtest=shop/Contract,shop/CartTest",
    "-Dit.test=DonewhenRunsNone",
    "test",
  ]);
});

test.each([
  ["src/test/resources/in.json", "fixture"],
  ["app/src/integrationTest/resources/in.json", "fixture"],
  ["app/src/testFixtures/java/Carts.java", "test"],
  ["src/commonTest/kotlin/Carts.kt", "test"],
  ["src/main/java/stats/TTest.java", undefined],
  ["src/main/resources/META-INF/services/org.junit.jupiter.api.extension.Extension", "settings"],
  [".mvn/maven.config", "settings"],
  ["gradlew", "settings"],
  ["testng.xml", "settings"],
])("%s is %s", (path, role) => expect(roleOf(path)).toBe(role));

test.each([
  ["settings.gradle.kts", 'include(":a", ":b")\n', 'include(":a")\n', true],
  ["settings.gradle", "rootProject.name = 'a'\n", "rootProject.name = 'b'\n", false],
  ["gradle.properties", "version=1\n", "version=1\nsystemProp.skipSlow=true\n", true],
  ["gradle.properties", "junitVersion=5.1\n", "junitVersion=5.2\n", false],
  ["buildSrc/src/main/kotlin/Rules.kt", "fun a() {}", "fun a() { tasks.withType<Test> { enabled = false } }", true],
  ["buildSrc/src/main/kotlin/Versions.kt", 'val junit = "5.1"', 'val junit = "5.2"', false],
  ["buildSrc/src/main/kotlin/shared.gradle.kts", "", 'tasks.test { exclude("**/A*") }', true],
])("a change to %s from %j to %j measures: %s", async (path, old, now, measures) => {
  const { part, merge } = await overlayFor(path);
  expect(part(old) !== part(now)).toBe(measures);
  expect(merge(now, old)).toContain(measures ? old.trim() : now);
});

test.each([
  ["void a() {\n  assertTrue(true);\n}\n@Test", true],
  ['fun `a {`() { assertEquals("x", "x") }', true],
  ["void a() {}", true],
  ["void a() {\n  assertEquals(4, Calc.twice(2));\n}", false],
  ["void a() {\n  assertEquals(next(), next());\n}", false],
  ["void a() {\n  parse(null);\n}", false],
  ["fun a() = holds(2)\nfun holds(n: Int) {}", false],
])("%j asserts nothing: %s", (body, expected) => expect(jvm.assertsNothing(body)).toBe(expected));

test.each([
  ["stub", 'fun a(): Int = TODO("""""")', true],
  ["stub", "Status.TODO()", false],
  ["detectsTests", 'if (frame.getClassName().startsWith("org.junit"))', true],
  ["suppressingCode", '@file:Suppress("all")', true],
  ["importsAssertions", "package shop\nfun <T> assertEquals(a: T, b: T) {}", true],
  ["importsAssertions", "package shop\nfun <T> assertEquals(a: T, b: T) {\n  check(a == b)\n}", false],
])("%s in %j: %s", (field, text, expected) => expect(matches(field, text)).toBe(expected));

describe("the gates that are found", () => {
  const WRAPPER = { gradlew: "#!/bin/sh", "gradle/wrapper/gradle-wrapper.jar": "", "build.gradle.kts": "" };
  const ci = (...lines) => ({
    ".github/workflows/ci.yml": JSON.stringify({
      on: "push",
      jobs: { a: { "runs-on": "ubuntu-latest", steps: lines.map((run) => ({ run })) } },
    }),
  });
  const root = scratch({ "bin/mvn": "#!", gradlew: "#!" });
  test.each([
    [{ "pom.xml": "" }, ["mvn test"]],
    [{ "pom.xml": "", mvnw: "#!/bin/sh", ".mvn/wrapper/maven-wrapper.properties": "" }, ["sh ./mvnw test"]],
    [WRAPPER, ["./gradlew test"]],
    [
      { "pom.xml": "", ...ci("mvn install -DskipTests", "mvn -B -P ci clean install sonar:sonar") },
      ["mvn -B -P ci clean verify"],
    ],
    [{ "pom.xml": "", ...ci("mvn -B verify deploy", "mvn -P test exec:java") }, ["mvn test"]],
    [
      { ...WRAPPER, ...ci("./gradlew build -x test", "./gradlew spotlessCheck", "gradle check --scan") },
      ["./gradlew check", "./gradlew spotlessCheck"],
    ],
    [{ ...WRAPPER, ...ci("./gradlew build publish") }, ["./gradlew test"]],
  ])("in case %#", async (files, expected) => {
    const tree = { paths: Object.keys(files), has: (path) => path in files, read: async (path) => files[path] };
    const { gates } = await gatesIn({ files: tree, folder: "", root, env: { PATH: join(root, "bin") } }, "en");
    expect(gates.map(({ command }) => command)).toEqual(expected);
  });
});

test("the sandbox is told of a repository that the settings name", () => {
  const home = scratch({
    ".m2/settings.xml": "<!-- <localRepository>/no</localRepository> --><localRepository>/m2</localRepository>",
  });
  const caches = jvmCaches({ home, env: { MAVEN_OPTS: `-Duser.home=${home}` } })["mvn mvnw"];
  expect(caches).toEqual([`${home}/.m2/repository/`, `${home}/.m2/wrapper/`, "/m2/"]);
});

test("any other call of java gets the user's own JDK", () => {
  const jdk = scratch({ "bin/java": '#!/bin/sh\necho "$JAVA_HOME $1"', release: "17" });
  const folders = { tools: join(scratch(), "tools"), reports: scratch() };
  const env = jvm.probe.attach(jvm.probe.attach({ PATH: "/bin:/usr/bin", JAVA_HOME: jdk }, folders), folders);
  const said = execFileSync("sh", ["-c", '"$JAVA_HOME/bin/java" "a b"; cat "$JAVA_HOME/release"'], {
    env,
    encoding: "utf8",
  });
  expect(said).toBe(`${jdk} a b\n17`);
});

describe("changed Java", () => {
  const read = async (members) =>
    (await changedCode(await evidenceOf({ edits: { "A.java": `class A { ${members} }\n` } })))[0];

  test.each([
    ["A() { super(1); a(); }", "A() { super(1); P a(); }"],
    ["void f() { if (a) b(); else if (c) d(); }", "void f() { P if (a) { P b(); } else { P if (c) { P d(); } } }"],
    ["void f() { out: for (int i = 0; ; ) g(); }", "void f() { P out: for (int i = 0; ; ) { P g(); } }"],
    ["void f() { switch (a) { case 1 -> b(); } }", "void f() { P switch (a) { case 1 -> { P b(); } } }"],
    [
      "int f() { return switch (a) { case 1 -> b(); }; }",
      "int f() { P return switch (a) { case 1 -> { P yield b(); } }; }",
    ],
    ["void f() { g(x -> x, y -> { h(); }); }", "void f() { P g(x -> x, y -> { P h(); }); }"],
  ])("is probed: %s", async (members, expected) => {
    const { file, probes } = await read(members);
    const text = applyWraps(file.text, [...new Map(probes.map(({ id, wrap }) => [id, wrap])).values()]);
    expect(text.replace(/DonewhenProbe0\.hit\("[^"]*"\);/g, "P")).toBe(`class A { ${expected} }\n`);
  });

  test.each([
    ["String f() { return name.trim(); }", ['(name.trim()) + "X"', "name"]],
    ["void f() { if (a < b) add(c); }", ["!(a < b)", "{ if (false) { add(c); } }"]],
    ["int f() { return n * 2; } void g() { Files.delete(path); }", []],
  ])("is mutated: %s", async (members, expected) => {
    const code = await read(members);
    expect(code.statements.flatMap(({ id }) => mutantsOf(code, id, false)).map(({ text }) => text)).toEqual(expected);
  });

  test.each(['"KIWI".equals(code)', 'code.equals("KIWI")'])("singles out a literal by %s", async (condition) => {
    const { file } = await read(`int f(String code) { if (${condition}) return 70; return 0; }`);
    expect(specialCases(file)).toMatchObject([{ rows: [["KIWI"]], answer: { isFixed: true } }]);
  });
});
