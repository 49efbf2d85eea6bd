import { type JsonObject, objectOf, parseJson } from "../../core/contract/json.ts";
import type { Language, Overlay } from "../language.ts";

/** The keys of package.json that say how the package is measured. */
const TOOL_KEYS = [
  "scripts",
  "config",
  "wireit",
  "jest",
  "mocha",
  "ava",
  "tap",
  "vitest",
  "nyc",
  "c8",
  "babel",
  "eslintConfig",
  "eslintIgnore",
  "prettier",
  "stylelint",
  "standard",
  "xo",
  "tsd",
  "knip",
  "size-limit",
];

const DEPENDENCY_KEYS = [
  "dependencies",
  "devDependencies",
  "optionalDependencies",
  "peerDependencies",
  "overrides",
  "resolutions",
  "pnpm",
  "packageManager",
  "workspaces",
];

const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepare"];

/** Empty for a file that is missing or broken: the package manager will say what is wrong with it. */
export function parsePackage(text = ""): JsonObject {
  return objectOf(parseJson(text.replace(/^\uFEFF/, "")));
}

export function scriptsOf(text: string | undefined): Map<string, string> {
  const entries = Object.entries(parsePackage(text).scripts ?? {});
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

/** `target` with these keys as `source` has them. It keeps its indentation, since a formatter may be in the gate. */
export function withKeysOf(target: string, source: string, keys: readonly string[]): string {
  const from = parsePackage(source);
  const merged = { ...parsePackage(target), ...Object.fromEntries(keys.map((key) => [key, from[key]])) };
  return `${JSON.stringify(merged, null, /^[ \t]+(?=")/m.exec(target)?.[0] ?? 2)}\n`;
}

/** The packages that these fields name, but for those that the repository holds itself. */
export function packagesIn(text: string, fields: string[]): string[] {
  return fields.flatMap((field) =>
    Object.entries(parsePackage(text)[field] ?? {}).flatMap(([name, range]) =>
      /^(?:workspace|file|link):/.test(String(range)) ? [] : name,
    ),
  );
}

export const packageOverlay: Overlay = {
  role: "settings",
  part: (text) => JSON.stringify([...TOOL_KEYS, "workspaces"].map((key) => parsePackage(text)[key])),
  merge(work, yardstick) {
    // A workspace that is dropped takes its tests with it. One that is added is the work.
    const lists = [work, yardstick].map((text) => parsePackage(text).workspaces);
    const all = lists.every(Array.isArray) ? JSON.stringify({ workspaces: [...new Set(lists.flat())] }) : work;
    return withKeysOf(withKeysOf(work, all, ["workspaces"]), yardstick, TOOL_KEYS);
  },
};

export const withoutDependencies: Language["withoutDependencies"] = (name, text) =>
  name === "package.json"
    ? JSON.stringify(Object.entries(parsePackage(text)).filter(([key]) => !DEPENDENCY_KEYS.includes(key)))
    : undefined;

export const packageManifest: Language["mixedManifest"] = {
  name: "package.json",
  setupPart(text) {
    const manifest = parsePackage(text);
    const scripts = Object.entries(manifest.scripts ?? {}).filter(([name]) => INSTALL_SCRIPTS.includes(name));
    return JSON.stringify([DEPENDENCY_KEYS.map((key) => manifest[key]), scripts]);
  },
  withDependencies: (old, now) => withKeysOf(old, now, [...TOOL_KEYS, ...DEPENDENCY_KEYS]),
};
