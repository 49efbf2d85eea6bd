import { folderOf, foldersUpFrom, joinPath } from "../../core/contract/paths.ts";
import type { Dependencies, Files, Language } from "../language.ts";
import { captures } from "../manifests.ts";

export const GEMFILES = ["Gemfile", "gems.rb"];
export const LOCKFILE = /^(?:Gemfile\.lock|gems\.locked)$/;
/** The user's gems serve where they are enough. Otherwise all go into our checkout, and none into the user's Ruby. */
const INSTALL = "bundle check || (bundle config set --local path .bundle/gems && bundle install)";
const RUNS_RUBY = /(?<![\w.-])(?:bundle|rspec|rake|rails|ruby|rubocop|standardrb)(?![\w.-])/;

export function bundleFolder(files: Files, start: string): string | undefined {
  return foldersUpFrom(start).find((folder) => GEMFILES.some((name) => files.has(joinPath(folder, name))));
}

/** A project in another language may have a Gemfile for its site, and tests may run without the gems of its linters. */
export const furtherSetup: Language["furtherSetup"] = async ({ files, folders, gateText }) => {
  if (!RUNS_RUBY.test(gateText)) return [];
  const entered = captures(gateText, /\bcd +([\w./-]+)/g).map((folder) => joinPath(folders[0] ?? "", folder));
  const starts = [...folders, ...entered.filter((folder) => !folder.startsWith(".."))];
  const bundles = new Set(starts.flatMap((start) => bundleFolder(files, start) ?? []));
  // A gate may name another Gemfile, or leave groups out.
  const variables = [...new Set(gateText.match(/\bBUNDLE_(?:GEMFILE|WITHOUT|WITH)=[\w./:-]+(?=\s)/g))].join(" ");
  const command = variables ? `export ${variables}; ${INSTALL}` : INSTALL;
  return [...bundles].map((folder) => ({ command, folder, mayFail: true }));
};

export function setupInputs(paths: readonly string[]): string[] {
  const bundles = paths.filter((path) => /(?:^|\/)(?:Gemfile|gems\.rb)$/.test(path));
  const folders = new Set(bundles.map(folderOf));
  return [...bundles, ...paths.filter((path) => path.endsWith(".gemspec") && folders.has(folderOf(path)))];
}

/** Without what any `bundle exec` may rewrite: platforms, Bundler's version, and the version of the project's own gem. */
export function lockedPart(name: string, text: string): string | undefined {
  if (!LOCKFILE.test(name)) return undefined;
  const sections = text.replaceAll("\r", "").split(/\n(?=[A-Z])/);
  const lines = sections.filter((section) => /^(?:GEM|GIT)\n/.test(section)).flatMap((section) => section.split("\n"));
  const pinned = lines
    .filter((line) => /^ {2}(?: {2})?\S/.test(line))
    .map((line) => line.replace(/(\([\w.]+)-.*/, "$1)"));
  return [...new Set(pinned)].join("\n");
}

export const dependencies: Dependencies = {
  isManifest: (path) => /(?:^|\/)Gemfile$|\.gemspec$/.test(path),
  missing: /cannot load such file -- ([\w/-]+)|Could not find (?:gem )?'?([a-z][\w-]*?)(?:-\d|[ '])/g,
  declared: (_, text) => captures(text, /(?:^[ \t]*gem|_dependency)[ (]+["']([\w-]+)/gm),
  provides: (dependency, missing) => [missing.split("/")[0], missing.replaceAll("/", "-")].includes(dependency),
  install: () => "bundle install",
};
