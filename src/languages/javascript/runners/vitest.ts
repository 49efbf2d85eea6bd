import type { Runner } from "../../runners/runner.ts";
import { VITEST_ENTRY } from "../probes/node/entries.ts";
import { anyOf, type Grammar, keptFlags, narrowedEnvironment, scriptsAmong, splitAtScript } from "./narrowing.ts";
import { readProbeReports } from "./reports.ts";

const GRAMMAR: Grammar = {
  switches: anyOf(`-w allowonly cache clearscreen color coverage .*[.]enabled dangerouslyignoreunhandlederrors
    detectasyncleaks disableconsoleintercept dom expandsnapshotdiff expect[.]requireassertions fileparallelism globals
    hideskippedtests includetasklocation isolate logheapusage open passwithnotests printconsoletrace run
    sequence[.](?:shuffle.*|concurrent) singlethread standalone stricttags threads typecheck typecheck[.]only ui watch`),
  dropped: anyOf(
    "-[uw] api.* bail changed coverage.* open outputfile.* passwithnotests run shard standalone ui update watch",
  ),
};

const SETTINGS = ["--coverage.enabled=false", "--bail=0", "--passWithNoTests"];

export const vitest: Runner = {
  name: "vitest",
  read: async (traces) => readProbeReports("vitest", traces),
  narrow(launch, files, root) {
    const paths = scriptsAmong(files, root);
    if (paths.length === 0) return [];
    const [start, words] = splitAtScript(launch, VITEST_ENTRY);
    // No flag keeps every version from writing snapshots, so the probe does, on seeing the narrowed environment.
    const args = [...start, "run", ...paths, ...keptFlags(words, GRAMMAR), ...SETTINGS];
    return [{ ...launch, args, env: narrowedEnvironment(launch.env) }];
  },
};
