import { readFileSync, statSync } from "node:fs";
import { parse } from "smol-toml";
import type { JsonObject } from "../../core/contract/json.ts";
import type { JUnitCase } from "./junit-document.ts";
import { readJUnitFile } from "./junit-file.ts";

/** A runner's settings, which may name a report. Empty where they cannot be read, which the runner says itself. */
export function settingsAt(path: string): JsonObject {
  try {
    return parse(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
  } catch {
    return {};
  }
}

function versionOf(path: string): bigint | undefined {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? stats.ctimeNs : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Call it before the runner starts, with each place where its JUnit report may go. What it returns reads the one
 * that was written since, so a report that was committed or left by an earlier run never counts.
 */
export function expectReport(paths: string[]): () => Promise<JUnitCase[] | undefined> {
  const before = paths.map(versionOf);
  return async () => {
    const written = paths.find((path, at) => ![undefined, before[at]].includes(versionOf(path)));
    return written === undefined ? undefined : readJUnitFile(written);
  };
}
