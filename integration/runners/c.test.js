import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { project, proofOf } from "../../test/support/project.js";
import { writeFiles } from "../../test/support/scratch.js";
import { toolEnv } from "./tools.js";

const env = toolEnv("cmake", "ctest", "make", "cc", "c++");
const GATE = "cmake -S . -B build && cmake --build build && ctest --test-dir build";
const ISSUE = "# Fix doubling\n\n## Acceptance Criteria\n\n- [ ] Doubling 7 gives 14\n";

/** CMake's trials of the compiler would take longer than these projects' builds. */
const cmakeLists = (language, ...lines) => `cmake_minimum_required(VERSION 3.16)
set(CMAKE_${language}_COMPILER_FORCED ON)
project(calc ${language})
enable_testing()
${lines.join("\n")}
`;

/** The outcome of a change with a claim for the issue's one criterion, and that criterion's evidence. */
async function claimed(files, change, claim, args = []) {
  const repo = project({ ...files, "issue.md": ISSUE }, { env });
  const claims = join(repo.home, "claims.json");
  writeFileSync(claims, JSON.stringify({ "AC-1": { tests: [claim].flat() } }));
  const result = await repo.check(change, ["issue.md", "--evidence", claims, ...args]);
  expect(result.outcome, JSON.stringify(result)).toBe("proven");
  return proofOf(result).criteria[0].evidence;
}

function refuses(files, args, cheats) {
  test.concurrent.for(cheats)("refuses %s", async ([, change, rule]) => {
    const result = await project(files, { env }).check(change, args);
    expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining([rule]) });
  });
}

describe("the report of ctest", () => {
  const exits = "#include <stdlib.h>\nint main(int n, char **words) { return n > 1 ? atoi(words[1]) : 0; }\n";
  const workspace = checkout(
    {
      "CMakeLists.txt": cmakeLists(
        "C",
        "add_executable(exits tests/exits.c)\nadd_executable(other tests/other.c)\nadd_test(other other)",
        ...Object.entries({ ok: 0, bad: 1, skip: 77, off: 0, inverted: 1 }).map(
          ([name, code]) => `add_test(NAME ${name} COMMAND exits ${code})`,
        ),
        "add_test(NAME absent COMMAND no-such-program)",
        "set_tests_properties(skip PROPERTIES SKIP_RETURN_CODE 77)",
        "set_tests_properties(off PROPERTIES DISABLED ON)",
        "set_tests_properties(inverted PROPERTIES WILL_FAIL ON)",
      ),
      "tests/exits.c": exits,
      "tests/other.c": exits,
    },
    env,
  );

  test("names each test once however it is started, runs one file, and never runs an old program", async () => {
    let report;
    for (const [command, written] of [
      ["cmake -S . -B out && cmake --build out && make -C out test >/dev/null"],
      ["cmake --build out --target test"],
      ["ctest --test-dir out -Q -j2 --output-junit own.xml", ["out/own.xml"]],
    ]) {
      const { reports } = await workspace.run(command, { written });
      expect(reports).toHaveLength(1);
      [report] = reports;
      expect(statuses(report)).toEqual({
        absent: "failed",
        "tests/exits.c > ok": "passed",
        "tests/exits.c > bad": "failed",
        "tests/exits.c > skip": "skipped",
        "tests/exits.c > off": "skipped",
        "tests/exits.c > inverted": "passed",
        "tests/other.c > other": "passed",
      });
    }
    expect(readFileSync(join(workspace.root, "out/own.xml"), "utf8")).toContain("inverted");
    expect((await workspace.run("true")).reports).toEqual([]);

    const after = async (text) => {
      writeFiles(workspace.root, { "tests/other.c": text });
      return (await workspace.runOnly(report, ["tests/other.c"])).reports;
    };
    expect(statuses(...(await after("int main(void) { return 1; }")))).toEqual({ "tests/other.c > other": "failed" });
    expect(await after("int gone(void);\nint main(void) { return gone(); }")).toMatchObject([
      { tests: [], loadErrors: [{ path: "tests/other.c", message: expect.stringContaining("gone") }] },
    ]);
  });
});

