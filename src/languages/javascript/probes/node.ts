// Loaded into every Node process of a gate. It tells test runners from the rest, and leaves the rest alone.
import { realpathSync } from "node:fs";
import { JEST_ENTRY, MOCHA_ENTRY, VITEST_ENTRY } from "./node/entries.ts";
import { probeJest } from "./node/jest.ts";
import { probeMocha } from "./node/mocha.ts";
import { probeScript, probeStartedFile, probeTestCommand } from "./node/node-test.ts";
import { keepWrapperFirst } from "./node/package-manager.ts";
import { probeVitest } from "./node/vitest.ts";

const PACKAGE_MANAGER = /[\\/](?:np[mx]-cli|pnpm|yarn(?:pkg|-[\d.]+|[^\\/]*[\\/]lib[\\/]cli)?)(?:\.c?js)?$/;
const INSTALLED = /[\\/]node_modules[\\/]/;

function realEntry(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    try {
      return require.resolve(path);
    } catch {
      return path;
    }
  }
}

function chooseProbe(): (() => void) | undefined {
  if (process.execArgv.includes("--test")) return probeTestCommand;
  if (!process.argv[1] || process.execArgv.some((flag) => /^(?:-[epc]|-pe|--eval|--print|--check)(?:=|$)/.test(flag)))
    return undefined;
  const entry = realEntry(process.argv[1]);
  if (process.env.NODE_TEST_CONTEXT) return () => probeStartedFile(entry);
  if (PACKAGE_MANAGER.test(entry)) return keepWrapperFirst;
  if (!INSTALLED.test(entry)) return () => probeScript(entry);
  if (JEST_ENTRY.test(entry)) return () => probeJest(entry);
  if (VITEST_ENTRY.test(entry)) return () => probeVitest(entry);
  return MOCHA_ENTRY.test(entry) ? () => probeMocha(entry) : undefined;
}

try {
  const probe = chooseProbe();
  if (probe && (require("node:worker_threads") as typeof import("node:worker_threads")).isMainThread) probe();
} catch {
  // The gate must run as it would without us. Its missing report is noticed.
}
