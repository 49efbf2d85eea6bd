import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram } from "../../src/system/programs.ts";

const TOOLS = join(import.meta.dirname, "..", "..", ".tools");

/** What Python, Go and Rust need, over an environment with a scratch `HOME`. Throws if one of `programs` is missing. */
export function toolEnv(...programs) {
  const env = {
    PATH: `${join(TOOLS, "bin")}${delimiter}${process.env.PATH}`,
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
    CARGO_HOME: process.env.CARGO_HOME ?? join(homedir(), ".cargo"),
    CARGO_NET_OFFLINE: "true",
    // The projects are tiny and short-lived, so debug data, incremental builds and Go's collector only cost time.
    CARGO_PROFILE_DEV_DEBUG: "0",
    CARGO_INCREMENTAL: "0",
    GOGC: "400",
    GOCACHE: join(TOOLS, "go-cache"),
    GOPROXY: "off",
    GOTOOLCHAIN: "local",
    CGO_ENABLED: "0",
    UV_OFFLINE: "1",
  };
  const missing = programs.filter((program) => !findProgram(program, env));
  if (missing.length > 0) throw new Error(`Missing: ${missing.join(", ")}. Run integration/runners/install-tools.sh`);
  return env;
}

/** Loading pytest's installed plugins is a third of its start. A test that is about neither plugins nor start-up can do without. */
export const WITHOUT_PLUGINS = { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };
