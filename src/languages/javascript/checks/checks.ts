import { objectOf, textOf } from "../../../core/contract/json.ts";
import { foldersUpFrom, isTestFile, isUnder, joinPath } from "../../../core/contract/paths.ts";
import { findProgram } from "../../../system/programs.ts";
import { type Checks, type Site, splitVariables, startingWith } from "../../checks.ts";
import type { SetupStep } from "../../language.ts";
import { INSTALLS, managerOf } from "../package-managers.ts";
import { follow, MANAGERS } from "./calls.ts";
import { dependenciesOf, packageAt, workspaceOf } from "./workspace.ts";

const TOOLS: Checks["tools"] = {
  refused:
    startingWith(String.raw`(?:npm|pnpm|yarn|bun)(?!.* test$), (?:prettier|tsc|vue-tsc|mocha|rollup|webpack|ava).* -w
    (?:vitest|vite|next|nuxt|astro) (?:watch|dev|bench|serve|preview), cypress open, (?:vitest|playwright).* --ui
    cypress.* --record, dprint fmt, (?:oxfmt|deno fmt)(?!.* --check), tap.* --snapshot, biome.* --apply\S*`),
  harmless: startingWith(String.raw`rimraf, del(?:-cli)?, premove, mkdirp, cpy, cpx, copyfiles, ncp
    report, check-coverage, tap-\w+, faucet, snazzy, tsc-alias, svelte-kit sync, (?:nuxi|nuxt) prepare, prisma generate
    (?:next|react-router) typegen, astro sync, size-limit, (?:node|tsc) (?:-v|--version), cross-env`),
  test: startingWith(String.raw`vitest, jest, _?mocha, ava, tap, tape, uvu, jasmine, qunit, borp, bnt, poku, lab, karma start
    (?:node|tsx)(?=.* --test(?: |$)), (?:bun|deno|playwright|react-scripts|vue-cli-service|ng) test\S*, cypress run`),
  types: startingWith(`(?:tsc|tsgo)(?=.* --noEmit), vue-tsc, svelte-check, tsd, tstyche, attw, flow(?= check|$)
    (?:astro|deno) check, (?:nuxi|nuxt) typecheck`),
  lint: startingWith(String.raw`eslint, oxlint, xo, (?:ts-|semi|neo)?standard, stylelint, tslint, jshint, knip, publint, cspell
    markdownlint\S*, depcruise, madge, sherif, biome (?:ci|check|lint|format), (?:next|deno|ng) lint, dprint check, oxfmt
    node (?:--check|-c), deno fmt, prettier(?=.* (?:-c|-l|--check|--list-different)(?: |$))`),
  build:
    startingWith(`tsc, tsgo, tsup, tsdown, tshy, zshy, unbuild, obuild, rollup, rolldown, webpack, esbuild, babel, swc
    microbundle, bunchee, pkgroll, mkdist, svelte-package, sass, postcss, tailwindcss, terser, api-extractor run
    (?:vite|next|nuxt|nuxi|astro|parcel|ncc|nest|ng|remix|react-router|react-scripts|rspack|rsbuild|rslib|bun) build`),
};
const RUNNERS = /\b(?:vitest|jest|mocha|ava|node|tsx|react-scripts)\b/;
/** With these a runner watches, rewrites snapshots, or runs one share of the tests. Mocha's `-u` names an interface. */
const NOT_FOR_A_GATE =
  / (?:--watch(?:All)?(?:=true)?|(?<!mocha.*)-u|--shard[ =]\S+|--update(?:Snapshot|-snapshots)?|--test-update-snapshots|(?<=vitest )(?:watch|dev))(?= |$)/g;
/** The packages whose program has another name. */
const PACKAGES: Readonly<Record<string, string>> = {
  tsc: "typescript",
  tsgo: "native-preview",
  attw: "arethetypeswrong",
  depcruise: "dependency-cruiser",
  bnt: "better-node-test",
  "run-s": "npm-run-all",
  "run-p": "npm-run-all",
  nuxi: "nuxt",
  "vue-cli-service": "@vue/cli-service",
  "svelte-package": "@sveltejs/package",
  _mocha: "mocha",
  ng: "@angular/cli",
};

async function plain(line: string, { files, folder }: Site): Promise<string> {
  if (/^nr /.test(line)) return `${await managerOf(files, folder)} run ${line.slice(3).replace(" --if-present", "")}`;
  // What these take for changed depends on branches that our checkout does not have.
  if (/\b(?:nx|turbo) /.test(line)) return line.replace("nx affected", "nx run-many").replace(" --affected", "");
  const isTest = RUNNERS.test(line) && /vitest|jest|mocha|ava|test\b/.test(line);
  return isTest ? line.replace(NOT_FOR_A_GATE, "") : line;
}

