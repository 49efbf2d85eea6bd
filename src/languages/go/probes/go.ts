import { spawn } from "node:child_process";
import { resolve } from "node:path";
import type { ProbeRecord } from "../../runners/records.ts";
import { eachLine, endLike, openRecords, passThrough, shimmedCall, withoutProbes } from "../../runners/shim-process.ts";
import { type Parse, parserFor } from "../../source/tree-sitter.ts";
import { type GoTestCommand, hasGoFlag, parseGoTest } from "../command.ts";
import { appended, type GoPackage, noteGoEvent, parseGoEvent } from "../events.ts";
import { GoOutput } from "../output.ts";
import { findGoFunctions, listGoPackages } from "../sources.ts";

const RUNS_NO_TESTS = ["c", "n", "h", "help", "list", "fuzz"];

const { real, args, env } = shimmedCall();

function testRecords(parse: Parse, path: string, { tests, output }: GoPackage, testFiles: string[]): ProbeRecord[] {
  const places = findGoFunctions(parse, tests.size > 0 ? testFiles : []);
  return Array.from(tests, ([name, test]) => {
    const parts = name.split("/");
    const place = places.get(parts[0] ?? "");
    // A time-out or a crash is told outside the test that it ended.
    const message = test.status === "started" ? test.output + output : test.output;
    const shown = (place ? parts : [path, ...parts]).join(" > ");
    return { key: `${path} ${name}`, name: shown, ...place, status: test.status, message };
  });
}

async function runTests(command: GoTestCommand): Promise<void> {
  const parse = await parserFor("go");
  const has = (name: string): boolean => hasGoFlag(command, env.GOFLAGS, name);
  const record = openRecords("go", args, env);
  const named = command.packages.length > 0;
  const style = { verbose: has("v"), brief: named && !has("v") && !has("bench") };
  const plain = has("json") ? undefined : new GoOutput(style, (text) => process.stdout.write(text));
  const packages = new Map<string, GoPackage>();
  const builds = new Map<string | undefined, string>();
  const noteBuild = (path: string | undefined, text: string): void =>
    void builds.set(path, appended(builds.get(path) ?? "", text));

  // `-v` would undo the marks by which `-json` tells a verdict from what a test prints.
  const flags = command.flags.filter(({ name }) => name !== "v").flatMap(({ words }) => words);
  // Go's cache of results does not see what a test's subprocesses read: https://pkg.go.dev/cmd/go#hdr-Test_packages
  const uncached = has("count") ? [] : ["-count=1"];
  const child = spawn(real, [...args.slice(0, command.head), "-json", ...uncached, ...command.packages, ...flags], {
    env: withoutProbes(env),
    stdio: ["inherit", "pipe", "pipe"],
  });
  eachLine(child.stderr, (line) => {
    process.stderr.write(line);
    noteBuild(undefined, line.toString());
  });
  eachLine(child.stdout, (line) => {
    const event = parseGoEvent(line.toString());
    if (!plain || !event) process.stdout.write(line);
    if (!event) return;
    noteGoEvent(packages, event);
    plain?.take(event);
    if (event.Action !== "build-output") return;
    noteBuild(event.ImportPath, event.Output ?? "");
    if (plain) process.stderr.write(event.Output ?? "");
  });

  return endLike(child, (failed) => {
    plain?.release(true);
    if (plain && named && [...packages.values()].some((found) => found.failed)) process.stdout.write("FAIL\n");
    const sources = listGoPackages(real, command, withoutProbes(env));
    const here = resolve(command.folder);
    if (failed && packages.size === 0) record([{ path: here, message: builds.get(undefined) ?? "" }]);
    for (const [path, found] of packages) {
      const { folder = here, testFiles = [] } = sources.get(path) ?? {};
      record(testRecords(parse, path, found, testFiles));
      if (found.failed && found.tests.size === 0) {
        record([{ path: folder, message: (builds.get(found.failedBuild) ?? "") + found.output }]);
      }
    }
  });
}

const command = parseGoTest(args);
if (!command || RUNS_NO_TESTS.some((name) => hasGoFlag(command, env.GOFLAGS, name))) passThrough(real, args, env);
else runTests(command);
