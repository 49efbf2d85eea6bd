import { folderOf, nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import { javascriptCaches } from "./caches.ts";
import { javascriptChecks } from "./checks/checks.ts";
import { entryFiles } from "./entry-files.ts";
import { javascriptFalsifier } from "./falsify/falsifier.ts";
import { linksIntoUserCheckout, relinkPackages, withLinksFirst } from "./linked-packages.ts";
import { packageManifest, packageOverlay, packagesIn, withoutDependencies } from "./package-json.ts";
import { buildsOf, findInstall, INSTALLS, packageScripts } from "./package-managers.ts";
import { bun } from "./runners/bun/runner.ts";
import { jest } from "./runners/jest.ts";
import { mocha } from "./runners/mocha.ts";
import { nodeProbe } from "./runners/node-probe.ts";
import { nodeTest } from "./runners/node-test.ts";
import { vitest } from "./runners/vitest.ts";
import { scanJavaScript, scanTsx, scanTypeScript } from "./source.ts";
import { javascriptSyntax } from "./syntax.ts";

const TOOLS = "jest|vitest|vite|mocha|ava|karma|playwright|cypress|babel|eslint|prettier|stylelint|nyc|c8|knip|xo";
const CONFIGS = String.raw`^(?:${TOOLS})[.-](?:[\w-]+\.)?(?:config|conf|workspace|setup|preset|global-?setup)\.`;

/** An install also reads its manager's settings, the patches to packages, and the manifests of a workspace. */
const INSTALL_INPUTS = /(?:^|\/)(?:\.npmrc|\.yarnrc(?:\.yml)?|\.pnpmfile\.c?js|package\.json|patches\/[^/]+\.patch)$/;

/** A task that is answered from a cache runs no test, and a daemon has another run's environment. */
const NO_TASK_CACHES = {
  // https://turborepo.dev/docs/reference/system-environment-variables
  TURBO_FORCE: "true",
  // https://nx.dev/reference/environment-variables. Lerna runs its tasks through Nx.
  NX_SKIP_NX_CACHE: "true",
  NX_DAEMON: "false",
  // https://github.com/google/wireit#caching
  WIREIT_CACHE: "none",
  MOON_CACHE: "off",
};

/** JavaScript and TypeScript. */
export const javascript: Language = {
  name: "javascript",
  titles: { JavaScript: "a.test.js", TypeScript: "a.test.ts" },
  code: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  syntax: javascriptSyntax,
  entryFiles,
  scanners: { "js mjs cjs jsx node": scanJavaScript, "ts mts cts deno bun": scanTypeScript, tsx: scanTsx },
  imports: {
    pattern: /(?:from|import|require) ?\(? ?["'](\.[^"'\n]*)["']/g,
    endings: [".js", ".mjs", ".cjs", ".ts", ".mts", ".json", "/index.js", "/index.ts"],
  },

  testFiles: [/(?:^|\/)cypress\//],
  settings: [
    new RegExp(CONFIGS, "i"),
    /^\.(?:mocha|eslint|prettier|stylelint|babel|swc|nyc|c8|tap|oxlint|markdownlint|npm|yarn|knip)(?:rc|ignore)/,
    /^(?:[jt]sconfig.*|biome|knip|turbo|nx|deno)\.jsonc?$/,
    /^(?:setup-?tests?|tests?[-.]setup)\.[cm]?[jt]sx?$/i,
    /^(?:mocha\.opts|bunfig\.toml|\.pnpmfile\.c?js|\.dependency-cruiser\..*)$/,
  ],
  settingsPaths: /(?:^|\/)(?:node_modules|\.yarn\/(?:releases|plugins))\//,
  loadingManifests: /^package\.json$/,
  overlayFor: (path) => (nameOf(path) === "package.json" ? packageOverlay : undefined),

  suppressingComment: [
    /(?:es|ts|ox|style|markdown)lint[-:]disable|eslint \S+: *\[?["']?(?:off|0)/,
    /@ts-(?:ignore|nocheck|expect-error)|(?:biome|prettier|deno-lint)-ignore/,
    /(?:istanbul|c8|v8|node:coverage) (?:ignore|disable)/,
  ],
  detectsTests: [
    /env(?:iron)?\W{1,8}(?:get\W{1,3})?VITEST\b|\b(?:NODE_TEST_CONTEXT|(?:JEST|MOCHA|VITEST)_WORKER_ID)\b|\bVITEST *(?:\?|&&|\|\||\))/,
    /\btypeof (?:global(?:This)?\.)?(?:jest|vi|describe|it|expect) *[=!]==?/,
    /\bprocess\.(?:argv|execArgv)\b.{0,60}(?:["'/](?:--|\\?\.)test\b|jest|mocha|vitest)/,
  ],
  replacesAssertion: [
    /(?:\bassert|\bAssertion\.prototype|^\s*require\(\s*\))(?:\.strict)?\.\w+\s*=[^=>]/,
    /\bObject\.(?:assign|defineProperty)\(\s*assert\b/,
  ],
  importsAssertions: /(?:from|import|require)\W{1,3}(?:node:)?(?:assert(?:\/strict)?|chai)\b(?!\.\w*js)/,
  tautology: [
    /^expect\((?:true|1)\)\.(?:toBeTruthy\(\)|to\.be\.(?:true|ok))$/,
    /^expect\((.+)\)\.to(?:Be|(?:Strict)?Equal)\(\1\)$/,
  ],
  holdsOwnTests: /import\.meta\.vitest/,
  inlineExamples: /^if \(import\.meta\.vitest\)[\s\S]*/gm,

  linters: /^(?:eslint|tsc|vue-tsc|biome|prettier|oxlint|stylelint|xo|standard|knip|markdownlint\S*)(?: |$)/,
  testRunners: /^(?:(?:node|tsx) (?:\S+ )*--test\b|jest|vitest|mocha|bun (?:-\S+ )*test(?: |$))/,
  interpreters: /^(?:node|tsx|ts-node|deno)$/,
  scripts: packageScripts,
  cannotRun: [
    /Missing script:|ERR_PNPM_NO_SCRIPT|ERR_PNPM_NO_IMPORTER_MANIFEST|Command ".{1,80}" not found/,
    /Couldn't find a script named|^Unknown command: "/m,
    /Could not read package\.json|could not determine executable to run|npx canceled due to missing packages/,
  ],

  manifests: ["package.json", "pnpm-workspace.yaml"],
  mixedManifest: packageManifest,
  withoutDependencies,
  installs: INSTALLS,
  findSetup: findInstall,
  buildsOf,
  setupInputs: (paths) => paths.filter((path) => INSTALL_INPUTS.test(path)),
  installed: /(?:^|\/)(?:node_modules|\.yarn)\//,
  neverWork: [".pnpm-store/", "node_modules", ".nyc_output/"],
  caches: /(?:^|\/)(?:\.nyc_output|coverage)(?:\/|$)/,
  // ESLint, Prettier and others keep verdicts among the installed packages.
  toolCacheIn: (made) => (nameOf(made) === "node_modules" ? `${made}/.cache` : undefined),
  toolchain: ["node", "--version"],
  isolation: { prepare: relinkPackages, inputs: async (setting) => linksIntoUserCheckout(setting) },
  checkoutVariables: withLinksFirst,
  gateVariables: (env) => ({ ...env, ...NO_TASK_CACHES }),
  toolCaches: javascriptCaches,
  dependencies: {
    isManifest: (path) => nameOf(path) === "package.json",
    missing:
      /Cannot find (?:module|package) ['"]([@\w][^'"\s]*)['"]|Failed to (?:load url|resolve import) "?([@\w][^"\s]*)/g,
    declared: (_, text) => packagesIn(text, ["dependencies", "devDependencies", "peerDependencies"]),
    install: (manifest) => `npm install --prefix ./${folderOf(manifest)}`,
  },

  checks: javascriptChecks,
  probe: nodeProbe,
  runners: [nodeTest, vitest, jest, mocha, bun],
  falsifier: javascriptFalsifier,
};
