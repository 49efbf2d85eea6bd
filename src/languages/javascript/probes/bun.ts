import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { objectOf, textOf } from "../../../core/contract/json.ts";
import { localeOf } from "../../../core/locale.ts";
import { expectReport, settingsAt } from "../../runners/own-report.ts";
import {
  eachLine,
  endLike,
  openRecords,
  passThrough,
  reportFile,
  shimmedCall,
  withoutProbes,
} from "../../runners/shim-process.ts";
import { testResultMessages } from "../../runners/words.ts";
import { flagValue, withReport } from "../runners/bun/command.ts";
import { BunOutput } from "../runners/bun/output.ts";

const { real, args, env } = shimmedCall();

function runTests(): Promise<void> {
  const cwd = resolve(flagValue(args, "--cwd") ?? "");
  const settings = settingsAt(resolve(cwd, flagValue(args, "-c", "--config") ?? "bunfig.toml"));
  const asked = flagValue(args, "--reporter-outfile");
  const path = asked ? resolve(cwd, asked) : reportFile("bun", env, "xml");
  // A report that the settings name wins over the command's: https://bun.com/docs/test/reporters
  const configured = textOf(objectOf(objectOf(settings.test).reporter).junit);
  const readReport = expectReport([path, resolve(cwd, configured)]);

  const output = new BunOutput(cwd);
  const child = spawn(real, withReport(args, path), { env: withoutProbes(env), stdio: ["inherit", "inherit", "pipe"] });
  eachLine(child.stderr, (line) => {
    process.stderr.write(line);
    output.take(line.toString());
  });
  return endLike(child, async () => {
    const cases = await readReport();
    // A Bun that cannot write the report is a runner that we do not know, and not one that found no test.
    if (!cases && output.ended && output.passedAny) return;
    const record = openRecords("bun", args, env);
    record(output.records(cases ?? []));
    if (cases || output.ended) return;
    // The report is written last, so a process that ends early loses the results of every file.
    const { exited, killed } = testResultMessages[localeOf(env)];
    record([{ path: cwd, message: `${output.text}${child.exitCode === null ? killed : exited(child.exitCode)}` }]);
  });
}

if (args.some((word) => /^(?:-h|--help)$/.test(word))) passThrough(real, args, env);
else runTests();
