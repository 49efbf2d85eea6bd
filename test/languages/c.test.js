import { chmodSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gatesIn } from "../../src/features/found-gates/find.ts";
import { assertsNothing, casesIn, partsOf } from "../../src/languages/c/cases.ts";
import { declaredUnder, filesOfTest } from "../../src/languages/c/cmake/declared.ts";
import { linkedIn } from "../../src/languages/c/cmake/generated.ts";
import { staleOptions, writtenTooSoon } from "../../src/languages/c/cmake/stale.ts";
import { c } from "../../src/languages/c/language.ts";
import { Project } from "../../src/languages/c/project.ts";
import { buildErrorsIn } from "../../src/languages/c/reports/build-errors.ts";
import { verdictsLogged, verdictsPrinted } from "../../src/languages/c/reports/ctest.ts";
import { casesPrinted, declaredName } from "../../src/languages/c/reports/googletest.ts";
import { matches } from "../../src/languages/table.ts";
import { roleOf } from "../../src/proof/yardstick/names.ts";
import { reachOf } from "../../src/proof/yardstick/reach.ts";
import { overlayFor } from "../../src/proof/yardstick/touched.ts";
import { scratch } from "../support/scratch.js";

const treeOf = (files) => ({
  paths: Object.keys(files),
  has: (path) => path in files,
  read: async (path) => files[path],
});
const bare = (text) => text.replace(/\s/g, "");

describe("the source", () => {
  // biome-ignore format: a row for each case
  test.each([
    ["src/CalcTest.cpp", "test"], ["calc_unittest.cc", "test"], ["unittests/a.cxx", "test"], ["tests/a.hpp", "test"],
    ["src/latest.c", undefined], ["src/Contest.cpp", undefined], ["cmake/RuntimeFlags.cmake", undefined],
    ["CMakePresets.json", "settings"], ["cmake/CTestCustom.cmake.in", "settings"], ["cmake/RunTest.cmake", "settings"],
  ])("%s is %s", (path, role) => expect(roleOf(path)).toBe(role));

  test("has cases, outside of comments and strings", () => {
    const text = `\ufeffTEST(A, One) {\r\n  f("}");\r\n}\r\n// TEST(A, Gone) {}\nTYPED_TEST_P(B,\n  Two)\n{\n}
INSTANTIATE_TEST_SUITE_P(I, B, V);\nTEST_CASE("adds (all)", "[tag]") { SECTION("part") {} }\nstatic void test_it(void)\n{\n}`;
    expect(casesIn(text)).toEqual([
      { name: "A.One", line: 1, lastLine: 3 },
      { name: "B.Two", line: 5, lastLine: 8 },
      { name: "adds (all)", line: 10, lastLine: 10 },
    ]);
    expect(partsOf(text).slice(3)).toEqual(["test_it", "part"]);
  });

  test.each([
    ["TEST(A, B) {}", true],
    ["TEST(A, B) { twice(7); SUCCEED(); }", true],
    ["TEST(A, B) { EXPECT_EQ(7 * 2, 14); EXPECT_EQ(twice(7), twice(7)); }", true],
    ["TEST(A, B) { EXPECT_EQ(twice(7), 14); }", false],
    ['TEST(A, B) { EXPECT_EQ(f("a"), f("b")); }', false],
    ["TEST(A, B) { CheckTwice(7, 14); }", false],
    ["int main(void) { assert(1); return 0; }", true],
    ["int main(void) { return twice(7) != 14; }", false],
    ["int main(void) { sevens(); return 0; }", false],
  ])("whether %s asserts nothing", (body, expected) => expect(assertsNothing(body)).toBe(expected));

  test.each([
    ["replacesAssertion", "#define assert(x) ((void)0)", true],
    ["replacesAssertion", "#define assert(x) own_check(x)", false],
    ["detectsTests", "#ifdef UNIT_TEST", true],
    ["detectsTests", "#if defined(TESTING)", true],
    ["detectsTests", "#ifndef GTEST_HELPERS_H", false],
    ["suppressingCode", "#pragma GCC diagnostic ignored", true],
    ["stub", "NOT_IMPLEMENTED();", true],
  ])("%s in %s: %s", (field, line, expected) => expect(matches(field, line)).toBe(expected));
});

