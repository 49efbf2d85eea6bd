import { join } from "node:path";

/** The options that start the CLI with other-system.cjs. */
export const on = (how, env = {}) => ({
  env: { OTHER_SYSTEM: how, NODE_OPTIONS: `--require "${join(import.meta.dirname, "other-system.cjs")}"`, ...env },
});
