import type { Runner } from "../../runners/runner.ts";
import { MOCHA_ENTRY } from "../probes/node/entries.ts";
import { MOCHA_SUPPORT } from "../probes/node/environment.ts";
import {
  anyOf,
  asGlob,
  type Grammar,
  keptFlags,
  narrowedEnvironment,
  ofSamePackage,
  scriptsAmong,
  splitAtScript,
} from "./narrowing.ts";
import { readProbeReports } from "./reports.ts";

const GRAMMAR: Grammar = {
  switches: anyOf(`-[AbcCipSw]+ allowuncaught asynconly bail checkleaks colors? delay diff dryrun enablesourcemaps exit
    experimental(?!loader|specifier).* exposegc fail.* forbid.* fulltrace harmony.* inlinediffs invert parallel
    passonfailingtestsuite posixexitcodes preservesymlinks.* recursive sort throwdeprecation trace.* watch`),
  dropped: anyOf("-[bw] bail exit failzero spec watch.*"),
};

/** A failed test may leave a server open, so the run is made to end. */
const SETTINGS = ["--no-bail", "--no-watch", "--exit"];

export const mocha: Runner = {
  name: "mocha",
  read: async (traces) => readProbeReports("mocha", traces),
  narrow(launch, files, root) {
    const named = ofSamePackage(scriptsAmong(files, root), launch, root);
    if (named.length === 0) return [];
    const support: string[] = JSON.parse(launch.env[MOCHA_SUPPORT] ?? "[]");
    const paths = [...new Set([...support, ...named])];
    // Mocha adds the `spec` of its settings to any paths that it is given, so everything else is ignored.
    const globs = paths.map(asGlob);
    const others = globs.length > 1 ? `!{${globs.join(",")}}` : `!${globs[0]}`;
    const [start, words] = splitAtScript(launch, MOCHA_ENTRY);
    const args = [...start, ...paths, ...keptFlags(words, GRAMMAR), ...SETTINGS, `--ignore=${others}`];
    return [{ ...launch, args, env: narrowedEnvironment(launch.env) }];
  },
};
