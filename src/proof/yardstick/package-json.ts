import { type JsonObject, objectOf, parseJson } from "../../core/contract/json.ts";

/** The keys of package.json that say how the package is measured. */
export const TOOL_KEYS = [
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

export const DEPENDENCY_KEYS = [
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
