import { queryProcess } from "../../../system/spawn.ts";
import type { Runner } from "../../runners/runner.ts";
import {
  anyOf,
  asGlob,
  type Grammar,
  keptFlags,
  narrowedEnvironment,
  ofSamePackage,
  scriptsAmong,
} from "./narrowing.ts";
import { readProbeReports } from "./reports.ts";

/** The probe puts `--` before the positional words, so no flag needs to be known as a switch. */
const GRAMMAR: Grammar = {
  switches: /^test$/,
  dropped: anyOf(`test watch.* experimentaltestcoverage testcoverage.* testupdatesnapshots testshard testbail
    testrerunfailures testreporter.*`),
};

/** From version 21 on, Node reads each path as a pattern. */
function readsPatterns(node: string): boolean {
  const version =
    node === process.execPath ? process.version : queryProcess({ command: node, args: ["--version"] }).stdout;
  return Number.parseInt(version.slice(1), 10) >= 21;
}

export const nodeTest: Runner = {
  name: "node-test",
  ownTap: /^# duration_ms |^ +duration_ms: /m,
  read: async (traces) => readProbeReports("node-test", traces),
  narrow(launch, files, root) {
    const paths = ofSamePackage(scriptsAmong(files, root), launch, root);
    if (paths.length === 0) return [];
    const escapes = paths.some((path) => asGlob(path) !== path) && readsPatterns(launch.command);
    // A plain script gets `--test` too, so that a file that cannot be loaded is still known as a test file.
    const args = [...keptFlags(launch.args, GRAMMAR), "--test", "--", ...(escapes ? paths.map(asGlob) : paths)];
    return [{ ...launch, args, env: narrowedEnvironment(launch.env) }];
  },
};
