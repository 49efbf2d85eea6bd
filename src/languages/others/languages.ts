import { nameOf } from "../../core/contract/paths.ts";
import { packagesIn } from "../javascript/package-json.ts";
import type { Language } from "../language.ts";
import { captures } from "../manifests.ts";
import { byTokens, LIKE_C } from "../source/tokens.ts";
import { cmakeChoice, cmakeOverlay } from "./build-files/cmake.ts";
import { gradleChoice, gradleOverlay } from "./build-files/gradle.ts";
import { pomChoice, pomOverlay } from "./build-files/maven.ts";
import { composerChoice, composerOverlay, phpunitChoice } from "./build-files/php.ts";
import { rspecChoice } from "./build-files/rspec.ts";
import { otherChecks } from "./checks.ts";
import { scanMarkup } from "./markup.ts";
import * as syntax from "./syntaxes.ts";

const GRADLE_FILE = /\.gradle(?:\.kts)?$/;
const PHPUNIT_FILE = /^phpunit(?:\.xml(?:\.dist)?|\.dist\.xml)$/;

/** The ecosystems whose runners we cannot read. One that outgrows its entry gets a folder. */
export const OTHERS: readonly Language[] = [
  {
    name: "jvm",
    code: /\.(?:java|kt|scala)$/,
    scanners: {
      java: byTokens(syntax.C),
      "kt kts scala": byTokens(syntax.KOTLIN),
      "groovy gradle jenkinsfile": byTokens(syntax.DART),
    },
    testFiles: /(?:^|\/)\w+(?:Test|Tests|IT)\.(?:java|kt|scala)$/,
    settings: /^junit-platform\.properties$/,
    settingsPaths: /(?:^|\/)\.mvn\//,
    overlayFor(path) {
      if (nameOf(path) === "pom.xml") return pomOverlay;
      return GRADLE_FILE.test(path) ? gradleOverlay : undefined;
    },
    testChoice(path, text) {
      if (nameOf(path) === "pom.xml") return pomChoice(text);
      return GRADLE_FILE.test(path) ? gradleChoice(text) : undefined;
    },
    suppressingCode: /@SuppressWarnings\b|@Suppress\(/,
    stub: /(?<![.\w])TODO\(\s*\)/,
    // A task that Gradle answers from its cache runs no test, and its daemon has another run's environment.
    gateVariables: (env) => ({
      ...env,
      GRADLE_OPTS: `${env.GRADLE_OPTS ?? ""} -Dorg.gradle.caching=false -Dorg.gradle.daemon=false`.trim(),
    }),
    toolCaches: ({ env, home }) => ({
      "mvn mvnw": [`${home}/.m2/repository/`, `${home}/.m2/wrapper/`],
      "gradle gradlew": [`${env.GRADLE_USER_HOME || `${home}/.gradle`}/`],
      sbt: [`${home}/.sbt/`, `${home}/.ivy2/`],
    }),
  },
  {
    name: "ruby",
    code: /\.rb$/,
    scanners: { "rb rake gemspec gemfile rakefile ruby": byTokens(syntax.RUBY) },
    settings: /^(?:\.rspec|\.rubocop.*\.yml)$/,
    testChoice: (path, text) => (nameOf(path) === ".rspec" ? rspecChoice(text) : undefined),
    suppressingComment: /rubocop[: ] *disable/,
    linters: /^rubocop(?: |$)/,
    interpreters: /^ruby$/,
    taskFiles: { rake: ["Rakefile"] },
    lockfiles: /^Gemfile\.lock$/,
    toolCaches: ({ home, data }) => ({ bundle: [`${home}/.bundle/cache/`, `${home}/.gem/ruby/`, `${data}/gem/ruby/`] }),
    dependencies: {
      isManifest: (path) => /(?:^|\/)Gemfile$|\.gemspec$/.test(path),
      missing: /cannot load such file -- ([\w/-]+)|Could not find (?:gem )?'?([a-z][\w-]*?)(?:-\d|[ '])/g,
      declared: (_, text) => captures(text, /(?:^\s*gem|_dependency)[ (]+["']([\w-]+)/gm),
      provides: (dependency, missing) => [missing.split("/")[0], missing.replaceAll("/", "-")].includes(dependency),
      install: () => "bundle install",
    },
  },
  {
    name: "php",
    code: /\.php$/,
    scanners: { php: byTokens(syntax.PHP) },
    testFiles: /(?:^|\/)\w+(?:Test|Tests|IT)\.php$/,
    settings: [PHPUNIT_FILE, /^phpstan\.neon.*$/],
    overlayFor: (path) => (nameOf(path) === "composer.json" ? composerOverlay : undefined),
    testChoice(path, text) {
      if (nameOf(path) === "composer.json") return composerChoice(text);
      return PHPUNIT_FILE.test(nameOf(path)) ? phpunitChoice(text) : undefined;
    },
    interpreters: /^php$/,
    lockfiles: /^composer\.lock$/,
    toolCaches: ({ env, home }) => ({ composer: [`${env.COMPOSER_CACHE_DIR || `${home}/.composer/cache`}/`] }),
    dependencies: {
      isManifest: (path) => nameOf(path) === "composer.json",
      missing: /Failed opening required '[^']*(vendor)\/autoload\.php'/g,
      declared: (_, text) => packagesIn(text, ["require", "require-dev"]).filter((name) => name.includes("/")),
      provides: () => true,
      install: () => "composer install",
    },
  },
  {
    name: "perl",
    code: /\.(?:pl|t)$/,
    scanners: { "pl pm perl": byTokens(syntax.RUBY) },
    testFiles: /\.t$/,
    interpreters: /^perl$/,
    dependencies: {
      isManifest: (path) => nameOf(path) === "cpanfile",
      missing: /you may need to install the ([\w:]+) module/g,
      declared: (_, text) => captures(text, /requires\s+["']([\w:]+)/g),
      install: () => "cpanm --installdeps .",
    },
  },
  {
    name: "c",
    code: /\.(?:c|cc|cpp|h)$/,
    scanners: { "c h cc cpp cxx hh hpp hxx m mm": byTokens(syntax.C) },
    overlayFor: (path) => (nameOf(path) === "CMakeLists.txt" ? cmakeOverlay : undefined),
    testChoice: (path, text) => (nameOf(path) === "CMakeLists.txt" ? cmakeChoice(text) : undefined),
  },
  {
    name: "csharp",
    code: /\.cs$/,
    scanners: { cs: byTokens(syntax.C) },
    testFiles: /(?:^|\/)\w+(?:Test|Tests|IT)\.cs$/,
    suppressingCode: /#pragma warning disable/,
    toolCaches: ({ home, data }) => ({ dotnet: [`${home}/.nuget/`, `${home}/.dotnet/`, `${data}/NuGet/`] }),
  },
  {
    name: "swift",
    code: /\.swift$/,
    scanners: { swift: byTokens(syntax.KOTLIN) },
    testFiles: /(?:^|\/)\w+(?:Test|Tests|IT)\.swift$/,
  },
  {
    name: "elixir",
    code: /\.exs?$/,
    scanners: { "ex exs": byTokens(syntax.RUBY) },
    lockfiles: /^mix\.lock$/,
    toolCaches: ({ home }) => ({ mix: [`${home}/.hex/`, `${home}/.mix/`] }),
  },
  {
    name: "dart",
    code: /\.dart$/,
    scanners: { dart: byTokens(syntax.DART) },
    lockfiles: /^pubspec\.lock$/,
    toolCaches: ({ env, home }) => ({ dart: [`${env.PUB_CACHE || `${home}/.pub-cache`}/`] }),
  },
  { name: "lua", code: /\.lua$/, scanners: { lua: byTokens(syntax.LUA) }, interpreters: /^lua$/ },
  {
    name: "shell",
    code: /\.(?:sh|bash|bats)$/,
    scanners: { "sh bash zsh ksh dash bats": byTokens(syntax.SHELL), ps1: byTokens(syntax.HASH) },
    testFiles: /\.bats$/,
    settings: /^\.shellcheck(?:rc|ignore)/,
    suppressingComment: /shellcheck[: ] *disable/,
    linters: /^shellcheck(?: |$)/,
    interpreters: /^pwsh$/,
    cannotRun: [
      /is not recognized as an internal or external command|は、内部コマンドまたは外部コマンド/,
      /^(?:\/\S*\/)?(?:ba|da|z)?sh: .{0,200}(?:not found|[Ss]yntax error|unexpected operator|cannot open|Can't open)/m,
    ],
  },
  {
    name: "task runners",
    checks: otherChecks,
    scanners: { "mk makefile gnumakefile justfile dockerfile cmake": byTokens(syntax.HASH) },
    taskFiles: { just: ["justfile", "Justfile", ".justfile"], task: ["Taskfile.yml", "Taskfile.yaml"] },
    cannotRun: /^make.{0,8}: \*\*\* (?:No rule to make target [`'][^'\n]*'\. |No targets specified|\[.*\] Error 127)/m,
  },
  {
    name: "comments and strings only",
    scanners: {
      "html htm xhtml xml svg vue svelte astro": scanMarkup,
      css: byTokens(syntax.CSS),
      "scss sass less": byTokens(syntax.STYLE),
      "json jsonc json5": byTokens(LIKE_C),
      "yml yaml": byTokens(syntax.YAML),
      toml: byTokens(syntax.TOML),
      "r ini cfg conf env properties": byTokens(syntax.HASH),
      sql: byTokens(syntax.SQL),
      "hs elm": byTokens(syntax.HASKELL),
      "proto sol": byTokens(syntax.DART),
      zig: byTokens(syntax.C),
      jl: byTokens(syntax.RUBY),
    },
  },
];
