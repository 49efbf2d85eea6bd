import { existsSync } from "node:fs";
import { join } from "node:path";

const BESIDE_THE_BUNDLE = join(import.meta.dirname, "probes");
/** Tests import this file from the source tree. */
const FROM_THE_SOURCE = join(import.meta.dirname, "..", "..", "..", "dist", "probes");
const PROBE_FOLDER = existsSync(BESIDE_THE_BUNDLE) ? BESIDE_THE_BUNDLE : FROM_THE_SOURCE;

/** A built file of src/proof/probes: `x.ts` becomes `x.cjs`, and other files keep their names. */
export function probePath(name: string): string {
  return join(PROBE_FOLDER, name);
}
