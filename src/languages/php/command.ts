// https://docs.phpunit.de/en/11.5/textui.html

/** Of PHPUnit 9 to 13. An option whose value is optional takes it only after `=`. */
const WITH_VALUE = new RegExp(
  `^(?:-[cd]|--(?:${`bootstrap prepend configuration columns extensions? include-path loader printer repeat retry
    cache-(?:directory|result-file) coverage-(?!text$).+ whitelist dump-xdebug-filter default-time-limit diff-context
    (?:exclude-|testdox-|testdox-exclude-)?group (?:exclude-)?(?:filter|testsuite) covers uses requires-php-extension
    log-.+ testdox-(?:html|text|xml) order-by random-order-seed test-suffix (?:generate|use)-baseline
    test-files-file test-id-filter-file run-test-id`
    .split(/\s+/)
    .join("|")}))$`,
);

export interface PhpUnitCommand {
  /** The options of PHP itself, and the path of PHPUnit. */
  head: string[];
  /** Each with its value. The paths of tests are left out. */
  options: { name: string; words: string[] }[];
}

/** From the arguments of `php`. */
export function parsePhpUnit(args: string[]): PhpUnitCommand {
  const script = args.findIndex((word, at) => !word.startsWith("-") && !/^-[cdz]$/.test(args[at - 1] ?? ""));
  const options: PhpUnitCommand["options"] = [];
  for (let at = script + 1; at < args.length && args[at] !== "--"; at++) {
    const word = args[at] ?? "";
    if (!word.startsWith("-")) continue;
    options.push({
      name: word.split("=", 1)[0] ?? "",
      words: WITH_VALUE.test(word) && !word.includes("=") ? [word, args[++at] ?? ""] : [word],
    });
  }
  return { head: args.slice(0, script + 1), options };
}
