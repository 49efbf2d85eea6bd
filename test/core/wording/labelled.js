import { readFileSync } from "node:fs";

/** Written for this project and model-labelled. The rules were tuned on it, so it guards them and proves little. */
export const labelled = readFileSync(new URL("criteria.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
