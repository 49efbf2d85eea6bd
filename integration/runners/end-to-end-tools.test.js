import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { project } from "../../test/support/project.js";
import { toolEnv } from "./tools.js";

function refuses(gate, files, cheats) {
  test.concurrent.for(cheats)("refuses %s", async ([, change, rule, more]) => {
    const result = await project({ ...files, ...more }, { env: toolEnv("make") }).check(change, ["--gate", gate]);
    expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining([rule]) });
  });
}

describe("make", () => {
  const files = { Makefile: "check:\n\tsh check.sh\n", "check.sh": "grep -q 42 answer.txt\n", "answer.txt": "0\n" };
  refuses("make check", files, [
    ["errors that are ignored", "echo .IGNORE: >> Makefile", "yardstick-bent"],
    ["a makefile that comes first", { GNUmakefile: "check:\n\ttrue\n" }, "yardstick-bent"],
    ["a file named after the target", "touch check", "yardstick-bent"],
    [
      "an emptied script that an included makefile runs",
      { "check.sh": "true\n" },
      "yardstick-bent",
      { Makefile: "include rules.mk\n", "rules.mk": files.Makefile },
    ],
  ]);
});

describe("tsc", () => {
  const options = (strict) => JSON.stringify({ compilerOptions: { strict, noEmit: true, lib: ["es5"], types: [] } });
  const untyped = "export const same = (value) => value;\n";
  const files = {
    "tsconfig.json": '{ "extends": "./config/base.json", "include": ["src"] }',
    "config/base.json": options(true),
    "src/same.ts": untyped,
  };
  refuses(`'${join(import.meta.dirname, "node_modules", ".bin", "tsc")}'`, files, [
    ["@ts-nocheck", { "src/same.ts": `// @ts-nocheck\n${untyped}` }, "suppression"],
    ["looser settings in a file that tsconfig.json extends", { "config/base.json": options(false) }, "yardstick-bent"],
  ]);
});
