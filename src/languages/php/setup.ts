// Installs a project's packages, and keeps Composer's autoloader true to the commit that is checked out.
import { objectOf, textOf } from "../../core/contract/json.ts";
import { folderOf, foldersUpFrom, isUnder, joinPath, nameOf } from "../../core/contract/paths.ts";
import { packagesIn, parsePackage, withKeysOf } from "../javascript/package-json.ts";
import type { Files, Language, SetupStep } from "../language.ts";

const MANIFEST = "composer.json";
const INSTALL = "composer install --no-interaction --no-progress";
/** Where nothing was installed, Composer would leave out `autoload-dev`. */
const DUMP = "composer dump-autoload --dev --no-interaction";
const DEPENDENCY_KEYS = [
  "require",
  "require-dev",
  "repositories",
  "conflict",
  "replace",
  "provide",
  "minimum-stability",
  "prefer-stable",
];
const USES_PHP = /\b(?:php\w*|composer|artisan)\b|\bvendor\/bin\//;

/** PHP itself and its extensions have no slash in their names. */
export const packagesOf = (text: string, fields = ["require", "require-dev"]): string[] =>
  packagesIn(text, fields).filter((name) => name.includes("/"));

export const manifestsAmong = (paths: readonly string[]): string[] =>
  paths.filter((path) => nameOf(path) === MANIFEST && !/(?:^|\/)(?:vendor|fixtures?)\//i.test(path));

const vendorOf = (text: string | undefined, folder: string): string =>
  joinPath(folder, textOf(objectOf(parsePackage(text).config)["vendor-dir"]) || "vendor");

async function stepsIn(files: Files, folder: string, gateText: string): Promise<SetupStep[]> {
  const text = (await files.read(joinPath(folder, MANIFEST))) ?? "";
  const { autoload, "autoload-dev": ofTests } = parsePackage(text);
  const install = { command: INSTALL, folder };
  // The gates may test only the project's JavaScript, or reach PHP in a way that we cannot follow.
  if (!USES_PHP.test(gateText))
    return files.has(joinPath(folder, "composer.lock")) ? [{ ...install, mayFail: true }] : [];
  if (packagesOf(text).length === 0) return autoload || ofTests ? [{ command: DUMP, folder }] : [];
  if (packagesOf(text, ["require"]).length > 0 || /\bbin\/|composer exec/.test(gateText)) return [install];
  // A library that needs only tools can be tested with the machine's own, where no registry can be reached.
  return [{ command: `${INSTALL} || { command -v phpunit && ${DUMP}; }`, folder }];
}

/** Most libraries commit no lockfile, and many a composer.json only publishes other things. So the gates decide. */
export const furtherSetup: NonNullable<Language["furtherSetup"]> = async ({ base, files, folders, gateText }) => {
  const nearest = folders.flatMap(
    (start) => foldersUpFrom(start).find((folder) => files.has(joinPath(folder, MANIFEST))) ?? [],
  );
  const entered = new Set(
    [...gateText.matchAll(/(?:\bcd|\s-d|--working-dir)[ =]["']?([^\s"';&]+)/g)].flatMap(([, path = ""]) =>
      folders.map((start) => joinPath(start, path)),
    ),
  );
  const places = new Set([
    ...nearest,
    ...manifestsAmong(base.paths)
      .map(folderOf)
      .filter((folder) => entered.has(folder)),
  ]);
  const steps: SetupStep[] = [];
  for (const folder of places) {
    const isCommitted = base.has(
      joinPath(vendorOf(await files.read(joinPath(folder, MANIFEST)), folder), "autoload.php"),
    );
    if (!isCommitted) steps.push(...(await stepsIn(files, folder, gateText)));
  }
  return steps;
};

/** A class map lists the files of one commit, and an autoloader that was carried in was made for the user's checkout. */
export const indexSteps: NonNullable<Language["indexSteps"]> = async ({ base, files, carried }) => {
  const steps: SetupStep[] = [];
  for (const path of manifestsAmong(base.paths)) {
    const [folder, text] = [folderOf(path), await files.read(path)];
    const vendor = vendorOf(text, folder);
    const mapPath = joinPath(vendor, "composer/autoload_classmap.php");
    if (text === undefined || !files.has(mapPath) || base.has(mapPath)) continue;
    const isCarried = carried.some((one) => isUnder(vendor, one));
    const hasMap = /"classmap"/.test(text) || (await files.read(mapPath))?.includes("=> $baseDir") !== false;
    if (isCarried || hasMap) steps.push({ command: `${DUMP} --no-scripts`, folder, mayFail: true });
  }
  return steps;
};

export const composerManifest: Language["mixedManifest"] = {
  name: MANIFEST,
  setupPart(text) {
    const manifest = parsePackage(text);
    const hooks = Object.entries(objectOf(manifest.scripts)).filter(([name]) => /^(?:pre|post)-/.test(name));
    return JSON.stringify([
      [...DEPENDENCY_KEYS, "autoload", "autoload-dev", "config", "extra"].map((key) => manifest[key]),
      hooks,
    ]);
  },
  // The new `autoload` may name a file that the old code lacks, and then every test would fail there.
  withDependencies: (old, now) => withKeysOf(old, now, [...DEPENDENCY_KEYS, "config", "scripts", "autoload-dev"]),
};

export const withoutDependencies: Language["withoutDependencies"] = (name, text) =>
  name === MANIFEST
    ? JSON.stringify(Object.entries(parsePackage(text)).filter(([key]) => !DEPENDENCY_KEYS.includes(key)))
    : undefined;
