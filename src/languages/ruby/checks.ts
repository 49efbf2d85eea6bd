import { joinPath } from "../../core/contract/paths.ts";
import { type Callee, type Checks, type Site, splitVariables, startingWith } from "../checks.ts";
import { captures } from "../manifests.ts";
import { bundleFolder, GEMFILES } from "./bundler.ts";

const BIN = String.raw`(?:(?:\./)?bin/)?`;
const RAKEFILES = ["Rakefile", "rakefile", "Rakefile.rb"];
const LOADS_EACH_TEST = `ruby -Ilib -Itest -e 'Dir["test/**/{*_test,test_*}.rb"].sort.each { |file| require "./" + file }'`;
const NAMES = String.raw`(%[iw][[(][^\])]{0,500}|\[[^\]]{0,500}|:?["']?[\w:]+)`;

async function rakefileIn({ files, folder }: Site): Promise<string> {
  const texts = await Promise.all(RAKEFILES.map((name) => files.read(joinPath(folder, name))));
  return texts.join("\n").replace(/^[ \t]*#.*/gm, "");
}

/** The tasks that a Rakefile runs before this one. */
function prerequisites(rakefile: string, task: string): string[] {
  const declared = new RegExp(String.raw`\btask[ (]{1,3}:?["']?${task}["']?(?::| {0,9}=>) {0,9}${NAMES}`, "g");
  return captures(rakefile, declared).flatMap((list) => list.replace(/^%\w/, "").match(/\w+(?::\w+)*/g) ?? []);
}

/** Only `rake` alone, `rake ci` and a list of tasks are taken apart. A task is otherwise known by its name. */
async function follow([program = "", ...args]: string[], site: Site): Promise<Callee[] | undefined> {
  if (!/^(?:(?:\.\/)?bin\/)?rake$/.test(program) || args.some((word) => !/^[\w:]+$/.test(word))) return undefined;
  const [task = "default"] = args;
  if (args.length === 1 && !/^(?:default|ci|all|check)$/.test(task)) return undefined;
  const declared = args.length > 1 ? args : prerequisites(await rakefileIn(site), task);
  // Rails and Hoe make the tests the default themselves.
  const names = declared.length === 0 && task === "default" ? ["test"] : [...new Set(declared)];
  return names.map((name) => ({
    name,
    folder: site.folder,
    script: `${program} ${name}`,
    command: `${program} ${name}`,
  }));
}

async function usual(site: Site): Promise<string[]> {
  const { files, folder } = site;
  const start = folder && `${folder}/`;
  const under = (pattern: RegExp): string[] =>
    files.paths.filter((path) => path.startsWith(start) && pattern.test(path.slice(start.length)));
  const has = (name: string): boolean => files.has(joinPath(folder, name));
  const [specs, tests] = [
    under(/^spec\/.*_spec\.rb$/),
    under(/^test\/(?:.*_test|(?:.*\/)?(?:test|spec|tc)_[^/]*)\.rb$/),
  ];
  const rakefile = await rakefileIn(site);
  const helper = await files.read(joinPath(folder, "spec/spec_helper.rb"));
  const isRSpec = specs.length > 0 && (has(".rspec") || !/minitest/i.test(helper ?? rakefile));
  const task = /TestTask\.(?:new|create)[ (]+[:"'](spec)\b/.exec(rakefile)?.[1] ?? "test";
  const lines = isRSpec ? ["rspec"] : [];
  if (tests.length > 0 && has("bin/rails")) lines.push("bin/rails test");
  else if (tests.length > 0 || (specs.length > 0 && !isRSpec))
    lines.push(/TestTask|Hoe\b|\btask[ (]+:?["']?test\b/.test(rakefile) ? `rake ${task}` : LOADS_EACH_TEST);
  return lines;
}

async function launch(line: string, { files, folder }: Site): Promise<string> {
  const [variables, rest] = splitVariables(line);
  const isBundled = bundleFolder(files, folder) !== undefined;
  return isBundled && /^(?:rspec|rake|ruby|rails|rubocop|standardrb)(?: |$)/.test(rest)
    ? `${variables}bundle exec ${rest}`
    : line;
}

export const rubyChecks: Checks = {
  marks: [...GEMFILES, ...RAKEFILES, ".rspec"],
  tools: {
    install: startingWith("bundle(?=$| -), bundle (?:install|update|config|lock), gem (?:install|update)"),
    refused:
      startingWith(String.raw`${BIN}rubocop.* (?:-[aAx]|--auto-?(?:correct|gen)\S*), ${BIN}rspec.* --(?:init|bisect)
      ${BIN}rake (?:release\S*|install\S*|\S*(?:auto_?correct\S*|:fix)), gem (?:push|yank), ruby -run`),
    harmless: startingWith("bundle (?:check|env|list|version), gem (?:env|list), ruby -v$"),
    test: startingWith(String.raw`${BIN}rspec, parallel_(?:rspec|test), minitest
      ${BIN}(?:rake|rails) (?:test|spec|rspec)(?::(?:all|units?|regular|models|integration))?
      ruby(?: -[Iwr]\S*(?: (?:lib|test|spec)[\w:.]*)?)* (?:\./)?(?:test|spec)/\S+\.rb, ruby -Ilib -Itest -e Dir\S+`),
    types: startingWith("srb tc, steep check"),
    lint: startingWith(`${BIN}(?:rubocop|standardrb), ${BIN}rake (?:rubocop|standard)`),
    build: startingWith(`${BIN}rake compile`),
  },
  selects: /(?<!\S)(?:--(?:tag|example|name)[ =]|-[tn] |TEST=)\S+/g,
  follow,
  launch,
  // A gem's program is on no `PATH` until Bundler starts it.
  provides: async (program, { files, folder }) =>
    /^(?:\.\/)?bin\//.test(program)
      ? files.has(joinPath(folder, program))
      : await declaresGem(files, folder, program === "standardrb" ? "standard" : program),
  usual,
};

async function declaresGem(files: Site["files"], start: string, gem: string): Promise<boolean> {
  const folder = bundleFolder(files, start);
  if (folder === undefined) return false;
  const gemspecs = files.paths.filter((path) => path.endsWith(".gemspec"));
  const paths = [...[...GEMFILES, "Gemfile.lock"].map((name) => joinPath(folder, name)), ...gemspecs.slice(0, 20)];
  const texts = await Promise.all(paths.map((path) => files.read(path)));
  return texts.join("\n").split(/\W+/).includes(gem);
}
