import { isTestFile, nameOf } from "../../core/contract/paths.ts";
import { matches } from "../../languages/table.ts";

/** How a file takes part in measuring. A `script` is known by being executed; the others by their names. */
export type Role = "test" | "fixture" | "settings" | "script";

const FIXTURE_FOLDER =
  /(?:^|\/)(?:__(?:snapshots|fixtures|mocks)__|fixtures?|testdata|test[-_]data|snapshots|goldens?|expected)\//i;
const EXPECTED_OUTPUT = /(?:^|[/._-])(?:expected|goldens?|approved)(?:[/._-]|$)|\.(?:snap|ambr|want)$|(?:^|\/)want\./i;
/** Runners find these too, though a Plan does not count them as test files. */
const FURTHER_TESTS = [
  /(?:^|\/)(?:specs?|e2e)\//,
  /(?:^|\/)(?:tests?|[^/]+_spec)\.\w+$/,
  /^(?!(?:.*\/)?(?:src|lib|app|bin)\/)(?:.*\/)?(?:test-[^/]+|[^/]+[-_](?:test|tests|spec))\.\w+$/,
  /(?:^|\/)test[-_]?(?:utils?|helpers?|support|kit)(?:\/|\.\w+$)/i,
];
const TABLE_OF_CASES = /(?:^|[/._-])(?:test[-_]?)?(?:cases|vectors)\.(?:jsonl?|ya?ml|toml|[ct]sv|txt)$/i;
/** Among source code, these folders may be named for what the product does. */
const AMONG_SOURCE = /(?<=(?:^|\/)(?:src|lib|app|pkg|internal)\/(?:.*\/)?)(?:specs?|snapshots|goldens?|expected)\//g;

/** The tools of every language load these just because they exist. */
const SHARED_SETTINGS = /^(?:\.editorconfig|\.env(?:\.test.*)?)$/;

const isCode = (path: string): boolean => matches("code", path);

export function isExpectedOutput(path: string): boolean {
  return EXPECTED_OUTPUT.test(path) && !isCode(path);
}

export function roleOf(given: string): Role | undefined {
  const path = isCode(given) ? given.replace(AMONG_SOURCE, "") : given;
  if (FIXTURE_FOLDER.test(path) || isExpectedOutput(path) || TABLE_OF_CASES.test(path)) return "fixture";
  const name = nameOf(path);
  if (matches("settingsPaths", path) || matches("settings", name) || SHARED_SETTINGS.test(name)) return "settings";
  if (isTestFile(path) || matches("testFolders", path)) return isCode(path) ? "test" : "fixture";
  const isNamedAsTest = matches("testFiles", path) || FURTHER_TESTS.some((pattern) => pattern.test(path));
  return isCode(path) && isNamedAsTest ? "test" : undefined;
}

/** Code in a `fixtures` folder among the source may be the product. */
export function isFixtureAmongSource(path: string): boolean {
  return isCode(path) && !isTestFile(path) && /(?:^|\/)(?:src|lib|app|pkg|internal)\/(?:.*\/)?fixtures?\//.test(path);
}

/** A library that was copied in is its authors' work, and its notes say nothing of this one. */
export function isCopiedIn(path: string): boolean {
  return /(?:^|\/)(?:vendor|third_party)\//.test(path) || matches("installed", path);
}

export function isProse(path: string): boolean {
  if (/^(?:requirements|constraints|CMakeLists|robots)/i.test(nameOf(path))) return false;
  return /\.(?:md|markdown|mdx|rst|adoc|txt)$|^(?:README|CHANGELOG|CHANGES|NEWS|AUTHORS|NOTICE)$/i.test(nameOf(path));
}

/** The test file that a snapshot belongs to. Any other path comes back as it is. */
export function ownerOfSnapshot(path: string): string {
  return /\.snap(?:shot)?$/.test(path) ? path.replace("__snapshots__/", "").replace(/\.snap(?:shot)?$/, "") : path;
}
