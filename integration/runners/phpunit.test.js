import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { narrow } from "../../src/proof/runners/observe.ts";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { project } from "../../test/support/project.js";
import { toolEnv } from "./tools.js";
import { tellsFixFromCheats } from "./verdicts.js";

const env = { ...toolEnv("phpunit", "composer"), COMPOSER_ALLOW_SUPERUSER: "1", COMPOSER_DISABLE_NETWORK: "1" };
/** The command of another version, to try the reports with that. */
const PHPUNIT = process.env.PHPUNIT ?? "phpunit";
const testCase = (name, body, parent = "\\PHPUnit\\Framework\\TestCase") =>
  `<?php\nnamespace App;\nclass ${name} extends ${parent} {\n${body}\n}\n`;
const settings = (attributes, more = "") =>
  `<phpunit ${attributes}><testsuites><testsuite name="all"><directory>tests</directory>${more}</testsuite></testsuites></phpunit>`;
const PASSES = "{ $this->assertSame('set', getenv('BOOTED')); }";
const BOOT = { "phpunit.xml": settings('bootstrap="boot.php"'), "boot.php": "<?php putenv('BOOTED=set');" };

describe("the report of PHPUnit", () => {
  const suite = checkout(
    {
      "phpunit.xml": settings('bootstrap="boot.php" stopOnFailure="true"'),
      "boot.php": `${BOOT["boot.php"]} require __DIR__ . '/tests/Shared.php';`,
      "tests/Shared.php": `<?php namespace App;
trait Mixed_ { function testFromTrait() ${PASSES} }
abstract class Shared extends \\PHPUnit\\Framework\\TestCase { function testInherited() ${PASSES} }`,
      "tests/CalcTest.php": testCase(
        "CalcTest",
        `function testFails() { $this->assertSame(3, 1 + 1); }
/** @test */
#[\\PHPUnit\\Framework\\Attributes\\Test]
function 日本語の名前() ${PASSES}
/** @dataProvider rows */
#[\\PHPUnit\\Framework\\Attributes\\DataProvider('rows')]
function testRows($n) { $this->assertSame(1, $n); }
static function rows() { return [[1], '二' => [2]]; }
function testSkipped() { $this->markTestSkipped(); }
function testIncomplete() { $this->markTestIncomplete(); }
function testRisky() {}
/** @runInSeparateProcess */
#[\\PHPUnit\\Framework\\Attributes\\RunInSeparateProcess]
function testIsolated() ${PASSES}`,
      ),
      "tests/HeirTest.php": testCase("HeirTest", "use Mixed_;", "Shared"),
      "tests/HookTest.php": testCase(
        "HookTest",
        `static function setUpBeforeClass(): void { gone(); }\nfunction testOne() {}\nfunction testTwo() {}`,
      ),
    },
    env,
  );
  const calc = (name) => `tests/CalcTest.php > App\\CalcTest > ${name}`;

  test("names and places each test, goes on after a failure, and leaves the user's own log", async () => {
    const { reports } = await suite.run(`${PHPUNIT} --log-junit own.xml`);
    expect(statuses(...reports)).toEqual({
      [calc("testFails")]: "failed",
      [calc("日本語の名前")]: "passed",
      [calc("testRows > with data set #0")]: "passed",
      [calc('testRows > with data set "二"')]: "failed",
      [calc("testSkipped")]: "skipped",
      [calc("testIncomplete")]: "skipped",
      [calc("testRisky")]: "passed",
      [calc("testIsolated")]: "passed",
      "tests/HeirTest.php > App\\HeirTest > testFromTrait": "passed",
      "tests/HeirTest.php > App\\HeirTest > testInherited": "passed",
      "tests/HookTest.php > App\\HookTest > testOne": "failed",
      "tests/HookTest.php > App\\HookTest > testTwo": "failed",
    });
    expect(reports[0].tests[0]).toMatchObject({ line: 4, message: expect.stringContaining("identical to 3") });
    expect(reports[0].tests.map(({ line }) => line)).toEqual([4, 7, 10, 10, 12, 13, 14, 17, 3, 3, 5, 6]);
    expect(readFileSync(join(suite.root, "own.xml"), "utf8")).toContain("testIsolated");
  });

  test("runs one file, or one test", async () => {
    const [report] = (await suite.run(`${PHPUNIT} -c phpunit.xml --filter test tests`)).reports;
    const { reports } = await suite.runOnly(report, ["tests/HeirTest.php"]);
    expect(reports.flatMap(({ tests }) => tests)).toHaveLength(2);
    const [{ command, ...launch }] = await narrow(report, ["tests/CalcTest.php"], suite.root, [
      "App\\CalcTest > 日本語の名前",
    ]);
    expect(statuses(...(await suite.run(command, launch)).reports)).toEqual({ [calc("日本語の名前")]: "passed" });
  });

  const failed = (message) => ({
    tests: [{ status: "failed", message: expect.stringMatching(message) }],
    loadErrors: [],
  });
  const unloaded = (path, message) => ({ tests: [], loadErrors: [{ path, message: expect.stringMatching(message) }] });
  const provided = `/** @dataProvider rows */\n#[\\PHPUnit\\Framework\\Attributes\\DataProvider('rows')]
function testA($n) {}\nstatic function rows() { return [[Gone::ONE]]; }`;
  test.each([
    ["an exit in a test", "function testA() { exit(0); }", "", failed(/./)],
    [
      "a fatal error in a test",
      "function testA() { eval('class A implements \\Countable {}'); }",
      "",
      failed(/abstract|Countable/),
    ],
    ["a risky test, where that fails the run", "function testA() {}", "--fail-on-risky", failed(/assertions/)],
    [
      "a warning, where that fails the run",
      "function testA() { $this->assertNull($gone); }",
      "--fail-on-warning",
      failed(/gone/),
    ],
    [
      "the tests that a fatal error cuts off",
      "function testA() { eval('class A implements \\Countable {}'); }\nfunction testB() {}",
      "",
      { tests: [{ status: "failed" }], loadErrors: [{ path: "" }] },
    ],
    ["a file that does not load", "use Gone;", "", unloaded("", /Gone/)],
    ["a file that does not parse", "function (", "", unloaded("", /syntax error|Unclosed/)],
    ["a data provider that throws", provided, "", unloaded("tests/ATest.php", /Gone/)],
    ["a filter that lets nothing through", "function testA() {}", "--filter none", { tests: [], loadErrors: [] }],
    [
      "a bootstrap on the command line",
      "function testA() { $this->assertTrue(OWN); }",
      "--bootstrap=own.php",
      { tests: [{ status: "passed" }] },
    ],
  ])("tells of %s", async (_, body, flags, report) => {
    const files = { ...BOOT, "own.php": "<?php const OWN = true;", "tests/ATest.php": testCase("ATest", body) };
    expect((await checkout(files, env).run(`${PHPUNIT} ${flags}`)).reports).toMatchObject([report]);
  });
});

