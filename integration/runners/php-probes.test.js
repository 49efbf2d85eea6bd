// Probes are spliced into PHP, which has to print what it did without them.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyWraps } from "../../src/languages/source/wraps.ts";
import { changedCode } from "../../src/proof/source/statements.ts";
import { findProgram } from "../../src/system/programs.ts";
import { evidenceOf } from "../../test/proof/guards/evidence.js";
import { scratch } from "../../test/support/scratch.js";
import { toolEnv } from "./tools.js";

const PHP = findProgram("php", toolEnv("php"));
const F = "function f($n) { return $n + 1; }";

// biome-ignore format: a row for each way to write PHP
test.each([
  ["strict types", `<?php\ndeclare(strict_types=1);\nfunction f(int $n) { return $n; }\ntry { echo f(1), f("1"); } catch (TypeError) { echo __LINE__; }`],
  ["a namespace", `<?php declare(strict_types=1);\nnamespace A\\B;\nuse Exception;\n/** Doc. */\n${F}\necho f(1), (new \\ReflectionFunction('A\\B\\f'))->getDocComment();`],
  ["namespaces in braces", `<?php\nnamespace A { ${F} }\nnamespace { function g() { return A\\f(1); } echo g(); }`],
  ["bodies without braces", `<?php function f($n) { if ($n) if ($n > 1) echo "a"; else echo "b"; elseif ($n === 0) echo "c"; else if (!$n) echo "d"; for (; $n < 3; $n++) echo $n; do echo "e"; while (0); }\narray_map('f', [0, 1, 2, null]);`],
  ["the alternative syntax", `<?php function f($n) { if ($n): echo "a"; else: echo "b"; endif; foreach ([1, 2] as $i): echo $i; endforeach; for (; $n < 2; $n++): echo "c"; echo "d"; endfor; switch ($n): case 2: echo "e"; default: echo "f"; endswitch; }\nf(0); f(1);`],
  ["arrow functions and match", `<?php function f($n) { $g = fn($a) => fn($b) => $a and $b; $r = fn&(&$x) => $x; $t = fn(): never => throw new Error(); return match (true) { $g(1)($r($n)) => "a", default => iterator_to_array((fn() => yield 1)())[0] }; }\necho f(0), f(1);`],
  ["inline HTML", `<p>é😀</p>\n<?php function f($n) { if ($n) echo "a" ?>\n<b><?= $n ?></b>\n<?php if ($n): ?>yes<?php else: ?>no<?php endif ?>\n<?php } f(0); f(1) ?>\nend`],
  ["an echo tag first", `<?= "a" ?>\n<?php ${F} echo f(1);`],
  ["a first line for the shell, and CRLF", `#!/usr/bin/env php\r\n<?php\r\n// One.\r\ndeclare(strict_types=1);\r\n${F}\r\necho f(1);\r\n`],
])("%s", async (_, text) => {
  const folder = scratch({ "it's $a log": "" });
  const log = join(folder, "it's $a log");
  const printed = (version) => {
    writeFileSync(join(folder, "a.php"), version);
    return execFileSync(PHP, ["-d", "display_errors=1", "a.php"], { cwd: folder, encoding: "utf8" });
  };
  const [{ file, number, probes, functions }] = await changedCode(await evidenceOf({ edits: { "a.php": text } }));
  const wraps = [...new Map(probes.map(({ id, wrap }) => [id, wrap])).values()];
  const support = file.read((root) => file.syntax.instrument.support(root, number, log));
  expect(printed(applyWraps(text, [...support, ...wraps]))).toBe(printed(text));
  expect(readFileSync(log, "utf8")).toContain(`${functions[0].id} \n`);
});
