import { foldersUpFrom, joinPath } from "../../core/contract/paths.ts";
import { shellWord } from "../../core/findings/text.ts";
import { type Callee, type Checks, type Site, splitVariables, startingWith } from "../checks.ts";
import { PHPUNIT_FILES } from "./build-files.ts";
import { composerScripts, scriptCall } from "./scripts.ts";
import { packagesOf } from "./setup.ts";

/** A tool is called by its name or its path, perhaps through `php` or Composer, and perhaps as an archive. */
const LAUNCHER = String.raw`(?:php (?:-d ?\S+ )*|composer exec (?:-\S* )*)?(?:[\w./-]*/)?`;
const LAUNCHED = new RegExp(`^${LAUNCHER}`);
export const toolsNamed = (names: string): RegExp =>
  new RegExp(
    `^${LAUNCHER}${startingWith(names.replace(/(?<=^|, |\n\s*)[a-z][\w-]+/g, "$&(?:\\.phar)?")).source.slice(1)}`,
  );

/** The packages that give each program. */
const PACKAGES: Readonly<Record<string, RegExp>> = {
  phpunit:
    /^(?:phpunit\/phpunit|pestphp\/pest|brianium\/paratest|orchestra\/testbench|yoast\/phpunit-polyfills|symfony\/test-pack)$/,
  "simple-phpunit": /^symfony\/phpunit-bridge$/,
  phpstan: /phpstan|larastan/,
  phpcs: /codesniffer|coding-standard|phpcs|\/wpcs$/,
  "parallel-lint": /parallel-lint$/,
  ecs: /easy-coding-standard$/,
};

const programOf = (words: string[]): string => words.join(" ").replace(LAUNCHED, "").split(" ", 1)[0] ?? "";

/** Where set-up will put this program, from the site's folder. */
async function installedAt(program: string, { files, folder }: Site): Promise<string | undefined> {
  const ups = foldersUpFrom(folder);
  const depth = ups.findIndex((one) => files.has(joinPath(one, "composer.json")));
  const text = (await files.read(joinPath(ups[depth] ?? "", "composer.json"))) ?? "";
  const gives = (name: string): boolean =>
    Object.hasOwn(PACKAGES, program) ? !!PACKAGES[program]?.test(name) : name.endsWith(`/${program}`);
  const bin = /"bin-dir": *"([\w./-]+?)\/?"/.exec(text)?.[1] ?? "vendor/bin";
  return packagesOf(text).some(gives) ? `${"../".repeat(depth)}${bin}/${program}` : undefined;
}

async function follow(words: string[], { files, folder: start }: Site): Promise<Callee[] | undefined> {
  const [program = "", ...args] = words[0] === "php" ? words.slice(1) : words;
  if (!composerScripts.programs.test(program)) return undefined;
  const { name = "", passed, folder: given = "." } = scriptCall(args);
  const folder = joinPath(start, given);
  const script = composerScripts.read(await files.read(joinPath(folder, "composer.json"))).get(name);
  if (script === undefined) return undefined;
  const rest = passed.map(shellWord).join(" ");
  const command = await composerScripts.command(name, files, folder);
  return [{ name, folder, script: `${script} ${rest}`.trim(), command: rest ? `${command} -- ${rest}` : command }];
}

export const phpChecks: Checks = {
  marks: ["composer.json", ...PHPUNIT_FILES],
  tools: {
    install: startingWith(
      String.raw`(?:php )?composer(?:\.phar)? (?:-\S+ )*(?:install|i|update|u|require|remove|config|global|self-?update)`,
    ),
    refused:
      toolsNamed(String.raw`phpcbf, infection, phpbench, php-cs-fixer(?!.* (?:check|--dry-run)), pint(?!.* --test)
      rector(?!.* --dry-run), phpunit.* --(?:migrate|generate)-\S+, phpstan.* --generate-baseline\S*, psalm.* --(?:alter|set-baseline\S*|shepherd)`),
    harmless: startingWith("composer (?:dump-?autoload|show|check-platform-reqs), php (?:-v|-m|-i)"),
    test: toolsNamed("phpunit, simple-phpunit, paratest, pest, artisan test, codecept run, phpspec run"),
    types: toolsNamed("phpstan, psalm, phan"),
    lint: toolsNamed("phpcs, php-cs-fixer, pint, ecs, rector, phpmd, parallel-lint, composer validate"),
  },
  selects: /--(?:testsuite|group|filter)[ =]\S+/g,
  actions: {
    "php-actions/phpunit": (input) =>
      `vendor/bin/phpunit ${input("configuration") && `-c ${input("configuration")}`}`.trim(),
  },
  follow,
  // Without a coverage driver, PHPUnit 10 and later warn, and may fail for it.
  plain: (line) =>
    /\bphpunit\b/.test(line) && !/^composer /.test(line)
      ? line.replace(/ --coverage-(?:text(?:=\S+)?|(?:clover|cobertura|crap4j|html|php|xml)[ =]\S+)(?=[^|&;]*$)/g, "")
      : line,
  async launch(line, site) {
    const [variables, rest] = splitVariables(line);
    const [program = ""] = rest.split(" ", 1);
    // A script finds the project's own tools first.
    const own = program === "composer" ? undefined : await installedAt(program, site);
    return own ? variables + own + rest.slice(program.length) : line;
  },
  programOf: (words) => (/^(?:artisan|\S+\.phar)$/.test(programOf(words)) ? "php" : programOf(words)),
  provides: async (program, site) => (await installedAt(program, site)) !== undefined,
  async usual(site) {
    const has = (name: string): boolean => site.files.has(joinPath(site.folder, name));
    if (PHPUNIT_FILES.some(has)) return [(await installedAt("pest", site)) ? "pest" : "phpunit"];
    const tests = ["tests", "test"].find((name) =>
      site.files.paths.some((path) => path.startsWith(`${joinPath(site.folder, name)}/`) && path.endsWith("Test.php")),
    );
    return tests ? [`phpunit ${tests}`] : [];
  },
};
