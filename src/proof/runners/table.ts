import { nodeProbe } from "./node-probe.ts";
import { nodeTest } from "./node-test.ts";
import type { Probe, Runner } from "./runner.ts";

export const PROBES: Readonly<Record<string, Probe>> = { node: nodeProbe };

export const RUNNERS: readonly Runner[] = [nodeTest];
