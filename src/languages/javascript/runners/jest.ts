import type { Runner } from "../../runners/runner.ts";
import { JEST_ENTRY } from "../probes/node/entries.ts";
import { anyOf, type Grammar, keptFlags, narrowedEnvironment, scriptsAmong, splitAtScript } from "./narrowing.ts";
import { readProbeReports } from "./reports.ts";

const GRAMMAR: Grammar = {
  switches: anyOf(`-[befiou]+ all automock bail cache changedfileswithancestor ci clearmocks collectcoverage colors?
    coverage debug detect.* errorondeprecated expand findrelatedtests forceexit injectglobals json lastcommit
    logheapusage nostacktrace notify only.* passwithnotests randomize reset.* restoremocks runinband runtestsbypath
    showseed silent skipfilter testlocationinresults updatesnapshot usestderr verbose waitfor.* watch watchall watchman
    workerthreads`),
  lists: anyOf(`.*patterns testpathpattern coveragereporters .*projects moduledirectories modulefileextensions
    modulepaths reporters roots setupfiles.* snapshotserializers testmatch testregex`),
  dropped:
    anyOf(`-[befiou]*[bfou][befiou]* all bail changed.* ci collectcoverage.* coverage.* findrelatedtests forceexit
    json lastcommit only.* outputfile passwithnotests runtestsbypath shard testpathpatterns? updatesnapshot watch
    watchall`),
};

/** A failed test may leave a server open, so the run is made to end. */
const SETTINGS = ["--coverage=false", "--bail=0", "--ci", "--watchAll=false", "--forceExit", "--passWithNoTests"];

export const jest: Runner = {
  name: "jest",
  read: async (traces) => readProbeReports("jest", traces),
  narrow(launch, files, root) {
    const paths = scriptsAmong(files, root);
    if (paths.length === 0) return [];
    const [start, words] = splitAtScript(launch, JEST_ENTRY);
    const args = [...start, ...keptFlags(words, GRAMMAR), ...SETTINGS, "--runTestsByPath", ...paths];
    return [{ ...launch, args, env: narrowedEnvironment(launch.env) }];
  },
};