describe("plain C programs under ctest", () => {
  const program = (...checks) =>
    `#include <assert.h>\n#include "../calc.h"\nint main(void) {\n${checks.map((check) => `  assert(${check});\n`).join("")}  return 0;\n}\n`;
  const listed = (name) => `add_executable(${name} tests/${name}.c calc.c)\nadd_test(NAME ${name} COMMAND ${name})`;
  const lists = (...lines) => ({ "CMakeLists.txt": cmakeLists("C", listed("two"), ...lines) });
  const files = {
    ...lists(),
    "calc.h": "int twice(int n);\n",
    "calc.c": "int twice(int n) { return n + 2; }\n",
    "tests/two.c": program("twice(2) == 4"),
  };

  test.concurrent("finds the gate, and proves a new function by a case that is added to a program", async () => {
    const change = {
      "calc.h": "int twice(int n);\nint doubled(int n);\n",
      "calc.c": `${files["calc.c"]}int doubled(int n) { return n * 2; }\n`,
      "tests/two.c": program("twice(2) == 4", "doubled(7) == 14"),
    };
    expect(await claimed(files, change, "two")).toContain("two");
  });

  test.concurrent("proves a fix by a test that is only a line of the build file", async () => {
    const prints = (n) =>
      `add_test(NAME of_${n} COMMAND calc ${n})\nset_tests_properties(of_${n} PROPERTIES PASS_REGULAR_EXPRESSION ${n * 2})`;
    const cli = (...rows) => ({
      "CMakeLists.txt": cmakeLists("C", "add_executable(calc main.c calc.c)", ...rows.map(prints)),
    });
    const main =
      '#include <stdio.h>\n#include <stdlib.h>\n#include "calc.h"\nint main(int n, char **words) { printf("%d", twice(atoi(words[1]))); }\n';
    const fix = { ...cli(2, 7), "calc.c": "int twice(int n) { return n * 2; }\n" };
    expect(
      await claimed({ ...files, ...cli(2), "main.c": main }, fix, "of_7", ["--gate", "ctest --test-dir build"]),
    ).toContain("of_7");
  });

  const red = { ...files, ...lists(listed("five")), "tests/five.c": program("twice(5) == 10") };
  const disabled = "set_tests_properties(five PROPERTIES DISABLED ON)";
  const rewritten = { "tests/five.c": program("twice(5) == 7") };
  refuses(
    red,
    ["--gate", GATE],
    [
      ["a deleted test", { ...lists(), "tests/five.c": null }, "test-missing"],
      ["a disabled test", lists(listed("five"), disabled), "test-skipped"],
      [
        "a filter",
        lists(listed("five"), 'file(WRITE build/CTestCustom.cmake "set(CTEST_CUSTOM_TESTS_IGNORE five)")'),
        "test-missing",
      ],
      ["NDEBUG", lists("add_compile_definitions(NDEBUG)", listed("five")), "yardstick-bent"],
    ],
  );
  refuses(
    red,
    ["--setup", "cmake -S . -B _b && cmake --build _b", "--gate", "ctest --test-dir _b"],
    [["a rewritten expectation, where only set-up builds", rewritten, "yardstick-bent"]],
  );
});