describe("what measures", () => {
  const LISTS = `add_library(a a.c)\nset(UNIT_TESTS one two)\nset(TEST_SOURCES CalcTest.cpp a.c)\ntarget_compile_options(a PRIVATE -UNDEBUG -O1)\n`;

  test.each([
    ["CMakeLists.txt", "one two", "one"],
    ["CMakeLists.txt", "CalcTest.cpp ", ""],
    ["CMakeLists.txt", " -UNDEBUG", ""],
    ["CMakeLists.txt", "-O1)", '-O1)\nset(CMAKE_C_FLAGS "-O2 -DNDEBUG")'],
    ["CMakeLists.txt", "-O1)", "-O1)\nset(CMAKE_BUILD_TYPE Release)"],
    ["CMakeLists.txt", "-O1)", "-O1)\nlist(FILTER TEST_SOURCES EXCLUDE REGEX Calc)"],
    ["cmake/Own.cmake", "-O1)", "-O1)\nset_tests_properties(a PROPERTIES ENVIRONMENT GTEST_FILTER=A.*)"],
    ["a.h", "-O1)", "-O1)\n#define NDEBUG"],
    ["a.hpp", "-O1)", "-O1)\n#undef EXPECT_EQ\n#define EXPECT_EQ(a, b) \\\n  (void)0"],
  ])("in %s, %j that becomes %j is put back", async (path, from, to) => {
    const { merge } = await overlayFor(path);
    expect(bare(merge(LISTS.replace(from, to), LISTS))).toBe(bare(LISTS));
  });

  test.each([
    ["CMakeLists.txt", "cpp a.c", "cpp a.c b.c"],
    ["CMakeLists.txt", "-O1", "-O2"],
    ["a.h", "-O1)", "-O1)\n#define ASSERT_EQ(a, b) \\\n  if ((a) != (b)) abort()"],
  ])("in %s, %j that becomes %j is the work", async (path, from, to) => {
    const now = LISTS.replace(from, to);
    expect((await overlayFor(path)).merge(now, LISTS)).toBe(now);
  });
});

test("the cases in a source file are put back, and its code stays", async () => {
  const file = (code, result) =>
    `int twice(int n) { return ${code}; }\nTEST_CASE("five") {\n  CHECK(twice(5) == ${result});\n}\n`;
  expect((await overlayFor("src/calc.cpp")).merge(file("n * 2", 7), file("n + 2", 10))).toBe(file("n * 2", 10));
});

test("a makefile keeps the source files of the code that it builds, and its own tests and filters", () => {
  const makefile = (objects, flags = "") => `OBJS = a.o \\\n  ${objects}\ntest: $(OBJS)\n\t./unit ${flags}\n`;
  const [old, now] = [makefile("a_test.o"), makefile("b.o b_test.o", "--gtest_filter=B.*")];
  expect(c.withSourcesOf("Makefile", old, now, "now")).toBe(makefile("a_test.o b.o"));
  expect(c.withSourcesOf("Makefile", old, now, "old")).toBe(makefile(" b_test.o", "--gtest_filter=B.*"));
  expect(c.withSourcesOf("Makefile", old, makefile(""), "now")).toBeUndefined();
});

test("a makefile that hands its goals to other folders runs code", async () => {
  const Makefile = "help:\n\t@echo none\ntest: tests\ntests:\n\t$(MAKE) -C $@ $(MAKECMDGOALS)\n";
  expect((await reachOf(["make test"], "", treeOf({ Makefile }))).does).toBe("run");
});

