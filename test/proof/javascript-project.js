import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { javascriptFalsifier } from "../../src/languages/javascript/falsify/falsifier.ts";
import { narrow, observe } from "../../src/proof/runners/observe.ts";
import { runJob } from "../../src/system/job.ts";
import { bareEnv, scratch, writeFiles } from "../support/scratch.js";

/** A project to run gates in. Its folders have awkward names on purpose. */
export function project(files, extraEnv = {}) {
  const home = scratch();
  const root = join(home, "作業 tree");
  writeFiles(root, { "package.json": "{}", ...files });
  const site = { root, scratch: join(home, `it's 道具 box`), written: async () => [] };
  const env = bareEnv(home, extraEnv);
  const job = (launch) => ({ cwd: root, env, timeoutMs: 80_000, log: join(home, "log"), ...launch });

  async function only(report, paths) {
    const results = [];
    for (const launch of await narrow(report, paths, root)) results.push(await observe(job(launch), site));
    return results;
  }

  return {
    root,
    env,
    only,
    run: (command, more) => observe(job({ command, ...more }), site),
    unprobed: (command) => runJob(job({ command })),
    /** Each test's reach and status, by name, once the file is falsified. */
    async falsified(report, file) {
      const [path, log] = [join(root, file), join(home, `reach-${file.replaceAll("/", "-")}`)];
      const source = readFileSync(path, "utf8");
      writeFileSync(path, (await javascriptFalsifier.rewrite({ path, source, log, launch: report.launch })).text);
      const [{ reports }] = await only(report, [file]);
      writeFileSync(path, source);
      const [{ tests, loadErrors }] = reports;
      if (loadErrors.length > 0) throw new Error(JSON.stringify(loadErrors));
      const reach = javascriptFalsifier.reach(existsSync(log) ? readFileSync(log, "utf8") : "", tests);
      return Object.fromEntries(
        tests.map(({ id, status }) => [id.slice(`${file} > `.length), `${reach.get(id)} ${status}`]),
      );
    },
  };
}

export const statuses = ({ tests }) => Object.fromEntries(tests.map(({ id, status }) => [id, status]));

/** Output without what differs between any two runs. */
export const timeless = (output) =>
  output
    .replace(/duration_ms:? [\d.]+|\d\d:\d\d:\d\d/g, "")
    .replace(/ ?\(?\d[\d.]* ?m?s\b\)?(?:, estimated \d+ s)?/g, "");
