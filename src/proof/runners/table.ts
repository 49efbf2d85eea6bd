import { jest } from "./jest.ts";
import { mocha } from "./mocha.ts";
import { nodeProbe } from "./node-probe.ts";
import { nodeTest } from "./node-test.ts";
import type { Probe, Runner } from "./runner.ts";
import { vitest } from "./vitest.ts";

export const PROBES: Readonly<Record<string, Probe>> = { node: nodeProbe };

export const RUNNERS: readonly Runner[] = [nodeTest, vitest, jest, mocha];
