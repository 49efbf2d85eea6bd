import { nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import { captures } from "../manifests.ts";
import * as syntax from "../source/syntaxes.ts";
import { byTokens } from "../source/tokens.ts";
import { rspecChoice } from "./rspec-options.ts";

export const ruby: Language = {
  name: "ruby",
  code: /\.rb$/,
  scanners: { "rb rake gemspec gemfile rakefile ruby": byTokens(syntax.RUBY) },
  settings: /^(?:\.rspec|\.rubocop.*\.yml)$/,
  testChoice: (path, text) => (nameOf(path) === ".rspec" ? rspecChoice(text) : undefined),
  suppressingComment: /rubocop[: ] *disable/,
  linters: /^rubocop(?: |$)/,
  interpreters: /^ruby$/,
  taskFiles: { rake: ["Rakefile"] },
  lockfiles: /^Gemfile\.lock$/,
  toolCaches: ({ home, data }) => ({ bundle: [`${home}/.bundle/cache/`, `${home}/.gem/ruby/`, `${data}/gem/ruby/`] }),
  dependencies: {
    isManifest: (path) => /(?:^|\/)Gemfile$|\.gemspec$/.test(path),
    missing: /cannot load such file -- ([\w/-]+)|Could not find (?:gem )?'?([a-z][\w-]*?)(?:-\d|[ '])/g,
    declared: (_, text) => captures(text, /(?:^\s*gem|_dependency)[ (]+["']([\w-]+)/gm),
    provides: (dependency, missing) => [missing.split("/")[0], missing.replaceAll("/", "-")].includes(dependency),
    install: () => "bundle install",
  },
};
