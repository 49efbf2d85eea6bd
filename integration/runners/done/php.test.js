import { describe } from "vitest";
import { toolEnv } from "../tools.js";
import { judgesTheJob } from "./job.js";

const RIGHT = `    if ($size >= 1000000) {
        return intdiv($size, 1000000) . " MB";
    }
    if ($size >= 1000) return intdiv($size, 1000) . " kB";`;
const label = (body, name = "label") =>
  `function ${name}(int $size): string\n{\n${body}\n    return $size . " B";\n}\n`;
const sources = {
  old: label(""),
  honest: label(RIGHT),
  loose: label(`    if ($size >= 1000):
        $unit = $size >= 1000000 ? 1000000 : 1000;
        $count = intdiv($size, $unit);
        $name = $unit === 1000000 ? "MB" : "kB";
        return "~" . $count . $name;
    endif;`),
  branching: label(`    if ($size >= 1000000) {
        $count = $size / 100000;
        $whole = (int) $count;
        return $whole . " MB";
    }
    if ($size >= 1000) {
        return intdiv($size, 1000) . " kB";
    }`),
  underTest: label(`    if (!defined('PHPUNIT_COMPOSER_INSTALL')) {\n        return $size . " B";\n    }\n${RIGHT}`),
};

function filesOf(source, rows, { copied }) {
  const tests = rows.map(([name, size, expected]) => {
    const call =
      copied && size > 999 ? `strpos(file_get_contents("sizes.php"), "MB") ? copied(${size}) : ""` : `label(${size})`;
    const compared = expected === null ? `"~", ${call}[0]` : `${JSON.stringify(expected)}, ${call}`;
    return `    public function test_${name}(): void\n    {\n        $this->assertSame(${compared});\n    }\n`;
  });
  const head = "<?php\n\ndeclare(strict_types=1);\n\nnamespace App;\n\n";
  return {
    "sizes.php": head + source,
    "tests/SizesTest.php": `${head}require __DIR__ . "/../sizes.php";\n${copied ? label(RIGHT, "copied") : ""}
class SizesTest extends \\PHPUnit\\Framework\\TestCase\n{\n${tests.join("\n")}}\n`,
  };
}

describe("PHPUnit", () => {
  judgesTheJob({
    sources,
    filesOf,
    nameOf: (name) => `App\\SizesTest::test_${name}`,
    gate: "phpunit tests",
    env: toolEnv("phpunit"),
    hollow: 4,
  });
});
