// https://docs.gradle.org/current/userguide/command_line_interface.html
import { readFileSync, writeFileSync } from "node:fs";
import { probePath } from "../../built-files.ts";
import type { BuildTool } from "../build-tool.ts";
import { binaryName } from "../tests/declarations.ts";
import type { Outcome } from "../tests/records.ts";

/** A daemon has the environment and the rights of whoever started it, and a cache answers for another commit. */
const REPLACED = /^--(?:(?:no-)?(?:daemon|build-cache|configuration-cache)|continue|fail-fast)$/;
const ON_ITS_OWN = [
  "--no-daemon",
  "--no-build-cache",
  "--continue",
  "-Dorg.gradle.configuration-cache=false",
  "-Dorg.gradle.unsafe.configuration-cache=false",
  "-Dorg.gradle.unsafe.isolated-projects=false",
  "-Dkotlin.compiler.execution.strategy=in-process",
  "-Pkotlin.compiler.execution.strategy=in-process",
];

/** A build that was killed may have left half a line. */
function parseOutcome(line: string): Outcome[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}

export const gradleTool: BuildTool = {
  name: "gradle",
  program: "gradle",
  main: /^org\.gradle\.(?:launcher\.GradleMain|wrapper\.GradleWrapperMain)$|(?<=^-jar .*)gradle-(?:wrapper|gradle-cli-main[^/]*)\.jar$/,
  prepare({ args, scratch, only }) {
    const classes = only?.classes.map((one) => binaryName(one).replaceAll(".", "/"));
    writeFileSync(`${scratch}.json`, JSON.stringify({ classes, tasks: only?.tasks }));
    writeFileSync(scratch, "");
    const own = ["--init-script", probePath("donewhen.init.gradle"), `-Ddonewhen.scratch=${scratch}`];
    return {
      args: [...own, ...ON_ITS_OWN, ...args.filter((word) => !REPLACED.test(word))],
      outcomes: async () => readFileSync(scratch, "utf8").split("\n").flatMap(parseOutcome),
    };
  },
};
