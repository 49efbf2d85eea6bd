import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gatesIn } from "../../src/features/found-gates/find.ts";
import { assertsNothing } from "../../src/languages/php/assertions.ts";
import { phpFalsifier } from "../../src/languages/php/falsifier.ts";
import { phpProbe, phpunit } from "../../src/languages/php/runner.ts";
import { furtherSetup, indexSteps } from "../../src/languages/php/setup.ts";
import { scanSource } from "../../src/languages/source/scan.ts";
import { matches } from "../../src/languages/table.ts";
import { testsNamed } from "../../src/proof/criteria/find-tests.ts";
import { isKnownFailure } from "../../src/proof/results.ts";
import { mutantsOf } from "../../src/proof/source/mutant.ts";
import { sourceFiles } from "../../src/proof/source/parsed.ts";
import { constantFunctions } from "../../src/proof/source/stand-ins.ts";
import { changedCode } from "../../src/proof/source/statements.ts";
import { reachOf } from "../../src/proof/yardstick/reach.ts";
import { loadedBySettings } from "../../src/proof/yardstick/references.ts";
import { evidenceOf } from "../proof/guards/evidence.js";
import { scratch } from "../support/scratch.js";

const treeOf = (files) => ({
  paths: Object.keys(files),
  has: (path) => Object.hasOwn(files, path),
  read: async (path) => files[path],
});
const composer = (manifest) => ({ "composer.json": JSON.stringify(manifest) });
const TOOLS = { "require-dev": { "phpunit/phpunit": "^11", "phpstan/phpstan": "^2" } };
const LIBRARY = { ...composer(TOOLS), "phpunit.xml.dist": "<phpunit/>" };
const scripts = (all) => ({ ...LIBRARY, ...composer({ ...TOOLS, scripts: all }) });
const ci = (...lines) => ({
  ".github/workflows/ci.yml": JSON.stringify({
    on: "pull_request",
    jobs: { main: { "runs-on": "ubuntu-latest", steps: lines.map((run) => ({ run })) } },
  }),
});

describe("the gates that are found", () => {
  const programs = ["sh", "php", "composer", "make", "phpunit"];
  // biome-ignore format: a row for each project
  test.each([
    ["only settings", LIBRARY, ["vendor/bin/phpunit"]],
    ["the machine's PHPUnit", { "phpunit.xml": "" }, ["phpunit"]],
    ["tests and no settings", { ...composer(TOOLS), "tests/ATest.php": "" }, ["vendor/bin/phpunit tests"]],
    ["a script", scripts({ test: ["Composer\\Config::disableProcessTimeout", "@putenv A=1", "@unit"], unit: "@php vendor/bin/phpunit" }), ["composer test"]],
    ["a script that also rewrites", scripts({ test: ["php-cs-fixer fix", "phpunit"] }), ["vendor/bin/phpunit"]],
    ["a script that calls a shell script", { ...scripts({ test: "sh bin/test.sh" }), "bin/test.sh": "vendor/bin/phpunit" }, ["composer test"]],
    ["a makefile", { ...LIBRARY, Makefile: "test:\n\tphp -d memory_limit=-1 ./vendor/bin/phpunit\n" }, ["make test"]],
    ["CI", { ...LIBRARY, ...ci("composer update --prefer-dist", "vendor/bin/phpunit --coverage-clover a.xml", "vendor/bin/phpstan analyse") }, ["vendor/bin/phpunit", "vendor/bin/phpstan analyse"]],
    ["CI that calls a script", { ...scripts({ unit: "phpunit" }), ...ci("composer run-script unit") }, ["composer run-script unit"]],
    ["Laravel", { ...LIBRARY, artisan: "", ...ci("php artisan test") }, ["php artisan test"]],
  ])("%s", async (_, files, expected) => {
    const root = scratch(Object.fromEntries(programs.map((name) => [name, ""])));
    for (const name of programs) chmodSync(join(root, name), 0o755);
    const { gates } = await gatesIn({ files: treeOf(files), folder: "", root, env: { PATH: root } }, "en");
    expect(gates.map(({ command }) => command).sort()).toEqual(expected.toSorted());
  });
});

