import { nameOf } from "../../core/contract/paths.ts";
import { packagesIn } from "../javascript/package-json.ts";
import type { Language } from "../language.ts";
import * as syntax from "../source/syntaxes.ts";
import { byTokens } from "../source/tokens.ts";
import { composerChoice, composerOverlay, phpunitChoice } from "./build-files.ts";

const PHPUNIT_FILE = /^phpunit(?:\.xml(?:\.dist)?|\.dist\.xml)$/;

export const php: Language = {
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
};
