import { nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import { RUBY } from "../source/syntaxes.ts";
import { byGrammar, type NodeTypes } from "../source/tree-sitter.ts";
import { assertsNothing, TAUTOLOGIES } from "./assertions.ts";
import { dependencies, furtherSetup, GEMFILES, LOCKFILE, lockedPart, setupInputs } from "./bundler.ts";
import { rubyChecks } from "./checks.ts";
import { rubyFalsifier } from "./falsifier.ts";
import { gateVariables, isolation } from "./isolation.ts";
import { rspecChoice } from "./rspec-options.ts";
import { rubyProbe, rubyRunners } from "./runners.ts";
import { rubySyntax } from "./syntax.ts";

const NODES: NodeTypes = {
  comments: ["comment"],
  strings:
    "string heredoc_body regex subshell character string_array symbol_array delimited_symbol uninterpreted".split(" "),
  embedded: { interpolation: [2, 1] },
};

export const ruby: Language = {
  name: "ruby",
  titles: { Ruby: "a_spec.rb" },
  code: /\.rb$/,
  syntax: rubySyntax,
  scanners: { "rb rake ru gemspec gemfile rakefile ruby": byGrammar("ruby", NODES, RUBY) },
  entryFiles: async ([program = ""], files) => [`exe/${program}`, `bin/${program}`].filter(files.has),
  imports: { pattern: /^[ \t]*require_relative[ (]+["']([\w./-]+)/gm, endings: [".rb"] },

  settings: /^\.(?:rspec(?:-local|_parallel)?|simplecov|(?:rubocop.*|standard(?:_todo)?)\.yml)$/,
  settingsPaths: /(?:^|\/)(?:rakelib|tasks)\/(?:test|r?spec)s?\.rake$/,
  testChoice: (path, text) => (nameOf(path) === ".rspec" ? rspecChoice(text) : undefined),
  taskFiles: { rake: ["Rakefile", "rakefile", "Rakefile.rb"] },
  testPrefix: /(?<![a-z\d_])test_(?:\d{4}_)?/gi,

  suppressingComment: /(?:rubocop|standard)[: ] *(?:disable|todo)|:nocov:|steep:ignore|typed: *ignore/,
  detectsTests: [
    /\bdefined\?[ (]*(?:::)?(?:RSpec|Mini[tT]est|Test::Unit)\b|\bconst_defined\?[ (]*[:"'](?:RSpec|Mini[tT]est)\b/,
    /\b(?:Rails|Hanami)\.env\.test\?/,
    /(?:\$0|\$PROGRAM_NAME|\bcaller(?:_locations)?\b).{0,60}(?:rspec|minitest|_(?:spec|test)\b)/,
  ],
  replacesAssertion: [
    /^\s*def (?:assert|assert_equal|refute|refute_equal)(?![\w?!])/,
    /\b(?:Mini[tT]est|Test::Unit)::Assertions\.(?:prepend|(?:class|module)_eval|define_method)\b/,
  ],
  importsAssertions:
    /\b(?:module|class) +(?:::)?(?:Mini[tT]est|Test::Unit)\b|\b(?:Mini[tT]est|Test::Unit)::Assertions\./,
  tautology: TAUTOLOGIES,
  assertsNothing,

  linters: /^(?:rubocop|standardrb)(?: |$)/,
  testRunners: /^(?:rspec|(?:rake|rails) (?:test|spec))(?![\w-])/,
  interpreters: /^ruby$/,
  cannotRun: [
    /^(?:bundler: command not found|Could not locate Gemfile|\[!\] There was an error parsing `Gemfile`)/m,
    /^(?:Don't know how to build task|No Rakefile found)/m,
  ],

  manifests: GEMFILES,
  lockfiles: LOCKFILE,
  lockedPart,
  withoutDependencies(name, text) {
    if (!GEMFILES.includes(name) && !name.endsWith(".gemspec")) return undefined;
    return text.replace(/^[ \t]*(?:gem|\w+\.add_\w*dependency)\b.*|\s/gm, "");
  },
  furtherSetup,
  setupInputs,
  installed: /(?:^|\/)(?:\.bundle\/gems|vendor\/bundle)\//,
  // Bundler writes a lock whenever it runs. One that git already tracks is still the work.
  neverWork: [".bundle/", "Gemfile.lock", ".rspec_status"],
  toolchain: ["ruby", "--version"],
  isolation,
  gateVariables,
  toolCaches: ({ home, data, cache }) => ({
    bundle: [`${home}/.bundle/cache/`, `${home}/.gem/ruby/`, `${data}/gem/ruby/`],
    "rubocop standardrb": [`${cache}/rubocop_cache/`],
  }),
  dependencies,

  testCommand: { command: "bundle exec rspec", files: [".rspec"] },
  checks: rubyChecks,
  probe: rubyProbe,
  runners: rubyRunners,
  falsifier: rubyFalsifier,
};