// biome-ignore format: a row for each project
test.each([
  ["vendor/bin/phpunit", LIBRARY, [/^composer install[^|]*$/]],
  ["phpunit", LIBRARY, [/^composer install.*\|\|.*dump-autoload/]],
  ["phpunit", composer({ require: { "psr/log": "^3" } }), [/^composer install[^|]*$/]],
  ["phpunit", composer({ require: { php: "^8" }, autoload: {} }), [/^composer dump-autoload --dev/]],
  ["phpunit", { ...LIBRARY, "vendor/autoload.php": "" }, []],
  ["cd api && vendor/bin/phpunit", { "api/composer.json": LIBRARY["composer.json"] }, [/^composer install/]],
  ["npm test", LIBRARY, []],
])("the set-up for %s in %j", async (gateText, all, expected) => {
  const files = treeOf(all);
  const steps = await furtherSetup({ base: files, files, folders: [""], gateText, steps: [] });
  expect(steps.map(({ command }) => command)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test.each([
  ["that lists no class of the project", "'A' => $vendorDir . '/a.php'", [], 0],
  ["that lists one", "'A' => $baseDir . '/src/A.php'", [], 1],
  ["that was carried in", "", ["vendor"], 1],
])("an autoloader %s", async (_, map, carried, count) => {
  const files = treeOf({ ...LIBRARY, "vendor/composer/autoload_classmap.php": map });
  expect(await indexSteps({ base: treeOf(LIBRARY), files, carried })).toHaveLength(count);
});

test("what measures is followed through scripts and settings", async () => {
  const files = treeOf({
    ...composer({
      scripts: { test: ["@unit --stop-on-failure"], unit: "sh ci/run.sh" },
      "autoload-dev": { files: ["dev/aids.php"] },
    }),
    "ci/run.sh": "vendor/bin/phpunit -c ci/suite.xml",
    "phpunit.xml": '<phpunit bootstrap="./init.php"/>',
    "phpunit-lib.xml": '<phpunit bootstrap="calc.php"/>',
    ...Object.fromEntries(["dev/aids.php", "init.php", "calc.php"].map((path) => [path, ""])),
  });
  const { scripts: reached } = await reachOf(["composer run-script test"], "", files);
  expect([...reached.keys()]).toEqual(["composer.json", "ci/run.sh", "ci/suite.xml"]);
  expect([...(await loadedBySettings(files.paths, files))]).toEqual(["dev/aids.php", "init.php"]);
});

describe("running single files", () => {
  const root = scratch({ "ATest.php": "<?php", "BTest.php": "<?php #[Depends('testA')]" });
  const argsFor = (line, file, only) =>
    phpunit
      .narrow({ command: "php", args: line.split(" "), cwd: root, env: {} }, [file, "gone.php"], root, only)
      .map(({ args }) => args.join(" ").replace(`${root}/`, "").replace(" --no-coverage --no-logging", ""));
  // biome-ignore format: a row for each command
  test.each([
    ["-d a=1 phpunit -c ci tests --group slow", "ATest.php", undefined, "-d a=1 phpunit -c ci --group slow ATest.php"],
    ["phpunit --coverage-text --log-junit a.xml --coverage-html=b --colors --stop-on-failure tests", "ATest.php", undefined, "phpunit --colors ATest.php"],
    ["phpunit --filter x", "ATest.php", ["A > testA > with data set #0"], "phpunit --filter /::(?:testA)(?:$|[ #@])/ ATest.php"],
    ["phpunit --filter x", "BTest.php", ["B > testB"], "phpunit --filter x BTest.php"],
  ])("%s", (line, file, only, expected) => expect(argsFor(line, file, only)).toEqual([expected]));
});

test.each([
  [undefined, /^:[^:]+$/],
  ["", /^[^:]+$/],
  ["/own", /^\/own:[^:]+$/],
])("PHP still reads the user's settings where its folder is %j", (PHP_INI_SCAN_DIR, expected) => {
  const attach = (env) => phpProbe.attach(env, { tools: "t", reports: "r" });
  expect(attach(attach({ PHP_INI_SCAN_DIR })).PHP_INI_SCAN_DIR).toMatch(expected);
});

describe("the names that people give a test", () => {
  const named = (name) => ({ id: `tests/CalcTest.php > ${name}`, name, file: "tests/CalcTest.php" });
  const [plain, row] = ["testDoubles", "testRows > with data set #0"].map((name) =>
    named(`App\\Tests\\CalcTest > ${name}`),
  );
  test.each([
    ["CalcTest::testDoubles", [plain]],
    ["\\App\\Tests\\CalcTest::testDoubles()", [plain]],
    ["tests/CalcTest.php::testDoubles", [plain]],
    ["Doubles", [plain]],
    ["CalcTest::testRows", [row]],
    ["App\\Tests\\CalcTest::testRows with data set #0", [row]],
    ["OtherTest::testDoubles", []],
  ])("%s", (claim, expected) => expect(testsNamed([plain, row], claim)).toEqual(expected));
  test("a known failure needs no namespace", () => expect(isKnownFailure(plain, ["CalcTest::testDoubles"])).toBe(true));
});

test.each([
  ["$this->assertTrue(true);", true],
  ["double(2);\n$this->addToAssertionCount(1);", true],
  ["self::assertSame(f(2), f(2));", true],
  ["double(2);", true],
  ["$this->assertSame(4, double(2));", false],
  ["$this->expectException(A::class);\ndouble(2);", false],
  ["$this->sameAsGolden(double(2));", false],
  ["$logger->expects($once);", false],
])("a test of %j asserts nothing: %s", (body, expected) => {
  const next = "  private function aid() {\n    $this->assertSame(1, one());\n  }";
  expect(assertsNothing(`  public function testA(): void\n  {\n${body}\n  }\n${next}`)).toBe(expected);
});

test.each([
  ["detectsTests", "if (defined('PHPUNIT_COMPOSER_INSTALL')) {", true],
  ["detectsTests", "if (class_exists(\\PHPUnit\\Framework\\TestCase::class, false)) {", true],
  ["detectsTests", "if (defined('APP_ROOT')) {", false],
  ["suppressingComment", "@phpstan-ignore-next-line", true],
  ["importsAssertions", "<?php\nnamespace PHPUnit\\Framework;", true],
  ["importsAssertions", "<?php\nnamespace App;\nuse PHPUnit\\Framework\\Assert;", false],
  ["testRunners", "php -d a=1 tools/phpunit.phar tests", true],
  ["linters", "vendor/bin/phpunit", false],
])("%s in %j: %s", (field, text, expected) => expect(matches(field, text)).toBe(expected));

test("comments and strings are told from attributes and from the text round the tags", async () => {
  const text = "it's # no<?php #[A] function f() { # one\n return <<<X\n// no\nX; }";
  const spans = (await scanSource("a.php", text)).map(({ kind, start, end }) => `${kind} ${text.slice(start, end)}`);
  expect(spans).toEqual(["string it's # no", "comment # one", "string <<<X\n// no\nX"]);
});

const edited = (text) => evidenceOf({ edits: { "a.php": `<?php\n${text}\n` } });

test.each([
  ["function f($n): int { return $n + 2; }", ["($n + 2) + 1", "$n - 2", "3"]],
  ["function f($n): Money { if ($n) return $n->g(TRUE); }", ["(!($n))", "FALSE"]],
  ["function f($n) { $this->logger->info('a'); }", []],
  ["function f($n) { if (!$n) throw new A('b'); }", []],
  ["function f($n) { return $n; }\nfunction g($n) { rmdir($n); }", []],
])("the mutants of %s", async (text, expected) => {
  const [code] = await changedCode(await edited(text));
  expect(code.statements.flatMap(({ id }) => mutantsOf(code, id, false)).map((one) => one.text)).toEqual(expected);
});

test("a function that reads its parameter is no stub", async () => {
  const [file] = await sourceFiles(
    await edited("function real($n) { return $n * 2; }\nfunction stub($n) { return 4; }"),
  );
  expect(constantFunctions(file).map(({ name }) => name)).toEqual(["stub"]);
});

test.each([
  ["function testA() { $this->assertSame(1, f()); self::assertEquals([], g()); }", 2],
  ["#[Test] function a() { assertSame(1, f()); }\n/** @test */\nfunction b() { assertSame(1, f()); }", 2],
  ["function testA() { try { $this->assertSame(1, f()); } catch (E) {} }", 0],
  ["function testA() { $this->expectException(E::class); $this->assertSame(1, f()); }", 0],
  ["function testA() { $this->assertSame(actual: f(), expected: 1); }", 0],
  ["function aid() { $this->assertSame(1, f()); }", 0],
])("%s has %i values to falsify", async (body, count) => {
  const { falsified } = await phpFalsifier.rewrite({ source: `<?php class A {\n${body}\n}`, log: "log" });
  expect(falsified).toBe(count);
});
