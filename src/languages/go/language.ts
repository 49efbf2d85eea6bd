import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { nameOf } from "../../core/contract/paths.ts";
import { leadsAway } from "../../system/environment.ts";
import type { Language } from "../language.ts";
import { captures } from "../manifests.ts";
import { toolProbe } from "../runners/shims.ts";
import { LIKE_C } from "../source/tokens.ts";
import { byGrammar } from "../source/tree-sitter.ts";
import { goCaches } from "./caches.ts";
import { goChecks } from "./checks.ts";
import { entryFiles } from "./entry-files.ts";
import { goFalsifier } from "./falsify/falsifier.ts";
import { goTest } from "./runner.ts";
import { goSyntax } from "./syntax.ts";

/** A Go test fails only through its `t`, or by a panic. */
function assertsNothing(body: string): boolean {
  const [header = "", ...lines] = body.split("\n");
  const handle = /^func Test\w*\((\w+) \*testing\.T\) \{\s*$/.exec(header)?.[1];
  const end = lines.findIndex((line) => line.startsWith("}"));
  const canFail = new RegExp(String.raw`\b${handle}\b(?!\.(?:Log|Parallel|Helper))|panic\(`);
  return handle !== undefined && !canFail.test(lines.slice(0, end).join("\n"));
}

const STRINGS = ["interpreted_string_literal", "raw_string_literal", "rune_literal"];

export const go: Language = {
  name: "go",
  titles: { Go: "a_test.go" },
  code: /\.go$/,
  syntax: goSyntax,
  entryFiles,
  scanners: { go: byGrammar("go", { comments: ["comment"], strings: STRINGS }, LIKE_C) },
  settings: /^\.golangci\.|^staticcheck\.conf$/,

  suppressingComment: /nolint|nosec|lint:(?:file-)?ignore/,
  detectsTests: /\btesting\.Testing\(\)|flag\.Lookup\("test\.v"\)|os\.Args\[0\].{0,30}"\.test"/,
  assertsNothing,

  linters: /^(?:golangci-lint|gofmt|staticcheck|go vet)(?: |$)/,
  testRunners: /^go test/,
  cannotRun: /^go.{0,40}: unknown command|go\.mod file not found/m,

  toolchain: ["go", "env", "GOVERSION", "GOFLAGS", "CGO_ENABLED"],
  manifests: ["go.mod"],
  withoutDependencies: (name, text) =>
    name === "go.mod" ? text.replace(/^(?:require|replace|exclude) (?:\([^)]*\)|.*)|\s/gm, "") : undefined,
  installs: { "go.sum": "go mod download" },
  // A workspace that the commit does not hold names the modules in the user's checkout.
  checkoutVariables(env, checkout) {
    const { GOWORK = "" } = env;
    return leadsAway(GOWORK, checkout) || (isAbsolute(GOWORK) && !existsSync(GOWORK)) ? { ...env, GOWORK: "off" } : env;
  },
  toolCaches: goCaches,
  dependencies: {
    isManifest: (path) => nameOf(path) === "go.mod",
    missing:
      /missing go\.sum entry for module providing package (\S+)|([\w./-]+)@v\S+: (?:missing go\.sum|module lookup disabled|Get |reading )|^go: downloading (\S+) .*\n.*(?:module lookup disabled|dial tcp)/gm,
    declared: (_, text) => captures(text, /^(?:require)?\s+([\w./-]+) v\d/gm),
    provides: (dependency, missing) => `${missing}/`.startsWith(`${dependency}/`),
    install: () => "go mod download",
  },

  testCommand: { command: "go test ./...", files: ["go.mod"] },
  checks: goChecks,
  probe: toolProbe("go", ["test"]),
  runners: [goTest],
  falsifier: goFalsifier,
};
