const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__)\//i;
const TEST_NAME = /(?:\.(?:test|spec)(?:-d)?\.|_test\.)[^/]+$|(?:^|\/)test_[^/]+$/i;

/** Is this path a test, or part of a folder of tests? */
export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path);
}
