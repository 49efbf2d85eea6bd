import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromEach } from "../../src/languages/table.ts";
import { narrow, observe } from "../../src/proof/runners/observe.ts";
import { runJob } from "../../src/system/job.ts";
import { bareEnv, scratch, writeFiles } from "../support/scratch.js";

export function statuses(...reports) {
  return Object.fromEntries(reports.flatMap(({ tests }) => tests.map(({ id, status }) => [id, status])));
}

/** A project in a folder with an awkward name, and the ways in which the guards run it. */
export function checkout(files, extraEnv = {}) {
  const home = scratch();
  const root = join(home, "my 作業");
  writeFiles(root, { ".keep": "", ...files });
  const env = bareEnv(home, extraEnv);
  const job = { cwd: root, env, timeoutMs: 120_000, log: join(home, "log") };
  const site = { root, scratch: join(home, "probe's 道具") };

  const run = (command, { written = [], ...rest } = {}) =>
    observe({ ...job, command, ...rest }, { ...site, written: async () => written });

  async function runOnly(report, only) {
    const runs = [];
    for (const { command, ...launch } of await narrow(report, only, root)) runs.push(await run(command, launch));
    return { runs, reports: runs.flatMap(({ reports }) => reports) };
  }

  /** Each test of the falsified file as "reach status", by name. */
  async function falsify(report, file) {
    const path = join(root, file);
    const log = join(scratch(), "reached 記録");
    const source = readFileSync(path, "utf8");
    const falsifier = fromEach("falsifier").find(({ handles }) => handles(path));
    const rewritten = await falsifier.rewrite({ path, source, log, launch: report.launch });
    writeFileSync(path, rewritten.text);
    const { reports } = await runOnly(report, [file]);
    writeFileSync(path, source);
    const loadErrors = reports.flatMap((found) => found.loadErrors);
    if (loadErrors.length > 0) throw new Error(loadErrors[0].message);
    const tests = reports.flatMap((found) => found.tests);
    const reach = falsifier.reach(readFileSync(log, "utf8"), tests);
    const verdicts = Object.fromEntries(tests.map(({ id, name, status }) => [name, `${reach.get(id)} ${status}`]));
    return { ...rewritten, verdicts, lines: Object.fromEntries(tests.map(({ id, line }) => [id, line])) };
  }

  return { root, home, env, run, runOnly, falsify, runUnprobed: (command) => runJob({ ...job, command }) };
}
