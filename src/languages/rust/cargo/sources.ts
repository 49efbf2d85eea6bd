import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isObject, listOf, parseJson, textOf } from "../../../core/contract/json.ts";
import { queryProcess } from "../../../system/spawn.ts";
import type { Launch } from "../../runners/runner.ts";
import { lineFinder } from "../../source/line-finder.ts";
import type { Parse } from "../../source/tree-sitter.ts";
import { rustItems } from "../source.ts";
import { type CargoTestCommand, optionValue } from "./command.ts";

export interface CargoTarget {
  name: string;
  kind: string[];
  src_path: string;
  doctest?: boolean;
}

export interface CargoPackage {
  name: string;
  manifest_path: string;
  targets: CargoTarget[];
  features: Record<string, unknown>;
  dependencies: { name: string; rename: string | null }[];
}

export interface Crate {
  /** By module path, such as `a::b`. The root's is empty. */
  modules: Map<string, string>;
  functions: Map<string, { file: string; line: number }>;
  files: Set<string>;
}

/** The command's workspace, which has no root and no packages if Cargo cannot read it. */
export function workspaceOf(
  { command: cargo, cwd, env }: Launch,
  command: CargoTestCommand,
): { root?: string; packages: CargoPackage[] } {
  const manifest = optionValue(command, "--manifest-path");
  const args = ["metadata", "--no-deps", "--offline", "--format-version=1"];
  if (manifest) args.push("--manifest-path", manifest);
  const { exitCode, stdout } = queryProcess({ command: cargo, args: [...command.toolchain, ...args], cwd, env });
  // A wrapper around Cargo may print lines of its own.
  const metadata = exitCode === 0 ? stdout.split("\n").map(parseJson).findLast(isObject) : undefined;
  return {
    root: textOf(metadata?.workspace_root) || undefined,
    packages: listOf(metadata?.packages) as CargoPackage[],
  };
}

/** "lib" for every type of library. */
export function kindOf({ kind }: CargoTarget): string {
  return kind.find((name) => ["bin", "test", "example", "bench", "custom-build"].includes(name)) ?? "lib";
}

/** Follows the `mod` declarations from a target's root file. */
export function readCrate(parse: Parse, root: string): Crate {
  const crate: Crate = { modules: new Map(), functions: new Map(), files: new Set() };

  function read(file: string, path: string[], folder: string, above: string[]): void {
    if (above.includes(file) || !existsSync(file)) return;
    const text = readFileSync(file, "utf8");
    const lineOf = lineFinder(text);
    crate.files.add(file);
    crate.modules.set(path.join("::"), file);
    for (const { kind, name, modules, attributes, head, body } of rustItems(parse, text) ?? []) {
      const inner = [...path, ...modules, name];
      if (kind === "fn") crate.functions.set(inner.join("::"), { file, line: lineOf(head) });
      if (kind !== "mod" || body !== undefined) continue;
      const parent = join(folder, ...modules);
      const named = attributes.map((attribute) => /\bpath\s*=\s*"([^"]*)"/.exec(attribute)?.[1]).find(Boolean);
      const child = named
        ? resolve(modules.length > 0 ? parent : dirname(file), named)
        : [join(parent, `${name}.rs`), join(parent, name, "mod.rs")].find(existsSync);
      if (!child) continue;
      const ownsFolder = named !== undefined || basename(child) === "mod.rs";
      read(child, inner, ownsFolder ? dirname(child) : join(parent, name), [...above, file]);
    }
  }

  read(root, [], dirname(root), []);
  return crate;
}

/** A test that a macro made is placed at the function or in the module that it came from. */
export function placeInCrate({ modules, functions }: Crate, test: string): { file?: string; line?: number } {
  const parts = test.replaceAll("r#", "").split("::");
  for (let length = parts.length; length > 0; length--) {
    const path = parts.slice(0, length).join("::");
    const place = functions.get(path) ?? (modules.has(path) && { file: modules.get(path) });
    if (place) return place;
  }
  return { file: modules.get("") };
}
