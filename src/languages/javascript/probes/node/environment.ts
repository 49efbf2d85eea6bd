import { delimiter } from "node:path";
import type { Environment } from "../../../../system/redact.ts";

/** The name of every installed probe's folder starts so, which is how it is found in an environment. */
export const FOLDER_MARK = "donewhen-node-probe-";
/** Beside the installed probe: a file that holds the path of the reports folder. */
export const REPORTS_POINTER = "reports-folder";
/** The folder of the shim for Bun, inside an installed probe's. */
export const BUN_SHIM = "donewhen-bun";
/** Set for a run of chosen files, where a runner has no flag for what such a run needs. */
export const NARROWED = "DONEWHEN_NARROWED";
/** In a Mocha launch: the files that it loaded and that hold no test, as JSON. They may set up the others. */
export const MOCHA_SUPPORT = "DONEWHEN_MOCHA_SUPPORT";

const PRELOAD = / ?--require[ =](?:"(?:[^"\\]|\\.)*"|\S+)/g;

/** The environment as it was before a probe was attached. */
export function withoutProbe(env: Environment): Environment {
  const { NODE_OPTIONS, NODE_TEST_CONTEXT: _, ...rest } = env;
  const options = NODE_OPTIONS?.replace(PRELOAD, (flag) => (flag.includes(FOLDER_MARK) ? "" : flag)).trim();
  const folders = env.PATH?.split(delimiter).filter((folder) => !folder.includes(FOLDER_MARK));
  return { ...rest, ...(options && { NODE_OPTIONS: options }), ...(folders && { PATH: folders.join(delimiter) }) };
}

/** Tests then see the environment that they would without us, and a runner that a test starts reports nothing. */
export function leaveEnvironment(): void {
  const clean = withoutProbe(process.env);
  for (const key of ["NODE_OPTIONS", "PATH", NARROWED, MOCHA_SUPPORT]) {
    const value = key === NARROWED || key === MOCHA_SUPPORT ? undefined : clean[key];
    if (value === undefined) delete process.env[key];
    else process.env[key] = value;
  }
  // The other languages' probes do nothing without it.
  delete process.env.DONEWHEN_REPORTS;
}
