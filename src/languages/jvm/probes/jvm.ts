// Stands between a gate and Maven or Gradle, and notes what their tests came to.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { contains, nearestWith } from "../../runners/places.ts";
import type { ProbeRecord } from "../../runners/records.ts";
import type { LoadError } from "../../runners/runner.ts";
import { eachLine, endLike, passThrough, reportFile, shimmedCall, withoutProbes } from "../../runners/shim-process.ts";
import { type BuildLaunch, type BuildTool, SELECTION, type Selection } from "../build-tool.ts";
import { gradleTool } from "../gradle/tool.ts";
import { SHIM, withOwnJava } from "../java-home.ts";
import { mavenTool } from "../maven/tool.ts";
import { BuildOutput, compiledWith } from "../tests/compile-errors.ts";
import { recordsOf } from "../tests/records.ts";
import { filesBelow, Sources } from "../tests/sources.ts";

const { real, args, env: given } = shimmedCall();
const { [SHIM]: shim = real, [SELECTION]: selected, ...env } = withOwnJava(given);
const cwd = process.cwd();
/** A module may lie outside the folder of its build, though not outside the checkout. */
const top = nearestWith([".git"], cwd, "/") ?? cwd;

/** Where the tool's own arguments start, or -1 if this call is not of that tool. */
function startOf({ program, main }: BuildTool): number {
  if (basename(real) === program) return 0;
  const at = args.findIndex((word, index) => main.test(args[index - 1] === "-jar" ? `-jar ${word}` : word));
  return at < 0 ? -1 : at + 1;
}

/** Whatever stops a build that was asked for some files, their tests did not load. */
function loadErrors(output: BuildOutput, asked: string[] | undefined, records: ProbeRecord[]): LoadError[] {
  const errors = output.compileErrors;
  const ran = records.flatMap((record) => ("key" in record ? record.file : "path" in record && record.path) || []);
  const folders = new Set((asked ?? errors.map(({ file }) => file)).map((file) => compiledWith(file, top)));
  const unrun = [...folders].filter((folder) => !asked || !ran.some((file) => contains(folder, file)));
  return (output.skippedModules && !asked && unrun.length > 0 ? [cwd] : unrun).map((path) => {
    const own = errors.filter(({ file }) => contains(path, file));
    return { path, message: (own.length > 0 ? own : errors).map(({ message }) => message).join("\n") || output.ending };
  });
}

function run(tool: BuildTool, start: number): Promise<void> {
  const selection: Selection | undefined = selected ? JSON.parse(selected) : undefined;
  const files = filesBelow(top);
  const asked = selection?.files.filter((file) => files.includes(file));
  const only = selection && { classes: new Sources(files).toRun(asked ?? []), tasks: selection.tasks };
  const [report, scratch] = [reportFile(tool.name, env, "jsonl"), reportFile(tool.name, env, "results")];
  const build = tool.prepare({ args: args.slice(start), cwd, files, scratch, only });
  const child = spawn(real, [...args.slice(0, start), ...build.args], {
    env: withoutProbes(env),
    stdio: ["inherit", "pipe", "pipe"],
  });
  const output = new BuildOutput();
  for (const name of ["stdout", "stderr"] as const)
    eachLine(child[name], (line) => {
      process[name].write(line);
      output.take(line.toString());
    });

  return endLike(child, async (exitedRed) => {
    // Should the reports be unreadable, the build stays red.
    if (build.passesOverFailures && !exitedRed) process.exitCode = 1;
    const outcomes = await build.outcomes();
    const hasFailures = output.testsFailed || outcomes.some(({ status }) => status === "failed");
    const failed = exitedRed || (build.passesOverFailures === true && hasFailures);
    if (!failed) process.exitCode = 0;
    const { records, tasks } = recordsOf(
      outcomes,
      new Sources(outcomes.length > 0 ? files : []),
      !failed && !selection,
    );
    if (failed) records.push(...loadErrors(output, asked, records));
    // Many a build is not about tests.
    if (records.length === 0 && !selection) return;
    const launch: BuildLaunch = { command: shim, args, cwd, env, tasks };
    const lines = [{ launch }, ...records].map((record) => `${JSON.stringify(record)}\n`);
    writeFileSync(report, lines.join(""), { mode: 0o600 });
  });
}

const tool = [mavenTool, gradleTool].find((one) => startOf(one) >= 0);
if (tool) run(tool, startOf(tool));
else passThrough(real, args, env);