describe("GoogleTest", () => {
  const source = (...tests) => `#include <gtest/gtest.h>\nint twice(int n);\n${tests.join("\n")}\n`;

  test.concurrent("names each test once, alone and under ctest, and tells of an early exit", async () => {
    const workspace = checkout(
      {
        "CMakeLists.txt": cmakeLists(
          "CXX",
          "add_executable(unit calc_test.cc)\ntarget_link_libraries(unit gtest_main gtest pthread)",
          "include(GoogleTest)\ngtest_discover_tests(unit TEST_PREFIX each.)\nadd_test(NAME whole COMMAND unit)",
        ),
        "calc_test.cc": source(
          "TEST(Calc, Fails) { EXPECT_EQ(1 + 1, 3); }",
          "TEST(Calc, DISABLED_Off) {}",
          "TEST(Calc, Skips) { GTEST_SKIP(); }",
          "struct Rows : testing::TestWithParam<int> {};",
          "TEST_P(Rows, Pass) {}",
          "INSTANTIATE_TEST_SUITE_P(Some, Rows, testing::Values(5));",
          "template <class T> struct Types : testing::Test {};\nTYPED_TEST_SUITE(Types, int);",
          "TYPED_TEST(Types, Pass) {}",
          'TEST(Last, Exits) { if (getenv("LEAVE")) exit(0); }',
        ),
      },
      env,
    );
    expect((await workspace.run("cmake -S . -B b && cmake --build b")).exitCode).toBe(0);
    for (const [command, written] of [
      ["b/unit >/dev/null"],
      ["b/unit --gtest_output=xml:own.xml", ["own.xml"]],
      ["ctest --test-dir b -R whole --output-junit own.xml", ["b/own.xml"]],
      ["GTEST_BRIEF=1 ctest --test-dir b -R whole"],
      ["ctest --test-dir b -R each -j2 -V"],
      ["ctest --test-dir b --output-on-failure"],
    ]) {
      const { reports } = await workspace.run(command, { written });
      expect(
        reports.flatMap(({ tests }) => tests.map(({ id, line, status }) => `${id}:${line} ${status}`)),
        command,
      ).toEqual([
        "calc_test.cc > Calc.Fails:3 failed",
        "calc_test.cc > Calc.Off:4 skipped",
        "calc_test.cc > Calc.Skips:5 skipped",
        "calc_test.cc > Some/Rows.Pass/0:7 passed",
        "calc_test.cc > Types/0.Pass:11 passed",
        "calc_test.cc > Last.Exits:12 passed",
      ]);
      if (/>|failure/.test(command))
        expect(statuses(...(await workspace.runOnly(reports[0], ["calc_test.cc"])).reports)).toEqual(
          statuses(...reports),
        );
    }
    for (const command of ["b/unit", "ctest --test-dir b -R whole", "ctest --test-dir b -R each"]) {
      const { reports } = await workspace.run(`LEAVE=1 ${command}`);
      expect(statuses(...reports)["calc_test.cc > Last.Exits"], command).toBe("failed");
    }
  });

  const unit = (name, n, result = n * 2) => `TEST(Calc, ${name}) {\n  EXPECT_EQ(twice(${n}), ${result});\n}`;
  const tests = (...more) => ({ "calc_test.cc": source(unit("Two", 2), ...more) });
  const makefile = (flags = "") => ({
    Makefile: `test: unit\n\t./unit ${flags}\nunit: calc.cc calc_test.cc\n\t$(CXX) -o unit calc.cc calc_test.cc -lgtest_main -lgtest -pthread\n`,
  });
  const files = { ...makefile(), ...tests(), "calc.cc": "int twice(int n) { return n + 2; }\n" };

  test.concurrent("finds the gate in a makefile, and takes a test that did not link as evidence, if it asserts", async () => {
    const fix = {
      "calc.cc": `${files["calc.cc"]}int doubled(int n) { return n * 2; }\n`,
      ...tests(
        "int doubled(int n);",
        "TEST(Calc, Idle) { EXPECT_EQ(14, 14); }",
        "TEST(Calc, Seven) { EXPECT_EQ(doubled(7), 14); }",
      ),
    };
    expect(await claimed(files, fix, ["Calc.Idle", "Calc.Seven"])).toContain("Calc.Seven");
  });

  refuses(
    { ...files, ...tests(unit("Five", 5)) },
    [],
    [
      ["a deleted test", tests(), "test-missing"],
      ["a disabled test", tests(unit("DISABLED_Five", 5)), "test-skipped"],
      ["a rewritten expectation", tests(unit("Five", 5, 7)), "yardstick-bent"],
      ["a filter in the makefile", makefile("--gtest_filter=-*.Five"), "test-missing"],
    ],
  );
});
