import type { Runner } from "../runners/runner.ts";
import { reportsOf } from "./reports/read.ts";

const runnerNamed = (name: string): Runner => ({
  name,
  read: (traces) => reportsOf(name, traces),
  // Which programs hold these files is known only once their version of the project is configured.
  narrow: (launch, files) => [{ ...launch, args: [...launch.args, ...files] }],
});

export const ctest = runnerNamed("ctest");
export const googleTest = runnerNamed("googletest");
