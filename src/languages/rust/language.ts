import { folderOf, joinPath, nameOf } from "../../core/contract/paths.ts";
import { leadsAway, without } from "../../system/environment.ts";
import type { Language, Overlay } from "../language.ts";
import { byRanges, bySections, captures } from "../manifests.ts";
import { toolProbe } from "../runners/shims.ts";
import { parserFor } from "../source/tree-sitter.ts";
import { cargo, nextest } from "./cargo/runner.ts";
import { rustChecks } from "./checks.ts";
import { entryFiles } from "./entry-files.ts";
import { rustFalsifier } from "./falsifier.ts";
import { rustTestRanges, scanRust } from "./source.ts";
import { rustSyntax } from "./syntax.ts";

const isManifest = (path: string): boolean => nameOf(path) === "Cargo.toml";
const manifestOverlay = bySections(/^(?:test$|(?:workspace\.)?lints\b|profile\.(?:test|dev)\b)/);

/** Unit tests live in the file that they test. */
async function sourceOverlay(): Promise<Overlay> {
  const parse = await parserFor("rust");
  return byRanges("test", (text) => rustTestRanges(parse, text));
}

export const rust: Language = {
  name: "rust",
  titles: { Rust: "lib.rs" },
  code: /\.rs$/,
  syntax: rustSyntax,
  entryFiles,
  scanners: { rs: scanRust },
  settings: /^\.?(?:clippy|rustfmt|nextest)\.toml$/,
  settingsPaths: /(?:^|\/)\.cargo\/config(?:\.toml)?$/,
  overlayFor(path, isSource) {
    if (isManifest(path)) return manifestOverlay;
    return isSource && path.endsWith(".rs") ? sourceOverlay() : undefined;
  },

  suppressingCode: /#!?\[(?:allow|expect)\(/,
  stub: /\b(?:todo|unimplemented)!\s*\(/,
  detectsTests: /\bcfg!\((?:not\()?test\)+|#\[cfg\(not\(test\)\)\]/,
  tautology: [/^assert!\((?:true|1)\)$/, /^assert\w*_eq!\((.+),\1\)$/],
  inlineExamples: /^[ \t]*\/\/[/!] *```.*\n(?:[ \t]*\/\/[/!](?! *```).*\n)*[ \t]*\/\/[/!] *```/gm,

  linters: /^cargo (?:clippy|fmt|check)(?: |$)/,
  testRunners: /^cargo (?:test|nextest r(?:un)?\b)/,
  cannotRun: /^error: (?:no such command|could not find `Cargo\.toml`)/m,

  toolchain: ["rustc", "--version"],
  manifests: ["Cargo.toml"],
  withoutDependencies: (name, text) =>
    name === "Cargo.toml" ? text.replace(/^\[.*dependencies\b.*(?:\r?\n(?!\[).*)*|\s/gm, "") : undefined,
  installs: { "Cargo.lock": "cargo fetch --locked" },
  buildFolders: (paths) => paths.filter(isManifest).map((path) => joinPath(folderOf(path), "target")),
  // Cargo knows a source file by its time, so two checkouts that share a target folder get each other's builds.
  checkoutVariables: (env, checkout) =>
    without(env, (name) => /^CARGO_(?:BUILD_)?(?:TARGET|BUILD)_DIR$/.test(name) && leadsAway(env[name], checkout)),
  // The rest of Cargo's home holds programs, settings and a login.
  toolCaches: ({ env, home }) => ({
    cargo: ["registry/", "git/", ".package-cache", ".package-cache-mutate"].map(
      (name) => `${env.CARGO_HOME || `${home}/.cargo`}/${name}`,
    ),
    rustup: [`${env.RUSTUP_HOME || `${home}/.rustup`}/`],
  }),
  dependencies: {
    isManifest,
    missing: /no matching package named `([\w-]+)` found|failed to (?:get|download) `([\w-]+)/g,
    declared: (_, text) => captures(text, /^([\w-]+)\s*=/gm),
    install: () => "cargo fetch",
  },

  testCommand: { command: "cargo test", files: ["Cargo.toml"] },
  checks: rustChecks,
  probe: toolProbe("cargo", ["test", "t", "nextest"]),
  runners: [cargo, nextest],
  falsifier: rustFalsifier,
};
