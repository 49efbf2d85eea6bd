import type { Language } from "../language.ts";
import * as syntax from "../source/syntaxes.ts";
import { byTokens } from "../source/tokens.ts";
import { assertsNothing, casesIn, TAUTOLOGY } from "./cases.ts";
import { cChecks } from "./checks.ts";
import { isCMakeFile } from "./cmake/commands.ts";
import { cmakeChoice, cmakeOverlay } from "./cmake/lists.ts";
import { withSourcesOf } from "./makefile.ts";
import { headerOverlay, sourceOverlay } from "./overlays.ts";
import { CODE, isHeader, isTestSource, TEST_FILES } from "./paths.ts";
import { probe } from "./reports/read.ts";
import { ctest, googleTest } from "./runners.ts";
import { furtherSetup, rebuilds } from "./setup.ts";

/** The scripts of CMake's that ctest reads, and those that run a program and judge its output. */
const SCRIPTS =
  /^(?:CTest(?:Custom|Config)|(?:[Rr]un|[Cc]ompare|[Vv]erify|[Ee]xpect)(?:[A-Z_-][\w-]*)?)\.cmake(?:\.in)?$/;
const PRODUCT = /(?:^|\/)(?:src|source|lib)\/[^\n]{0,300}\.(?:cc|cpp|cxx)$/;
const PRESETS = /^CMake(?:User)?Presets\.json$/;
const EMPTIES_ASSERT =
  /^\s*#\s*define\s+assert\([\w. ]*\)\s*(?:\(?\(void\) ?\(?0\)*\s*)?$|^(?:extern \S+ )?void __assert(?:_fail|_rtn)\(.*\{/m;

export const c: Language = {
  name: "c",
  titles: { C: "test_a.c", "C++": "a_test.cpp" },
  code: CODE,
  scanners: { "c h cc cpp cxx c++ cppm ixx cu hh hpp hxx h++ inl ipp tpp tcc cuh m mm": byTokens(syntax.C) },
  testFiles: TEST_FILES,
  settings: [SCRIPTS, PRESETS, /^(?:\.clang-(?:tidy|format)|CPPLINT\.cfg)$/],
  overlayFor(path, isSource) {
    if (!isSource) return undefined;
    if (isCMakeFile(path)) return cmakeOverlay;
    if (isHeader(path)) return headerOverlay;
    return PRODUCT.test(path) && !isTestSource(path) ? sourceOverlay : undefined;
  },
  withSourcesOf,
  testChoice: (path, text) => (isCMakeFile(path) ? cmakeChoice(text) : undefined),
  testRanges: (text) => casesIn(text).map(({ line, lastLine }) => ({ first: line, last: lastLine })),

  suppressingComment: /NOLINT|cppcheck-suppress|clang-format off|[LG]COVR?_EXCL/,
  suppressingCode: /#\s*pragma\s+(?:(?:GCC|clang) diagnostic ignored|warning ?\( ?disable)|\bno_sanitize\w*\b/,
  stub: /(?<![.\w])(?:NOT_IMPLEMENTED|UNIMPLEMENTED|TODO)\(\s*\)/,
  detectsTests:
    /^\s*#\s*(?:if|elif|ifn?def)\b.{0,80}\b(?:UNIT_?TEST(?:S|ING)?|UNDER_TEST|TESTING|GTEST_(?:TEST|API_)|GOOGLETEST_INCLUDE_\w+)\b|getenv ?\( ?"(?:GTEST_|CTEST_|DART_TEST|DASHBOARD_TEST)|\bUnitTest::GetInstance\b/,
  replacesAssertion: EMPTIES_ASSERT,
  importsAssertions: /define\s+assert\(|void __assert/,
  tautology: TAUTOLOGY,
  assertsNothing,

  linters: /^(?:clang-(?:tidy|format)|cppcheck|cpplint)(?: |$)/,
  testRunners: /^ctest(?: |$)/,
  cannotRun:
    /^No CMAKE_\w+_COMPILER could be found|^ {2}Could NOT find \w+|^CMake Error: (?:The source directory|No such preset|Could not read presets)|^ {2}Compatibility with CMake < [\d.]+ has been removed/m,

  toolchain: ["cc", "--version"],
  furtherSetup,
  rebuilds,
  // A cache keeps the values of the preset that it was first configured with.
  setupInputs: (paths) => paths.filter((path) => PRESETS.test(path)),
  neverWork: ["CMakeCache.txt", "CMakeFiles/", "CTestTestfile.cmake", "**/Testing/Temporary/", "cmake-build-*/"],
  toolCaches: ({ env, home, cache }) => ({ ccache: [`${env.CCACHE_DIR || `${cache}/ccache`}/`, `${home}/.ccache/`] }),

  testCommand: {
    command: "cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure",
    files: ["CMakeLists.txt"],
    weak: true,
  },
  checks: cChecks,
  probe,
  runners: [ctest, googleTest],
};
