import { nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import { captures } from "../manifests.ts";
import * as syntax from "../source/syntaxes.ts";
import { byTokens, LIKE_C } from "../source/tokens.ts";
import { otherChecks } from "./checks.ts";
import { scanMarkup } from "./markup.ts";

/** The ecosystems whose runners we cannot read. One that outgrows its entry gets a folder. */
export const OTHERS: readonly Language[] = [
  {
    name: "perl",
    code: /\.(?:pl|t)$/,
    scanners: { "pl pm perl": byTokens(syntax.RUBY) },
    testFiles: /\.t$/,
    interpreters: /^perl$/,
    dependencies: {
      isManifest: (path) => nameOf(path) === "cpanfile",
      missing: /you may need to install the ([\w:]+) module/g,
      declared: (_, text) => captures(text, /requires\s+["']([\w:]+)/g),
      install: () => "cpanm --installdeps .",
    },
  },
  {
    name: "csharp",
    code: /\.cs$/,
    scanners: { cs: byTokens(syntax.C) },
    testFiles: /(?:^|\/)\w+(?:Test|Tests|IT)\.cs$/,
    suppressingCode: /#pragma warning disable/,
    toolCaches: ({ home, data }) => ({ dotnet: [`${home}/.nuget/`, `${home}/.dotnet/`, `${data}/NuGet/`] }),
  },
  {
    name: "swift",
    code: /\.swift$/,
    scanners: { swift: byTokens(syntax.KOTLIN) },
    testFiles: /(?:^|\/)\w+(?:Test|Tests|IT)\.swift$/,
  },
  {
    name: "elixir",
    code: /\.exs?$/,
    scanners: { "ex exs": byTokens(syntax.RUBY) },
    lockfiles: /^mix\.lock$/,
    toolCaches: ({ home }) => ({ mix: [`${home}/.hex/`, `${home}/.mix/`] }),
  },
  {
    name: "dart",
    code: /\.dart$/,
    scanners: { dart: byTokens(syntax.DART) },
    lockfiles: /^pubspec\.lock$/,
    toolCaches: ({ env, home }) => ({ dart: [`${env.PUB_CACHE || `${home}/.pub-cache`}/`] }),
  },
  { name: "lua", code: /\.lua$/, scanners: { lua: byTokens(syntax.LUA) }, interpreters: /^lua$/ },
  {
    name: "shell",
    code: /\.(?:sh|bash|bats)$/,
    scanners: { "sh bash zsh ksh dash bats": byTokens(syntax.SHELL), ps1: byTokens(syntax.HASH) },
    testFiles: /\.bats$/,
    settings: /^\.shellcheck(?:rc|ignore)/,
    suppressingComment: /shellcheck[: ] *disable/,
    linters: /^shellcheck(?: |$)/,
    interpreters: /^pwsh$/,
    cannotRun: [
      /is not recognized as an internal or external command|は、内部コマンドまたは外部コマンド/,
      /^(?:\/\S*\/)?(?:ba|da|z)?sh: .{0,200}(?:not found|[Ss]yntax error|unexpected operator|cannot open|Can't open)/m,
    ],
  },
  {
    name: "task runners",
    checks: otherChecks,
    scanners: { "mk makefile gnumakefile justfile dockerfile cmake": byTokens(syntax.HASH) },
    taskFiles: { just: ["justfile", "Justfile", ".justfile"], task: ["Taskfile.yml", "Taskfile.yaml"] },
    cannotRun: /^make.{0,8}: \*\*\* (?:No rule to make target [`'][^'\n]*'\. |No targets specified|\[.*\] Error 127)/m,
  },
  {
    name: "comments and strings only",
    scanners: {
      "html htm xhtml xml svg vue svelte astro": scanMarkup,
      css: byTokens(syntax.CSS),
      "scss sass less": byTokens(syntax.STYLE),
      "json jsonc json5": byTokens(LIKE_C),
      "yml yaml": byTokens(syntax.YAML),
      toml: byTokens(syntax.TOML),
      "r ini cfg conf env properties": byTokens(syntax.HASH),
      sql: byTokens(syntax.SQL),
      "hs elm": byTokens(syntax.HASKELL),
      "proto sol": byTokens(syntax.DART),
      zig: byTokens(syntax.C),
      jl: byTokens(syntax.RUBY),
    },
  },
];
