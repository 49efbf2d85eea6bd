import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { objectOf, textOf } from "../../../../core/contract/json.ts";
import { queryProcess } from "../../../../system/spawn.ts";
import { expectReport, settingsAt } from "../../../runners/own-report.ts";
import type { Launch } from "../../../runners/runner.ts";
import { eachLine, endLike, openRecords, reportFile, withoutProbes } from "../../../runners/shim-process.ts";
import { parserFor } from "../../../source/tree-sitter.ts";
import { type CargoTestCommand, cargoArgs, optionValue } from "../../cargo/command.ts";
import { CargoOutput } from "../../cargo/output.ts";
import { buildErrors } from "../../cargo/results.ts";
import { workspaceOf } from "../../cargo/sources.ts";
import { placed, reportedResults, skippedResults } from "./results.ts";

const STOPS_EARLY = /^--(?:ff|nff|(?:no-)?fail-fast|max-fail)$/;
/** The options of `run` that `list` refuses. */
const ONLY_FOR_RUNNING =
  /^(?:-j|--(?:jobs|test-threads|retries|flaky-result|no-tests|no-?capture|no-output-indent|no-input-handler|stress-.*|.*-output|.*status-level|.*progress.*|message-format.*))$/;

/** The project's settings win over a tool's, so the report may go wherever one of its profiles says. */
function configuredReports(root: string, command: CargoTestCommand, { env }: Launch): string[] {
  const settings = settingsAt(optionValue(command, "--config-file") ?? resolve(root, ".config/nextest.toml"));
  const profile = optionValue(command, "-P") ?? optionValue(command, "--profile") ?? env.NEXTEST_PROFILE ?? "default";
  const store = textOf(objectOf(settings.store).dir) || "target/nextest";
  return Object.values(objectOf(settings.profile))
    .map((one) => textOf(objectOf(objectOf(one).junit).path))
    .filter(Boolean)
    .map((path) => resolve(root, store, profile, path));
}

function listing(launch: Launch, command: CargoTestCommand): string {
  const options = command.options.filter(({ name }) => !ONLY_FOR_RUNNING.test(name));
  const harness = command.harness.filter((word) => !ONLY_FOR_RUNNING.test(word));
  const args = cargoArgs({ ...command, verb: ["nextest", "list"], options, harness }, ["--message-format=json"]);
  return queryProcess({ ...launch, args }).stdout;
}

/** Runs nextest with settings of ours that ask for a report: https://nexte.st/docs/configuration/#tool-specific-configuration */
export async function runNextest(shimmed: Launch, asked: CargoTestCommand): Promise<void> {
  const launch = { ...shimmed, env: withoutProbes(shimmed.env) };
  const parse = await parserFor("rust");
  const record = openRecords("nextest", shimmed.args, shimmed.env, "cargo");
  // Tests run side by side, so chance would decide which of them come before the first failure.
  const command = { ...asked, options: asked.options.filter(({ name }) => !STOPS_EARLY.test(name)) };
  const selected = dirname(resolve(optionValue(command, "--manifest-path") ?? "Cargo.toml"));
  const { root = selected, packages } = workspaceOf(launch, command);

  const [report, settings] = [reportFile("nextest", shimmed.env, "xml"), reportFile("nextest", shimmed.env, "toml")];
  writeFileSync(settings, `[profile.default.junit]\npath = ${JSON.stringify(report)}\nstore-success-output = true\n`);
  const readReport = expectReport([report, ...configuredReports(root, command, launch)]);

  const args = cargoArgs(command, [`--tool-config-file=donewhen:${settings}`, "--no-fail-fast"]);
  const child = spawn(launch.command, args, { env: launch.env, stdio: ["inherit", "inherit", "pipe"] });
  const output = new CargoOutput({ quiet: false, terse: false, json: true }, () => {});
  let skippedNone = false;
  eachLine(child.stderr, (line) => {
    output.take(line);
    const text = stripVTControlCharacters(line.toString());
    if (text.startsWith("     Summary [")) skippedNone = text.includes(", 0 skipped");
  });
  return endLike(child, async (failed) => {
    const cases = await readReport();
    if (!cases) return failed && record(buildErrors(output.errors, packages, selected));
    const skipped = skippedNone || command.harness.includes("--exact") ? [] : skippedResults(listing(launch, command));
    record(placed(parse, packages, [...skipped, ...reportedResults(cases)]));
  });
}