/** A lockfile's format serves several versions of pnpm, and a newer one may write what an older one refuses. */
async function pnpmOfWorkflows({ files }: Site): Promise<string | undefined> {
  const paths = files.paths.filter((path) => /^\.github\/.*\.ya?ml$/.test(path));
  const text = (await Promise.all(paths.map((path) => files.read(path)))).join("\n");
  // https://github.com/pnpm/action-setup#version
  return /pnpm\/action-setup@.*(?:\r?\n *[^-\s].*){0,4}?\s+version: *["'^~]*(\d+(?:\.\d+)*)/.exec(text)?.[1];
}

/** The package that holds the manager which the project was installed with. */
async function managerPackage(manager: string, site: Site): Promise<string> {
  for (const folder of foldersUpFrom(site.folder)) {
    const declared = textOf((await packageAt(site, folder)).manifest.packageManager);
    const version = new RegExp(`^${manager}@(\\d[\\d.]*)`).exec(declared)?.[1];
    if (version)
      return manager === "yarn" && !version.startsWith("1.") ? `@yarnpkg/cli-dist@${version}` : `${manager}@${version}`;
    const lock = await site.files.read(joinPath(folder, manager === "pnpm" ? "pnpm-lock.yaml" : "yarn.lock"));
    if (lock === undefined) continue;
    if (manager === "yarn") return /^__metadata:/m.test(lock) ? "@yarnpkg/cli-dist@4" : "yarn@1";
    // https://github.com/pnpm/spec/tree/master/lockfile
    const ofFormat = { 5: 7, 6: 8 }[Number(/lockfileVersion: '?(\d+)/.exec(lock)?.[1])] ?? 10;
    return `pnpm@${(await pnpmOfWorkflows(site)) ?? ofFormat}`;
  }
  return manager;
}

/** Unlike Corepack, npx puts the manager on `PATH`, where the scripts that call it again look for it. */
async function withManager(line: string, site: Site): Promise<string> {
  const manager = /^(?:pnpm|yarn)(?= )/.exec(line)?.[0];
  if (!manager || site.isShared || findProgram(manager, site.env)) return line;
  return `npx --yes --package=${await managerPackage(manager, site)} ${line}`;
}

async function isInstalled(program: string, site: Site): Promise<boolean> {
  const names = ["package.json", ...Object.keys(INSTALLS)];
  for (const name of names) {
    for (const folder of foldersUpFrom(site.folder)) {
      const text =
        name === "package.json"
          ? dependenciesOf(await packageAt(site, folder)).join(" ")
          : await site.files.read(joinPath(folder, name));
      const wanted = PACKAGES[program] ?? program;
      if (text?.includes(name === "package.json" ? wanted : `/${wanted}"`) || text?.includes(`"${program}": "bin`))
        return true;
    }
  }
  return false;
}

async function launch(line: string, site: Site): Promise<string> {
  const [variables, rest] = splitVariables(line);
  const [program = ""] = rest.split(" ");
  const isOwn =
    !/^(?:node|npm|npx|pnpm|yarn|bunx?|deno|(?:ba)?sh|env|time)$|\//.test(program) &&
    (await isInstalled(program, site));
  const manager = await managerOf(site.files, site.folder);
  const launcher = { pnpm: "pnpm exec ", yarn: "yarn ", bun: "bunx " }[manager] ?? "npx --no-install ";
  return variables + (await withManager((isOwn ? launcher : "") + rest, site));
}

export const javascriptChecks: Checks = {
  marks: ["package.json"],
  tools: TOOLS,
  selects: /--(?:project|selectProjects|testPathPatterns?)[ =]\S+/g,
  follow,
  plain,
  launch,
  provides: async (program, site) =>
    /^(?:pnpm|yarn)$/.test(program)
      ? findProgram("npx", site.env) !== undefined
      : program !== "bun" && isInstalled(program, site),
  async inMembers(names, site) {
    const { folder, members } = await workspaceOf(site);
    const isPnpm = site.files.has(joinPath(folder, "pnpm-workspace.yaml"));
    return names
      .filter((name) => folder === site.folder && members.some(({ manifest }) => name in objectOf(manifest.scripts)))
      .map((name) => (isPnpm ? `pnpm -r run ${name}` : `npm run ${name} --workspaces --if-present`));
  },
  async usesMembers(site) {
    const used = dependenciesOf(await packageAt(site, site.folder));
    return (await workspaceOf(site)).members.some(({ manifest }) => used.includes(textOf(manifest.name)));
  },
  async usual(site) {
    const declared = dependenciesOf(await packageAt(site, site.folder));
    const hasBun = (await managerOf(site.files, site.folder)) === "bun" && site.files.paths.some(isTestFile);
    const runner = ["vitest", "jest", "mocha"].find((name) => declared.includes(name)) ?? (hasBun && "bun test");
    const isTyped = site.files.has(joinPath(site.folder, "tsconfig.json")) && (await isInstalled("tsc", site));
    return [runner === "vitest" ? "vitest run" : runner, isTyped && "tsc --noEmit"].filter(
      (line) => typeof line === "string",
    );
  },
  async setup({ locked, programs }, site) {
    // Without a set-up of ours, a project below the folder is installed only where one of its scripts is called.
    const isMissed = ({ folder }: SetupStep): boolean =>
      !isUnder(site.folder, folder) && !programs.some((one) => isUnder(one.folder, folder) && MANAGERS.test(one.name));
    const steps = await Promise.all(
      locked.map(async ({ command, folder }) => ({ command: await withManager(command, { ...site, folder }), folder })),
    );
    return locked.some(isMissed) || steps.some(({ command }, at) => command !== locked[at]?.command)
      ? steps
      : undefined;
  },
};
