import { BIN, EMPTY_NODE, repository, timesOf } from "./measure.mjs";

/** @returns {import("./measure.mjs").Figure[]} */
export function startUp() {
  const [node = 0, version = 0] = timesOf([EMPTY_NODE, [BIN, "--version"]], repository({ a: "" }), 41);
  return [{ name: "--version, against node -e 0", value: version / node, most: 1.7 }];
}