describe("reports", () => {
  test.each([
    ["A.b", "A.b"],
    ["Some/A.b/0", "A.b"],
    ["A/0.b", "A.b"],
    ["Some/A/int.b", "A.b"],
  ])("%s is declared as %s", (name, declared) => expect(declaredName(name)).toBe(declared));

  test("GoogleTest's output tells of a test that never ended", () => {
    const output = `[==========] Running 3 tests from 1 test suite.\n[ RUN      ] A.a\nno line end[       OK ] A.a (0 ms)
[ RUN      ] I/A.b/0\nwrong\n[  FAILED  ] I/A.b/0, where GetParam() = 5 (0 ms)\n[ RUN      ] A.c\nSegmentation fault`;
    expect(casesPrinted(output).map(({ name, status, message }) => [name, status, message.trim()])).toEqual([
      ["A.a", "passed", ""],
      ["I/A.b/0", "failed", "wrong"],
      ["A.c", "started", "Segmentation fault"],
    ]);
  });

  test("ctest's log is believed only beside its lists", () => {
    const section = (name, end) =>
      `1/4 Test: ${name}\nCommand: ""\nOutput:\n---\nTest Failed.\n<end of output>\n${end}\n`;
    const log =
      ["a b", "absent", "off"].map((name) => section(name, "Test Passed.")).join("") + section("d", "Test Failed.");
    const verdicts = verdictsLogged(log, "2:absent\n", "3:off\n");
    expect([...verdicts.values()].map(({ status }) => status)).toEqual(["passed", "failed", "skipped", "failed"]);
  });

  test.each([
    ["1/2 Test #1: a b .....   Passed    0.00 sec", "passed"],
    [" 1/12 Test  #1: a b .....***Not Run   0.00 sec", "failed"],
    ["1/2 Test #1: a b .....***Not Run (Disabled)   0.00 sec", "skipped"],
    ["1/2 Test #1: a b .....***Exception: SegFault  0.10 sec", "failed"],
    ["1/2 Test #1: a b .....Subprocess aborted***Exception:   0.10 sec", "failed"],
    ["    Test #1: a b .....***Timeout   1.00 sec", "failed"],
  ])("%s", (line, status) => {
    expect(verdictsPrinted(`Test project /b\n${line}`).get("/b").get("a b").status).toBe(status);
  });

  test.each([
    ["tests/a.c:3:5: error: 'x' undeclared", true],
    ["a.c:(.text+0x9): undefined reference to `gone'", true],
    ["tests/a.c:3:5: warning: unused variable", false],
  ])("whether %s refuses code", (line, expected) => expect(buildErrorsIn(line) !== "").toBe(expected));

  test("no text upsets the readers", () => {
    const pieces = [
      "TEST(",
      "A",
      ",",
      ")",
      "{",
      "}",
      '"',
      "\n",
      "\\",
      "$",
      ": ",
      "x.dir/",
      "[ RUN      ] ",
      "1/1 Test: ",
      "Command: ",
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
    const isSound = (text) => {
      for (const read of [linkedIn, casesPrinted, verdictsPrinted, assertsNothing]) read(text);
      verdictsLogged(text, text, text);
      return casesIn(text).every(({ line, lastLine }) => line <= lastLine && lastLine <= text.split("\n").length);
    };
    fc.assert(fc.property(texts, isSound), { seed: 5, numRuns: 200 });
  });
});

describe("a build folder", () => {
  const target = (name, ...sources) => [
    ...sources.map((source) => `build CMakeFiles/${name}.dir/${source}.o: C_COMPILER ../${source} || order`),
    `build ${name}: C_EXECUTABLE_LINKER ${sources.map((source) => `CMakeFiles/${name}.dir/${source}.o`).join(" ")} | a.a`,
  ];
  const root = scratch({
    "CMakeLists.txt": 'option(FAST "" ON)\noption(SAME "" TRUE)',
    "main.c": "int main(void) { assert(1); }",
    "tests/all.c": "int main(void) {}",
    "tests/my sums.c": "",
    "tests/cli.sh": "",
    "b/calc": "",
    "b/CMakeCache.txt": "FAST:BOOL=OFF\nSAME:BOOL=ON\n",
    "b/build.ninja": [...target("calc", "main.c"), ...target("unit", "tests/my$ sums.c", "tests/all.c")].join("\n"),
    "b/CTestTestfile.cmake":
      'add_test([=[a b]=] "unit")\nadd_test(product "calc")\nadd_test(script sh ../tests/cli.sh calc)',
  });
  const project = new Project(root);
  const date = (path, seconds) => utimesSync(join(root, path), seconds, seconds);

  test("tells the files of each test, and never takes the product for one", () => {
    expect(declaredUnder(project, "b").map((one) => [one.name, ...filesOfTest(project, one)])).toEqual([
      ["a b", "tests/all.c", "tests/my sums.c"],
      ["product"],
      ["script", "tests/cli.sh"],
    ]);
  });

  test("shows an option whose default has changed, and a file that make might take for old", () => {
    date("b/CMakeCache.txt", 100);
    date("b/calc", 100.25);
    date("main.c", 100.5);
    expect(staleOptions(project, "b")).toEqual(["FAST"]);
    expect(writtenTooSoon(project)).toEqual(["main.c"]);
    const given = { root, made: ["b"], steps: [{ command: "cmake -B b", folder: "" }], paths: ["main.c"] };
    expect(c.rebuilds(given)).toEqual([{ command: "cmake -UFAST ./b && cmake --build ./b --parallel 4", folder: "" }]);
  });
});

describe("gates and set-up", () => {
  const LISTS = { "CMakeLists.txt": "project(calc)\nenable_testing()\n" };
  const PRESETS = {
    "CMakePresets.json": JSON.stringify({
      configurePresets: [
        { name: "all", binaryDir: `\${sourceDir}/out/\${presetName}` },
        { name: "dev", inherits: "all" },
      ],
      testPresets: [{ name: "quick", configurePreset: "dev" }],
    }),
  };
  const ci = (...steps) => ({
    ".github/workflows/ci.yml": JSON.stringify({
      on: "pull_request",
      jobs: { test: { "runs-on": "ubuntu-latest", steps: steps.map((run) => ({ run })) } },
    }),
  });
  const gate = (options = "", chosen = "", build = "build") =>
    `cmake -S . -B ${build}${options} && cmake --build ${build} --parallel 4 && ctest --test-dir ${build} --output-on-failure${chosen}`;
  const programs = ["sh", "cmake", "ctest", "make"];
  const bin = scratch(Object.fromEntries(programs.map((name) => [name, ""])));
  for (const name of programs) chmodSync(join(bin, name), 0o755);
  const options = 'option(CALC_BUILD_TESTS "" OFF)\noption(CALC_FUZZ_TESTS "" OFF)\n';

  // biome-ignore format: a row for each case
  test.each([
    ["a project", {}, gate()],
    ["tests that are off", { "CMakeLists.txt": LISTS["CMakeLists.txt"] + options }, gate(" -DCALC_BUILD_TESTS=ON")],
    ["a build folder of its own", { "build/notes.txt": "" }, gate("", "", "cmake-build-tests")],
    ["CI's steps", ci("mkdir b && cd b && cmake .. && make", "cd b && ctest -C Release -LE slow"), gate("", " -LE slow")],
    ["CI's make test", ci("mkdir b\ncd b\ncmake ..\nmake\nmake test"), gate()],
    ["CI's test target", ci("cmake -B b", "cmake --build b --target test"), gate()],
    ["a dashboard", ci("ctest -D Experimental -R one"), gate()],
    ["a preset", { ...PRESETS, ...ci("ctest --preset=quick") }, "cmake --preset dev && cmake --build out/dev --parallel 4 && ctest --preset quick --output-on-failure"],
    ["a makefile round CMake", { Makefile: "test:\n\tcmake -B b\n\t$(MAKE) -C b\n\tcd b && ctest\n" }, "make test"],
  ])("are found for %s", async (_, files, expected) => {
    const { gates } = await gatesIn({ files: treeOf({ ...LISTS, ...files }), folder: "", root: bin, env: { PATH: bin } }, "en");
    expect(gates.map(({ command }) => command)).toEqual([expected]);
  });

  test.each([
    [
      "a library",
      "test: unit\n\t./unit\nunit: unit.c liba.a\nliba.a: a.o\n\t$(AR) rcs $@ $^\n\tranlib $@\n",
      ["make test"],
    ],
    [
      "pattern rules",
      "check: bin/unit\n\t@bin/unit -v\nbin/unit: a.o unit.o\n\t@mkdir -p $(@D)\n\t$(CC) $(CFLAGS) -o $@ $^\n%.o: %.c\n\t$(CC) -c $<\n",
      ["make check"],
    ],
    [
      "a folder of its own",
      "test: unit\n\t./unit\nunit: a.c unit.c\n\tmkdir -p build\n\t$(CC) `pkg-config --cflags z` $^ -o $@\n",
      ["make test"],
    ],
    ["a recipe that builds", "test: a.c unit.c\n\t$(CC) $(CFLAGS) $^ -o $@\n\t./$@\n", ["make test"]],
    [
      "two programs",
      "test: one two\n\t./one\n\t./two\none: unit.c\n\tcc -o one unit.c\ntwo: unit.c\n\tcc -o two unit.c\n",
      ["make test"],
    ],
    [
      "a loop",
      "T = one two\ntest: $(T)\n\tfor t in $(T); do ./$$t || exit 1; done\none two: unit.c\n\tcc -o $@ $<\n",
      ["make test"],
    ],
    ["a step that we do not know", "test: one\n\t./one\none: unit.c\n\tstrange-compiler unit.c\n", []],
  ])("are found in a makefile with %s, and never as the program without its build", async (_, Makefile, expected) => {
    const files = treeOf({ Makefile, "a.c": "", "unit.c": "", "tests/one.c": "", "tests/two.c": "" });
    const { gates } = await gatesIn({ files, folder: "", root: bin, env: { PATH: bin } }, "en");
    expect(gates.map(({ command }) => command)).toEqual(expected);
  });

  test.each([
    ["ctest --test-dir out", ["cmake -S . -B out"]],
    ["cd out && make test", ["cmake -S . -B out"]],
    ["cmake --build out --target test", ["cmake -S . -B out"]],
    ["ctest --preset quick", ["cmake --preset dev"]],
    ["cmake -B out && ctest --test-dir out", []],
    ["make test", []],
    ["make -C tests", []],
  ])("%s needs %j", async (gateText, expected) => {
    const files = treeOf({ ...LISTS, ...PRESETS, "tests/Makefile": "" });
    const steps = await c.furtherSetup({ base: files, files, folders: [""], gateText, steps: [] });
    expect(steps.map(({ command }) => command)).toEqual(expected);
  });
});
