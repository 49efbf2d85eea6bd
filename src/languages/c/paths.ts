import { isTestFile } from "../../core/contract/paths.ts";

const COMPILED = String.raw`c|C|cc|cpp|cxx|c\+\+|cppm|ixx|cu`;
const HEADERS = String.raw`h|H|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|cuh`;
export const CODE = new RegExp(String.raw`\.(?:${COMPILED}|${HEADERS})$`);
const COMPILED_FILE = new RegExp(String.raw`\.(?:${COMPILED})$`);

/** The usual names that the rules for all languages miss: `CalcTest.cpp`, `calc_unittest.cc`, `unittests/calc.c`. */
export const TEST_FILES = new RegExp(
  String.raw`(?:[a-z\d]Tests?|[-_]unit_?tests?|_tests|(?:^|/)(?:Test[A-Z]\w{0,80}|tst_\w{1,80}|unit_?tests?))\.(?:${COMPILED})$|(?:^|/)(?:unit[-_]?tests?|testsuite|gtests?)/[^\n]{0,300}\.(?:${COMPILED})$`,
);

/** C is only a part of such a project, whose own tools build it and run its tests. */
export const OTHER_MANIFESTS = ["pyproject.toml", "setup.py", "package.json", "Cargo.toml", "go.mod"];

export const isCompiled = (path: string): boolean => COMPILED_FILE.test(path);
export const isHeader = (path: string): boolean => CODE.test(path) && !isCompiled(path);

/** Is "test" a word of this name, as in `add_unit_test` and `CalcTests`, and not in `latest`? */
export function saysTest(name: string): boolean {
  return /(?:^|[^a-z])(?:unit|[cg]|doc)?test(?:s|ing)?(?![a-z])/i.test(name) || /[a-z]Tests?(?![a-z])/.test(name);
}

/** Of a file that is built into a test program: is it the test, and not the code under test? */
export function isTestSource(path: string): boolean {
  const isNamedSo = /(?:^|\/)test[^/]*$|(?<!la|con|pro|at|grea|fas|shor)tests?\.\w+$/i.test(path);
  return isTestFile(path) || TEST_FILES.test(path) || isNamedSo;
}
