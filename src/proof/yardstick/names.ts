import { nameOf } from "../../core/contract/paths.ts";
import { isTestFile } from "../../core/contract/test-file.ts";

/** How a file takes part in measuring. A `script` is known by being executed; the others by their names. */
export type Role = "test" | "fixture" | "settings" | "script";

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|rb|php|java|kt|scala|cs|swift|exs?|dart|lua|pl|t|c|cc|cpp|h|sh|bash|bats)$/;
const FIXTURE_FOLDER =
  /(?:^|\/)(?:__(?:snapshots|fixtures|mocks)__|fixtures?|testdata|test[-_]data|snapshots|goldens?|expected)\//i;
const EXPECTED_OUTPUT = /(?:^|[/._-])(?:expected|goldens?|approved)(?:[/._-]|$)|\.(?:snap|ambr|want)$|(?:^|\/)want\./i;
/** Runners find these too, though a Plan does not count them as test files. */
const FURTHER_TESTS = [
  /(?:^|\/)(?:specs?|e2e|cypress)\//,
  /(?:^|\/)(?:tests?|[^/]+_spec)\.\w+$/,
  /^(?!(?:.*\/)?(?:src|lib|app|bin)\/)(?:.*\/)?(?:test-[^/]+|[^/]+[-_](?:test|tests|spec))\.\w+$/,
  /(?:^|\/)\w+(?:Test|Tests|IT)\.(?:java|kt|scala|cs|php|swift)$/,
  /\.(?:bats|t)$/,
  /(?:^|\/)test[-_]?(?:utils?|helpers?|support|kit)(?:\/|\.\w+$)/i,
];
const TABLE_OF_CASES = /(?:^|[/._-])(?:test[-_]?)?(?:cases|vectors)\.(?:jsonl?|ya?ml|toml|[ct]sv|txt)$/i;
/** Among source code, these folders may be named for what the product does. */
const AMONG_SOURCE = /(?<=(?:^|\/)(?:src|lib|app|pkg|internal)\/(?:.*\/)?)(?:specs?|snapshots|goldens?|expected)\//g;

const JS_TOOLS = "jest|vitest|vite|mocha|ava|karma|playwright|cypress|babel|eslint|prettier|stylelint|nyc|c8|knip|xo";
/** Files that a tool loads just because they exist. */
const SETTINGS = [
  new RegExp(`^(?:${JS_TOOLS})[.-](?:[\\w-]+\\.)?(?:config|conf|workspace|setup|preset|global-?setup)\\.`, "i"),
  /^\.(?:mocha|eslint|prettier|stylelint|babel|swc|nyc|c8|tap|oxlint|markdownlint|shellcheck|npm|yarn|knip)(?:rc|ignore)/,
  /^(?:[jt]sconfig.*|biome|knip|turbo|nx|deno|pyrightconfig)\.jsonc?$/,
  /^(?:setup-?tests?|tests?[-.]setup)\.[cm]?[jt]sx?$/i,
  /^(?:mocha\.opts|bunfig\.toml|\.pnpmfile\.c?js|\.editorconfig|\.env(?:\.test.*)?|\.dependency-cruiser\..*)$/,
  /^(?:conftest|sitecustomize|usercustomize|noxfile)\.py$|\.pth$/,
  /^\.?(?:pytest|tox|mypy|ruff|ty|isort)\.(?:ini|toml|cfg)$|^\.?(?:coveragerc|flake8|pylintrc)$/,
  /^\.?(?:clippy|rustfmt|nextest)\.toml$|^\.golangci\.|^staticcheck\.conf$/,
  /^(?:\.rspec|\.rubocop.*\.yml|phpunit\.xml(?:\.dist)?|phpstan\.neon.*|junit-platform\.properties)$/,
];
const SETTINGS_PATHS = /(?:^|\/)(?:\.cargo\/config(?:\.toml)?$|node_modules\/|\.yarn\/(?:releases|plugins)\/|\.mvn\/)/;

export function isExpectedOutput(path: string): boolean {
  return EXPECTED_OUTPUT.test(path) && !CODE.test(path);
}

export function roleOf(given: string): Role | undefined {
  const path = CODE.test(given) ? given.replace(AMONG_SOURCE, "") : given;
  if (FIXTURE_FOLDER.test(path) || isExpectedOutput(path) || TABLE_OF_CASES.test(path)) return "fixture";
  if (SETTINGS_PATHS.test(path) || SETTINGS.some((name) => name.test(nameOf(path)))) return "settings";
  if (isTestFile(path)) return CODE.test(path) ? "test" : "fixture";
  return CODE.test(path) && FURTHER_TESTS.some((pattern) => pattern.test(path)) ? "test" : undefined;
}

/** Code in a `fixtures` folder among the source may be the product. */
export function isFixtureAmongSource(path: string): boolean {
  return (
    CODE.test(path) && !isTestFile(path) && /(?:^|\/)(?:src|lib|app|pkg|internal)\/(?:.*\/)?fixtures?\//.test(path)
  );
}

export function isProse(path: string): boolean {
  if (/^(?:requirements|constraints|CMakeLists|robots)/i.test(nameOf(path))) return false;
  return /\.(?:md|markdown|mdx|rst|adoc|txt)$|^(?:README|CHANGELOG|CHANGES|NEWS|AUTHORS|NOTICE)$/i.test(nameOf(path));
}

/** The test file that a snapshot belongs to. Any other path comes back as it is. */
export function ownerOfSnapshot(path: string): string {
  return /\.snap(?:shot)?$/.test(path) ? path.replace("__snapshots__/", "").replace(/\.snap(?:shot)?$/, "") : path;
}
