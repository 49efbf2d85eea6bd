import type { Runner } from "../runners/runner.ts";
import { reportsOf } from "./reports/read.ts";

const runnerNamed = (name: string): Runner => ({
  name,
  read: (traces) => reportsOf(name, traces),
  // Which programs hold these files is known only once their version of the project is configured.
  narrow: (launch, files) => [{ ...launch, args: [...launch.args, ...files] }],
});

/** ctest shows what a test printed only when it fails, so TAP among that would come and go. */
export const ctest: Runner = { ...runnerNamed("ctest"), ownTap: /^/ };
export const googleTest = runnerNamed("googletest");
