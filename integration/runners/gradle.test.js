import { realpathSync } from "node:fs";
import { expect, test } from "vitest";
import { findProgram } from "../../src/system/programs.ts";
import { checkout } from "../../test/proof/checkout.js";
import { writeFiles } from "../../test/support/scratch.js";
import { gradleBuild, jvmEnv, KINDS, placed } from "./jvm-support.js";

const env = jvmEnv("gradle");
const real = (program) => realpathSync(findProgram(program, env));

test("Gradle, called by its path, names and places each test, never answers from an earlier run, and tells of a file that does not compile", async () => {
  const project = checkout(
    {
      ".git/HEAD": "",
      "settings.gradle": "rootProject.name = 'shop'\n",
      "build.gradle": gradleBuild(),
      ...KINDS.files,
    },
    env,
  );
  const { reports, exitCode, output } = await project.run(`'${real("gradle")}' --daemon --build-cache check`);
  expect(exitCode).toBe(1);
  expect(placed(...reports), output).toEqual(KINDS.results);
  expect(reports[0].loadErrors).toMatchObject([
    { path: "src/test/java/shop/BrokenTest.java", message: expect.stringContaining("no database") },
  ]);

  const only = ["src/test/java/shop/CartTest.java"];
  const alone = await project.runOnly(reports[0], only);
  expect(placed(...alone.reports), alone.runs[0].output).toEqual(KINDS.results);
  expect(alone.reports[0].loadErrors).toEqual([]);

  writeFiles(project.root, { "src/test/java/shop/NewTest.java": "class NewTest { int n = gone(); }" });
  expect((await project.runOnly(reports[0], only)).reports).toMatchObject([
    { tests: [], loadErrors: [{ path: "src/test", message: expect.stringMatching(/NewTest.java[\s\S]*gone/) }] },
  ]);
});
