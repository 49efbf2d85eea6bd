import { nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import { PHP } from "../source/syntaxes.ts";
import { byGrammar } from "../source/tree-sitter.ts";
import { assertsNothing } from "./assertions.ts";
import {
  composerChoice,
  composerOverlay,
  filesLoadedBy,
  PHPUNIT_FILE,
  PHPUNIT_FILES,
  phpunitChoice,
} from "./build-files.ts";
import { phpChecks, toolsNamed } from "./checks.ts";
import { phpFalsifier } from "./falsifier.ts";
import { phpProbe, phpunit } from "./runner.ts";
import { composerScripts } from "./scripts.ts";
import {
  composerManifest,
  furtherSetup,
  indexSteps,
  manifestsAmong,
  packagesOf,
  withoutDependencies,
} from "./setup.ts";
import { phpSyntax } from "./syntax.ts";
import { watch, withWatch } from "./watch.ts";

/** The text round the tags is printed, as a string is. */
const STRINGS = ["string", "encapsed_string", "heredoc", "nowdoc", "text"];

export const php: Language = {
  name: "php",
  titles: { PHP: "ATest.php" },
  code: /\.phpt?$/,
  syntax: phpSyntax,
  scanners: { "php phtml": byGrammar("php", { comments: ["comment"], strings: STRINGS }, PHP) },

  testFiles: [/(?:^|\/)[\p{L}\p{N}_]+(?:Test|Tests|IT)\.php$|\.phpt$/u, /(?:^|\/)Tests\/.*\.php$/],
  settings: [
    PHPUNIT_FILE,
    /^(?:phpstan[\w.-]*\.neon|psalm[\w.-]*\.xml|\.?phpcs\.xml|\.php[-_]cs[\w.-]*|pint\.json)(?:\.dist)?$/,
  ],
  settingsPaths: /(?:^|\/)vendor\/(?:bin\/phpunit$|phpunit\/)/,
  loadingManifests: /^composer\.json$/,
  filesLoadedBy,
  overlayFor: (path) => (nameOf(path) === "composer.json" ? composerOverlay : undefined),
  testChoice(path, text) {
    if (nameOf(path) === "composer.json") return composerChoice(text);
    return PHPUNIT_FILE.test(nameOf(path)) ? phpunitChoice(text) : undefined;
  },

  suppressingComment:
    /@phpstan-ignore|@(?:psalm|phan)-(?:file-)?suppress|phpcs: ?(?:ignore|disable)|@codingStandardsIgnore|@codeCoverageIgnore|@SuppressWarnings\(PHPMD/,
  suppressingCode: /#\[CodeCoverageIgnore\b/,
  detectsTests: [
    /\bdefined\(\s*["'](?:PHPUNIT_\w+|__PHPUNIT_PHAR__)|\brunningUnitTests\(|->environment\(["']testing["']\)/,
    /\b(?:class|interface)_exists\(\s*["']?\\{0,2}PHPUnit[\\_]/,
    /(?:\$argv|\$_SERVER\[|debug_backtrace\().{0,80}["']phpunit/i,
  ],
  // PHP cannot change a class, but source that is loaded first can stand in for one of PHPUnit's.
  replacesAssertion: /^\s*(?:final |abstract )?class (?:Assert|TestCase)\b|\bclass_alias\(/,
  importsAssertions:
    /^[ \t]*(?:<\?php +)?namespace PHPUnit\\Framework\b|\bclass_alias\([^;]{0,200}, *["']?\\*PHPUnit\\+Framework/m,
  tautology: /^(?:\$this->|self::|static::)assert(?:True\(true\)|(?:Same|Equals)\((.{1,150}),\1\))$/,
  assertsNothing,
  testPrefix: /\btest_?/g,

  linters: toolsNamed("phpstan, psalm, phan, phpcs, php-cs-fixer, pint, phpmd, parallel-lint"),
  testRunners: toolsNamed("phpunit, simple-phpunit, artisan test"),
  interpreters: /^php[\d.]*$/,
  scripts: composerScripts,
  cannotRun: /^Could not open input file: \S*(?:phpunit|vendor\/bin\/)|^ *(?:Command|Script) ".{1,80}" is not defined/m,

  manifests: ["composer.json"],
  mixedManifest: composerManifest,
  withoutDependencies,
  lockfiles: /^composer\.lock$/,
  furtherSetup,
  indexSteps,
  setupInputs: manifestsAmong,
  installed: /(?:^|\/)vendor\//,
  caches: /(?:^|\/)\.phpunit\.(?:result\.)?cache(?:\/|$)/,
  neverWork: [".phpunit.result.cache", ".phpunit.cache/", ".php-cs-fixer.cache"],
  toolchain: ["php", "--version"],
  isolation: watch,
  gateVariables: withWatch,
  // https://getcomposer.org/doc/06-config.md#cache-dir
  toolCaches: ({ env, home, cache }) => ({
    composer: (env.COMPOSER_CACHE_DIR
      ? [env.COMPOSER_CACHE_DIR]
      : env.COMPOSER_HOME
        ? [`${env.COMPOSER_HOME}/cache`]
        : [`${cache}/composer`, `${home}/.composer/cache`]
    ).map((folder) => `${folder}/`),
  }),
  dependencies: {
    isManifest: (path) => nameOf(path) === "composer.json",
    missing: /(?:Failed opening required|Cannot open (?:file|bootstrap script)) ['"][^'"\n]*(vendor)\/autoload\.php/g,
    declared: (_, text) => packagesOf(text),
    provides: () => true,
    install: () => "composer install",
  },

  testCommand: { command: "vendor/bin/phpunit", files: PHPUNIT_FILES },
  checks: phpChecks,
  probe: phpProbe,
  runners: [phpunit],
  falsifier: phpFalsifier,
};
