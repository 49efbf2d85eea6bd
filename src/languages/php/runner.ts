import { existsSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { probePath } from "../built-files.ts";
import { tidyMessage } from "../runners/places.ts";
import { readRecords } from "../runners/records.ts";
import type { Probe, Runner } from "../runners/runner.ts";
import { REPORTS } from "../runners/shim-process.ts";
import { parsePhpUnit } from "./command.ts";

const FOLDER = probePath("php");
const DROPPED =
  /^--(?:coverage-.+|path-coverage|log-.+|testdox-(?:html|text|xml)|stop-on-.+|no-(?:coverage|logging)|generate-baseline|test-files-file)$/;
/** A file that does not load ends its whole run, so a few files get a start each. */
const MOST_STARTS = 8;

/** No shim would see `/usr/bin/php`, but every PHP reads this: https://www.php.net/manual/en/configuration.file.php */
export const phpProbe: Probe = {
  attach(env, { reports }) {
    // An empty entry stands for PHP's usual folder.
    const own = (env.PHP_INI_SCAN_DIR ?? "").split(delimiter).filter((folder) => folder !== FOLDER);
    const folders = env.PHP_INI_SCAN_DIR === "" ? [FOLDER] : [...own, FOLDER];
    return {
      ...env,
      [REPORTS]: reports,
      PHP_INI_SCAN_DIR: folders.join(delimiter),
      DONEWHEN_PHP_PROBE: `${FOLDER}/prepend.php`,
    };
  },
};

/** A test that depends on another is skipped without it, and no filter lets a .phpt file through. */
function filterFor(paths: string[], only: string[] | undefined): string[] {
  const isPlain = (path: string): boolean =>
    path.endsWith(".php") && !/@depends\b|\bDepends\w*\(/.test(readFileSync(path, "utf8"));
  const methods = [...new Set(only?.flatMap((name) => name.split(" > ")[1] ?? []))];
  const pattern = `/::(?:${methods.join("|")})(?:$|[ #@])/`;
  // PHP refuses a pattern that is very long.
  return methods.length > 0 && pattern.length < 10_000 && paths.every(isPlain) ? ["--filter", pattern] : [];
}

export const phpunit: Runner = {
  name: "phpunit",
  async read(traces) {
    // PHPUnit 10 and later print why they could not load, and tell nobody else.
    const printed = (): string => tidyMessage(traces.root, traces.output);
    return (await readRecords("phpunit", traces)).map((report) => ({
      ...report,
      loadErrors: report.loadErrors.map(({ path, message }) => ({ path, message: message || printed() })),
    }));
  },
  narrow(launch, files, root, only) {
    const { head, options } = parsePhpUnit(launch.args);
    const all = files.map((file) => resolve(root, file)).filter((path) => /\.phpt?$/.test(path) && existsSync(path));
    return (all.length > MOST_STARTS ? [all] : all.map((path) => [path])).map((paths) => {
      const filter = filterFor(paths, only);
      const kept = options
        .filter(({ name }) => !DROPPED.test(name) && !(filter[0] === name))
        .flatMap(({ words }) => words);
      return {
        ...launch,
        args: [...head, ...kept, "--no-coverage", "--no-logging", ...filter, ...paths],
        env: { ...launch.env, DONEWHEN_PHP_FILES: JSON.stringify(paths) },
      };
    });
  },
};
