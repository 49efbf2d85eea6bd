import { onlyFiles } from "./python-probe.ts";
import { readRecords } from "./records.ts";
import type { Runner } from "./runner.ts";

export const unittest: Runner = {
  name: "unittest",
  async read(traces) {
    // Only `unittest.main` tells how modules are named. A runner such as Django's sets up more than we could repeat.
    return (await readRecords("unittest", traces)).map(({ launch, ...report }) =>
      launch?.env.DONEWHEN_IMPORT_ROOT ? { ...report, launch } : report,
    );
  },
  narrow(launch, files, root) {
    const { args } = launch;
    const program = args.findIndex((arg, at) => arg === "-m" || !(arg.startsWith("-") || args[at - 1] === "-X"));
    const options = args
      .slice(program)
      .filter((arg, at, all) => /^(?:-k|-b$|--buffer$|--locals$)/.test(arg) || all[at - 1] === "-k");
    return onlyFiles({ ...launch, args: [...args.slice(0, program), "-m", "unittest", ...options] }, files, root);
  },
};