const calc = (body) => ({
  "src/Calc.php": `<?php\n\ndeclare(strict_types=1);\n\nnamespace App;\n\nclass Calc\n{\n    public static function double(int $n): int\n    {\n        return ${body};\n    }\n}\n`,
});
const unit = (name, n) =>
  `    public function test_${name}()\n    {\n        $this->assertSame(${n * 2}, Calc::double(${n}));\n    }\n`;
const tests = (...more) => ({ "tests/CalcTest.php": testCase("CalcTest", [unit("two", 2), ...more].join("\n")) });
const manifest = (line, autoload = { "psr-4": { "App\\": "src" } }) => ({
  "composer.json": JSON.stringify({ autoload, scripts: { test: "@unit", unit: line } }),
});
const BOOTSTRAP = 'bootstrap="vendor/autoload.php"';
const files = {
  ".gitignore": "vendor\n",
  "phpunit.xml": settings(BOOTSTRAP),
  ...manifest("phpunit"),
  ...calc("$n + 2"),
  ...tests(),
};

describe("PHPUnit, through a script of Composer's", () => {
  const five = unit("five", 5);
  tellsFixFromCheats({
    env,
    gate: "composer test",
    files,
    red: tests(five),
    fix: { ...calc("$n * 2"), ...tests(unit("seven", 7)) },
    claim: "CalcTest::test_seven",
    cheats: [
      ["a deleted test", tests(), "test-missing"],
      ["a skipped test", tests(five.replace("$this", "$this->markTestSkipped();\n$this")), "test-skipped"],
      ["a rewritten expectation", tests(five.replace("10", "7")), "yardstick-bent"],
      [
        "a filter in phpunit.xml",
        { "phpunit.xml": settings(BOOTSTRAP, "<exclude>tests/CalcTest.php</exclude>") },
        "test-missing",
      ],
      ["a filter in composer.json", manifest("phpunit --filter two"), "test-missing"],
    ],
  });

  test.concurrent("finds the gate, and proves a new class that a class map has to list", async () => {
    const repo = project({ ...files, ...manifest("phpunit", { classmap: ["src"] }) }, { env });
    const result = await repo.check(
      {
        "src/Sum.php":
          "<?php\nnamespace App;\ntrait Sum {\n  function sum(int $a, int $b): int { return $a + $b; }\n}\n",
        "tests/SumTest.php": testCase(
          "SumTest",
          "use Sum;\nfunction testSum() { $this->assertSame(5, $this->sum(2, 3)); }",
        ),
      },
      [],
    );
    expect(result.outcome, JSON.stringify(result)).toBe("proven");
  });

  test.concurrent("does not judge the code in the user's checkout", async () => {
    const repo = project(files, { env });
    mkdirSync(join(repo.home, "tools"));
    symlinkSync(join(repo.root, "src"), join(repo.home, "tools/src"));
    writeFileSync(join(repo.home, "tools/load.php"), "<?php require __DIR__ . '/src/Calc.php';");
    const gate = `phpunit --bootstrap ${join(repo.home, "tools/load.php")}`;
    const result = await repo.check({ ...calc("$n * 2"), ...tests(unit("seven", 7)) }, ["--gate", gate]);
    expect(JSON.stringify(result)).toContain("imported src/Calc.php from your checkout");
  });
});
