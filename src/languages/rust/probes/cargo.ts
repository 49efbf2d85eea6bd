import { spawn } from "node:child_process";
import { dirname, resolve } from "node:path";
import { eachLine, endLike, openRecords, passThrough, shimmedCall, withoutProbes } from "../../runners/shim-process.ts";
import { parserFor } from "../../source/tree-sitter.ts";
import { type CargoTestCommand, cargoArgs, isNextest, optionValue, parseCargoTest } from "../cargo/command.ts";
import { CargoOutput } from "../cargo/output.ts";
import { buildErrors } from "../cargo/results.ts";
import { workspaceOf } from "../cargo/sources.ts";
import { runNextest } from "./nextest/run.ts";

const { real, args, env } = shimmedCall();

const isQuiet = (word: string): boolean => word === "-q" || word === "--quiet";

/** The harness's arguments, with `--format X` as one word. */
function harnessWords({ harness }: CargoTestCommand): string[] {
  return harness.flatMap((word, at) => {
    if (harness[at - 1] === "--format") return [];
    return word === "--format" ? [`--format=${harness[at + 1]}`] : [word];
  });
}

function printsResults(command: CargoTestCommand): boolean {
  const words = [...command.options.map(({ name }) => name), ...harnessWords(command)];
  return !words.some((word) => /^(?:-h|--help|--no-run|--list|--format=(?:json|junit))$/.test(word));
}

/** Runs Cargo so that it names every target and test, and shows only what the caller asked to see. */
async function runTests(command: CargoTestCommand): Promise<void> {
  const parse = await parserFor("rust");
  const record = openRecords("cargo", args, env);
  const format = optionValue(command, "--message-format") ?? "human";
  const json = format.includes("json");
  const quiet = command.options.some(({ name }) => isQuiet(name)) || env.CARGO_TERM_QUIET === "true";
  const harness = harnessWords(command).filter((word) => !isQuiet(word) && word !== "--format=terse");
  const terse = quiet || harness.length < harnessWords(command).length;
  const options = command.options.filter(({ name }) => !isQuiet(name) && (json || name !== "--message-format"));
  const messages = `--message-format=json-render-diagnostics${format === "short" ? ",json-diagnostic-short" : ""}`;
  const talkative = cargoArgs({ ...command, options, harness }, json ? [] : [messages]);

  const output = new CargoOutput({ quiet, terse, json }, (run) => record(run.records(parse)));
  const child = spawn("/bin/sh", ["-c", 'exec "$@" 2>&1', "sh", real, ...talkative], {
    env: { ...withoutProbes(env), CARGO_TERM_QUIET: "false" },
    stdio: ["inherit", "pipe", "inherit"],
  });
  eachLine(child.stdout, (line) => output.take(line));
  return endLike(child, (failed) => {
    output.endTarget();
    if (!failed || output.ranTests) return;
    const { packages } = workspaceOf({ command: real, args, cwd: ".", env: withoutProbes(env) }, command);
    const selected = dirname(resolve(optionValue(command, "--manifest-path") ?? "Cargo.toml"));
    record(buildErrors(output.errors, packages, selected));
  });
}

const command = parseCargoTest(args);
if (!command || !printsResults(command)) passThrough(real, args, env);
else if (isNextest(command)) runNextest({ command: real, args, cwd: ".", env }, command);
else runTests(command);
