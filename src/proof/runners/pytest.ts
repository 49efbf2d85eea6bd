import { onlyFiles } from "./python-probe.ts";
import { readRecords } from "./records.ts";
import type { Runner } from "./runner.ts";

export const pytest: Runner = {
  name: "pytest",
  read: (traces) => readRecords("pytest", traces),
  narrow: onlyFiles,
};
